"""Any table as numbers for a model: missing values filled, columns scaled to 0-1, and text one-hot."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Features: TypeAlias = pd.DataFrame | NDArray[Any]

MOST_LEVELS = 30  # a text column's rarer values all look alike
MISSING_DISTANCE = 0.25  # between a missing value and the median that fills it
TAIL_SHARE = 0.05  # of a column's distinct values, at each end
WILD_SPANS = 3  # a wild value lies this many times the span between the tails beyond them


class Encoder:
    """Learns its medians, ranges and levels from the rows that it is given, and from no others.

    `robust` keeps wild values from setting a column's range, and adds a column that marks where each one is missing.
    Without it, this is the plain median filling and min-max scaling of the papers' studies.
    """

    def __init__(self, X: Features, scale: bool = True, robust: bool = True) -> None:
        self.scale = scale
        self.robust = robust
        is_text = text_columns(X)
        self.numeric = np.flatnonzero(~is_text)
        self.text = np.flatnonzero(is_text)
        self.levels = [_strings(X, j).value_counts(sort=False).nlargest(MOST_LEVELS).index for j in self.text]

        numbers = as_numbers(X, self.numeric)
        missing = np.isnan(numbers)
        self.incomplete = np.flatnonzero(missing.any(axis=0) & ~missing.all(axis=0))
        self.medians = np.where(missing.all(axis=0), 0.0, np.median(numbers, axis=0))
        self.medians[self.incomplete] = np.nanmedian(numbers[:, self.incomplete], axis=0)
        self.marked = self.incomplete if robust else self.incomplete[:0]

        filled = np.where(missing, self.medians, numbers)
        low, high = usual_range(filled) if robust else (filled.min(axis=0), filled.max(axis=0))
        self.low: Floats = low
        self.span = np.where(high > low, high - low, 1.0)

        level_counts = [len(levels) for levels in self.levels]
        self.feature_of = np.concatenate([self.numeric, self.numeric[self.marked], np.repeat(self.text, level_counts)])

    def transform(self, X: Features) -> Floats:
        numbers = as_numbers(X, self.numeric)
        missing = np.isnan(numbers)
        numbers = np.where(missing, self.medians, numbers)
        if self.scale:
            numbers = (numbers - self.low) / self.span
            if self.robust:
                _draw_in(numbers)
        parts = [numbers, missing[:, self.marked] * MISSING_DISTANCE]
        for column, levels in zip(self.text, self.levels, strict=True):
            one_hot = levels.get_indexer(_strings(X, column))[:, None] == np.arange(len(levels))
            parts.append(one_hot * 0.5**0.5)  # two different values are at distance 1, like a numeric column's ends
        return np.hstack(parts)


def text_columns(X: Features) -> NDArray[np.bool_]:
    """Which columns hold neither numbers nor times."""
    if not isinstance(X, pd.DataFrame):
        return np.zeros(X.shape[1], bool)
    return np.array([dtype.kind not in "fiubmM" for dtype in X.infer_objects().dtypes], bool)


def as_numbers(X: Features, columns: NDArray[np.intp]) -> Floats:
    """The given columns, with NaN for a missing value and times in seconds."""
    if not isinstance(X, pd.DataFrame):
        return np.asarray(X, dtype=np.float64)
    frame = X.iloc[:, columns].infer_objects()
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind in "mM":
            times = frame.iloc[:, position]
            if dtype.kind == "M":
                times = pd.to_datetime(times, utc=True) - pd.Timestamp(0, tz="UTC")
            frame.isetitem(position, times.dt.total_seconds())
    numbers = frame.to_numpy(np.float64, na_value=np.nan)
    if np.isinf(numbers).any():
        raise ValueError("X contains infinity.")
    return numbers


def usual_range(numbers: Floats, spans: float = WILD_SPANS) -> tuple[Floats, Floats]:
    """Each column's least and greatest value, but for wild ones.

    The tails are counted in distinct values, so a code such as -9999 is wild however many rows have it.
    """
    ordered = np.sort(numbers.T, axis=1)
    is_new = np.ones(ordered.shape, bool)
    is_new[:, 1:] = ordered[:, 1:] > ordered[:, :-1]
    place = is_new.cumsum(axis=1) - 1  # among the column's distinct values
    last = place[:, -1:]
    tail = np.where(last < 3, 0, np.ceil(TAIL_SHARE * last))
    low, high = _extremes(ordered, (tail <= place) & (place <= last - tail))
    reach = spans * (high - low)
    return _extremes(ordered, ((low - reach)[:, None] <= ordered) & (ordered <= (high + reach)[:, None]))


def _extremes(values: Floats, among: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    return values.min(axis=1, where=among, initial=np.inf), values.max(axis=1, where=among, initial=-np.inf)


def _draw_in(scaled: Floats) -> None:
    """Values outside 0-1 keep their order, but stay within -1 and 2."""
    above = scaled > 1
    below = scaled < 0
    scaled[above] = 2 - 1 / scaled[above]
    scaled[below] /= 1 - scaled[below]


def _strings(X: pd.DataFrame, column: np.intp) -> pd.Series:
    return X.iloc[:, column].astype("string").fillna("")
