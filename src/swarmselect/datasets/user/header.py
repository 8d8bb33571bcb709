"""Finding the header among a sheet's rows, and naming the columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.datasets.user.grid import HEADER_ROWS, Grid, as_typed, listed, plain

Sheet = Sequence[list[Any]]
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")


def below_header(sheets: Mapping[str, Sheet], delimiter: str, target: str) -> Grid:
    sheet, top = _find_header(sheets, target)
    rows = sheets[sheet]
    _refuse_samples_in_columns(rows, top, target)
    notes = []
    if len(sheets) > 1:
        notes.append(f"Read the sheet {sheet!r}.")
    if top > 0:
        notes.append(f"The header is in row {top + 1}.")

    header = [as_typed(cell) for cell in rows[top]]
    body = {number: row for number, row in enumerate(rows[top + 1 :], top + 2) if not _is_blank(row)}
    repeats = [number for number, row in body.items() if _repeats(row, header)]
    if repeats:
        notes.append(f"Left out the header where it is repeated, in row {listed(repeats)}.")
        for number in repeats:
            del body[number]
    if _has_row_names(list(body.values()), len(header)):
        notes.append("The header is one cell short, so the first column is taken to hold the rows' names.")
        header.insert(0, "")

    width = len(header)
    for number, row in body.items():
        if len(row) != width:
            if not _is_blank(row[width:]):
                raise ValueError(
                    f"Row {number} has more cells than the header. Is a {delimiter!r} in a value unquoted?"
                )
            body[number] = row[:width] + [""] * (width - len(row))
    names = [name or f"(column {j + 1})" for j, name in enumerate(header)]
    cells = pd.DataFrame(list(body.values()), list(body), names, dtype=object)
    if _is_data(header, cells):
        raise ValueError(f"Row {top + 1} looks like data, not like the names of the columns. Add a header row.")
    return Grid(cells, delimiter, notes)


def distinct_names(names: Sequence[str]) -> list[str]:
    """A second column called "name" becomes "name (2)"."""
    taken, seen, distinct = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def _find_header(sheets: Mapping[str, Sheet], target: str) -> tuple[str, int]:
    """The first row that names the target and is about as wide as the table."""
    candidates, short = [], set()
    for sheet, rows in sheets.items():
        filled = [[j for j, cell in enumerate(row) if cell != ""] for row in rows[:HEADER_ROWS]]
        least = max(2, max(map(len, filled), default=0) // 2 + 1)
        wide = [i for i, columns in enumerate(filled) if len(columns) >= least]
        ends = sorted(filled[i][-1] for i in wide)
        candidates += [(sheet, i) for i in wide]
        short |= {(sheet, i) for i in wide if len(rows[i]) <= ends[len(ends) // 2]}
    if not candidates:
        raise ValueError("The file holds no table of two or more columns.")
    naming = []
    for sheet, i in candidates:
        if plain(target) in map(plain, sheets[sheet][i]):
            if (sheet, i) not in short:
                return sheet, i
            naming.append((sheet, i))
    return (naming or candidates)[0]


def _refuse_samples_in_columns(rows: Sheet, top: int, target: str) -> None:
    """Then the target's name begins a row of values, below a row of the samples' names."""
    if plain(target) in map(plain, rows[top][1:]):
        return
    for number, row in enumerate(rows[1:], 2):
        if row and plain(row[0]) == plain(target):
            values = [as_typed(cell) for cell in row[1:] if cell != ""]
            above = sum(cell != "" for cell in rows[number - 2])
            are_values = len(set(values)) <= len(values) / 2 or all(map(_NUMBER.fullmatch, values))
            if len(values) > 3 and are_values and above >= len(values):
                raise ValueError(
                    f"{target!r} names row {number}, not a column. Samples must be rows, so transpose the table."
                )
            return


def _is_blank(row: list[Any]) -> bool:
    return not any(str(cell).strip() for cell in row)


def _repeats(row: list[Any], header: list[str]) -> bool:
    return len(row) == len(header) and all(as_typed(cell) == name for cell, name in zip(row, header, strict=True))


def _has_row_names(rows: Sheet, width: int) -> bool:
    """As R's write.table gives them."""
    if not rows or any(len(row) != width + 1 for row in rows):
        return False
    return any(row[-1] != "" for row in rows) and len({row[0] for row in rows}) == len(rows)


def _is_data(header: list[str], cells: pd.DataFrame) -> bool:
    """Whether nearly every name could be a value of its column. Evenly spaced numbers, such as years, are names."""
    if all(re.fullmatch(r"\d+(\.\d+)?", name) for name in header):
        steps = np.diff(np.array(header, float))
        if len(steps) > 1 and steps[0] > 0 and np.allclose(steps, steps[0]):
            return False
    columns = cells.head(HEADER_ROWS).to_numpy().T
    words = 0
    for name, column in zip(header, columns, strict=True):
        if not name or not len(column) or _NUMBER.fullmatch(name):
            continue
        if name not in map(as_typed, column):
            return False
        words += 1
    return words > 0 or any(map(_NUMBER.fullmatch, header))
