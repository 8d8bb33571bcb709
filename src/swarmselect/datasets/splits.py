"""Cross-validation splits as lists of row numbers."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Splits = list[tuple[Rows, Rows]]  # (train, test)
MOST_BUNDLES = 500  # scikit-learn places groups one by one, slowly, so more than this many travel in bundles


def resolve_splits(cv: Any, X: Any, y: Any, classifier: bool = True, **params: Any) -> Splits:
    """Any `cv` that scikit-learn takes, as a list that can be used again and again."""
    if not isinstance(cv, list | tuple):
        from sklearn.model_selection import check_cv  # slow to import, and a list needs none of it

        cv = check_cv(cv, y, classifier=classifier).split(X, y, **params)
    rows = np.arange(len(y))
    try:
        splits = [(rows[np.asarray(train)], rows[np.asarray(test)]) for train, test in cv]
    except IndexError as error:
        raise ValueError(f"cv must give (train, test) pairs of row numbers below {len(y)}: {error}") from error
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise ValueError("cv gave no splits, or one with an empty part. A generator can be used only once.")
    return splits


def folds_for(count: int, y: Any, classes: bool, groups: Any = None) -> Splits:
    """Up to `count` folds, in the rows' order: stratified for classes, and never parting a group."""
    from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold

    largest_class = np.unique(y, return_counts=True)[1].max() if classes and np.ndim(y) == 1 else 0
    splitter: Any = StratifiedKFold if largest_class > 1 else KFold
    if groups is not None:
        groups = np.unique(groups, return_inverse=True)[1] % MOST_BUNDLES
        splitter, count = StratifiedGroupKFold if largest_class > 1 else GroupKFold, min(count, len(np.unique(groups)))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that a small class misses some folds
        splits = splitter(min(count, largest_class if largest_class > 1 else len(y))).split(y, y, groups)
        return [(train, test) for train, test in splits if len(test)]
