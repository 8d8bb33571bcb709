"""A table reduced to ranks, so that no check on it depends on names, units or wild values."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.encoding import Features, as_numbers, text_columns
from swarmselect.datasets.splits import Rows

Codes = NDArray[np.intp]
Scores = NDArray[np.float32]

FEW_VALUES = 10  # a column with no more is discrete
FALSE_ALARMS = 0.002  # a bound on the chance that a check fires on independent rows
MOST_CELLS = 2_000_000  # of a larger table, the checks compare rows in only some columns
FEWEST_COLUMNS = 100


@dataclass(frozen=True)
class Profile:
    codes: Codes  # columns × rows: a value's place among its column's distinct values, or -1 if it is missing
    is_text: NDArray[np.bool_]
    target: Codes
    classes: bool

    @classmethod
    def of(cls, X: Features, y: NDArray[Any], classes: bool) -> Self:
        is_text = text_columns(X)
        codes = np.empty(X.shape[::-1], np.intp)
        numeric = np.flatnonzero(~is_text)
        for column, values in zip(numeric, as_numbers(X, numeric).T, strict=True):
            codes[column] = np.where(np.isnan(values), -1, np.unique(values, return_inverse=True)[1])
        for column in np.flatnonzero(is_text):
            texts = pd.DataFrame(X).iloc[:, column].astype("string")
            codes[column] = texts.mask(texts == "").factorize()[0]
        return cls(codes, is_text, np.unique(y, return_inverse=True)[1], classes)

    def __len__(self) -> int:
        return len(self.target)

    def rows(self, rows: Rows) -> Self:
        if np.array_equal(rows, np.arange(len(self))):
            return self  # with all that it has worked out
        return replace(self, codes=self.codes[:, rows], target=self.target[rows])

    def without(self, columns: list[int]) -> Self:
        """These columns made constant, so that the others keep their numbers."""
        if not columns:
            return self
        codes = self.codes.copy()
        codes[columns] = 0
        return replace(self, codes=codes)

    @cached_property
    def value_counts(self) -> NDArray[np.intp]:
        """Each column's number of distinct values."""
        return np.array([np.count_nonzero(np.bincount(codes + 1)[1:]) for codes in self.codes])

    @cached_property
    def measured(self) -> NDArray[np.intp]:
        """The numeric columns in which rows are compared."""
        columns = np.flatnonzero(~self.is_text & (self.value_counts > 1))
        return evenly(columns, max(FEWEST_COLUMNS, MOST_CELLS // len(self)))

    @cached_property
    def continuous(self) -> NDArray[np.bool_]:
        """Which of the measured columns have many values."""
        return self.value_counts[self.measured] > FEW_VALUES

    @cached_property
    def scores(self) -> Scores:
        """Rows × measured columns."""
        scores = np.empty((len(self), len(self.measured)), np.float32)
        for position, column in enumerate(self.measured):
            scores[:, position] = rank_scores(self.codes[column])
        return scores

    @cached_property
    def residuals(self) -> Scores:
        """The scores less their class's mean, since rows of one class are rightly alike."""
        if not self.classes:
            return self.scores
        means = pd.DataFrame(self.scores).groupby(self.target).transform("mean")
        return self.scores - means.to_numpy(np.float32)

    @cached_property
    def _target_scores(self) -> Scores:
        return rank_scores(self.target)

    def target_distances(self, rows: Rows, others: Rows) -> Scores:
        if self.classes:
            return (self.target[rows] != self.target[others]).astype(np.float32)
        return np.square(self._target_scores[rows] - self._target_scores[others])

    def chance_copies(self, columns: NDArray[np.intp]) -> NDArray[np.float64]:
        """For each row, how many others would equal it in these columns, if the columns were independent."""
        log_chance = np.zeros(len(self))
        for column in columns:
            codes = self.codes[column] + 1
            log_chance += np.log(np.bincount(codes)[codes] / len(self))
        return (len(self) - 1) * np.exp(log_chance)

    @cached_property
    def telling(self) -> NDArray[np.bool_]:
        """The measured columns in which likeness means something. In a few discrete ones, rows are alike by chance."""
        discrete = self.measured[~self.continuous]
        enough = np.median(self.chance_copies(discrete)) < 1 / len(self)
        return self.continuous | enough


def rank_scores(codes: Codes) -> Scores:
    """Mid-ranks with mean 0 and variance 1. A missing value is at the mean."""
    counts = np.bincount(codes + 1)
    counts[0] = 0
    ranks = np.cumsum(counts) - (counts + counts.sum()) / 2
    ranks[0] = 0
    scores = ranks[codes + 1]
    return (scores / (scores.std() or 1)).astype(np.float32)


def evenly(items: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    if len(items) <= most:
        return items
    return items[np.linspace(0, len(items) - 1, most).astype(np.intp)]


def shuffled_rows(count: int) -> Rows:
    """The same for every seed, since what a table holds does not depend on the seed."""
    return np.random.default_rng(0).permutation(count)


def sign_statistic(near: Scores, far: Scores) -> NDArray[np.float64]:
    """By how many standard deviations `near` is the smaller more often than chance, along the first axis."""
    signs = np.sign(far - near)
    return signs.sum(axis=0, dtype=np.float64) / np.sqrt(np.maximum(np.count_nonzero(signs, axis=0), 1))


def critical_value(tests: int) -> float:
    """What none of so many statistics is likely to exceed by chance (Hoeffding's bound)."""
    return float(np.sqrt(2 * np.log(max(tests, 1) / FALSE_ALARMS)))
