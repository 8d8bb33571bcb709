"""Verdicts that carry over from a subset to one that differs only in narrow features.

Adding or removing a feature moves a squared distance by at most the feature's squared range. A query's tolerance is how
far its distances can move, in sum, before its vote can change.
"""

import numpy as np

from swarmselect.scoring.knn.arrays import SQUARED_RANGE, VARIANCE, Data, Space
from swarmselect.scoring.knn.bundle import Bools, Bytes, Doubles, Unsigned
from swarmselect.scoring.simd import Singles

NARROW_SHARE = 1e-5  # the most that the narrower half of the features may span, as a share of the whole variance
LOOKAHEAD = 1.08  # how far beyond the kth neighbour a scan looks, which caps the tolerances
MOST_VERDICTS = 2**23  # in all, of five bytes each
MOST_SUBSETS = 2048
ROUNDING = 1e-6  # more than float32 loses in a subtraction
KEY_BITS = 64


def _squared_ranges(data: Data) -> Doubles:
    return np.bincount(data.column_features, data.traits[:, SQUARED_RANGE]).astype(np.float64)


class VerdictMemory:
    """The verdicts and tolerances of the latest subsets."""

    def __init__(self, data: Data, queries: int) -> None:
        self._squared_ranges = _squared_ranges(data)
        # Two keys that share more leading bits differ in narrower features.
        self._key_features = np.argsort(-self._squared_ranges)[:KEY_BITS]
        self._key_bits = np.uint64(2 ** (KEY_BITS - 1)) >> np.arange(len(self._key_features), dtype=np.uint64)
        self._keys = np.zeros(max(1, min(MOST_SUBSETS, MOST_VERDICTS // queries)), np.uint64)
        self._subsets: dict[int, tuple[Bools, Bytes, Singles]] = {}  # by their place in `_keys`
        self._remembered = 0

    @staticmethod
    def pays_for(data: Data) -> bool:
        ordered = np.sort(_squared_ranges(data))
        narrow = ordered[: (len(ordered) + 1) // 2]
        return bool(narrow.sum() < NARROW_SHARE * data.traits[:, VARIANCE].sum())

    def _key(self, mask: Bools) -> np.uint64:
        key: np.uint64 = self._key_bits[mask[self._key_features]].sum()
        return key

    def remember(self, mask: Bools, space: Space) -> None:
        """Keep the space's verdicts. Those that are not this subset's must have no positive tolerance."""
        place = self._remembered % len(self._keys)
        self._keys[place] = self._key(mask)
        self._subsets[place] = mask.copy(), space.verdicts.copy(), space.tolerances.copy()
        self._remembered += 1

    def recall(self, mask: Bools, space: Space) -> Unsigned:
        """Put the most similar subset's verdicts in the space, and return the queries for which they still hold."""
        if not self._subsets:
            return np.empty(0, np.uint32)
        nearest = int((self._keys[: len(self._subsets)] ^ self._key(mask)).argmin())
        known_mask, verdicts, tolerances = self._subsets[nearest]
        change = float(self._squared_ranges[mask != known_mask].sum())
        space.verdicts[:] = verdicts
        space.tolerances[:] = tolerances * (1 - ROUNDING) - change * (1 + ROUNDING)
        return np.flatnonzero(space.tolerances > 0).astype(np.uint32)
