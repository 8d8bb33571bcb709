"""`swarmselect select`."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer_names

from swarmselect.analysis.statistics import stability
from swarmselect.checks import one_of
from swarmselect.cli.console import printable, progress, tell
from swarmselect.cli.output import own_files
from swarmselect.datasets.targets import default_scoring, holds_classes
from swarmselect.datasets.user.table import UserTable
from swarmselect.optimizers.registry import resolve
from swarmselect.problems.heldout import Assessment, assess, outer_folds, sampling_notes
from swarmselect.selector import SwarmSelector
from swarmselect.workers import single_threaded_blas, worker_count

ONE_SIDED = ("f1", "precision", "recall", "jaccard", "average_precision")
OUTPUTS = ("reduced.csv", "reduced.tsv", "reduced.xlsx", "reduced.parquet", "report.html")


def run(
    file: Path,
    table: UserTable,
    scoring: str | None,
    method: str,
    max_features: int | None,
    max_evaluations: int,
    seed: int,
    jobs: int,
    as_json: bool,
    out: Path | None,
) -> None:
    resolve(method)
    scoring = settle_scoring(table, scoring)
    folds = outer_folds(table, scoring, seed)
    selector = SwarmSelector(
        method=method, scoring=scoring, max_features=max_features, max_evaluations=max_evaluations, random_state=seed
    )
    with own_files(out, file, OUTPUTS) if out else nullcontext():
        table.notes += sampling_notes(folds)
        tell(table.notes)
        with progress("Selecting", len(folds) + 1) as advance, single_threaded_blas():
            assessment = assess(table, selector, folds, seed, worker_count(jobs), advance)
        summary = summarise(table, assessment)
        print(json.dumps(summary, indent=2) if as_json else "\n".join(map(printable, describe(summary))))
        if out:
            from swarmselect.report.selection import write_reduced, write_selection_report

            reduced = write_reduced(table, summary["selected"], out)
            write_selection_report(file.name, summary, assessment, out / "report.html")
            tell([f"Wrote {reduced} and {out / 'report.html'}."])


def settle_scoring(table: UserTable, scoring: str | None) -> str:
    """The scorer's name. If it needs a positive class, the table's labels become 0 and 1."""
    if scoring is None:
        scoring = default_scoring(table.y, table.classes)
        if scoring == "balanced_accuracy":
            table.notes.append("The classes differ much in size, so the score is balanced accuracy. See --scoring.")
        return scoring
    one_of("scoring", scoring, get_scorer_names())
    if holds_classes(table.y, scoring) != table.classes:
        raise ValueError(f"{scoring} is not a score for {'classification' if table.classes else 'regression'}.")
    labels, counts = np.unique(table.y, return_counts=True)
    if scoring in ONE_SIDED and len(labels) == 2 and labels.tolist() not in ([0, 1], [-1, 1]):
        positive = labels.tolist()[counts.argmin()]
        table.y = (table.y == positive).astype(int)
        table.notes.append(f"For {scoring}, the positive class is the rarer one, {positive!r}.")
    return scoring


def summarise(table: UserTable, assessment: Assessment) -> dict[str, Any]:
    selector, scores = assessment.selector, assessment.scores
    times = dict(zip(table.X.columns, assessment.fold_masks.sum(axis=0).tolist(), strict=True))
    selected = list(table.X.columns[selector.support_])
    return {
        "selected": selected,
        "times_chosen": {name: times[name] for name in selected},
        "folds": len(assessment.fold_masks),
        "stability": stability(assessment.fold_masks),
        "scoring": selector.scoring,
        "heldout_score": scores["selected"].mean(),
        "heldout_score_std": scores["selected"].std(ddof=1),
        "heldout_score_all_features": scores["all"].mean(),
        "heldout_score_constant": scores["constant"].mean(),
        "search_score": selector.search_score_,
        "rows": len(table.y),
        "features": table.X.shape[1],
        "group": table.group,
        "method": selector.method,
        "notes": table.notes,
    }


def describe(summary: dict[str, Any]) -> list[str]:
    width = min(40, max(map(len, summary["selected"])))
    return [
        "Selected {count} of {features} columns, from {rows} rows:".format(count=len(summary["selected"]), **summary),
        *(
            f"  {name:{width}}  chosen in {n} of {summary['folds']} folds"
            for name, n in summary["times_chosen"].items()
        ),
        f"Stability across folds: {summary['stability']:.2f} (1 is the same choice every time, 0 is chance)",
        "",
        f"Held-out {summary['scoring']} of 5 nearest neighbours, with the selection repeated in each fold:",
        f"  selected columns  {summary['heldout_score']:.4g} (Std over folds {summary['heldout_score_std']:.2g})",
        f"  all columns       {summary['heldout_score_all_features']:.4g}",
        f"  a constant guess  {summary['heldout_score_constant']:.4g}",
        f"The search's own score is {summary['search_score']:.4g}. That is optimistic, so do not report it.",
    ]
