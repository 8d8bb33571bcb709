"""Ranks and rank tests, under one rule for ties."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from swarmselect.jit import compiled

Floats = NDArray[np.float64]
NOISE = 1e-12
ALPHA = 0.05
# SciPy's signed-rank test is exact up to these numbers of unequal pairs, and approximate beyond them.
EXACT_WITH_TIES, EXACT_WITHOUT_TIES = 13, 50


def snap(values: ArrayLike, scale: float = 0.0) -> Floats:
    """Make values equal that differ only by rounding noise: by at most 1e-12 × max(|a|, |b|, scale).

    `scale` is the size of the terms from which the values were computed. Each value is compared with the lowest of its
    group, so a chain of small steps cannot join distant values.
    """
    return snap_rows(np.reshape(values, (1, -1)), scale).reshape(np.shape(values))


def snap_rows(rows: ArrayLike, scales: ArrayLike) -> Floats:
    """`snap` within each row, with one scale for all or one for each."""
    snapped = np.array(rows, dtype=float, order="C")
    _snap_in_order(snapped, snapped.argsort(axis=1), np.full(len(snapped), scales, dtype=float))
    return snapped


@compiled
def _snap_in_order(rows: Floats, orders: NDArray[np.intp], scales: Floats) -> None:
    for row in range(len(rows)):
        anchor = np.nan
        for column in orders[row]:
            value = rows[row, column]
            if math.isfinite(value - anchor) and value - anchor <= NOISE * max(abs(value), abs(anchor), scales[row]):
                rows[row, column] = anchor
            else:
                anchor = value


def places(values: Floats, higher: bool = False, method: str = "average") -> Floats:
    """Ranks along the last axis, 1 for the best. Tied values share the "average" or the "min" of their ranks."""
    costs = (-values if higher else values).T.copy()  # NumPy is slow along a short last axis
    ahead = (costs[:, None] < costs).sum(axis=0)
    tied = (costs[:, None] == costs).sum(axis=0)
    ranked = ahead + (tied + 1) / 2 if method == "average" else ahead + 1.0
    return np.where(tied > 0, ranked, np.nan).T.copy()


def ranks(table: pd.DataFrame, higher: bool = False, method: str = "average") -> pd.DataFrame:
    """Each row's `places`. The table has been snapped."""
    return pd.DataFrame(places(table.to_numpy(float), higher, method), table.index, table.columns)


def mean_ranks(table: pd.DataFrame, higher: bool = False) -> pd.Series:
    return ranks(table, higher).mean()


def friedman(table: pd.DataFrame) -> tuple[float, float]:
    """χ² and p, with the rows as blocks. The test needs three columns and two rows."""
    if table.shape[1] < 3 or len(table) < 2:
        return np.nan, np.nan
    if (table.nunique(axis=1) == 1).all():
        return 0.0, 1.0
    result = stats.friedmanchisquare(*table.to_numpy().T)
    return float(result.statistic), float(result.pvalue)


class Duel(NamedTuple):
    """A paired comparison, from the first side's point of view."""

    wins: int
    ties: int
    losses: int
    rank_sum_for: float
    rank_sum_against: float
    p: float

    @property
    def effect(self) -> float:
        """The matched-pairs rank-biserial correlation, from -1 to 1."""
        return (self.rank_sum_for - self.rank_sum_against) / max(self.rank_sum_for + self.rank_sum_against, 1)

    @property
    def sign(self) -> str:
        if self.p < ALPHA:
            return "+" if self.effect > 0 else "−"
        return "="


def wilcoxon(first: ArrayLike, second: ArrayLike, higher: bool = False) -> Duel:
    """The two-sided signed-rank test on snapped values. Tied pairs are dropped, and p is 1 if all are.

    p is SciPy's, NaN for a NaN included. The verdicts need some 50,000 tests, which would take SciPy minutes.
    """
    first, second = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    unequal = first != second
    gains = first[unequal] - second[unequal] if higher else second[unequal] - first[unequal]
    order = places(snap(np.abs(gains)))
    wins, losses = gains > 0, gains < 0
    ours, theirs = float(order[wins].sum()), float(order[losses].sum())
    p = math.nan if np.isnan(gains).any() else _signed_rank_p(order, min(ours, theirs))
    return Duel(int(wins.sum()), len(first) - len(gains), int(losses.sum()), ours, theirs, p)


def _signed_rank_p(order: Floats, smaller_sum: float) -> float:
    has_ties = len(set(order.tolist())) < len(order)
    if len(order) <= (EXACT_WITH_TIES if has_ties else EXACT_WITHOUT_TIES):
        return min(1.0, 2 * _chance_of_at_most((2 * order).astype(np.int64), int(2 * smaller_sum)))
    z = (order.sum() / 2 - smaller_sum) / math.sqrt((order**2).sum() / 4)
    return math.erfc(z / math.sqrt(2))


@compiled
def _chance_of_at_most(terms: NDArray[np.int64], limit: int) -> float:
    """That a sum is at most `limit`, if a coin decides for each term whether it is in."""
    chance = np.zeros(limit + 1)
    chance[0] = 1.0
    for term in terms:
        for total in range(limit, -1, -1):
            with_term = chance[total - term] if total >= term else 0.0
            chance[total] = (chance[total] + with_term) / 2
    return float(chance.sum())


def rank_sum_p(first: Iterable[float], second: Iterable[float]) -> float:
    """The two-sided Wilcoxon rank-sum test, for unpaired samples."""
    return 1.0 if len({*first, *second}) == 1 else float(stats.mannwhitneyu(first, second).pvalue)


def mean_interval(values: ArrayLike) -> tuple[float, float, float]:
    """The mean, and its 95% Student interval."""
    values = np.asarray(values, dtype=float)
    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values) if len(values) > 1 else np.nan
    return float(values.mean()), float(values.mean() - half), float(values.mean() + half)


def stability(masks: ArrayLike) -> float:
    """Nogueira, Sechidis & Brown's (2018, JMLR 18:174) stability: 1 for equal subsets, near 0 for random ones."""
    masks = np.asarray(masks, dtype=float)
    share = masks.mean()
    return 1.0 if share in (0, 1) else float(1 - masks.var(axis=0, ddof=1).mean() / (share * (1 - share)))
