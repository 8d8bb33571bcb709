"""Sift, this project's own default: the best top slice of a ranking, polished one bit at a time.

It is in neither paper. docs/audit.md says how it was designed and tested.

1. Score up to twelve slices from the top of the ranking, from one bit to half of them, and keep the best.
2. Shuffle the top 100 bits, or twice the slice if that is more. These are the candidates.
3. Flip each candidate in turn, round and round, and keep a flip that lowers the value by more than 1.5 / rows.
4. Stop once every candidate has been tried since the last flip that was kept.
"""

import itertools

from swarmselect.optimizers.algorithms.top_ranked import checked_ranking, prefixes
from swarmselect.optimizers.hints import ReliefRanking, RowCount
from swarmselect.optimizers.search import Best, Search, Steps

SLICES = 12
FEWEST_CANDIDATES = 100
MARGIN_IN_ROWS = 1.5


def sift(search: Search, *, ranking: ReliefRanking = None, rows: RowCount = None) -> Steps:
    """An iteration tries `population` flips.

    Where the objective is an error rate on so many `rows`, a gain of a single row is taken for noise.
    """
    order = checked_ranking(search, ranking)
    margin = MARGIN_IN_ROWS / rows if rows else 0.0
    X = prefixes(order, SLICES, max(1, len(order) // 2))
    best = Best(X[0])
    best.update(X, search.evaluate(X))

    # On wide data most flips could only fit noise, so only bits near the top of the ranking are candidates.
    n_candidates = max(FEWEST_CANDIDATES, 2 * int(best.x.sum()))
    candidates = search.rng.permutation(order[:n_candidates])
    untried = len(candidates)  # since the last gain
    in_turn = itertools.cycle(candidates)
    for _ in search.iterations():
        for bit in itertools.islice(in_turn, min(search.population, untried)):
            if flip_if_it_gains(search, best, bit, margin):
                untried = len(candidates)
            else:
                untried -= 1
        yield best, best.x[None]
        if not untried:
            return


def flip_if_it_gains(search: Search, best: Best, bit: int, margin: float) -> bool:
    """Flip one bit of the best subset, if that lowers its value by more than `margin`."""
    flipped = best.x[None].copy()
    flipped[0, bit] = 1 - flipped[0, bit]
    value = search.evaluate(flipped, best.value)
    if value[0] < best.value - margin:
        return best.update(flipped, value)
    return False
