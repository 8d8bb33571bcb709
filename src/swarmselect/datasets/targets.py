"""Whether a target holds classes or a quantity, and the score that suits it."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.dependence.likeness import Pairs
from swarmselect.datasets.dependence.profile import FEW_VALUES, Profile, critical_value, shuffled_rows
from swarmselect.datasets.encoding import Features

_REGRESSION_SCORERS = ("r2", "explained_variance", "neg_m", "neg_root", "d2_absolute")
SURELY_CLASSES = 4  # up to this many whole numbers
LIKELY_CLASSES = 20
IMBALANCE = 4  # from this ratio of class sizes on, a constant guess has a high accuracy
RARITY = 10  # from this ratio on, a model seldom predicts the rare class, and shows what it knows by ranking rows
FEWEST_CLASS_ROWS = 5  # a smaller class is a few stray rows, and does not decide the score


def holds_classes(y: NDArray[Any], scoring: object = None, X: Features | None = None) -> bool:
    """A scorer's name decides, or else `target_kind`. In doubt, up to 20 values are classes."""
    if isinstance(scoring, str):
        return not scoring.startswith(_REGRESSION_SCORERS)
    kind = target_kind(np.asarray(y), X)
    return kind == "classes" or (kind == "either" and len(np.unique(y)) <= LIKELY_CLASSES)


def target_kind(y: NDArray[Any], X: Features | None) -> Literal["classes", "quantity", "either"]:
    """Whole numbers are a quantity if rows with neighbouring values are alike, and classes if only equal ones are."""
    if y.dtype.kind not in "fiu":
        return "classes"
    values, counts = np.unique(y, return_counts=True)
    if len(values) > 2 and ((values % 1).any() or len(values) > max(FEW_VALUES, len(y) / 2)):
        return "quantity"
    if len(values) <= SURELY_CLASSES:
        return "classes"

    ordered = None if X is None else _is_ordered(X, y)
    numbered = values[0] in (0, 1) and len(values) >= 0.7 * values[-1]  # as codes for classes are
    if len(values) <= FEW_VALUES:
        return "classes" if ordered is False or (ordered is None and numbered) else "either"
    balanced = counts.min() >= FEWEST_CLASS_ROWS and counts.max() <= 1.25 * counts.min()
    if ordered or (ordered is None and not balanced and len(values) > LIKELY_CLASSES):
        return "quantity"
    return "classes" if numbered and (ordered is False or balanced) else "either"


def _is_ordered(X: Features, y: NDArray[Any]) -> bool | None:
    """None if the features tell too little of the target to say."""
    profile = Profile.of(X, y, classes=False)
    pairs = Pairs.by(profile.target, True, shuffled_rows(len(y)))
    if len(pairs.rows) == 0:
        return None
    likeness = pairs.likeness_in(profile.scores)
    telling = likeness.over_chance > critical_value(len(profile.measured))
    if not telling.any():
        return None
    return bool(likeness.adjacent[telling].sum() > 0.6 * likeness.same[telling].sum())


def default_scoring(y: NDArray[Any], classes: bool) -> str:
    """The name of a score that a constant guess cannot do well on."""
    if not classes:
        return "r2"
    counts = np.unique(y, return_counts=True)[1]
    if len(counts) == 2 and counts.min() >= 2 * FEWEST_CLASS_ROWS and counts.max() >= RARITY * counts.min():
        return "roc_auc"
    if np.count_nonzero(counts >= FEWEST_CLASS_ROWS) > 1:
        counts = counts[counts >= FEWEST_CLASS_ROWS]
    return "balanced_accuracy" if counts.max() >= IMBALANCE * counts.min() else "accuracy"
