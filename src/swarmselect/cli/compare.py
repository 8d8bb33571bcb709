"""`swarmselect compare`."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.cli.console import printable, progress, tell
from swarmselect.datasets.splits import FOLDS
from swarmselect.datasets.targets import default_scoring
from swarmselect.optimizers.registry import resolve
from swarmselect.output import own_files
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.data import Arrays
from swarmselect.problems.heldout import SEARCH_ROWS
from swarmselect.problems.selection import SelectionTrial
from swarmselect.report.comparison import write_comparison
from swarmselect.studies.local import run_study
from swarmselect.studies.study import Study

DEFAULT_METHODS = ["sift", "ihho", "hho", "pso", "bhgso-v", "bgwo", "random"]
FEWEST_FOLDS = 3
WRITTEN = ["tables/table_*", "figures/figure_*", "records.parquet", "report.html"]


def run(
    file: Path,
    data: Arrays,
    reading: Mapping[str, object],
    methods: list[str],
    scoring: str | None,
    budget: int,
    runs: int,
    seed: int,
    jobs: int,
    out: Path,
) -> None:
    """`reading` holds the arguments with which `data` was loaded."""
    if scoring == "roc_auc" and data.y.max() > 1:
        raise ValueError("roc_auc is for two classes. Give --scoring balanced_accuracy.")
    names = dict.fromkeys(method if method.endswith(".py") else method.lower() for method in methods or DEFAULT_METHODS)
    study_with = partial(
        Study,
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
    notes = list(data.notes)
    if len(data.y) > SEARCH_ROWS:
        notes.append(f"Each run uses a sample of {SEARCH_ROWS:,} rows, which keeps rare classes.")
    study, score = _suited_study(study_with, data, scoring, notes)
    lacks_a_class = score == "accuracy" and not _tests_every_class(study)
    if lacks_a_class:
        notes.append("Some test parts lack a class, so there is no balanced accuracy.")

    with own_files(out, file, WRITTEN):
        tell(notes)
        with progress("Comparing", 1) as advance:
            records = pd.DataFrame(run_study(study, out / "runs", jobs, advance))
        records["problem"] = file.name
        if lacks_a_class:
            records["test_balanced_accuracy"] = math.nan
        summary = write_comparison(Results(records, {"labels": study.labels}), score, notes, out)
    lines = summary.to_string(index=False, float_format="{:.3f}".format, na_rep="").splitlines()
    print("\n".join(map(printable, lines)))
    tell([f"Wrote {out / 'report.html'}, with its tables, figures and records beside it."])


def _suited_study(
    study_with: Callable[..., Study], data: Arrays, given: str | None, notes: list[str]
) -> tuple[Study, str]:
    """The study and its score. As in `select`, a rare class changes the score, and may make the folds fewer."""
    scoring = given or default_scoring(data.y, classes=True)
    most_folds = FOLDS if data.groups is None else min(FOLDS, max(FEWEST_FOLDS, len(np.unique(data.groups))))
    if scoring != "accuracy":
        for folds in range(most_folds, FEWEST_FOLDS - 1, -1):
            study = study_with(folds=folds, scoring=scoring)
            if _tests_every_class(study, inner_too=scoring == "roc_auc"):
                notes.append(f"The score is {scoring}, on {folds} folds that each test every class.")
                return study, scoring
        if given:
            raise ValueError(f"A class has too few rows or groups for a held-out {scoring}. Give --scoring accuracy.")
        if scoring == "roc_auc":
            return _suited_study(study_with, data, "balanced_accuracy", notes)
    return study_with(folds=most_folds), "accuracy"


def _tests_every_class(study: Study, inner_too: bool = False) -> bool:
    for number in range(study.run_count):
        trial = study.experiments[0].problem.trial(number, study.seeds)
        assert isinstance(trial, SelectionTrial)
        division = trial.division
        splits = division.test_split + division.splits if inner_too else division.test_split
        if any(len(np.unique(division.y[test])) <= trial.data.y.max() for _, test in splits):
            return False
    return True
