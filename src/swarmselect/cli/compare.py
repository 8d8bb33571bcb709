"""`swarmselect compare`."""

import math
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.cli.console import printable, progress, tell
from swarmselect.cli.output import own_files
from swarmselect.datasets.user.table import UserTable
from swarmselect.optimizers.registry import resolve
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.heldout import SEARCH_ROWS
from swarmselect.problems.selection import SelectionTrial
from swarmselect.report.comparison import write_comparison
from swarmselect.studies.local import run_study
from swarmselect.studies.study import Study

DEFAULT_METHODS = ["sift", "ihho", "hho", "pso", "bhgso-v", "bgwo", "random"]
WRITTEN = ["tables/table_*", "figures/figure_*", "records.parquet", "report.html"]


def run(
    file: Path,
    table: UserTable,
    reading: Mapping[str, object],
    methods: list[str],
    budget: int,
    runs: int,
    seed: int,
    jobs: int,
    out: Path,
) -> None:
    """`reading` holds the arguments with which `table` was loaded."""
    names = dict.fromkeys(method if method.endswith(".py") else method.lower() for method in methods or DEFAULT_METHODS)
    study = Study(
        [*({"name": name, "method": name, "label": resolve(name)[1].label} for name in names), ALL_FEATURES],
        [{"name": "data", "path": file, **reading}],  # the file's name stays out of the seeds
        name="compare",
        runs=runs,
        seed=seed,
        population=20,
        max_evaluations=budget,
        scale=True,
        max_rows=SEARCH_ROWS,
    )
    notes = [note.replace("kept or dropped whole", "each level a feature") for note in table.notes]
    if len(table.y) > SEARCH_ROWS:
        notes.append(f"Each run uses a sample of {SEARCH_ROWS:,} rows.")
    tests_every_class = _tests_every_class(study)
    if not tests_every_class:
        notes.append("Some test parts lack a class, so there is no balanced accuracy.")

    with own_files(out, file, WRITTEN):
        tell(notes)
        with progress("Comparing", 1) as advance:
            records = pd.DataFrame(run_study(study, out / "runs", jobs, advance))
        records["problem"] = file.name
        if not tests_every_class:
            records["test_balanced_accuracy"] = math.nan
        summary = write_comparison(Results(records, {"labels": study.labels}), notes, out)
    print("\n".join(map(printable, summary.to_string(index=False, float_format="{:.3f}".format).splitlines())))
    tell([f"Wrote {out / 'report.html'}, with its tables, figures and records beside it."])


def _tests_every_class(study: Study) -> bool:
    for number in range(study.run_count):
        trial = study.experiments[0].problem.trial(number, study.seeds)
        assert isinstance(trial, SelectionTrial)
        if set(trial.division.y[trial.division.seen :]) != set(trial.data.y):
            return False
    return True
