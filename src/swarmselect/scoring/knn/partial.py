"""KNN scores as intervals, narrowed only as far as a comparison needs."""

import math

import numpy as np

from swarmselect.jit import kernel
from swarmselect.scoring.knn.arrays import Group, Space
from swarmselect.scoring.knn.bundle import Bools, Bytes, Doubles, Integers, Unsigned
from swarmselect.scoring.knn.memory import LOOKAHEAD, VerdictMemory
from swarmselect.scoring.knn.scorer import KNNScorer
from swarmselect.scoring.simd import LANES

LEAST_TERMS = 1e7  # queries × training rows × features, below which stopping early saves less than it costs
HARD_ROWS_PER_ERROR = 2.0  # how many of the hardest rows to try for each wrong vote that a verdict needs
MOST_HARD_SHARE = 0.4  # beyond this share of the rows, scanning them all in order is faster
FINISHING_SHARE = 0.25  # in the last quarter, finishing is cheaper than the chance of having to resume
HARDNESS_RATE = 0.05  # the latest verdict's weight in a row's hardness
LEAST_HARDNESS = 0.001  # keeps it from becoming a slow denormal number
RESORT_EVERY = 16
MEMORABLE_SHARE = 0.1  # of the queries: a subset for which fewer were scanned adds little to the memory


class Tally:
    """One subset's counts of (wrong, right) per cell so far, and a bit for each query that they cover."""

    __slots__ = ("counts", "covered", "done")

    def __init__(self, cells: int, queries: int) -> None:
        self.counts = np.zeros((2, cells), np.int64)
        self.covered = np.zeros(queries // 8 + 1, np.uint8)
        self.done = 0


class PartialScorer:
    """Scores the rows that were often wrong first, so that a poor subset is known to lose early."""

    def __init__(self, scorer: KNNScorer) -> None:
        self.scorer, (self.group,) = scorer, scorer.groups
        self.size = len(self.group.by_row)
        self._hardness = np.zeros(self.size)
        self._ranks = np.arange(self.size, dtype=np.uint32)  # 0 for the hardest query
        self._chosen = np.empty(self.size + 1, np.uint32)
        self._ignored_counts = self.new_tally().counts
        self._calls = 0
        self.memory = VerdictMemory(scorer.data, self.size) if VerdictMemory.pays_for(scorer.data) else None

    @staticmethod
    def pays_for(scorer: KNNScorer) -> bool:
        group = scorer.groups[0]
        return len(scorer.groups) == 1 and len(group.by_row) * group.training_rows * scorer.n_features > LEAST_TERMS

    def new_tally(self) -> Tally:
        return Tally(len(self.scorer.cell_sizes), self.size)

    def interval(self, tally: Tally) -> tuple[float, float]:
        """The least and the greatest score that the subset can still have."""
        possible = tally.counts.copy()
        np.subtract(self.scorer.cell_sizes, possible[0], out=possible[0])
        greatest, least = self.scorer.mean(possible).tolist()
        return least, greatest

    def advance(self, mask: Bools, tally: Tally, fall: float, rise: float) -> None:
        """Score more rows, until the greatest score has fallen by `fall` or the least has risen by `rise`."""
        if not self.memory:
            self._scan_hardest_first(mask, tally, fall, rise)
            return
        space = self.scorer.scanner.space
        space.tolerances[:] = 0
        if not tally.done:
            fall, rise = self._count(self.memory.recall(mask, space), tally, fall, rise)
        if fall > 0 and rise >= 0 and tally.done < self.size:
            recalled = tally.done
            self._scan_hardest_first(mask, tally, fall, rise)
            # Exact keys include a row's index, so their differences are no tolerances.
            if tally.done - recalled > MEMORABLE_SHARE * self.size and not space.plan[0]["exact_keys"]:
                self.memory.remember(mask, space)

    def _scan_hardest_first(self, mask: Bools, tally: Tally, fall: float, rise: float) -> None:
        if self._calls % RESORT_EVERY == 0:
            self._ranks[np.argsort(-self._hardness)] = np.arange(self.size)
        self._calls += 1
        in_order = self.scorer.scanner.load(self.group, mask)
        hardest = 0.0
        while True:
            hardest = max(2 * hardest, tally.done + HARD_ROWS_PER_ERROR * fall * self.size + LANES)
            if hardest > MOST_HARD_SHARE * self.size:
                break
            fall, rise = self._scan(self._open(in_order, tally, int(hardest)), tally, fall, rise)
            if fall <= 0 or rise < 0:
                return
        queries = self._open(in_order, tally, self.size)
        cut = max(0, len(queries) - int(FINISHING_SHARE * self.size)) // LANES * LANES
        fall, rise = self._scan(queries[:cut], tally, fall, rise)
        if fall > 0 and rise >= 0:
            self._scan(queries[cut:], tally, math.inf, math.inf)

    def _open(self, in_order: Unsigned, tally: Tally, hardest: int) -> Unsigned:
        """Those of the `hardest` queries that the tally does not cover yet."""
        return self._chosen[: _choose_open(in_order, self._ranks, hardest, tally.covered, self._chosen)]

    def _scan(self, queries: Unsigned, tally: Tally, fall: float, rise: float) -> tuple[float, float]:
        lookahead = LOOKAHEAD if self.memory else 1.0
        done = self.scorer.scanner.scan(self.group, queries, self._ignored_counts, fall, rise, lookahead)
        return self._count(queries[:done], tally, fall, rise)

    def _count(self, queries: Unsigned, tally: Tally, fall: float, rise: float) -> tuple[float, float]:
        """Add these queries' verdicts to the tally, and return what remains of `fall` and `rise`."""
        tally.done += len(queries)
        space = self.scorer.scanner.space
        wrong, right = _record(self.group, space, queries, tally.counts, tally.covered, self._hardness)
        return fall - wrong, rise - right


@kernel
def _choose_open(in_order: Unsigned, ranks: Unsigned, hardest: int, covered: Bytes, chosen: Unsigned) -> int:
    count = 0
    for i in range(len(in_order)):
        query = chosen[np.uint64(count)] = in_order[i]
        count += (ranks[query] < hardest) & (covered[query >> 3] >> (query & 7) & 1 == 0)
    return count


@kernel
def _record(
    group: Group, space: Space, queries: Unsigned, counts: Integers, covered: Bytes, hardness: Doubles
) -> tuple[float, float]:
    """Note the queries' verdicts. Return the weight of the wrong ones and of the right ones."""
    wrong = right = 0.0
    for i in range(len(queries)):
        query = queries[i]
        verdict, cell = space.verdicts[query], group.query_cells[query]
        weight = group.weights[cell]
        counts[verdict, cell] += 1
        covered[query >> 3] |= 1 << (query & 7)
        hardness[query] += HARDNESS_RATE * (LEAST_HARDNESS + 1 - verdict - hardness[query])
        wrong += (1 - verdict) * weight
        right += verdict * weight
    return wrong, right
