"""The kinds of rule that judge a claim under one reading. Each states itself in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

import numpy as np
import pandas as pd

from swarmselect.analysis.results import default_label as label
from swarmselect.analysis.sample import HIGHER_IS_BETTER, Sample
from swarmselect.analysis.statistics import Duel, Floats, places, wilcoxon
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.words import listed

REPRODUCED, PARTLY, NOT_REPRODUCED, NOT_TESTABLE = "reproduced", "partly", "not reproduced", "not testable"


class Finding(NamedTuple):
    verdict: str
    ours: str
    score: float = np.nan  # the number that the verdict rests on


def grade(full: bool, part: bool) -> str:
    if full:
        return REPRODUCED
    return PARTLY if part else NOT_REPRODUCED


@dataclass(frozen=True)
class Measure:
    """A table of problems × algorithms."""

    name: str
    of: Callable[[Sample], Floats]
    higher: bool = False


def statistic(name: str, measure: str, kind: str = "mean") -> Measure:
    return Measure(name, lambda sample: sample.summary(measure, kind), measure in HIGHER_IS_BETTER and kind != "std")


AREA = Measure("the rank of its mean curve, averaged over the iterations", Sample.area)


@dataclass(frozen=True)
class Rule(ABC):
    hero: str  # the algorithm that the claim is about

    score_name: ClassVar[str] = ""
    lower_score_is_better: ClassVar[bool] = False
    uses_runs: ClassVar[bool] = True  # if not, no reading or resample can change its result

    @property
    def needs(self) -> tuple[str, ...]:
        """The algorithms without which it cannot judge."""
        return (self.hero,)

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def judge(self, sample: Sample) -> Finding: ...

    @abstractmethod
    def numbers(self, sample: Sample) -> pd.DataFrame:
        """What it judges by."""

    def _own(self, sample: Sample) -> int:
        return sample.algorithms.index(self.hero)


@dataclass(frozen=True)
class BestOn(Rule):
    """It is best on `count` of the paper's `total` problems, by all the measures at once."""

    count: int
    total: int
    measures: tuple[Measure, ...]

    score_name = "Problems on which it is best"

    def __str__(self) -> str:
        needed = "all of them" if self.count == self.total else "80% of the paper's share of problems"
        half = "half of them" if self.count == self.total else "half of that share"
        return (
            f"Count the problems on which {label(self.hero)} is best by {' and '.join(m.name for m in self.measures)}; "
            f"ties count. Reproduced at {needed}, partly at {half}."
        )

    def claimed_share(self, sample: Sample) -> Fraction:
        return Fraction(self.count, self.total)

    def judge(self, sample: Sample) -> Finding:
        first = np.all([places(measure.of(sample), measure.higher, "min") == 1 for measure in self.measures], axis=0)
        won = first[:, self._own(sample)]
        outright = won & (first.sum(axis=1) == 1)
        share, claimed = Fraction(int(won.sum()), len(won)), self.claimed_share(sample)
        needed = claimed if self.count == self.total else claimed * Fraction(4, 5)
        ours = f"best on {won.sum()} of {len(won)} ({outright.sum()} outright)"
        return Finding(grade(share >= needed, share >= claimed / 2), ours, float(won.sum()))

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return pd.concat({measure.name: sample.frame(measure.of(sample)) for measure in self.measures})


@dataclass(frozen=True)
class BestExceptOn(BestOn):
    """The paper names its exceptions, so its share is known for any part of its problems."""

    exceptions: tuple[str, ...]

    def claimed_share(self, sample: Sample) -> Fraction:
        claimed = [name for name in sample.problem_names if name not in self.exceptions]
        return Fraction(len(claimed), len(sample.problems)) if claimed else super().claimed_share(sample)


