"""A user's table, ready for selection: typed columns, a target, groups, and notes on all that was done to get there."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.dependence import FoldPlan, plan_folds
from swarmselect.datasets.dependence.copies import interpolated_row
from swarmselect.datasets.dependence.groups import first_rows
from swarmselect.datasets.dependence.profile import Codes
from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import Rows
from swarmselect.datasets.user import columns, identifiers
from swarmselect.datasets.user import target as targets
from swarmselect.datasets.user.columns import Remarks, cells_of
from swarmselect.datasets.user.files import read_grid
from swarmselect.datasets.user.grid import Grid, find_column, listed
from swarmselect.datasets.user.labels import as_text
from swarmselect.datasets.user.numbers import NumberReader, file_marks
from swarmselect.datasets.user.stray_rows import mean_rows, remark_rows, total_rows

FEWEST_ROWS = 20
MOST_ORDERS = 3  # of the counters and dates, in whose order the rows may form a series


@dataclass
class UserTable:
    grid: Grid
    X: pd.DataFrame  # indexed by the rows' numbers in the file
    y: NDArray[Any]
    groups: Codes | None  # rows with the same number stay in one fold
    target: str
    group: str | None  # the column that names subjects
    classes: bool
    notes: list[str]

    def arrays(self) -> tuple[NDArray[Any], ...]:
        """X, y and any groups, as the studies take them: NaN if missing, and each level of a text column a feature."""
        numbers, text = self.X.select_dtypes("number"), self.X.select_dtypes(exclude="number")
        flags = numbers.columns[numbers.nunique() == 1]  # filling would make these constant
        parts = [numbers.assign(**{name: numbers[name].notna() for name in flags}).to_numpy(np.float64)]
        if text.shape[1]:
            parts.append(Encoder(text).transform(text))
        y = np.unique(self.y, return_inverse=True)[1] if self.classes else self.y
        if self.groups is None:
            return np.hstack(parts), y
        return np.hstack(parts), y, np.unique(self.groups, return_inverse=True)[1]


def load_table(
    path: Path,
    target: str,
    group: str | None = None,
    ignore: Sequence[str] = (),
    task: str | None = None,
    decimal: str | None = None,
    scoring: str | None = None,
    *,
    feature: Sequence[str] = (),
    encoding: str | None = None,
    missing: Sequence[str] = (),
    keep_class: Sequence[str] = (),
    independent: bool = False,
) -> UserTable:
    """The arguments are the options of `swarmselect select`. Where the data has two readings, the error names one."""
    grid = read_grid(path, target, encoding)
    notes = list(grid.notes)
    names = list(grid.cells.columns)
    target = find_column("target column", target, names)
    if target in grid.repeated:
        raise ValueError(f"More than one column is named {target!r}. Give the target a name of its own.")
    group = find_column("group column", group, names) if group else None
    ignored = {find_column("column", name, names) for name in ignore}
    features = {find_column("column", name, names) for name in feature}
    if target in (group, *ignored, *features):
        raise ValueError("The target cannot also be the group column or a feature, or be ignored.")
    if ignored & features or (group and independent):
        raise ValueError("--feature and --ignore cannot name one column, and --group cannot go with --independent.")

    cells = grid.cells.drop(columns=list(ignored - {group}))
    candidates = [name for name in cells.columns if name in features or name not in (target, group, *ignored)]
    if stray := remark_rows(cells, target):
        notes.append(f"Left out row {listed(stray)}, which holds units or a remark instead of values.")
        cells = cells.drop(index=stray)
    marks = frozenset(decimal or file_marks({name: cells_of(cells[name].head(1000)) for name in [*candidates, target]}))
    if marks == {","}:
        notes.append("Read the comma as the decimal mark.")
    reader, remarks = NumberReader(marks, grid.delimiter, frozenset(missing)), Remarks()

    y = _read_target(cells[target], reader, task, keep_class, remarks, notes)
    cells = cells.loc[y.index]
    X = pd.DataFrame({name: columns.read_feature(cells[name], reader, remarks) for name in candidates}, y.index)
    X, y = _without_totals(X, y, notes)
    if constant := [name for name, values in X.items() if columns.is_constant(values.to_numpy())]:
        notes.append(f"Left out as empty or constant: {listed(constant)}.")
        X = X.drop(columns=constant)

    table = UserTable(grid, X, y.to_numpy(), None, target, group, True, notes)
    _settle_task(table, task, scoring)
    if group:
        table.groups = identifiers.group_numbers(group, as_text(cells_of(cells.loc[X.index, group]), missing))
    _settle_dependence(table, features, ignored, independent)
    if table.X.empty:
        raise ValueError(f"There is no usable column beside {target!r}. {' '.join(notes)}")
    columns.remark_on_features(table.X, remarks)
    table.notes += remarks.notes(left_out=set(candidates) - set(table.X.columns))
    return table


def _read_target(
    column: pd.Series,
    reader: NumberReader,
    task: str | None,
    keep_class: Sequence[str],
    remarks: Remarks,
    notes: list[str],
) -> pd.Series:
    """Of the rows that have one."""
    name = str(column.name)
    texts = as_text(cells_of(column), reader.missing)
    is_text = task != "regression" and (columns.is_declared_nominal(column) or targets.names_a_class(texts, keep_class))
    values = None if is_text else columns.read_numbers(column, reader, remarks)
    if values is None:
        labels, merged = targets.text_classes(name, texts, column.index.to_numpy(), keep_class)
        notes += merged
        y = pd.Series(labels, column.index, dtype=object)[labels != ""]
    else:
        y = pd.Series(values, column.index).dropna()
    if unlabelled := column.index.difference(y.index).tolist():
        notes.append(f"Left out {len(unlabelled)} of the rows, for a missing {name!r}: row {listed(unlabelled)}.")
    if len(y) < FEWEST_ROWS:
        raise ValueError(f"Too few rows: {len(y)} have a value for {name!r}, and at least {FEWEST_ROWS} are needed.")
    return y


def _without_totals(X: pd.DataFrame, y: pd.Series, notes: list[str]) -> tuple[pd.DataFrame, pd.Series]:
    numbers = X.select_dtypes("number").to_numpy(np.float64)
    if y.dtype != object:
        numbers = np.column_stack([numbers, y])
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # that a column is empty
        totals = total_rows(numbers) | mean_rows(numbers)
    if not totals.any():
        return X, y
    notes.append(f"Left out row {listed(X.index[totals].tolist())}, which holds the totals or the means of the others.")
    return X[~totals], y[~totals]


def _settle_task(table: UserTable, task: str | None, scoring: str | None) -> None:
    name, y = table.target, table.y
    table.classes = targets.decide_task(name, y, table.X, task, scoring)
    targets.check_target(name, y, table.classes)
    if not table.classes and scoring is None:
        targets.refuse_wild_values(name, y, table.X.index.to_numpy())
    note = targets.describe_target(name, y, table.classes)
    table.notes.append(note if task or y.dtype == object else f"{note} --task changes that.")
    if table.classes and y.dtype != object and (y % 1).any():  # scikit-learn takes no fractions as classes
        table.y = np.unique(y, return_inverse=True)[1]


def _settle_dependence(table: UserTable, features: set[str], ignored: set[str], independent: bool) -> None:
    """Find the groups of rows, and leave out the columns that only name rows or subjects."""
    X = table.X
    labels, serials = identifiers.find_row_labels(X, table.y, features)
    subjects = []
    if independent:
        folds = "The folds are random, as --independent asks."
    else:
        _refuse_interpolated_rows(table, labels + serials)
        plan = plan_folds(
            X,
            table.y,
            table.classes,
            groups=table.groups,
            features=set(X.columns.get_indexer(list(features))),
            labels=list(X.columns.get_indexer(labels + serials)),
            orders=_orders(table, labels + serials, ignored),
        )
        subjects = _subject_ids(table, plan, features, labels, serials)
        folds = plan.describe()
        if table.groups is None and plan.groups is not None:
            folds += " If the rows are independent, give --independent."
        table.groups = plan.groups
    identifiers.refuse_telling_serials(X[[name for name in serials if name not in subjects]], table.y, table.classes)

    if subjects and not table.group:
        table.group = subjects[0]
    if left_out := list(dict.fromkeys(subjects + labels + serials)):
        table.notes.append(f"Left out as IDs, counters, times or free text (--feature keeps one): {listed(left_out)}.")
    table.notes.append(folds)
    table.X = X.drop(columns=left_out)


def _orders(table: UserTable, labels: list[str], ignored: set[str]) -> dict[str, Rows]:
    """The rows in the order of each counter or date, also of one that is ignored."""
    keys = {name: table.X[name].to_numpy() for name in labels[:MOST_ORDERS]}
    cells = table.grid.cells
    for name in [name for name in cells.columns if name in ignored][:MOST_ORDERS]:
        texts = as_text(cells_of(cells.loc[table.X.index, name]))
        if len(set(texts)) > len(texts) / 2:
            numbers = pd.to_numeric(texts, errors="coerce")
            keys[name] = texts if np.isnan(numbers).mean() > 0.5 else numbers
    return {name: identifiers.order_by(values) for name, values in keys.items()}


def _refuse_interpolated_rows(table: UserTable, labels: list[str]) -> None:
    """Such rows chain a whole class together, so that no folds can keep them from their sources."""
    if not table.classes or table.groups is not None:
        return
    numbers = table.X.drop(columns=labels).select_dtypes("number").to_numpy(np.float64)
    row = interpolated_row(numbers, np.unique(table.y, return_inverse=True)[1])
    if row is not None:
        raise ValueError(
            f"Row {table.X.index[row]}, like many of its class, lies on the line between two others, as rows made by "
            "SMOTE do. Use the table from before oversampling, or give --independent if they are real."
        )


def _subject_ids(
    table: UserTable, plan: FoldPlan, features: set[str], labels: list[str], serials: list[str]
) -> list[str]:
    X = table.X
    ids = []
    for suspect in plan.subjects:
        name = X.columns[suspect.column]
        if name in labels or identifiers.is_only_a_name(name, X[name].to_numpy(), suspect):
            ids.append(name)
    # A subject's number may show itself as a counter only once each subject has one row.
    leaders = np.unique(first_rows(plan.units))
    if FEWEST_ROWS <= len(leaders) <= 0.75 * len(X):
        for name in labels + serials:
            if X[name].nunique() > 0.9 * len(leaders) and X[name].groupby(plan.units).nunique().max() == 1:
                ids.append(name)
        judged = list(X.columns[[suspect.column for suspect in plan.subjects]])
        rest = X.drop(columns=judged + labels + serials).iloc[leaders]
        counters, numbers = identifiers.find_row_labels(rest, table.y[leaders], features)
        identifiers.refuse_telling_serials(rest[numbers], table.y[leaders], table.classes)
        ids += counters + numbers
    return ids
