"""A filter, as a control: the best number of bits from the top of a given ranking.

It scores up to 40 slices from the top, whose sizes grow geometrically from one bit to all, and keeps the best.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from swarmselect.optimizers.hints import RelevanceRanking
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

SLICES = 40


def top_ranked(search: Search, *, ranking: RelevanceRanking = None) -> Steps:
    X = prefixes(checked_ranking(search, ranking), SLICES, search.shape[1])
    best = Best(X[0])
    best.update(X, search.evaluate(X))
    yield best, X


def checked_ranking(search: Search, ranking: Sequence[int] | None) -> NDArray[np.intp]:
    """The bits from most to least promising; in random order if nothing is known."""
    if ranking is None:
        return search.rng.permutation(search.shape[1])
    if not np.array_equal(np.sort(ranking), np.arange(search.shape[1])):
        raise ValueError("ranking must list every bit once.")
    return np.asarray(ranking)


def prefixes(ranking: NDArray[np.intp], count: int, largest: int) -> Floats:
    """Up to `count` masks of the top bits, in sizes that grow geometrically from one."""
    sizes = np.unique(np.geomspace(1, largest, count).round())
    place_of_bit = np.argsort(ranking)
    return (place_of_bit < sizes[:, None]).astype(float)
