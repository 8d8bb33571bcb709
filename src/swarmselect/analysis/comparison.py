"""The first algorithm against each of the others, on one measure."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from swarmselect.analysis.posthoc import against_control, holm, superiority
from swarmselect.analysis.results import Results
from swarmselect.analysis.sample import summarise
from swarmselect.analysis.statistics import ALPHA, friedman, mean_ranks, rank_sum_p, snap, wilcoxon
from swarmselect.problems.measures import Measure

BETTER, SIMILAR, WORSE = MARKS = ("+", "=", "−")


@dataclass(frozen=True)
class Comparison:
    """Its tables are problems × algorithms, or problems × rivals. Every sign is from the first algorithm's side."""

    results: Results
    measure: Measure

    @property
    def first(self) -> str:
        return self.results.algorithms[0]

    @property
    def rivals(self) -> list[str]:
        return self.results.algorithms[1:]

    @property
    def paired(self) -> bool:
        return self.results.problem().paired

    @cached_property
    def runs(self) -> dict[str, pd.DataFrame]:
        """Each problem's runs × algorithms."""
        tables = {problem: self.results.by_run(problem, self.measure.field) for problem in self.results.problems}
        return {problem: table.mask(table.abs() < self.measure.floor, 0.0) for problem, table in tables.items()}

    def statistic(self, name: str) -> pd.DataFrame:
        values = np.array([table.to_numpy().T for table in self.runs.values()])
        with np.errstate(invalid="ignore"):  # an infinite result has no deviation
            return pd.DataFrame(summarise(values, name), self.results.problems, self.results.algorithms)

    @cached_property
    def means(self) -> pd.DataFrame:
        """Means that differ only by rounding noise are made equal."""
        means = self.statistic("mean")
        for problem in means.index:
            means.loc[problem] = snap(means.loc[problem], self.results.problem(problem).noise_scale)
        return means

    @cached_property
    def tests(self) -> pd.DataFrame:
        """A row for each problem and rival, with the test's p, its mark, and Vargha and Delaney's A."""
        rows = [
            (problem, rival, *self._test(table[self.first].to_numpy(), table[rival].to_numpy()))
            for problem, table in self.runs.items()
            for rival in self.rivals
        ]
        return pd.DataFrame(rows, columns=["problem", "algorithm", "p", "mark", "A"]).set_index(
            ["problem", "algorithm"]
        )

    def _test(self, ours: np.ndarray, theirs: np.ndarray) -> tuple[float, str, float]:
        effect = superiority(ours, theirs, self.measure.higher)
        if self.paired:
            duel = wilcoxon(ours, theirs, self.measure.higher)
            return duel.p, duel.sign, effect
        p = rank_sum_p(ours, theirs)
        if p < ALPHA:
            return p, BETTER if effect > 0.5 else WORSE, effect
        return p, SIMILAR, effect

    def against(self, rival: str) -> pd.DataFrame:
        """The `tests` against one rival, by problem."""
        return self.tests.xs(rival, level="algorithm")

    def totals(self, rival: str) -> tuple[int, ...]:
        """On how many problems the first is significantly better, not different, and significantly worse."""
        marks = list(self.against(rival).mark)
        return tuple(marks.count(mark) for mark in MARKS)

    @cached_property
    def mean_ranks(self) -> pd.Series:
        return mean_ranks(self.means, self.measure.higher)

    @property
    def friedman(self) -> tuple[float, float]:
        return friedman(self.means)

    @cached_property
    def across_problems(self) -> pd.DataFrame:
        """A row for each rival: the test of mean ranks, and the signed-rank test on the problems' means."""
        duels = [wilcoxon(self.means[self.first], self.means[rival], self.measure.higher) for rival in self.rivals]
        rank_p = against_control(self.mean_ranks, len(self.means))
        signed_p = pd.Series([duel.p for duel in duels], self.rivals, dtype=float)
        return pd.DataFrame(
            {
                "rank_p": rank_p,
                "rank_holm": holm(rank_p),
                "signed_p": signed_p,
                "signed_holm": holm(signed_p),
                "effect": pd.Series([duel.effect for duel in duels], self.rivals, dtype=float),
            }
        )
