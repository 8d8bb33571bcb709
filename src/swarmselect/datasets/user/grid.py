"""A file's cells under their headers, and how names and cells are compared."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.checks import one_of

Cells = NDArray[np.object_]
MOST_ROWS = 200_000
MOST_CELLS = 20_000_000
HEADER_ROWS = 100  # the header is among a sheet's first rows


@dataclass
class Grid:
    cells: pd.DataFrame  # as they are in the file, indexed by their row there
    delimiter: str = ","
    notes: list[str] = field(default_factory=list)
    suffix: str = ""  # the format's, without that of any compression
    repeated: list[str] = field(default_factory=list)  # the names that several columns had


def check_size(rows: int, columns: int) -> None:
    for amount, limit, unit in ((rows, MOST_ROWS, "rows"), (rows * columns, MOST_CELLS, "cells")):
        if amount > limit:
            raise ValueError(f"The file has too many {unit}: the limit is {limit:,}. Use a sample of its rows.")


def as_typed(cell: object) -> str:
    """A cell's text, without extra spaces. A workbook holds a typed 7 as 7.0."""
    if not isinstance(cell, str) and pd.isna(cell) is True:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(str(cell).split())


def plain(cell: object) -> str:
    """Text without the differences that people seldom mean: letter case, spacing, Unicode form and a final stop."""
    return unicodedata.normalize("NFKC", as_typed(cell)).casefold().removesuffix(".")


def find_column(what: str, name: str, columns: list[str]) -> str:
    matching = [name] if name in columns else [column for column in columns if plain(column) == plain(name)]
    if len(matching) != 1:
        one_of(what, name, columns)
    return matching[0]


def listed(items: Sequence[object], most: int = 8) -> str:
    text = ", ".join(map(repr, items[:most]))
    return f"{text} and {len(items) - most} more" if len(items) > most else text
