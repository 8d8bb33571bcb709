"""Exact cross-validated KNN accuracy of feature subsets."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from swarmselect.checks import LARGEST_VALUE, one_of, whole_number
from swarmselect.datasets.splits import resolve_splits
from swarmselect.scoring.knn.bundle import Bools, Doubles, Integers
from swarmselect.scoring.knn.scanner import Scanner
from swarmselect.scoring.knn.table import SPLITS_PER_GROUP, Table
from swarmselect.workers import single_threaded_blas, thread_pool, worker_count

METRICS = ("accuracy", "balanced_accuracy")
MOST_CLASSES = 2**16  # a label shares a float32 with its distance
THREADED_TERMS = 1e7  # rows × rows × columns, below which threads only wait for each other

Item = TypeVar("Item")
Result = TypeVar("Result")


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
        X: ArrayLike,
        y: ArrayLike,
        cv: Any = 5,
        n_neighbors: int = 5,
        *,
        metric: str = "accuracy",
        feature_of: ArrayLike | None = None,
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
        self._test_starts = [0, *accumulate(len(test) for _, test in splits)]
        self.cell_sizes = np.bincount(np.concatenate(cells))
        cells_per_fold = np.diff(self._fold_starts)
        weights = 1 / (len(splits) * self.cell_sizes * np.repeat(cells_per_fold, cells_per_fold))

        table = Table(X, labels, splits, feature_of)
        chunks = [slice(first, first + SPLITS_PER_GROUP) for first in range(0, len(splits), SPLITS_PER_GROUP)]
        self.data = table.data
        self.groups = [table.group(splits[chunk], cells[chunk], weights) for chunk in chunks]
        self._make_scanner()

    def _make_scanner(self) -> None:
        self.scanner = Scanner(self.data, self.n_neighbors, max(len(group.by_row) for group in self.groups))

    def accuracy(self, masks: ArrayLike) -> Any:
        """The mean of the fold accuracies for bool masks of shape (m, features), or for one. An empty mask gets 0."""
        masks = self._checked(masks)
        return np.array(self.score_each(list(masks))) if masks.ndim == 2 else self.score_each([masks])[0]

    def score_each(self, masks: Sequence[Bools]) -> list[float]:
        """`accuracy` without its checks, for a search's own masks."""
        counts = np.zeros((len(masks), 2, len(self.cell_sizes)), np.int64)  # of (wrong, right) per cell

        def count(number: int) -> None:
            for group in self.groups:
                self.scanner.scan(group, self.scanner.load(group, masks[number]), counts[number])

        self.across_threads(count, range(len(masks)))
        scores: list[float] = self.mean(counts[:, 1]).tolist()
        return scores

    def neighbours(self, mask: ArrayLike) -> list[Integers]:
        """Per split, the labels of each test row's nearest training rows, as rising positions in `numpy.unique(y)`."""
        mask = self._checked(mask)
        if mask.ndim != 1 or not mask.any():
            raise ValueError("neighbours takes one mask, with at least one feature.")
        counts, scanner, found = np.zeros((2, len(self.cell_sizes)), np.int64), self.scanner, []
        for group in self.groups:
            done = scanner.scan(group, scanner.load(group, mask), counts, keep_neighbours=True)
            found.append(scanner.space.neighbour_labels[:done].astype(np.int64))
        labels = np.sort(np.concatenate(found))
        return [labels[start:end] for start, end in pairwise(self._test_starts)]

    def across_threads(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Apply a function that scores with this scorer to each item, in threads where that pays."""
        if self.threads == 1 or len(items) == 1 or len(self.data.X) * self.data.X.size < THREADED_TERMS:
            return list(map(function, items))
        with single_threaded_blas():
            return list(thread_pool(self.threads).map(function, items))

    def _checked(self, masks: ArrayLike) -> Bools:
        masks = np.asarray(masks)
        are_bits = masks.dtype == bool or (masks == masks.astype(bool)).all()
        if masks.ndim not in (1, 2) or masks.shape[-1] != self.n_features or not are_bits:
            raise ValueError(f"masks must be bool, with {self.n_features} columns; got {masks.dtype} {masks.shape}.")
        return np.array(masks, dtype=bool, order="C")

    def mean(self, right: Integers) -> Doubles:
        """The scores for counts of right answers per cell, rounded as scikit-learn's mean of folds is."""
        rates, folds = right / self.cell_sizes, len(self._fold_starts) - 1
        if rates.shape[-1] > folds:
            rates = np.stack(
                [part.mean(axis=-1) for part in np.split(rates, self._fold_starts[1:-1], axis=-1)], axis=-1
            )
        return np.add.reduce(rates, axis=-1) / folds

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scanner"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_scanner()
