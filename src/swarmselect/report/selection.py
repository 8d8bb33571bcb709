"""What `swarmselect select --out` writes: the reduced table and its report."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.datasets.user.files import WORKBOOK_SUFFIXES, Grid
from swarmselect.datasets.user.table import UserTable
from swarmselect.files import replacing
from swarmselect.problems.heldout import Assessment
from swarmselect.report.document import Bullets, Document, Image, Section
from swarmselect.report.style import Picture, canvas, styled
from swarmselect.report.table import Table, cells, inert

SCORED = {"selected": "Selected columns", "all": "All columns", "constant": "A constant guess"}
_SIGNED_NUMBER = re.compile(r"\s*[-+][\d.,\s%]*([eE][-+]?\d+)?")


def write_reduced(table: UserTable, selected: list[str], folder: Path) -> Path:
    """The chosen columns, the group and the target, with their values unchanged."""
    kept = {*selected, table.target, table.group}
    frame = table.grid.cells[[name for name in table.grid.cells.columns if name in kept]]
    suffix = _reduced_suffix(table.grid, frame)
    target = folder / f"reduced{suffix}"
    with replacing(target) as partial:
        if suffix == ".parquet":
            frame.to_parquet(partial, index=False)
        elif suffix == ".xlsx":
            as_text = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
            with pd.ExcelWriter(partial, engine="xlsxwriter", engine_kwargs=as_text) as book:
                frame.to_excel(book, index=False)
        else:
            frame.to_csv(partial, sep="," if table.grid.delimiter == " " else table.grid.delimiter, index=False)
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
    assessment.selector.plot_convergence(right)
    return Picture("Left: each fold's held-out score, and their mean. Right: the search on all the rows.", figure)


def write_selection_report(name: str, summary: dict[str, Any], assessment: Assessment, target: Path) -> None:
    scores = Table(
        f"Held-out {summary['scoring']} of 5 nearest neighbours. The whole selection was repeated inside each of "
        f"{summary['folds']} folds. The search's own score, {summary['search_score']:.4g}, is optimistic.",
        ["Predicting from", "Mean", "Std over folds"],
        [
            [label, *cells([assessment.scores[k].mean(), assessment.scores[k].std(ddof=1)], ".4g")]
            for k, label in SCORED.items()
        ],
    )
    columns = Table(
        f"{len(summary['selected'])} of {summary['features']} columns, from {summary['rows']} rows. Their stability "
        f"across folds is {summary['stability']:.2f}, where 1 is the same choice every time and 0 is chance.",
        ["Column", "Folds that chose it"],
        [list(pair) for pair in summary["times_chosen"].items()],
    )
    sections = [
        Section("How well they predict", [scores, Image.of(_plots(assessment, summary["scoring"]))]),
        Section("The selected columns", [columns]),
        Section("How the file was read", [Bullets(summary["notes"])]),
    ]
    Document(f"Columns selected from {name}", sections).save(target)
