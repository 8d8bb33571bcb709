"""A grid's columns as numbers or categories, with a record of all that was assumed or left out."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.checks import LARGEST_VALUE
from swarmselect.datasets.encoding import MOST_LEVELS, usual_range
from swarmselect.datasets.user.grid import Cells, listed
from swarmselect.datasets.user.labels import as_text, holds_words, similar_spellings, spelt_alike
from swarmselect.datasets.user.numbers import NumberReader


class Remarks:
    """Notes that each list the columns that they apply to."""

    def __init__(self) -> None:
        self.columns: dict[str, list[str]] = defaultdict(list)

    def add(self, remark: str, name: str) -> None:
        self.columns[remark].append(name)

    def notes(self, left_out: Collection[str] = ()) -> list[str]:
        kept = {remark: [name for name in names if name not in left_out] for remark, names in self.columns.items()}
        return [f"{remark}: {listed(names)}." for remark, names in kept.items() if names]


def cells_of(column: pd.Series) -> Cells:
    if pd.api.types.infer_dtype(column) == "mixed":  # Parquet and MATLAB cells may hold lists
        column = column.map(lambda cell: cell if pd.api.types.is_scalar(cell) else str(cell))
    return column.to_numpy(object, na_value="")


def read_numbers(column: pd.Series, reader: NumberReader, remarks: Remarks) -> NDArray[np.float64] | None:
    """None if the column is text."""
    name = str(column.name)
    if column.dtype.kind in "fiub" and not reader.missing:
        values = column.to_numpy(np.float64, na_value=np.nan)
    else:
        numbers = reader.read(name, cells_of(column), column.index.to_numpy())
        if numbers is None:
            return None
        if numbers.has_unit:
            remarks.add("Read as numbers, without their unit", name)
        if numbers.has_limits:
            remarks.add("Read each detection limit, such as <0.5, as the limit itself", name)
        values = numbers.values
    huge = np.abs(values) > LARGEST_VALUE
    if huge.any():
        where = f"Row {column.index[huge.argmax()]} of {name!r}"
        raise ValueError(f"{where} is infinite, or beyond ±1e150. Mend or empty that cell, or --ignore the column.")
    return values


def is_declared_nominal(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def read_feature(column: pd.Series, reader: NumberReader, remarks: Remarks) -> NDArray[Any]:
    """Floats with NaN for a missing value, or strings with ""."""
    values = None if is_declared_nominal(column) else read_numbers(column, reader, remarks)
    if values is not None:
        return values
    texts = as_text(cells_of(column), reader.missing)
    spellings = similar_spellings(texts)
    if spellings and holds_words(texts, spellings):
        remarks.add("Merged values that differ only in letter case or a final stop", str(column.name))
        return spelt_alike(texts, spellings)
    return texts


def is_constant(values: NDArray[Any]) -> bool:
    """That a value is missing is information, so one value beside missing ones is not constant."""
    return len(pd.unique(values)) == 1


def remark_on_features(X: pd.DataFrame, remarks: Remarks) -> None:
    for name, column in X.select_dtypes(exclude="number").items():
        remarks.add("Read as categories, and kept or dropped whole", name)
        if column.nunique() > MOST_LEVELS:
            remarks.add(f"Told apart only the {MOST_LEVELS} commonest values", name)
    numbers = X.select_dtypes("number")
    for name in numbers.columns[numbers.isna().any()]:
        remarks.add("Filled the empty cells with the training rows' median, and marked them as missing", name)
    filled = numbers.to_numpy(np.float64)
    filled = np.where(np.isnan(filled), np.nanmedian(filled, axis=0), filled)
    low, high = usual_range(filled)
    for name in numbers.columns[((filled < low) | (filled > high)).any(axis=0)]:
        remarks.add("Drew in values that lie far from the rest (if one means no value, give it as --missing)", name)
