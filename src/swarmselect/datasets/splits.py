"""Cross-validation splits and samples, as lists of row numbers."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Splits = list[tuple[Rows, Rows]]  # (train, test)
MOST_BUNDLES = 500  # scikit-learn places groups one by one, slowly, so more than this many travel in bundles
FOLDS = 5
RARE_CLASS_ROWS = 100  # a sample keeps this many rows of each class, if it has them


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


def folds_for(count: int, y: NDArray[Any], classes: bool, groups: NDArray[Any] | None = None) -> Splits:
    """Up to `count` folds, in the rows' order: stratified for classes, and keeping each group in one fold."""
    from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, StratifiedGroupKFold, StratifiedKFold

    largest_class = np.unique(y, return_counts=True)[1].max() if classes and np.ndim(y) == 1 else 0
    stratified = largest_class > 1
    count = min(count, largest_class if stratified else len(y))
    if groups is None:
        splitter = StratifiedKFold(count) if stratified else KFold(count)
    else:
        groups = np.unique(groups, return_inverse=True)[1] % MOST_BUNDLES
        if groups.max() < count:
            splitter = LeaveOneGroupOut()
        else:
            splitter = StratifiedGroupKFold(count) if stratified else GroupKFold(count)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that a small class misses some folds
        return [(train, test) for train, test in splitter.split(y, y, groups) if len(test)]


def shuffled_folds(
    count: int, y: NDArray[Any], classes: bool, groups: NDArray[Any] | None, rng: np.random.Generator
) -> Splits:
    """As `folds_for`, but dealt at random, so that the order of the rows does not matter."""
    order = rng.permutation(len(y))
    if groups is not None:
        _, first_rows, group_of = np.unique(groups[order], return_index=True, return_inverse=True)
        groups = first_rows[group_of]  # scikit-learn deals equal groups in the order of their names
    splits = folds_for(count, y[order], classes, groups)
    return [(np.sort(order[train]), np.sort(order[test])) for train, test in splits]


def search_folds(y: NDArray[Any], classes: bool, groups: NDArray[Any] | None, rng: np.random.Generator) -> Splits:
    """Shuffled folds, less any that test none of a rare class, on which most scores would mean nothing."""
    count = FOLDS if classes else int(np.clip(len(y) // 2, 2, FOLDS))  # R² needs two test rows
    splits = shuffled_folds(count, y, classes, groups, rng)
    if not classes or np.ndim(y) > 1 or np.unique(y, return_counts=True)[1].max() < 0.8 * len(y):
        return splits
    return [(train, test) for train, test in splits if len(np.unique(y[test])) > 1] or splits


def sample_rows(y: NDArray[Any], classes: bool, most: int, rng: np.random.Generator) -> Rows:
    """At most `most` rows, in random order. Classes keep their shares, but a rare one keeps enough rows to learn."""
    order = rng.permutation(len(y))
    if not classes or len(y) <= most:
        return order[:most]
    _, labels, counts = np.unique(y[order], return_inverse=True, return_counts=True)
    least = np.minimum(counts, min(RARE_CLASS_ROWS, most // (2 * len(counts))))
    shares = counts * most // len(y)
    rare = shares < least
    quotas = np.where(rare, least, counts * (most - least[rare].sum()) // counts[~rare].sum())
    kept = np.concatenate([np.flatnonzero(labels == label)[:quota] for label, quota in enumerate(quotas)])
    return order[np.sort(kept)]
