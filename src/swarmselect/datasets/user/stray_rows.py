"""Rows that are no samples: units below the header, remarks below the table, and totals."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.user.grid import as_typed
from swarmselect.datasets.user.numbers import is_number

EDGE_ROWS = 5  # at the top and at the bottom


def remark_rows(cells: pd.DataFrame, target: str) -> list[int]:
    """The rows at either end whose target is a word that no other row has, and that lack the numbers of the others."""
    if len(cells) <= 2 * EDGE_ROWS:
        return []
    inner = cells.iloc[EDGE_ROWS:-EDGE_ROWS]
    labels = set(map(as_typed, inner[target].unique()))
    edges = pd.concat([cells.head(EDGE_ROWS), cells.tail(EDGE_ROWS)])
    odd = [row for row, cell in edges[target].items() if as_typed(cell) not in {"", *labels} and not is_number(cell)]
    if not odd:
        return []
    sample = inner.head(20)
    numeric = sample.columns[sample.map(is_number).mean() > 0.5]
    if len(numeric):
        return [row for row in odd if cells.loc[row, numeric].map(is_number).mean() < 0.5]
    return [row for row in odd if (cells.loc[row].map(as_typed) != "").mean() <= 0.5]


def total_rows(numbers: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which rows hold, in many columns, the sum of all the other rows."""
    sums = np.nansum(numbers, axis=0)
    is_total = np.isclose(2 * numbers, sums, rtol=0.005, atol=0) & (sums != 0)
    # Only a sum that stands out tells a total from chance: many values are near the sum of a centred column.
    sizes = np.abs(np.nan_to_num(numbers))
    second_largest = np.partition(sizes, -2, axis=0)[-2]
    stands_out = (sizes > 2 * second_largest) & (np.count_nonzero(sizes, axis=0) > 10)
    least = max(min(2, numbers.shape[1]), numbers.shape[1] / 4)
    return (is_total & stands_out).any(axis=1) & (is_total.sum(axis=1) >= least)


def mean_rows(numbers: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which of the last rows hold the mean of nearly every column."""
    spreads = np.nanstd(numbers, axis=0)
    is_mean = np.abs(numbers[-EDGE_ROWS:] - np.nanmean(numbers, axis=0)) < spreads / 200
    found = np.zeros(len(numbers), bool)
    found[-EDGE_ROWS:] = is_mean.sum(axis=1) >= max(3, 0.8 * np.count_nonzero(spreads > 0))
    return found
