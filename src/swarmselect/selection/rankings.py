"""Cheap rankings of columns, each of which sees something that the others miss. The best column comes first."""

from collections.abc import Callable

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.ranking import descending
from swarmselect.scoring.scorer import Matrix
from swarmselect.selection.choice import Features, starting_with

FORWARD_STEPS = 48
FORWARD_PENALTY = 0.1  # ridge penalties, for columns of length 1
ELIMINATION_PENALTY = 0.5
RELIEF_QUERIES = 250
RELIEF_NEIGHBOURS = 5
BLEND_OFFSET = 3  # the larger it is, the less a first place counts for


def standardised(X: Floats) -> Floats:
    """Columns with mean 0 and length 1, or all 0."""
    centred = X - X.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(np.ptp(X, axis=0) > 0, lengths, np.inf)


def goals(y: np.ndarray, classes: bool) -> Floats:
    """What a least-squares fit aims at: the target, or a column for each class, so that rare ones count as much."""
    return standardised((y[:, None] == np.unique(y) if classes else y[:, None]).astype(float))


def by_correlation(X: Matrix, Y: Floats) -> Features:
    if isinstance(X, np.ndarray):
        return descending(np.square(standardised(X).T @ Y).sum(axis=1))
    sums, squares = np.ravel(X.sum(axis=0)), np.ravel(X.power(2).sum(axis=0))
    variation = squares - sums**2 / len(Y)
    return descending(np.square(X.T @ Y).sum(axis=1) / np.where(variation > 1e-12 * squares, variation, np.inf))


def by_forward_ridge(Z: Floats, Y: Floats) -> Features:
    """Each next column is the one that adds most to a ridge regression, so a near copy of an earlier one waits."""
    products = Z.T @ Y  # with what the chosen columns leave unexplained
    variances = np.full(Z.shape[1], 1 + FORWARD_PENALTY)  # likewise
    factor = np.zeros((min(FORWARD_STEPS, Z.shape[1]), Z.shape[1]))  # rows of the Cholesky factor
    chosen: list[int] = []
    for step in range(len(factor)):
        gains = np.square(products).sum(axis=1) / variances
        gains[chosen] = -1
        best = int(gains.round(9).argmax())
        chosen.append(best)
        root = np.sqrt(variances[best])
        factor[step] = (Z[:, best] @ Z - factor[:step, best] @ factor[:step]) / root
        products -= np.outer(factor[step], products[best] / root)
        variances = np.maximum(variances - factor[step] ** 2, FORWARD_PENALTY)
    return starting_with(chosen, np.arange(Z.shape[1]))


def _by_elimination(count: int, importance: Callable[[Features], Floats], share_kept: float, fewest: int) -> Features:
    """Rank the columns, drop the worst, and rank the rest again."""
    order = np.arange(count)
    while True:
        order[:count] = order[:count][descending(importance(order[:count]))]
        count = int(count * share_kept)
        if count <= fewest:
            return order


def by_ridge_elimination(Z: Floats, Y: Floats) -> Features:
    """By the weights of a ridge regression, which sees columns that help only beside others."""
    rows, count = Z.shape
    gram = Z.T @ Z if count <= rows else None

    def weights(columns: Features) -> Floats:
        part = Z[:, columns]
        if len(columns) > rows:
            solved = part.T @ np.linalg.solve(part @ part.T + ELIMINATION_PENALTY * np.eye(rows), Y)
        else:
            products = part.T @ part if gram is None else gram[np.ix_(columns, columns)]
            solved = np.linalg.solve(products + ELIMINATION_PENALTY * np.eye(len(columns)), part.T @ Y)
        return np.square(solved).sum(axis=1)

    return _by_elimination(count, weights, share_kept=0.75, fewest=1)


def by_relief_elimination(X: Floats, y: np.ndarray, classes: bool) -> Features:
    """By Relief, which sees interactions, and sees them better as the noise columns go.

    It is lighter than the Relief of `scoring.ranking`, since it runs many times, and gives rare classes more weight.
    """
    labels = y if classes else np.searchsorted(np.quantile(y, [1 / 3, 2 / 3]), y)
    queries = np.unique(np.linspace(0, len(y) - 1, RELIEF_QUERIES).astype(int))
    each = np.arange(len(queries))
    same = labels[queries, None] == labels
    weights = 1 / np.sqrt(same.sum(axis=1))

    def contrast(columns: Features) -> Floats:
        part = X.take(columns, axis=1)
        asked = part[queries]
        distances = np.square(part).sum(axis=1) - 2 * asked @ part.T  # less a constant per row
        distances = distances.round(9)
        distances[each, queries] = np.inf
        total = np.zeros(len(columns))
        for sign, candidates in ((-1, np.where(same, distances, np.inf)), (1, np.where(same, np.inf, distances))):
            for _ in range(RELIEF_NEIGHBOURS):
                nearest = candidates.argmin(axis=1)
                counted = weights * np.isfinite(candidates[each, nearest])
                candidates[each, nearest] = np.inf
                if counted.any():
                    total += sign * counted @ np.abs(asked - part[nearest]) / counted.sum()
        return total

    return _by_elimination(X.shape[1], contrast, share_kept=0.5, fewest=4)


def by_boosting_elimination(X: Floats, y: np.ndarray, classes: bool) -> Features:
    """By the gain of boosted trees, which see thresholds and ignore a column's scale. Classes are 0, 1, 2, ..."""
    from swarmselect.scoring.fast.trees import SMALLEST_LEAF, binned, boost

    bins = binned(X)
    class_count = int(y.max()) + 1 if classes else 0
    targets = y if classes else goals(y, classes)[:, 0]
    smallest_leaf = int(np.clip(len(y) // 10, 2, SMALLEST_LEAF))

    def gains(columns: Features) -> Floats:
        return boost(bins[:, columns], targets, class_count, bins[:0, columns], smallest_leaf)[1]

    return _by_elimination(X.shape[1], gains, share_kept=0.3, fewest=12)


def blended(rankings: list[Features]) -> Features:
    """By the sum of reciprocal ranks, so that a high place in any one ranking counts."""
    return descending(np.sum([1 / (BLEND_OFFSET + ranking.argsort()) for ranking in rankings], axis=0))
