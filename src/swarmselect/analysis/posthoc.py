"""What follows Friedman's test (Demšar 2006, JMLR 7:1), and an effect size for two samples."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from swarmselect.analysis.statistics import ALPHA


def holm(p: pd.Series) -> pd.Series:
    """Holm's step-down adjustment of a family of p-values."""
    ascending = p.sort_values()
    adjusted = (ascending * np.arange(len(p), 0, -1)).cummax().clip(upper=1)
    return adjusted[p.index]


def _rank_error(algorithms: int, problems: int) -> float:
    """The standard error of the difference between two mean ranks."""
    return math.sqrt(algorithms * (algorithms + 1) / (6 * problems))


def against_control(mean_ranks: pd.Series, problems: int) -> pd.Series:
    """Two-sided p-values for each algorithm's mean rank against the first one's, before any adjustment."""
    z = (mean_ranks.iloc[1:] - mean_ranks.iloc[0]) / _rank_error(len(mean_ranks), problems)
    return pd.Series(2 * stats.norm.sf(z.abs()), index=z.index)


def critical_difference(algorithms: int, problems: int) -> float:
    """The least difference between two mean ranks that Nemenyi's test finds significant."""
    q = stats.studentized_range.ppf(1 - ALPHA, algorithms, np.inf) / math.sqrt(2)
    return float(q * _rank_error(algorithms, problems))


def cliques(mean_ranks: pd.Series, difference: float) -> list[tuple[float, float]]:
    """The lowest and highest rank of each largest group in which no two ranks are `difference` apart."""
    ranks = sorted(mean_ranks)
    spans: list[tuple[float, float]] = []
    for low in ranks:
        group = [rank for rank in ranks if low <= rank < low + difference]
        if len(group) > 1 and (not spans or group[-1] > spans[-1][1]):
            spans.append((low, group[-1]))
    return spans


def superiority(first: ArrayLike, second: ArrayLike, higher: bool = False) -> float:
    """Vargha and Delaney's A: the chance that a run of the first beats one of the second, with a tie as half."""
    ours, theirs = np.asarray(first)[:, None], np.asarray(second)
    wins = ours > theirs if higher else ours < theirs
    return float(np.mean(wins + 0.5 * (ours == theirs)))
