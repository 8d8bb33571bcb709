"""From a selector's checked arguments to the tasks and limits of a search."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, issparse
from sklearn.preprocessing import maxabs_scale
from sklearn.utils import _safe_indexing

from swarmselect.checks import one_of, whole_number
from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import Rows
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.scorer import Task
from swarmselect.selection.choice import Features, Limits

MOST_DENSE_CELLS = 20_000_000  # a larger sparse matrix stays sparse
MOST_REPEATS = 5  # on average; larger whole weights would make too many rows


def encoded(task: Task) -> Task:
    """The task on scaled numbers without missing values."""
    X = task.X
    if issparse(X) and X.shape[0] * X.shape[1] > MOST_DENSE_CELLS:
        numbers = csr_array(X, dtype=float, copy=True)
        numbers.data[np.isnan(numbers.data)] = 0  # the median of a sparse column
        return replace(task, X=csr_array(maxabs_scale(numbers)), feature_of=np.arange(X.shape[1]))
    if issparse(X):
        X = csr_array(X).toarray()
    encoder = Encoder(X)
    return replace(task, X=encoder.transform(X), feature_of=encoder.feature_of)


def with_weights_as_rows(task: Task) -> Task:
    """The task without its rows of no weight, and with each row repeated if the weights are small whole numbers.

    That is what such weights mean, also to a model that takes none. A row's copies stay in its folds.
    """
    if task.weights is None:
        return task
    are_counts = np.all(task.weights % 1 == 0) and task.weights.mean() <= MOST_REPEATS
    copies = (task.weights if are_counts else task.weights > 0).astype(int)
    rows = np.repeat(np.arange(len(copies)), copies)
    splits = [(np.flatnonzero(np.isin(rows, a)), np.flatnonzero(np.isin(rows, b))) for a, b in task.splits]
    splits = [(train, test) for train, test in splits if len(train) and len(test)]
    if not splits:
        raise ValueError("sample_weight is zero for all the training rows or all the test rows of every split.")
    weights = None if are_counts else task.weights[rows]
    return replace(task, X=_safe_indexing(task.X, rows), y=task.y[rows], splits=splits, weights=weights)


def drawn_by_weight(rows: Rows, weights: Floats | None) -> Rows:
    """As many rows again, each about as often as its weight says, for the rankings, which take no weights."""
    if weights is None:
        return rows
    totals = weights[rows].cumsum()
    return rows[np.searchsorted(totals, (np.arange(len(rows)) + 0.5) * totals[-1] / len(rows))]


def limits_for(
    min_features: int | None,
    max_features: int | None,
    always_keep: Sequence[int | str] | str | None,
    n_features: int,
    names: np.ndarray | None,
) -> Limits:
    kept = _kept_features(always_keep, n_features, names)
    least = 1 if min_features is None else whole_number("min_features", min_features)
    most = n_features if max_features is None else whole_number("max_features", max_features)
    if least > n_features:
        raise ValueError(f"min_features is {least}, but there are only {n_features} features.")
    if least > most:
        raise ValueError(f"min_features is {least}, which is more than max_features, {most}.")
    if len(kept) > most:
        raise ValueError(f"{len(kept)} features are always kept, which is more than max_features, {most}.")
    return Limits(max(least, len(kept)), min(most, n_features), kept)


def _kept_features(
    always_keep: Sequence[int | str] | str | None, n_features: int, names: np.ndarray | None
) -> Features:
    if always_keep is None:
        return np.empty(0, np.intp)
    listed = list(always_keep) if np.ndim(always_keep) else [always_keep]
    if len(listed) == n_features and all(isinstance(feature, bool | np.bool_) for feature in listed):
        return np.flatnonzero(listed)
    positions = []
    for feature in listed:
        if isinstance(feature, str):
            if names is None:
                raise ValueError(f"always_keep names {feature!r}, but X has no column names. Give positions.")
            one_of("column to keep", feature, names.tolist())
            positions.append(names.tolist().index(feature))
        elif whole_number("A position in always_keep", feature, least=0) < n_features:
            positions.append(feature)
        else:
            raise ValueError(f"always_keep has the position {feature}, but there are only {n_features} features.")
    return pd.unique(np.array(positions, np.intp))
