"""Features in order of their relevance, each taken alone."""

import warnings
from typing import Any

import numpy as np


def rank_features(X: Any, y: Any, classification: bool = True) -> Any:
    """By the F statistic, highest first; constant columns come last."""
    from sklearn.feature_selection import f_classif, f_regression

    with warnings.catch_warnings(action="ignore"):  # of constant columns
        relevance = (f_classif if classification else f_regression)(X, y)[0]
    return np.argsort(-np.nan_to_num(relevance, nan=-1.0), kind="stable")
