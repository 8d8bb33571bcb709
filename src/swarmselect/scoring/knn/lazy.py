"""The KNN's fitness, scored only as far as each comparison needs."""

import math
from typing import Any

from swarmselect.optimizers.objective import LazyObjective, Objective
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Entry, SubsetFitness
from swarmselect.scoring.knn.partial import PartialScorer
from swarmselect.scoring.knn.scorer import KNNScorer


class LazyFitness(SubsetFitness, LazyObjective):
    """The same fitness, scored only as far as each comparison needs."""

    def __init__(self, scorer: KNNScorer, size_weight: float, **options: Any) -> None:
        super().__init__(scorer.score_each, scorer.n_features, size_weight, **options)
        self.partial = PartialScorer(scorer)

    def narrow(self, entry: Entry, at_least: float, below: float = -math.inf) -> None:
        """Go on until the fitness is known, or known to be at least `at_least`, or known to be below `below`."""
        if entry.low == -math.inf:
            entry.low, entry.high = self.fitness(1.0, entry.size), self.fitness(0.0, entry.size)
        while entry.low < min(entry.high, at_least) and entry.high >= below:
            entry.tally = entry.tally or self.partial.new_tally()
            fall = (at_least - entry.low) / (1 - self.size_weight)
            rise = (entry.high - below) / (1 - self.size_weight)
            self.partial.advance(self.mask(entry), entry.tally, fall, rise)
            entry.score, greatest = self.partial.interval(entry.tally)
            entry.low, entry.high = self.fitness(greatest, entry.size), self.fitness(entry.score, entry.size)

    def value(self, x: Floats, beat: float) -> float:
        entry = self.entry(x)
        self.narrow(entry, math.inf if math.isnan(beat) else beat)
        return entry.low

    def values(self, points: Floats, beat: Floats) -> Any:
        return Objective.values(self, points, beat)

    def _less(self, a: Entry, b: Entry) -> bool:
        # Either verdict needs nearly all of the winner's rows, but only the loser's hardest.
        while a is not b and a.low < b.high and a.high >= b.low:
            if b.low == b.high or (a.low < a.high and _guess(a) < _guess(b)):
                self.narrow(a, b.high, b.low)
            else:
                self.narrow(b, math.nextafter(a.high, math.inf), math.nextafter(a.low, math.inf))
        return a.high < b.low

    def less(self, x: Floats, rival: Floats) -> bool:
        return self._less(self.entry(x), self.entry(rival))

    def argmin(self, points: Floats) -> int:
        entries = [self.entry(x) for x in points]
        best, *others = sorted(range(len(entries)), key=lambda i: (entries[i].high, i))
        for i in others:
            if self._less(entries[i], entries[best]) or (i < best and not self._less(entries[best], entries[i])):
                best = i
        return best

    def argmax(self, points: Floats) -> int:
        entries = [self.entry(x) for x in points]
        worst, *others = sorted(range(len(entries)), key=lambda i: (-_guess(entries[i]), i))
        for i in others:
            if self._less(entries[worst], entries[i]) or (i < worst and not self._less(entries[i], entries[worst])):
                worst = i
        return worst


def _guess(entry: Entry) -> float:
    """The fitness if the rows still open go as those scored did."""
    return entry.low / max(1e-12, 1 - (entry.high - entry.low))


def knn_fitness(scorer: KNNScorer, size_weight: float, **options: Any) -> SubsetFitness:
    """The fitness for one run: lazy where the data is large enough for that to pay."""
    if scorer.threads == 1 and size_weight < 1 and PartialScorer.pays_for(scorer):
        return LazyFitness(scorer, size_weight, **options)
    return SubsetFitness(scorer.score_each, scorer.n_features, size_weight, **options)
