"""The kinds of rule by which a claim is judged. They were fixed before either study was run."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import mean_ranks, ranks

REPRODUCED, PARTLY, NOT_REPRODUCED, NOT_TESTABLE = "reproduced", "partly", "not reproduced", "not testable"
VERDICTS = (REPRODUCED, PARTLY, NOT_REPRODUCED, NOT_TESTABLE)


@dataclass(frozen=True)
class Finding:
    verdict: str
    ours: str
    numbers: pd.DataFrame  # what the verdict was computed from


def grade(full: bool, part: bool) -> str:
    return REPRODUCED if full else PARTLY if part else NOT_REPRODUCED


def count(table: pd.DataFrame, heroes: Sequence[str], paper: Fraction, higher: bool = False) -> Finding:
    """On how many problems one of `heroes` is best, against the paper's share of its problems."""
    return count_firsts(ranks(table, higher, "min") == 1, heroes, paper, table)


def count_firsts(first: pd.DataFrame, heroes: Sequence[str], paper: Fraction, numbers: pd.DataFrame) -> Finding:
    won = first[list(heroes)].any(axis=1)
    outright = won & ~first.drop(columns=list(heroes)).any(axis=1)
    share = Fraction(int(won.sum()), len(first))
    verdict = grade(share >= (paper if paper == 1 else paper * Fraction(4, 5)), share >= paper / 2)
    return Finding(verdict, f"best on {won.sum()} of {len(first)} ({outright.sum()} outright)", numbers)


def rank(results: Results, table: pd.DataFrame, heroes: Sequence[str], higher: bool = False) -> Finding:
    """The best place among `heroes` by mean rank over the problems."""
    means = mean_ranks(table, higher)
    hero, leader = means[list(heroes)].idxmin(), means.idxmin()
    place = int(means.rank(method="min")[hero])
    ours = f"{results.label(hero)} is in place {place} of {len(means)}, mean rank {means[hero]:.2f}"
    ours += f" ({results.label(leader)} leads, {means[leader]:.2f})" * (place > 1)
    return Finding(grade(place == 1, place == 2), ours, table)


COUNT = (
    "Count the problems on which it is best by {}; ties count. Reproduced at 80% of the paper's share of problems "
    '(100% where it says "all"), partly at half of that share.'
)
RANK = "Take its mean rank over the problems by {}. Reproduced if first, partly if second."
AREA = "the area of its mean curve (its rank, averaged over the recorded iterations)"
