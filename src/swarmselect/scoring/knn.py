"""Exact cross-validated KNN accuracy of feature subsets."""

import math
from typing import Any

import numpy as np

from swarmselect.checks import one_of, whole_number
from swarmselect.scoring.layout import Array
from swarmselect.scoring.plan import Plan, Scratch
from swarmselect.scoring.splits import resolve_splits
from swarmselect.scoring.table import SPLITS_PER_GROUP, Group, Table
from swarmselect.workers import single_threaded_blas, thread_pool, worker_count

METRICS = ("accuracy", "balanced_accuracy")
MOST_CLASSES = 2**16  # a label shares a float32 with its distance
LARGEST_VALUE = 1e150  # squared differences have to fit in float64


class KNNScorer:
    """Scores feature subsets by the cross-validated accuracy of k nearest neighbours.

    The result is exactly that of a plain float64 KNN that adds squared differences in feature order. Among equally
    distant rows the lowest index wins, and a tied vote goes to the smallest label.

    Parameters
    ----------
    X : array of shape (rows, features)
        Used as given, unscaled. No value may be missing.
    y : array of shape (rows,)
        Class labels.
    cv : int, splitter or iterable of (train, test)
        As in scikit-learn.
    n_neighbors : int
    metric : "accuracy" or "balanced_accuracy"
    feature_of : array of int, optional
        Each column's feature, where several columns make up one, as in a one-hot encoding.
    n_jobs : int, optional
        Threads across a batch of masks: -1 for all cores, and never more than that. Results do not depend on it.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        cv: Any = 5,
        n_neighbors: int = 5,
        *,
        metric: str = "accuracy",
        feature_of: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        X, y = np.asarray(X, dtype=np.float64), np.asarray(y)
        if X.ndim != 2 or not X.size or y.shape != (len(X),):
            raise ValueError(f"X must be rows × features and y one label per row, not {X.shape} and {y.shape}.")
        if not -LARGEST_VALUE <= X.min() <= X.max() <= LARGEST_VALUE:
            raise ValueError("X holds NaN, infinity or a value beyond ±1e150. Impute or rescale it first.")
        if (y != y).any():
            raise ValueError("y holds NaN. Drop the rows without a label first.")
        one_of("metric", metric, METRICS)
        self.n_neighbors = whole_number("n_neighbors", n_neighbors)
        self.feature_of = None if feature_of is None else np.asarray(feature_of, np.intp).reshape(X.shape[1])
        self.n_features = X.shape[1] if self.feature_of is None else len(np.unique(self.feature_of))
        self.threads = worker_count(n_jobs)
        splits = resolve_splits(cv, X, y)
        smallest = min(len(train) for train, _ in splits)
        if smallest < n_neighbors:
            raise ValueError(f"n_neighbors is {n_neighbors}, but a split trains on only {smallest} rows.")
        labels = np.unique(y, return_inverse=True)[1]
        if labels.max() >= MOST_CLASSES:
            raise ValueError(f"y has {labels.max() + 1:,} classes, and the limit is {MOST_CLASSES:,}.")

        # A cell is a set of test rows with one hit rate: a fold, or for balanced accuracy a class within a fold.
        cells, self._fold_starts = [], [0]
        for _, test in splits:
            within = np.unique(labels[test] * (metric != "accuracy"), return_inverse=True)[1]
            cells.append(self._fold_starts[-1] + within)
            self._fold_starts.append(int(cells[-1].max()) + 1)
        self.cell_sizes = np.bincount(np.concatenate(cells))
        cells_per_fold = np.diff(self._fold_starts)
        self.weights = 1 / (len(splits) * self.cell_sizes * np.repeat(cells_per_fold, cells_per_fold))

        self.table = Table(X, labels, splits)
        chunks = [slice(first, first + SPLITS_PER_GROUP) for first in range(0, len(splits), SPLITS_PER_GROUP)]
        self.groups = [Group(self.table, splits[chunk], cells[chunk]) for chunk in chunks]
        self.scratch = Scratch(self.table, self.n_neighbors)

    def accuracy(self, masks: Any) -> Any:
        """The mean of the fold accuracies for bool masks of shape (m, features), or for one. An empty mask gets 0."""
        masks = np.asarray(masks)
        if masks.ndim not in (1, 2) or masks.shape[-1] != self.n_features or (masks != masks.astype(bool)).any():
            raise ValueError(f"masks must be bool, with {self.n_features} columns; got {masks.dtype} {masks.shape}.")
        batch = np.atleast_2d(masks).astype(bool)
        if self.threads == 1 or len(batch) < 2:
            scores = np.array([self.score(mask) for mask in batch])
        else:
            with single_threaded_blas():
                scores = np.array(list(thread_pool(self.threads).map(self.score, batch)))
        return scores if masks.ndim == 2 else float(scores[0])

    def score(self, mask: Array) -> float:
        """`accuracy` of one bool mask, without the checks."""
        counts = np.zeros((2, len(self.weights)), np.int64)
        for group in self.groups if np.count_nonzero(mask) else ():
            plan, verdicts = self.plan(group, mask), group.no_verdicts.copy()
            queries = plan.all_queries(verdicts, untouched=True)
            plan.scan(self.weights, queries, verdicts, counts, np.zeros(len(verdicts)), math.inf, math.inf)
        return self.mean(counts[1])

    def plan(self, group: Group, mask: Array) -> Plan:
        return Plan(self.table, group, self.scratch, mask if self.feature_of is None else mask[self.feature_of])

    def mean(self, right: Array) -> float:
        """The score for these counts of right answers per cell, rounded as scikit-learn's mean of folds is."""
        rates, folds = right / self.cell_sizes, len(self._fold_starts) - 1
        if len(rates) > folds:
            rates = np.array([part.mean() for part in np.split(rates, self._fold_starts[1:-1])])
        return float(np.add.reduce(rates)) / folds

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scratch"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.scratch = Scratch(self.table, self.n_neighbors)
