"""What `swarmselect select --out` writes: the reduced table and its report."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.datasets.user.files import WORKBOOK_SUFFIXES
from swarmselect.datasets.user.grid import Grid
from swarmselect.files import replacing
from swarmselect.problems.heldout import Assessment, models_in_words
from swarmselect.report.document import Bullets, Document, Image, Section
from swarmselect.report.style import Picture, canvas, styled
from swarmselect.report.table import Table, cells, inert
from swarmselect.scoring.models import NamedModel

SCORED = {"selected": "Selected columns", "all": "All columns", "constant": "A constant guess"}
_SIGNED_NUMBER = re.compile(r"\s*[-+][\d.,\s%]*([eE][-+]?\d+)?")


def write_reduced(grid: Grid, kept: Collection[str | None], folder: Path) -> Path:
    """The `kept` columns, in the file's order and with their values unchanged."""
    frame = grid.cells[[name for name in grid.cells.columns if name in kept]]
    suffix = _reduced_suffix(grid, frame)
    target = folder / f"reduced{suffix}"
    with replacing(target) as partial:
        if suffix == ".parquet":
            frame.to_parquet(partial, index=False)
        elif suffix == ".xlsx":
            as_text = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
            with pd.ExcelWriter(partial, engine="xlsxwriter", engine_kwargs=as_text) as book:
                frame.to_excel(book, index=False)
        else:
            frame.to_csv(partial, sep="," if grid.delimiter == " " else grid.delimiter, index=False)
    return target


def _reduced_suffix(grid: Grid, frame: pd.DataFrame) -> str:
    if grid.suffix == ".parquet":
        return ".parquet"
    # A CSV file cannot mark text such as "=1+1" as text without changing it, but a workbook can.
    if grid.suffix in WORKBOOK_SUFFIXES or any(map(_like_a_formula, {*frame.columns, *frame.to_numpy().ravel()})):
        return ".xlsx"
    return ".tsv" if grid.delimiter == "\t" else ".csv"


def _like_a_formula(cell: object) -> bool:
    return isinstance(cell, str) and inert(cell) != cell and not _SIGNED_NUMBER.fullmatch(cell)


@styled
def _plots(assessment: Assessment, scoring: str) -> Picture:
    figure = canvas(2.6)
    left, right = figure.subplots(1, 2)
    scores = np.array([assessment.scores[key] for key in SCORED])
    left.plot(scores, "o-", color="#0072B2", alpha=0.45, markersize=4, linewidth=0.7)
    left.plot(scores.mean(axis=1), "k_", markersize=22, markeredgewidth=2)
    left.set(xticks=range(3), xticklabels=SCORED.values(), xlim=(-0.4, 2.4), ylabel=f"Held-out {scoring}")
    assessment.selector.plot_tradeoff(right)
    return Picture(
        "Left: each fold's held-out score, and their mean. Right: the score against the number of columns in the "
        "search on all the rows, with a band of one Std over its folds. The dashed line marks the chosen number.",
        figure,
    )


def _score_table(caption: str, heading: str, scores: dict[str, np.ndarray]) -> Table:
    rows = [[label, *cells([each.mean(), each.std(ddof=1)], ".4g")] for label, each in scores.items()]
    return Table(caption, [heading, "Mean", "Std over folds"], rows)


def write_selection_report(
    name: str, summary: dict[str, Any], assessment: Assessment, classes: bool, target: Path
) -> None:
    scores = _score_table(
        f"Held-out {summary['scoring']}. The whole selection was repeated inside each of {summary['folds']} folds. "
        f"The model was {models_in_words(assessment.fold_models, classes)}. "
        f"The search's own score, {summary['search_score']:.4g}, is optimistic.",
        "Predicting from",
        {label: assessment.scores[key] for key, label in SCORED.items()},
    )
    by_model = _score_table(
        f"Held-out {summary['scoring']} of each fold's selected columns under each model.",
        "Model",
        {NamedModel(model, classes).title: each for model, each in assessment.model_scores.items()},
    )
    columns = Table(
        f"{len(summary['selected'])} of {summary['features']} columns, the most important first, chosen for "
        f"{NamedModel(summary['model'], classes).title} from {summary['rows']} rows. Their stability across folds is "
        f"{summary['stability']:.2f}, where 1 is the same choice every time and 0 is chance.",
        ["Column", "Folds that chose it"],
        [list(pair) for pair in summary["times_chosen"].items()],
    )
    sections = [
        Section("How well they predict", [scores, Image.of(_plots(assessment, summary["scoring"])), by_model]),
        Section("The selected columns", [columns]),
        Section("How the file was read", [Bullets(summary["notes"])]),
    ]
    Document(f"Columns selected from {name}", sections).save(target)
