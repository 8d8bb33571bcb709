"""Exact cross-validated KNN accuracy of feature subsets."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from swarmselect.checks import LARGEST_VALUE, one_of, whole_number
from swarmselect.datasets.splits import resolve_splits
from swarmselect.scoring.knn.layout import Array
from swarmselect.scoring.knn.plan import rotate, score_all
from swarmselect.scoring.knn.space import Scratch
from swarmselect.scoring.knn.table import SPLITS_PER_GROUP, Group, Table
from swarmselect.scoring.knn.vote import Work
from swarmselect.workers import single_threaded_blas, thread_pool, worker_count

METRICS = ("accuracy", "balanced_accuracy")
MOST_CLASSES = 2**16  # a label shares a float32 with its distance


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
        feature_of = np.arange(X.shape[1]) if feature_of is None else np.reshape(feature_of, X.shape[1])
        feature_of = np.unique(feature_of, return_inverse=True)[1].astype(np.uint32)
        self.n_features = int(feature_of.max()) + 1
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
        self._test_ends = np.cumsum([len(test) for _, test in splits])
        self.cell_sizes = np.bincount(np.concatenate(cells))
        cells_per_fold = np.diff(self._fold_starts)
        weights = 1 / (len(splits) * self.cell_sizes * np.repeat(cells_per_fold, cells_per_fold))

        self.table = Table(X, labels, splits, feature_of)
        chunks = [slice(first, first + SPLITS_PER_GROUP) for first in range(0, len(splits), SPLITS_PER_GROUP)]
        self.groups = [self.table.group(splits[chunk], cells[chunk], weights) for chunk in chunks]
        self._make_scratch()

    def _make_scratch(self) -> None:
        self.scratch = Scratch(self.table, self.n_neighbors, max(len(group.queries) for group in self.groups))

    def accuracy(self, masks: Any) -> Any:
        """The mean of the fold accuracies for bool masks of shape (m, features), or for one. An empty mask gets 0."""
        masks = self._checked(masks)
        batch = np.atleast_2d(masks)
        # Pieces of about a tenth of a second at most, so that Ctrl-C gets through and threads share the work.
        size = max(1, min(int(4e9) // (self.table.n * self.table.data.X.size), -(-len(batch) // self.threads)))
        pieces = [batch[first : first + size] for first in range(0, len(batch), size)] or [batch]
        scores = self.mean(np.concatenate(self.across_threads(self._count_right, pieces)))
        return scores if masks.ndim == 2 else float(scores[0])

    def neighbours(self, mask: Array) -> list[Array]:
        """Per split, the labels of each test row's nearest training rows, as rising positions in `numpy.unique(y)`."""
        found = [np.empty((len(group.queries), self.n_neighbors), np.int64) for group in self.groups]
        masks = self._checked(mask)[None]
        if masks.ndim != 2 or not masks.any():
            raise ValueError("neighbours takes one mask, with at least one feature.")
        for group, labels in zip(self.groups, found, strict=True):
            self._scan(group, masks, self.scratch.work._replace(found=labels))
        return np.split(np.sort(np.concatenate(found)), self._test_ends[:-1])

    def across_threads(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        if self.threads == 1 or len(items) == 1:
            return list(map(function, items))
        with single_threaded_blas():
            return list(thread_pool(self.threads).map(function, items))

    def _checked(self, masks: Any) -> Array:
        masks = np.asarray(masks)
        if masks.ndim not in (1, 2) or masks.shape[-1] != self.n_features or (masks != masks.astype(bool)).any():
            raise ValueError(f"masks must be bool, with {self.n_features} columns; got {masks.dtype} {masks.shape}.")
        return np.array(masks, dtype=bool, order="C")

    def _count_right(self, masks: Array) -> Array:
        return sum(self._scan(group, masks, self.scratch.work) for group in self.groups)

    def _scan(self, group: Group, masks: Array, work: Work) -> Array:
        """Each mask's counts of right answers per cell."""
        counts, space = np.zeros((len(masks), 2, len(self.cell_sizes)), np.int64), self.scratch.space
        progress = counts, np.empty(len(group.queries), np.int8), np.zeros(len(group.queries))
        done = score_all(self.table.data, group, space, work, masks, *progress, 0, False)
        while done < len(masks):
            rotate(self.table, space)
            done = score_all(self.table.data, group, space, work, masks, *progress, done, True)
        return counts[:, 1]

    def mean(self, right: Array) -> Any:
        """The scores for counts of right answers per cell, rounded as scikit-learn's mean of folds is."""
        rates, folds = right / self.cell_sizes, len(self._fold_starts) - 1
        if rates.shape[-1] > folds:
            rates = np.stack(
                [part.mean(axis=-1) for part in np.split(rates, self._fold_starts[1:-1], axis=-1)], axis=-1
            )
        return np.add.reduce(rates, axis=-1) / folds

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scratch"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_scratch()
