"""A subset's fitness, with the cache that lives for one run."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.optimizers.objective import THRESHOLD, Objective
from swarmselect.optimizers.port import Floats

Mask = NDArray[np.bool_]
Decoder = Callable[[Floats], Mask]


def above_threshold(x: Floats) -> Mask:
    return x > THRESHOLD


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
        score_all: Callable[[Sequence[Mask]], Sequence[float]],
        n_features: int,
        size_weight: float,
        decode: Decoder = above_threshold,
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

    def mask(self, entry: Entry) -> Mask:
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
