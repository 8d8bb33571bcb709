"""Whether a target holds classes or amounts."""

from typing import Any

import numpy as np

_REGRESSION_SCORERS = ("r2", "explained_variance", "neg_m", "neg_root", "d2_absolute")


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
