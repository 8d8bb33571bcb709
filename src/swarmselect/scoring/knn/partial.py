"""KNN scores as intervals, narrowed only as far as a comparison needs."""

import math

import numpy as np

from swarmselect.scoring.knn import plan
from swarmselect.scoring.knn.layout import Array
from swarmselect.scoring.knn.scorer import KNNScorer
from swarmselect.scoring.knn.simd import LANES

HARD_ROWS = 640  # the most rows to try out of order, without the tree, in the hope of an early verdict
RESORT_EVERY = 16


class Tally:
    """One subset's counts of (wrong, right) per cell so far, and which queries they cover."""

    __slots__ = ("counts", "covered", "done")

    def __init__(self, cells: int) -> None:
        self.counts, self.done = np.zeros((2, cells), np.int64), 0
        self.covered: Array = None


class PartialScorer:
    """Scores the rows that were often wrong first, so that a poor subset is known to lose early."""

    def __init__(self, scorer: KNNScorer) -> None:
        self.scorer, (self.group,) = scorer, scorer.groups
        self.size = len(self.group.queries)
        self.hardness, self.hardest_first, self.calls = np.zeros(self.size), np.arange(self.size), 0

    @staticmethod
    def pays_for(scorer: KNNScorer) -> bool:
        group, table = scorer.groups[0], scorer.table
        wide = table.stores_pairs and table.n <= 2 * scorer.n_features  # all pairs at once is cheaper there
        terms = len(group.queries) * group.training_rows * scorer.n_features
        return len(scorer.groups) == 1 and not wide and terms > 1e7

    def interval(self, tally: Tally) -> tuple[float, float]:
        """The least and the greatest score that the subset can still have."""
        wrong, right = tally.counts
        least = float(self.scorer.mean(right))
        return least, least if tally.done == self.size else float(self.scorer.mean(self.scorer.cell_sizes - wrong))

    def advance(self, mask: Array, tally: Tally, fall: float, rise: float) -> None:
        """Score more rows, until the greatest score has fallen by `fall` or the least has risen by `rise`."""
        table, size, space, work = self.scorer.table, self.size, self.scorer.scratch.space, self.scorer.scratch.work
        context = table.data, self.group, space, work
        if self.calls % RESORT_EVERY == 0:
            self.hardest_first = np.argsort(-self.hardness)
        self.calls += 1
        verdicts = np.full(size, -1, np.int8)  # a query's verdict is 1 if right and 0 if wrong
        if tally.covered is not None:
            verdicts += np.unpackbits(tally.covered, count=size).view(np.int8)
        plan.prepare(*context, mask)
        all_at_once = space.state[0]["use_pairs"]

        def scan(queries: Array, fall: float, rise: float) -> int:
            done: int = plan.advance(*context, queries, verdicts, tally.counts, self.hardness, fall, rise)
            tally.done += done
            return done

        hard = self.hardest_first[: min(HARD_ROWS, size // 5) if space.state[0]["use_tree"] else size]
        hard = hard[verdicts[hard] < 0]
        decided = False
        if not all_at_once and 1.3 * fall * size < len(hard):
            before = tally.counts @ self.group.weights
            plan.arrange(*context, verdicts, False)
            scan(hard, fall, rise)
            fall, rise = (fall, rise) - (tally.counts @ self.group.weights - before)
            decided = fall <= 0 or rise < 0
        if not decided and tally.done < size:
            if space.state[0]["may_rotate"]:
                plan.rotate(table, space)
            queries = space.queries[: plan.arrange(*context, verdicts, True)]
            # In the last quarter, finishing is cheaper than the chance of having to resume.
            cut = 0 if all_at_once else len(queries) * 3 // 4 // LANES * LANES
            if scan(queries[:cut], fall, rise) == cut:
                scan(queries[cut:], math.inf, math.inf)
        tally.covered = np.packbits(verdicts >= 0) if tally.done < size else None
