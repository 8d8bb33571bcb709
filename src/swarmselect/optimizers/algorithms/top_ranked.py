"""A filter, as a control: the best number of bits from the top of a given ranking."""

from collections.abc import Sequence

import numpy as np

from swarmselect.optimizers.hints import RelevanceRanking
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def top_ranked(search: Search, *, ranking: RelevanceRanking = None) -> Steps:
    X = prefixes(checked_ranking(search, ranking), 40, search.shape[1])
    best = Best(X[0])
    best.update(X, search.evaluate(X))
    yield best, X


def checked_ranking(search: Search, ranking: Sequence[int] | None) -> np.ndarray:
    """The bits from most to least promising; in random order if nothing is known."""
    if ranking is None:
        return search.rng.permutation(search.shape[1])
    if not np.array_equal(np.sort(ranking), np.arange(search.shape[1])):
        raise ValueError("ranking must list every bit once.")
    return np.asarray(ranking)


def prefixes(ranking: np.ndarray, count: int, largest: int) -> Floats:
    """Up to `count` masks of the top bits, in sizes that grow geometrically from one."""
    sizes = np.unique(np.geomspace(1, largest, count).round())
    return (np.argsort(ranking) < sizes[:, None]).astype(float)
