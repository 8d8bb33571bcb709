"""A user's table, ready for selection: typed columns, a target, and notes on all that was done to get there."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.checks import LARGEST_VALUE
from swarmselect.datasets.targets import holds_classes
from swarmselect.datasets.user.files import Grid, as_typed, find_column, plain, read_grid
from swarmselect.datasets.user.identifiers import counts_rows, group_numbers, holds_ids, named_as_id, shared_id
from swarmselect.datasets.user.numbers import MISSING, file_marks, parse_numbers

FEWEST_ROWS, MOST_ROWS = 20, 200_000
_IDENTIFYING = "Left out as identifiers or free text (if rows share one, give it as --group)"


@dataclass
class UserTable:
    grid: Grid
    X: pd.DataFrame
    y: Any
    groups: Any
    target: str
    group: str | None
    classes: bool
    notes: list[str]

    def arrays(self) -> tuple[Any, ...]:
        """X, y and any groups, as the studies take them: NaN for gaps, and each level of a text column a feature."""
        from swarmselect.datasets.encoding import Encoder  # slow to import, and a bad file should be refused quickly

        numbers, text = self.X.select_dtypes("number"), self.X.select_dtypes(exclude="number")
        parts = [numbers.to_numpy(np.float64), *([Encoder(text).transform(text)] if text.shape[1] else [])]
        codes = (np.unique(values, return_inverse=True)[1] for values in (self.y, self.groups) if values is not None)
        return np.hstack(parts), *codes


def load_table(
    path: Path,
    target: str,
    group: str | None = None,
    ignore: Sequence[str] = (),
    task: str | None = None,
    decimal: str | None = None,
    scoring: str | None = None,
) -> UserTable:
    grid = read_grid(path, target)
    names, notes = list(grid.cells.columns), list(grid.notes)
    numbers = sum(bool(re.fullmatch(r"[-+]?[\d.,]+", name)) for name in names)
    if numbers > len(names) / 2 and plain(target) not in map(plain, names):
        raise ValueError(f"No column is named {target!r}, and the first row holds numbers. Add a header row.")
    target = find_column("target column", target, names)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"More than one column is named {repeated[0]!r}. Give each its own name.")
    group = group and find_column("group column", group, names)
    ignored = {find_column("column", name, names) for name in ignore}
    if target in (group, *ignored):
        raise ValueError("The target cannot also be the group column, or be ignored.")
    if len(grid.cells) > MOST_ROWS:
        raise ValueError(
            f"The file has {len(grid.cells):,} rows, and the limit is {MOST_ROWS:,}. Use a sample of them."
        )

    labelled = _text(grid.cells[target]) != ""
    if not labelled.all():
        notes.append(f"Left out {np.count_nonzero(~labelled)} of the rows, for an empty {target!r}.")
    cells, rows = grid.cells.to_numpy()[labelled].T, grid.cells.index[labelled]
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"Too few rows: {len(rows)} have a value for {target!r}, and at least {FEWEST_ROWS} are needed."
        )
    raw = {name: column for name, column in zip(names, cells, strict=True) if name == group or name not in ignored}
    ids = {name: _text(column) for name, column in raw.items() if name == group or named_as_id(name)}
    ids = {name: texts for name, texts in ids.items() if name == group or (name != target and holds_ids(name, texts))}
    raw = {name: column for name, column in raw.items() if name not in ids}
    # Only where semicolons part the cells is a comma as likely a decimal mark as a point.
    marks = {decimal} if decimal else file_marks(raw, rows) or ({"."} if grid.delimiter != ";" else set())
    notes += ["Read the comma as the decimal mark."] * (marks == {","})

    columns, remarks = {}, defaultdict(list, {_IDENTIFYING: [name for name in ids if name != group]})
    for name, column in raw.items():
        values = _typed(name, column, rows, marks)
        remark, usable = ("", True) if name == target else _assess(name, values)
        remarks[remark].append(name)
        if usable:
            columns[name] = values
    notes += [f"{remark}: {_listed(listed)}." for remark, listed in remarks.items() if remark and listed]
    y = columns.pop(target)
    if not columns:
        raise ValueError(f"There is no usable column beside {target!r}.")
    known = np.asarray(y == y)  # a dash among numbers is a gap too
    if not group and (group := shared_id(ids)):
        notes.append(f"Rows with the same {group!r} stay in one fold. If they are unrelated, --ignore it.")
    groups = group_numbers(group, ids[group][known]) if group else None
    X, y = pd.DataFrame(columns)[known], y[known]
    classes = task == "classification" if task else holds_classes(y, scoring)
    _check_target(target, y, classes)
    if classes:
        y = np.unique(y, return_inverse=True)[1] if y.dtype.kind == "f" and (y % 1).any() else y
    kind = f"classification, {len(np.unique(y))} classes" if classes else "regression"
    notes.append(f"Treated {target!r} as {kind}." + " --task changes that." * (y.dtype.kind == "f" and not task))
    return UserTable(grid, X, y, groups, target, group, classes, notes)


def _text(cells: Any) -> Any:
    texts = ["" if cell is None else plain(as_typed(cell)) for cell in cells]
    return np.array(["" if text in MISSING else text for text in texts], dtype=object)


def _typed(name: str, cells: Any, rows: Any, marks: set[str]) -> Any:
    values = parse_numbers(name, cells, rows, marks)
    if values is None:
        return _text(cells)
    if (huge := np.abs(values) > LARGEST_VALUE).any():
        where = f"Row {rows[huge.argmax()]} of {name!r}"
        raise ValueError(f"{where} is infinite, or beyond ±1e150. Mend or empty that cell, or --ignore the column.")
    return values


def _assess(name: str, values: Any) -> tuple[str, bool]:
    """What to tell the user about a column, and whether it is a candidate."""
    is_text = values.dtype == object
    present = values[values != ""] if is_text else values[values == values]
    distinct = np.unique(present)
    if not len(present) or (len(distinct) == 1 and not (is_text and len(present) < len(values))):
        return "Left out as empty or constant", False
    if counts_rows(name, distinct, len(values)):
        return _IDENTIFYING, False
    if is_text:
        return "Read as categories, ignoring letter case, and kept or dropped whole", True
    return "Filled the empty cells with the training rows' median" * (len(present) < len(values)), True


def _check_target(target: str, y: Any, classes: bool) -> None:
    counts = np.unique(y, return_counts=True)[1]
    if len(counts) < 2:
        raise ValueError(f"{target!r} has only one {'class' if classes else 'value'}, so there is nothing to predict.")
    if not classes and y.dtype == object:
        raise ValueError(f"{target!r} holds text, and regression needs numbers.")
    if classes and (counts.max() < 5 or len(counts) > len(y) / 2):
        raise ValueError(
            f"{target!r} has {len(counts)} classes in {len(y)} rows, too few rows per class to learn from."
        )


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:8])) + f" and {len(names) - 8} more" * (len(names) > 8)
