"""Ranks and rank tests on SciPy, under one rule for ties."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

NOISE = 1e-12
ALPHA = 0.05


def snap(values: Any, scale: float = 0.0) -> Any:
    """Make values equal that differ only by rounding noise: by at most 1e-12 × max(|a|, |b|, scale).

    `scale` is the size of the terms from which the values were computed. Each value is compared with the lowest of its
    group, so a chain of small steps cannot join distant values.
    """
    snapped = np.array(values, dtype=float)
    flat, anchor = snapped.reshape(-1), np.nan
    for i in np.argsort(flat):
        if np.isfinite(flat[i]) and flat[i] - anchor <= NOISE * max(abs(flat[i]), abs(anchor), scale):
            flat[i] = anchor
        anchor = flat[i]
    return snapped


def ranks(table: pd.DataFrame, higher: bool = False, method: str = "average") -> pd.DataFrame:
    """Each row's ranks, 1 for the best. The table has been snapped."""
    return table.rank(axis=1, ascending=not higher, method=method)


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
        return "=" if self.p >= ALPHA else "+" if self.effect > 0 else "−"


def wilcoxon(first: Any, second: Any, higher: bool = False) -> Duel:
    """The two-sided signed-rank test on snapped values. Tied pairs are dropped, and p is 1 if all are."""
    gains = (np.asarray(first) - np.asarray(second)) * (1 if higher else -1)
    unequal = gains[gains != 0]
    sizes = snap(np.abs(unequal))
    order = stats.rankdata(sizes)
    wins, losses = unequal > 0, unequal < 0
    if len(unequal) > 13:
        p = float(stats.wilcoxon(np.sign(unequal) * sizes).pvalue)
    else:  # SciPy tries every pattern of signs here too, but takes a second over it when there are ties
        sums = (np.arange(2 ** len(order))[:, None] >> np.arange(len(order)) & 1) @ order
        p = min(1.0, 2 * float(np.mean(sums <= min(order[wins].sum(), order[losses].sum()))))
    return Duel(
        int(wins.sum()), len(gains) - len(unequal), int(losses.sum()), order[wins].sum(), order[losses].sum(), p
    )


def rank_sum_p(first: Any, second: Any) -> float:
    """The two-sided Wilcoxon rank-sum test, for unpaired samples."""
    return 1.0 if len({*first, *second}) == 1 else float(stats.mannwhitneyu(first, second).pvalue)


def mean_interval(values: Any) -> tuple[float, float, float]:
    """The mean, and its 95% Student interval."""
    values = np.asarray(values, dtype=float)
    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values) if len(values) > 1 else np.nan
    return float(values.mean()), float(values.mean() - half), float(values.mean() + half)


def stability(masks: Any) -> float:
    """Nogueira, Sechidis & Brown's (2018, JMLR 18:174) stability: 1 for equal subsets, near 0 for random ones."""
    masks = np.asarray(masks, dtype=float)
    share = masks.mean()
    return 1.0 if share in (0, 1) else float(1 - masks.var(axis=0, ddof=1).mean() / (share * (1 - share)))
