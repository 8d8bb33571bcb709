"""How alike the rows are that share a value in some column.

Rows that share a quantity, such as an age, are alike, but so are rows with nearly the same age. Rows that share a code,
such as a patient's number, are alike while those of the next patient are not. That difference tells the two apart.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.dependence.profile import Codes, Scores, evenly, sign_statistic
from swarmselect.datasets.splits import Rows

MOST_PAIRS = 2000


@dataclass(frozen=True)
class Likeness:
    """Each is 0 for rows as different as any two, and 1 for equal rows; per column, if there are several."""

    same: NDArray[np.float64]  # of rows with the same value
    adjacent: NDArray[np.float64]  # of rows with neighbouring values
    over_chance: NDArray[np.float64]  # the sign statistic of `same` against any two rows
    over_adjacent: NDArray[np.float64]

    @property
    def excess(self) -> NDArray[np.float64]:
        return self.same - self.adjacent


@dataclass(frozen=True)
class Pairs:
    """Rows, each with three partners: one with its value, one with a neighbouring value, and any."""

    rows: Rows
    same: Rows
    adjacent: Rows
    other: Rows

    @classmethod
    def by(cls, codes: Codes, ordered: bool, shuffled: Rows) -> Self:
        """`shuffled` is all rows in random order. Text is not `ordered`, so any other value is a neighbouring one."""
        present = shuffled[codes[shuffled] >= 0]
        order = present[np.argsort(codes[present], kind="stable")]
        values = codes[order]
        counts = np.bincount(values)
        # A few common values, such as zero, must not speak for the column.
        place_in_value = np.arange(len(order)) - (np.cumsum(counts) - counts)[values]
        counted = place_in_value[:-1] < 2 * np.median(counts[counts > 0])
        places = evenly(np.flatnonzero((np.diff(values) == 0) & counted), MOST_PAIRS)
        rows = order[places]
        other = shuffled[(places + len(shuffled) // 2) % len(shuffled)]
        if not ordered:
            return cls(rows, order[places + 1], other, other)
        sizes = counts[codes[rows]]
        beyond = np.where(places + sizes < len(order), places + sizes, np.maximum(places - sizes, 0))
        return cls(rows, order[places + 1], order[beyond], other)

    def likeness(self, distances: Callable[[Rows, Rows], Scores]) -> Likeness:
        same, adjacent, other = (distances(self.rows, partners) for partners in (self.same, self.adjacent, self.other))
        same_mean, adjacent_mean = same.mean(axis=0), adjacent.mean(axis=0)
        usual = np.maximum(other.mean(axis=0, dtype=np.float64), same_mean + 1e-9)
        return Likeness(
            np.where(other.any(axis=0), 1 - same_mean / usual, 0),
            np.maximum(1 - adjacent_mean / usual, 0),
            sign_statistic(same, other),
            sign_statistic(same, adjacent),
        )

    def likeness_in(self, scores: Scores) -> Likeness:
        return self.likeness(lambda rows, others: np.square(scores[rows] - scores[others]))
