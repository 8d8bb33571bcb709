"""`swarmselect select`."""

import json
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import numpy as np
from sklearn.metrics import get_scorer_names

from swarmselect.analysis.statistics import stability
from swarmselect.checks import one_of
from swarmselect.cli.apply import CHOICE_FILE, REDUCED_FILES, SavedChoice
from swarmselect.cli.console import printable, progress, tell
from swarmselect.datasets.targets import default_scoring, holds_classes
from swarmselect.datasets.user.grid import find_column
from swarmselect.datasets.user.table import UserTable
from swarmselect.output import own_files
from swarmselect.problems.heldout import (
    Assessment,
    assess,
    models_in_words,
    outer_folds,
    sampling_notes,
    select_on_all_rows,
)
from swarmselect.scoring.models import AUTO, AUTO_MODELS, NamedModel
from swarmselect.selector import SwarmSelector, check_method
from swarmselect.workers import single_threaded_blas, worker_count

ONE_SIDED = ("f1", "precision", "recall", "jaccard", "average_precision")
NEEDING_PROBABILITIES = ("neg_log_loss", "neg_brier", "roc_auc_ov", "d2_log_loss", "d2_brier")
OUTPUTS = (*REDUCED_FILES, CHOICE_FILE, "report.html")
MOST_LISTED = 20  # columns, on the terminal


def run(
    file: Path,
    table: UserTable,
    selector: SwarmSelector,
    keep: Sequence[str],
    jobs: int,
    as_json: bool,
    out: Path | None,
) -> None:
    """`selector` has the user's options, but for the columns to `keep`."""
    model, seed, workers = str(selector.estimator), selector.random_state, worker_count(jobs)
    check_method(selector.method)
    scoring = settle_scoring(table, str(selector.scoring) if selector.scoring else None)
    if model == "svm" and scoring.startswith(NEEDING_PROBABILITIES):
        raise ValueError(f"{scoring} needs probabilities, which --model svm does not give.")
    selector.set_params(scoring=scoring, always_keep=[_usable_column(table, name) for name in keep])
    folds = outer_folds(table, scoring, seed)
    other_models = AUTO_MODELS if model == AUTO or out else ()

    with own_files(out, file, OUTPUTS) if out else nullcontext():
        table.notes += sampling_notes(folds, model)
        tell(table.notes)
        final = None
        try:
            with _interruptible(), progress("Selecting", len(folds) + 1) as advance, single_threaded_blas():
                final = select_on_all_rows(table, selector, seed, workers)
                if final.interrupted_:
                    raise KeyboardInterrupt
                advance()
                assessment = assess(table, final, folds, other_models, seed, workers, advance)
        except KeyboardInterrupt:
            _stop_early(final, as_json)
        summary = summarise(table, assessment)
        _show(summary, describe(summary, table.classes), as_json)
        if out:
            from swarmselect.report.selection import write_reduced, write_selection_report

            reduced = write_reduced(table.grid, [*summary["selected"], table.target, table.group], out)
            SavedChoice(summary["selected"], table.target, table.group).write(out)
            write_selection_report(file.name, summary, assessment, table.classes, out / "report.html")
            tell([f"Wrote {reduced}, {out / CHOICE_FILE} and {out / 'report.html'}."])


def _usable_column(table: UserTable, name: str) -> str:
    column = find_column("column to keep", name, list(table.grid.cells.columns))
    if column not in table.X.columns:
        raise ValueError(f"--keep names {column!r}, which is the target or the group, or was left out as no feature.")
    return column


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C raise KeyboardInterrupt once. A second one ends the process, even inside a long fit."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _stop_early(final: SwarmSelector | None, as_json: bool) -> NoReturn:
    """Show the best subset so far, and end as Ctrl-C ends any program."""
    if final is not None:
        names = final.selected_.index.tolist()
        lines = [f"Interrupted, so there is no held-out score. The best {len(names)} columns so far:"]
        lines += [f"  {name}" for name in names[:MOST_LISTED]]
        if len(names) > MOST_LISTED:
            lines.append(f"  and {len(names) - MOST_LISTED} more, which --json lists")
        _show({"selected": final.get_feature_names_out().tolist(), "interrupted": True}, lines, as_json)
    signal.raise_signal(signal.SIGINT)
    raise KeyboardInterrupt


def _show(summary: dict[str, Any], lines: list[str], as_json: bool) -> None:
    print(json.dumps(summary, indent=2) if as_json else "\n".join(map(printable, lines)), flush=True)


def settle_scoring(table: UserTable, scoring: str | None) -> str:
    """The scorer's name. If it needs a positive class, the table's labels become 0 and 1."""
    if scoring is None:
        scoring = default_scoring(table.y, table.classes)
        if table.classes and scoring != "accuracy":
            table.notes.append(f"The classes differ much in size, so the score is {scoring}. --scoring changes that.")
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
    compared = AUTO_MODELS if selector.estimator == AUTO else [str(selector.model_)]
    return {
        "selected": selected,
        "by_importance": selector.selected_.index.tolist(),
        "times_chosen": {name: times[name] for name in selector.selected_.index},
        "model": selector.model_,
        "fold_models": assessment.fold_models,
        "folds": len(assessment.fold_masks),
        "stability": stability(assessment.fold_masks),
        "scoring": selector.scoring,
        "heldout_score": scores["selected"].mean(),
        "heldout_score_std": scores["selected"].std(ddof=1),
        "heldout_score_all_features": scores["all"].mean(),
        "heldout_score_constant": scores["constant"].mean(),
        "heldout_score_by_model": {name: _number(assessment.model_scores[name].mean()) for name in compared},
        "search_score": selector.search_score_,
        "tradeoff": [
            {"size": size, "score": _number(score), "std": _number(std)}
            for size, score, std in selector.tradeoff_.itertuples(index=False)
        ],
        "rows": len(table.y),
        "features": table.X.shape[1],
        "group": table.group,
        "method": selector.method,
        "notes": table.notes,
    }


def _number(value: float) -> float | None:
    """JSON has no NaN."""
    return float(value) if np.isfinite(value) else None


def describe(summary: dict[str, Any], classes: bool) -> list[str]:
    listed = summary["by_importance"][:MOST_LISTED]
    count, folds = len(summary["selected"]), summary["folds"]
    width = min(40, max(map(len, listed)))
    title = NamedModel(summary["model"], classes).title
    lines = [f"Selected {count} of {summary['features']} columns for {title}, from {summary['rows']} rows:"]
    lines += [f"  {name:{width}}  chosen in {summary['times_chosen'][name]} of {folds} folds" for name in listed]
    if count > len(listed):
        lines.append(f"  and {count - len(listed)} less important ones, which --json and --out list")
    lines += [
        f"Stability across folds: {summary['stability']:.2f} (1 is the same choice every time, 0 is chance)",
        "",
        f"Held-out {summary['scoring']}, with the selection repeated in each fold.",
        f"The model was {models_in_words(summary['fold_models'], classes)}.",
        f"  selected columns  {summary['heldout_score']:.4g} (Std over folds {summary['heldout_score_std']:.2g})",
        f"  all columns       {summary['heldout_score_all_features']:.4g}",
        f"  a constant guess  {summary['heldout_score_constant']:.4g}",
    ]
    if len(summary["heldout_score_by_model"]) > 1:
        lines.append("The selected columns under each model:")
        for name, score in summary["heldout_score_by_model"].items():
            lines.append(f"  {NamedModel(name, classes).title:24}  {'undefined' if score is None else f'{score:.4g}'}")
    lines.append(f"The search's own score is {summary['search_score']:.4g}. That is optimistic, so do not report it.")
    return lines