@dataclass(frozen=True)
class RanksFirst(Rule):
    measure: Measure

    score_name = "Place by mean rank"
    lower_score_is_better = True

    def __str__(self) -> str:
        return (
            f"Take {label(self.hero)}'s mean rank over the problems by {self.measure.name}. Reproduced if it is first, "
            "partly if second."
        )

    def judge(self, sample: Sample) -> Finding:
        means = places(self.measure.of(sample), self.measure.higher).mean(axis=0)
        own, leader = self._own(sample), int(means.argmin())
        place = int(places(means, method="min")[own])
        ours = f"place {place} of {len(means)}, with mean rank {means[own]:.2f}"
        if place > 1:
            ours += f" ({label(sample.algorithms[leader])} leads with {means[leader]:.2f})"
        return Finding(grade(place == 1, place == 2), ours, place)

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return sample.frame(self.measure.of(sample))


@dataclass(frozen=True)
class AcrossProblems(Rule):
    """Signed-rank tests that pair the problems."""

    measure: Measure

    def duels(self, sample: Sample) -> dict[str, Duel]:
        columns = dict(zip(sample.algorithms, self.measure.of(sample).T, strict=True))
        own = columns.pop(self.hero)
        return {rival: wilcoxon(own, values, self.measure.higher) for rival, values in columns.items()}

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return pd.DataFrame({rival: duel._asdict() for rival, duel in self.duels(sample).items()})


@dataclass(frozen=True)
class BeatsEachRival(AcrossProblems):
    score_name = "Rivals significantly beaten"

    def __str__(self) -> str:
        return (
            f"Test {label(self.hero)} against each rival by signed ranks of {self.measure.name} across the problems. "
            "Reproduced if every test favours it at p < 0.05, partly if 60% do."
        )

    def judge(self, sample: Sample) -> Finding:
        signs = [duel.sign for duel in self.duels(sample).values()]
        won, differing = signs.count("+"), len(signs) - signs.count("=")
        ours = f"significantly better than {won} of {len(signs)}, and significantly different from {differing}"
        return Finding(grade(won == len(signs), 5 * won >= 3 * len(signs)), ours, won)


@dataclass(frozen=True)
class ImprovesOn(AcrossProblems):
    rival: str

    score_name = "Problems won less problems lost"

    @property
    def needs(self) -> tuple[str, ...]:
        return self.hero, self.rival

    def __str__(self) -> str:
        return (
            f"Test {label(self.hero)} against {label(self.rival)} by signed ranks of {self.measure.name} across the "
            "problems. Reproduced if the test favours it at p < 0.05, partly if it has more wins than losses."
        )

    def judge(self, sample: Sample) -> Finding:
        duel = self.duels(sample)[self.rival]
        ours = f"better on {duel.wins}, equal on {duel.ties} and worse on {duel.losses} (p = {duel.p:.2g})"
        return Finding(grade(duel.sign == "+", duel.wins > duel.losses), ours, duel.wins - duel.losses)


@dataclass(frozen=True)
class WinsPairs(Rule):
    """Signed-rank tests that pair the runs, for each problem and rival."""

    measure: str
    measure_name: str
    not_a_rival: str

    score_name = "Significant wins, of all pairs"

    def __str__(self) -> str:
        return (
            f"For each data set and each rival but {label(self.not_a_rival)}, test {label(self.hero)} by signed ranks "
            f"of {self.measure_name} over the runs. Reproduced if 80% of the tests favour it at p < 0.05, partly if "
            "half do."
        )

    def _signs(self, sample: Sample) -> dict[str, list[str]]:
        runs = dict(zip(sample.algorithms, sample.by_run(self.measure).swapaxes(0, 1), strict=True))
        own, higher = runs.pop(self.hero), self.measure in HIGHER_IS_BETTER
        runs.pop(self.not_a_rival, None)
        return {
            rival: [wilcoxon(ours, theirs, higher).sign for ours, theirs in zip(own, values, strict=True)]
            for rival, values in runs.items()
        }

    def judge(self, sample: Sample) -> Finding:
        signs = [sign for rival in self._signs(sample).values() for sign in rival]
        if not signs:
            return Finding(NOT_TESTABLE, "the study has no rival")
        won = signs.count("+")
        ours = f"significantly better in {won} of {len(signs)} pairs, and worse in {signs.count('−')}"
        return Finding(grade(5 * won >= 4 * len(signs), 2 * won >= len(signs)), ours, won)

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return pd.DataFrame(self._signs(sample), sample.problem_names)


