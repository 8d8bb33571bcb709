"""The steps that run searches."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from swarmselect.files import replacing
from swarmselect.studies.runs import run_once, warm_up
from swarmselect.studies.settings import Settings


def compile_kernels(output: str) -> None:
    for method, on_data in (("ihho", False), ("pso", False), ("ooa", True)):
        warm_up(method, on_data)
    Path(output).touch()


def search(study: str, cells: list[dict[str, Any]], runs: list[int], data: str, output: str) -> None:
    """Write one line of JSON per run. A cell is a problem, an algorithm, their settings and whether to trace."""
    with replacing(Path(output)) as partial, partial.open("w") as lines:
        for cell in cells:
            problem, algorithm = cell["problem"], cell["algorithm"]
            settings, arrays = Settings(**cell["settings"]), None
            if settings.protocol != "function":
                with np.load(Path(data, f"{problem}.npz")) as stored:
                    arrays = tuple(stored.values())
            warm_up(settings.method, arrays is not None)
            for run in runs:
                record = run_once(study, problem, algorithm, run, settings, arrays, cell["traced"] and run == 0)
                print(json.dumps(record), file=lines)
                print(f"{problem} {algorithm} run {run}: {record['best']:.6g} in {record['seconds']:.2f} s", flush=True)
