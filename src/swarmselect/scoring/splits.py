"""Cross-validation splits as lists of row numbers."""

from typing import Any

import numpy as np

from swarmselect.scoring.table import Splits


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