@dataclass(frozen=True)
class Reaches(Rule):
    measure: Measure
    level: float

    score_name = "Data sets on which it reaches the level"

    def __str__(self) -> str:
        return (
            f"Reproduced if {label(self.hero)}'s {self.measure.name} is {self.level:.0%} or more on over half of the "
            "data sets, partly on a quarter."
        )

    def judge(self, sample: Sample) -> Finding:
        values = self.measure.of(sample)[:, self._own(sample)]
        reached = int((values.round(12) >= self.level).sum())
        ours = f"{self.level:.0%} or more on {reached} of {len(values)}"
        return Finding(grade(2 * reached > len(values), 4 * reached >= len(values)), ours, reached)

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return sample.frame(self.measure.of(sample))[[self.hero]]


@dataclass(frozen=True)
class BeatsAllFeatures(Rule):
    measures: tuple[Measure, ...]

    score_name = "Data sets on which every measure is better"

    @property
    def needs(self) -> tuple[str, ...]:
        return self.hero, ALL_FEATURES

    def __str__(self) -> str:
        measures = listed(measure.name for measure in self.measures)
        return (
            f"Reproduced if {label(self.hero)} beats all features in {measures} on every data set, "
            "partly on half of them."
        )

    def _gains(self, sample: Sample) -> dict[str, Floats]:
        gains = {}
        for measure in self.measures:
            table = measure.of(sample)
            difference = table[:, self._own(sample)] - table[:, sample.algorithms.index(ALL_FEATURES)]
            gains[f"gain in {measure.name}"] = difference if measure.higher else -difference
        return gains

    def judge(self, sample: Sample) -> Finding:
        held = np.all([gain > 0 for gain in self._gains(sample).values()], axis=0)
        count = int(held.sum())
        ours = f"better by every measure on {count} of {len(held)}"
        return Finding(grade(count == len(held), 2 * count >= len(held)), ours, count)

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return pd.DataFrame(self._gains(sample), sample.problem_names)


@dataclass(frozen=True)
class Untestable(Rule):
    """A claim about run times. Our own costs are reported in its place."""

    uses_runs = False
    _FORMS: ClassVar = {"seconds": ".2f", "evaluations": ",.0f", "distinct_subsets": ",.0f", "mean_subset_size": ",.0f"}

    def __str__(self) -> str:
        return "Times belong to an implementation and a machine, so ours are reported and not judged."

    def judge(self, sample: Sample) -> Finding:
        spans = [
            f"{means.min():{self._FORMS[cost]}} to {means.max():{self._FORMS[cost]}} {cost.replace('_', ' ')}"
            for cost, means in self.numbers(sample).iterrows()
        ]
        return Finding(NOT_TESTABLE, "per run, by algorithm: " + "; ".join(spans))

    def numbers(self, sample: Sample) -> pd.DataFrame:
        costs = [cost for cost in self._FORMS if cost in sample.columns.records]
        return pd.DataFrame({cost: sample.frame(sample.summary(cost)).mean() for cost in costs}).T


@dataclass(frozen=True)
class OwnRunTime(Untestable):
    def judge(self, sample: Sample) -> Finding:
        seconds = self.numbers(sample)[self.hero]
        return Finding(NOT_TESTABLE, f"a run takes {seconds.min():.2f} to {seconds.max():.2f} s")

    def numbers(self, sample: Sample) -> pd.DataFrame:
        return sample.frame(sample.summary("seconds"))[[self.hero]]
