"""The steps that run searches."""

from pathlib import Path
from typing import Any

from swarmselect.problems.data import Shelf
from swarmselect.studies.runs import Run
from swarmselect.studies.store import Batch


def search(runs: list[dict[str, Any]], data: str, output: str) -> None:
    """`runs` are the identities of a batch's runs."""
    shelf = Shelf(Path(data))
    planned = [Run(Run.of(run, shelf).experiment, run["run"], run["traced"]) for run in runs]
    Batch(runs[0]["study"], planned, Path(output)).perform()
