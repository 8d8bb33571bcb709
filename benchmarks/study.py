"""A CEC 2022 study of PSO and HHO: beside mealpy on the same functions, and beside its own searches."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import yaml

from benchmarks.common import ask_peer

STUDY = {"algorithms": ["pso", "hho"], "problems": ["cec2022"], "runs": 10, "max_evaluations": 200_000}
PEER_EVALUATIONS = 10_000  # in one run on each function; the whole study would take mealpy tens of minutes


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(study):
    """The CPU seconds of the whole command, and its records."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "study.yaml").write_text(yaml.safe_dump(study))
        program = "from swarmselect.cli import main; main()"
        command = [sys.executable, "-c", program, "study", "study.yaml", "--out", "out", "--jobs", "1"]
        started = children_seconds()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return children_seconds() - started, pd.read_parquet(Path(folder, "out/records.parquet"))


def tables():
    run_command(STUDY | {"problems": ["cec2022-f1"], "max_evaluations": 100})  # compiles
    total, records = run_command(STUDY)
    searches = records.groupby("algorithm").seconds.sum()
    evaluations = records.groupby("algorithm").evaluations.sum()
    per_evaluation = ask_peer("mealpy-cec", "cec_study.py", evaluations=PEER_EVALUATIONS)
    theirs = {name: seconds * evaluations[name] for name, seconds in per_evaluation.items()}

    def row(part, ours, peer=None):
        compared = {"mealpy, s": f"{peer:.0f}", "Ratio": f"{peer / ours:.1f}×"} if peer else {}
        return {"Part": part, "Ours, s": f"{ours:.1f}", "mealpy, s": "", "Ratio": ""} | compared

    engine = total - searches.sum()
    rows = [
        *(row(name.upper(), searches[name], theirs[name]) for name in theirs),
        row("Random search, as a control", searches["random"]),
        row(f"Imports, records and the section ({engine / searches.sum():.1%} of the searches)", engine),
        row("The whole command", total, sum(theirs.values())),
    ]
    title = f"CEC 2022 in 10 dimensions, {STUDY['runs']} runs of {STUDY['max_evaluations']:,} evaluations"
    yield f"{title}; mealpy's time is scaled up from {PEER_EVALUATIONS:,} evaluations a function", pd.DataFrame(rows)
