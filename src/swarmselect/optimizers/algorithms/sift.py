"""Sift, this project's own default: the best top slice of a ranking, polished one bit at a time.

It is in neither paper. docs/audit.md says how it was designed and tested.
"""

from swarmselect.optimizers.algorithms.top_ranked import checked_ranking, prefixes
from swarmselect.optimizers.hints import ReliefRanking, RowCount
from swarmselect.optimizers.search import Best, Search, Steps

SLICES = 12
FEWEST_CANDIDATES = 100


def sift(search: Search, *, ranking: ReliefRanking = None, rows: RowCount = None) -> Steps:
    """An iteration tries `population` flips in turn, and the search ends when no flip gains.

    Where the objective is an error rate on so many `rows`, a gain of a single row is taken for noise.
    """
    order, margin = checked_ranking(search, ranking), 1.5 / rows if rows else 0.0
    X = prefixes(order, SLICES, max(1, len(order) // 2))
    best = Best(X[0])
    best.update(X, search.evaluate(X))

    # On wide data most flips could only fit noise, so only bits near the top of the ranking are candidates.
    candidates = search.rng.permutation(order[: max(FEWEST_CANDIDATES, 2 * int(best.x.sum()))])
    tried = last_gain = 0
    for _ in search.iterations():
        for _ in range(min(search.population, last_gain + len(candidates) - tried)):
            bit, flipped, tried = candidates[tried % len(candidates)], best.x[None].copy(), tried + 1
            flipped[0, bit] = 1 - flipped[0, bit]
            value = search.evaluate(flipped, best.value)
            if value[0] < best.value - margin:
                best.update(flipped, value)
                last_gain = tried
        yield best, best.x[None]
        if tried == last_gain + len(candidates):
            return
