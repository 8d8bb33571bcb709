"""The common scorers as bare formulas, since scikit-learn's take longer to check a fold than the kernel to score it.

Each takes a lookup estimator, a fold's ballots and its answers, which must not all be equal.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

Metric = Callable[[Any, Any, Any], Any]


def _errors(model: Any, ballots: Any, y: Any) -> Any:
    return np.subtract(y, model.predict(ballots), dtype=float)  # small integer types would wrap around


def _squared_error(*fold: Any) -> Any:
    return np.square(_errors(*fold)).mean()


def _tallies(model: Any, ballots: Any, y: Any) -> tuple[Any, ...]:
    """Per class: the hits, the true rows and the predicted rows."""
    true, predicted = np.searchsorted(model.values, [y, model.predict(ballots)])
    return tuple(np.bincount(rows, minlength=len(model.values)) for rows in (true[true == predicted], true, predicted))


def _per_class(name: str, average: str, model: Any, ballots: Any, y: Any) -> Any:
    hits, true, predicted = _tallies(model, ballots, y)
    out_of = {"precision": predicted, "recall": true, "f1": (true + predicted) / 2, "jaccard": true + predicted - hits}
    weights = {"": model.values == 1, "_macro": true + predicted > 0, "_weighted": true}
    return np.average(hits / np.maximum(out_of[name], 0.5), weights=weights[average])  # 0/0 counts as 0


def _matthews(model: Any, ballots: Any, y: Any) -> Any:
    (hits, true, predicted), n = _tallies(model, ballots, y), float(len(y))
    spread = (n * n - true @ true) * (n * n - predicted @ predicted)
    return (hits.sum() * n - true @ predicted) / np.sqrt(spread) if spread else 0.0


def _roc_auc(model: Any, ballots: Any, y: Any) -> Any:
    """The chance that a positive row has more votes than a negative one, with a tie as a half."""
    votes, is_positive = ballots.sum(axis=1), y == model.values[1]
    positive, negative = (np.bincount(votes[rows], minlength=votes.max() + 1) for rows in (is_positive, ~is_positive))
    return positive @ (np.cumsum(negative) - negative / 2) / (positive.sum() * negative.sum())


FORMULAS: dict[str, Metric] = {
    "r2": lambda model, ballots, y: 1 - _squared_error(model, ballots, y) / y.var(),
    "neg_mean_squared_error": lambda *fold: -_squared_error(*fold),
    "neg_root_mean_squared_error": lambda *fold: -np.sqrt(_squared_error(*fold)),
    "neg_mean_absolute_error": lambda *fold: -np.abs(_errors(*fold)).mean(),
    "matthews_corrcoef": _matthews,
    "roc_auc": _roc_auc,
    **{
        name + average: partial(_per_class, name, average)
        for name in ("precision", "recall", "f1", "jaccard")
        for average in ("", "_macro", "_weighted")
    },
}
