"""The counts and orders in the papers' prose, and the same ones computed from a sample of ours."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from swarmselect.analysis.rules import BeatsEachRival, Measure
from swarmselect.analysis.sample import Sample
from swarmselect.analysis.statistics import places
from swarmselect.papers.bhgso import claims as bhgso
from swarmselect.papers.ihho import claims as ihho

FIRST_PLACES, PLACE, DIFFERING = "first places", "place", "rivals that differ significantly"
_MEASURES: dict[str, tuple[Measure, ...]] = {
    "mean error": (ihho.ERROR,),
    "mean accuracy and mean fitness": (ihho.ACCURACY, ihho.FITNESS),
    "best fitness": (bhgso.BEST_FITNESS,),
    "mean fitness": (bhgso.FITNESS,),
    "Std of fitness": (bhgso.FITNESS_STD,),
    "mean accuracy": (bhgso.ACCURACY,),
    "Std of accuracy": (bhgso.ACCURACY_STD,),
    "mean subset size": (bhgso.SIZE,),
    "Friedman rank of accuracy": (bhgso.FRIEDMAN,),
}
_PROBLEMS: dict[str, Callable[[str], bool]] = {
    "all": lambda problem: True,
    "unimodal": ihho.is_unimodal,
    "multimodal": ihho.is_multimodal,
}


@dataclass(frozen=True)
class Statement:
    """One statistic, with its value for each algorithm that the prose names."""

    study: str
    section: str
    statistic: str
    measure: str
    problems: str
    of: int
    values: Mapping[str, int]

    @property
    def title(self) -> str:
        where = "" if self.problems == "all" else f", {self.problems}"
        return f"{self.statistic.capitalize()} by {self.measure}{where}"

    def scope(self, sample: Sample) -> Sample:
        """An order is among the algorithms that it lists."""
        is_order = self.statistic == PLACE and len(self.values) > 1
        return sample.only(filter(_PROBLEMS[self.problems], sample.problem_names), self.values if is_order else None)

    def ours_of(self, sample: Sample) -> int:
        """What our values are out of."""
        sample = self.scope(sample)
        sizes = {FIRST_PLACES: len(sample.problems), PLACE: len(sample.algorithms)}
        return sizes.get(self.statistic, len(sample.algorithms) - 1)

    def ours(self, sample: Sample) -> dict[str, float]:
        """NaN for an algorithm that the sample lacks."""
        sample = self.scope(sample)
        found = dict(zip(sample.algorithms, self._compute(sample), strict=True)) if sample.rows.size else {}
        return {name: float(found.get(name, np.nan)) for name in self.values}

    def _compute(self, sample: Sample) -> np.ndarray:
        measures = _MEASURES[self.measure]
        if self.statistic == FIRST_PLACES:
            firsts = [places(measure.of(sample), measure.higher, "min") == 1 for measure in measures]
            return np.asarray(np.all(firsts, axis=0).sum(axis=0))
        if self.statistic == PLACE:
            return places(places(measures[0].of(sample), measures[0].higher).mean(axis=0))
        duels = (BeatsEachRival(name, measures[0]).duels(sample).values() for name in sample.algorithms)
        return np.array([sum(duel.sign != "=" for duel in each) for each in duels])


def read_statements(folder: Path) -> list[Statement]:
    table = pd.read_csv(folder / "prose.csv", dtype={"section": str})
    shared = ["study", "section", "statistic", "measure", "problems", "of"]
    return [
        Statement(**dict(zip(shared, key, strict=True)), values=dict(zip(rows.algorithm, rows.value, strict=True)))
        for key, rows in table.groupby(shared, sort=False)
    ]
