"""A claim's verdict over all the readings. docs/verdicts.md states these rules."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd

from swarmselect.analysis.claims import Claim
from swarmselect.analysis.readings import Readings
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import NOT_REPRODUCED, NOT_TESTABLE, PARTLY, REPRODUCED, Finding
from swarmselect.analysis.sample import Sample
from swarmselect.words import listed

DEPENDS = "depends on the reading"
VERDICTS = (REPRODUCED, PARTLY, DEPENDS, NOT_REPRODUCED, NOT_TESTABLE)
MOST_READINGS, HARDLY_ANY = Fraction(80, 100), Fraction(5, 100)
RESAMPLES = 1000
SECOND_CHOICE_GAIN = 0.15  # of the variance


def verdict_over(results: Sequence[str]) -> str:
    """From a claim's result under each reading."""
    if NOT_TESTABLE in results:
        return NOT_TESTABLE
    reproduced = Fraction(results.count(REPRODUCED), len(results))
    at_least_partly = reproduced + Fraction(results.count(PARTLY), len(results))
    if reproduced >= MOST_READINGS:
        return REPRODUCED
    if at_least_partly >= MOST_READINGS:
        return PARTLY
    return NOT_REPRODUCED if at_least_partly <= HARDLY_ANY else DEPENDS


def deciding_choices(readings: pd.DataFrame, holds: pd.Series) -> list[str]:
    """The one or two choices that explain most of the variance in whether a claim holds."""

    def explained(choices: Sequence[str]) -> float:
        means = holds.groupby([readings[choice] for choice in choices]).transform("mean")
        return round(float(means.var() / holds.var()), 9)

    single = max(([choice] for choice in readings), key=explained)
    pair = max(map(list, itertools.combinations(readings, 2)), key=explained, default=single)
    if explained(pair) - explained(single) < SECOND_CHOICE_GAIN:
        return single
    return sorted(pair, key=lambda choice: -explained([choice]))


def deciding_sentence(readings: pd.DataFrame, holds: pd.Series) -> str:
    choices = deciding_choices(readings, holds)
    counts = holds.groupby([readings[choice] for choice in choices], sort=False).sum()
    each = len(holds) // len(counts)
    if len(choices) == 1:
        by_value = listed(f"in {count} with {value}" for value, count in counts.items())
        return f"Depends most on {choices[0]}. Of {each} readings each, it holds {by_value}."
    best, worst = (" and ".join(values) for values in (counts.idxmax(), counts.idxmin()))
    opening = f"Depends most on {choices[0]} and on {choices[1]}."
    at_best = f"It holds in {counts.max()} of the {each} readings with {best}"
    totals = pd.concat([holds.groupby(readings[choice], sort=False).sum() for choice in choices])
    if (totals == 0).any():
        return f"{opening} {at_best}, and never with {' or with '.join(totals.index[totals == 0])}."
    return f"{opening} {at_best}, and in {counts.min()} of those with {worst}."


def settled_sentence(readings: pd.DataFrame, holds: pd.Series) -> str:
    """For a claim on which the readings mostly agree. It names the values that all the exceptions share."""
    sentence = f"It holds in {holds.sum()} of {len(holds)} readings."
    exceptions = readings[holds != round(holds.mean())]
    shared = [exceptions[choice].iloc[0] for choice in exceptions if exceptions[choice].nunique() == 1]
    if shared and len(exceptions) > 1:
        sentence += f" The {len(exceptions)} exceptions all have {listed(shared)}."
    return sentence


@dataclass(frozen=True)
class Judgement:
    """To "hold" is to be reproduced at least partly."""

    claim: Claim
    results: Results  # of the main reading, on the full runs
    grid: Readings | None

    @cached_property
    def sample(self) -> Sample:
        """The paper's own problems and algorithms."""
        named = self.results.named()
        return self.results.sample.only(named.problems, named.algorithms)

    @cached_property
    def main(self) -> Finding:
        return self.claim.finding(self.sample)

    @property
    def readings(self) -> Readings | None:
        """The grid, if it bears on the claim."""
        return self.grid if self.claim.rule.uses_runs else None

    @cached_property
    def findings(self) -> list[Finding]:
        """One for each reading."""
        return [self.claim.finding(sample) for sample in self.readings.samples] if self.readings else [self.main]

    @cached_property
    def resampled(self) -> list[Finding]:
        """The main reading's results on resamples of its runs."""
        if not self.claim.rule.uses_runs or self.main.verdict == NOT_TESTABLE:
            return [self.main]
        rng, sample = np.random.default_rng(0), self.claim.scope(self.sample)
        resamples = self.results.keys.get("resamples", RESAMPLES)
        return [self.claim.rule.judge(sample.resampled(rng)) for _ in range(resamples)]

    @property
    def verdict(self) -> str:
        return verdict_over([finding.verdict for finding in self.findings])

    def count(self, result: str) -> int:
        return sum(finding.verdict == result for finding in self.findings)

    def share(self, result: str) -> float:
        return self.count(result) / len(self.findings)

    @property
    def holds(self) -> pd.Series:
        return pd.Series([int(finding.verdict in (REPRODUCED, PARTLY)) for finding in self.findings])

    @property
    def bootstrap_share(self) -> float:
        return float(np.mean([finding.verdict == self.main.verdict for finding in self.resampled]))

    @property
    def score_interval(self) -> tuple[float, float]:
        """The middle 95% of the resamples' scores."""
        low, high = np.quantile([finding.score for finding in self.resampled], [0.025, 0.975], method="nearest")
        return float(low), float(high)

    @cached_property
    def decided_by(self) -> str:
        if self.verdict == NOT_TESTABLE:
            return "No reading makes it testable."
        if not self.claim.rule.uses_runs:
            return "It follows from the paper's equations, so no choice touches it."
        if not self.readings:
            return "There is no grid of readings at these settings, so this is the result of one reading."
        if self.verdict == DEPENDS:
            return deciding_sentence(self.readings.table, self.holds)
        return settled_sentence(self.readings.table, self.holds)
