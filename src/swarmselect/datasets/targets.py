"""Whether a target holds classes or amounts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_REGRESSION_SCORERS = ("r2", "explained_variance", "neg_m", "neg_root", "d2_absolute")
IMBALANCE = 4  # from this ratio of class sizes on, a constant guess has a high accuracy
FEWEST_CLASS_ROWS = 5  # a smaller class is a few stray rows, and does not decide the score


def holds_classes(y: Any, scoring: Any = None) -> bool:
    """Text is classes, as are up to 20 whole numbers, or more of them in similar counts. A scorer's name overrules."""
    y = np.asarray(y)
    if isinstance(scoring, str):
        return not scoring.startswith(_REGRESSION_SCORERS)
    if y.dtype.kind not in "fiu":
        return True
    values, counts = np.unique(y, return_counts=True)
    even = counts.min() >= 5 and counts.max() <= 4 * counts.min()
    return bool(len(values) <= 2 or ((values == np.rint(values)).all() and (len(values) <= 20 or even)))


def default_scoring(y: NDArray[Any], classes: bool) -> str:
    """The name of a score that a constant guess cannot do well on."""
    if not classes:
        return "r2"
    counts = np.unique(y, return_counts=True)[1]
    if np.count_nonzero(counts >= FEWEST_CLASS_ROWS) > 1:
        counts = counts[counts >= FEWEST_CLASS_ROWS]
    return "balanced_accuracy" if counts.max() >= IMBALANCE * counts.min() else "accuracy"
