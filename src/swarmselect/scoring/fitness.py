"""A subset's fitness, with the cache that lives for one run."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from swarmselect.optimizers.objective import THRESHOLD, LazyObjective, Objective
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.knn.layout import Array
from swarmselect.scoring.knn.partial import PartialScorer, Tally
from swarmselect.scoring.knn.scorer import KNNScorer


class Entry:
    """A subset whose fitness lies from `low` to `high`."""

    __slots__ = ("high", "key", "low", "score", "size", "tally")

    def __init__(self, key: bytes, size: int) -> None:
        self.key, self.size, self.low, self.high, self.score = key, size, -math.inf, math.inf, math.nan
        self.tally: Any = None


class SubsetFitness(Objective):
    """(1 - size_weight) × (1 - score) + size_weight × share of features. `score_all` scores a batch of masks.

    `decode` reads a position as a mask. The empty subset has fitness 1, and is never scored.
    """

    def __init__(
        self,
        score_all: Callable[[Sequence[Array]], Sequence[float]],
        n_features: int,
        size_weight: float,
        decode: Callable[[Floats], Array] = lambda x: x > THRESHOLD,
    ) -> None:
        self.score_all, self.n_features, self.size_weight = score_all, n_features, size_weight
        self.decode = decode
        self.entries: dict[bytes, Entry] = {}

    def fitness(self, score: float, size: int) -> float:
        return (1 - self.size_weight) * (1 - score) + self.size_weight * (size / self.n_features)

    def entry(self, x: Floats) -> Entry:
        mask = self.decode(x)
        key = np.packbits(mask).tobytes()
        entry = self.entries.get(key)
        if entry is None:
            entry = self.entries[key] = Entry(key, int(np.count_nonzero(mask)))
            if not entry.size:
                entry.low = entry.high = 1.0
        return entry

    def mask(self, entry: Entry) -> Array:
        return np.unpackbits(np.frombuffer(entry.key, np.uint8), count=self.n_features).view(bool)

    def finish(self, entries: list[Entry]) -> None:
        open_entries = list(dict.fromkeys(entry for entry in entries if entry.low < entry.high))
        if open_entries:
            for entry, score in zip(open_entries, self.score_all(list(map(self.mask, open_entries))), strict=True):
                entry.score = float(score)
                entry.low = entry.high = self.fitness(entry.score, entry.size)

    def value(self, x: Floats, beat: float) -> float:
        entry = self.entry(x)
        if entry.low < entry.high:
            self.finish([entry])
        return entry.low

    def values(self, points: Floats, beat: Floats) -> Any:
        entries = [self.entry(x) for x in points]
        self.finish(entries)
        return [entry.low for entry in entries]


class LazyFitness(SubsetFitness, LazyObjective):
    """The same fitness, scored only as far as each comparison needs."""

    def __init__(self, scorer: KNNScorer, size_weight: float, **options: Any) -> None:
        super().__init__(scorer.accuracy, scorer.n_features, size_weight, **options)
        self.partial = PartialScorer(scorer)

    def narrow(self, entry: Entry, at_least: float, below: float = -math.inf) -> None:
        """Go on until the fitness is known, or known to be at least `at_least`, or known to be below `below`."""
        if entry.low == -math.inf:
            entry.low, entry.high = self.fitness(1.0, entry.size), self.fitness(0.0, entry.size)
        while entry.low < min(entry.high, at_least) and entry.high >= below:
            entry.tally = entry.tally or Tally(len(self.partial.scorer.cell_sizes))
            fall = (at_least - entry.low) / (1 - self.size_weight)
            rise = (entry.high - below) / (1 - self.size_weight)
            self.partial.advance(self.mask(entry), entry.tally, fall, rise)
            entry.score, greatest = self.partial.interval(entry.tally)
            entry.low, entry.high = self.fitness(greatest, entry.size), self.fitness(entry.score, entry.size)

    def value(self, x: Floats, beat: float) -> float:
        entry = self.entry(x)
        self.narrow(entry, beat)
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
    return SubsetFitness(scorer.accuracy, scorer.n_features, size_weight, **options)
