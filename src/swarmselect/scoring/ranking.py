"""Features in order of promise, for the algorithms that can start from that."""

import warnings
from typing import Any

import numpy as np
from scipy.sparse import issparse

from swarmselect.optimizers.hints import Hint, wanted_hints
from swarmselect.optimizers.registry import Method, resolve

RELIEF_ROWS = 1000
NEIGHBOURS = 5


def hints(method: Method, X: Any, y: Any, classes: bool = True) -> dict[str, Any]:
    """The options that only the data can give, for a method that has them. X is scaled, and may be sparse."""
    given: dict[str, Any] = {}
    for option, hint in wanted_hints(resolve(method)[0]).items():
        if hint is Hint.ROW_COUNT:
            given[option] = len(y)
        elif hint is Hint.RELIEF_RANKING and not issparse(X):
            given[option] = by_relief(X, y, classes)
        else:
            given[option] = by_relevance(X, y, classes)
    return given


def descending(scores: Any) -> Any:
    """Rounded, so that the last digits of a matrix product, which differ between machines, decide nothing."""
    return np.argsort(-np.round(scores, 9), kind="stable")


def by_relevance(X: Any, y: Any, classes: bool = True) -> Any:
    """By the F statistic of each feature alone; constant ones come last."""
    from sklearn.feature_selection import f_classif, f_regression

    with warnings.catch_warnings(action="ignore"):  # of constant columns
        return descending(np.nan_to_num((f_classif if classes else f_regression)(X, y)[0], nan=-1, posinf=1e99))


def by_relief(X: Any, y: Any, classes: bool = True) -> Any:
    """By how much more a feature differs from a row's nearest other-class rows than from its nearest own-class ones.

    This is Relief (Kira & Rendell 1992) with five neighbours of each kind. It sees features that matter only together.
    An amount is cut into three classes.
    """
    labels = y if classes else np.searchsorted(np.quantile(y, [1 / 3, 2 / 3]), y)
    rows = np.unique(np.linspace(0, len(y) - 1, RELIEF_ROWS).astype(int))
    X, same = X[rows], labels[rows, None] == labels[rows]
    products = X @ X.T
    distances = np.round(products.diagonal() - 2 * products, 9)  # less a constant per row
    np.fill_diagonal(distances, np.inf)
    scores = np.zeros(X.shape[1])
    for sign, candidates in ((-1, np.where(same, distances, np.inf)), (1, np.where(same, np.inf, distances))):
        for nearest in np.argsort(candidates, axis=1, kind="stable")[:, :NEIGHBOURS].T:
            exists = np.isfinite(candidates[np.arange(len(X)), nearest])
            scores += sign * (exists @ np.abs(X - X[nearest])) / max(exists.sum(), 1)
    return descending(scores)
