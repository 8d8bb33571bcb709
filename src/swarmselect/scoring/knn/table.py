"""What the kernel needs to know of a data set and its splits, worked out once for all subsets."""

import math
from typing import NamedTuple

import numpy as np

from swarmselect.datasets.splits import Splits
from swarmselect.scoring.knn.layout import Array
from swarmselect.scoring.knn.simd import LANES

SPLITS_PER_GROUP = 32  # one bit each


class Data(NamedTuple):
    """The rows, sorted by the split that tests them, in float64 and in the float32 form that filters."""

    X: Array
    rows: Array  # each row's label and original index
    by_index: Array  # the rows in their original order
    coarse: Array  # centred, times `scale`, in float32, with the widest column first
    by_column: Array  # its transpose, padded to whole packets; empty unless all pairs may be stored
    next_fold: Array  # per row, where the rows of the following split begin
    scale: float
    feature_of: Array  # each column of X's bit in a mask
    widest_first: Array  # the same for the columns of `coarse`
    traits: Array  # per column of `coarse`: its variance, the log of its commonest value's share, its largest square
    salt: Array  # for hashing rows


class Group(NamedTuple):
    """Up to 32 splits."""

    member: Array  # per row, a bit for each split that trains on it
    training_rows: int
    queries: Array  # a test row, its split's bit and its cell
    weights: Array  # a query's share of the score, by cell
    by_row: Array  # the queries in the order of their rows
    starts: Array  # where each row's begin


class Table:
    def __init__(self, X: Array, labels: Array, splits: Splits, feature_of: Array) -> None:
        # A row that a split trains on twice, as in a bootstrap, is held twice.
        copies, fold = np.zeros(len(X), np.int64), np.full(len(X), len(splits))
        for number, (train, test) in enumerate(splits):
            copies = np.maximum(copies, np.bincount(train, minlength=len(X)))
            fold[test] = number
        copies = np.maximum(copies, fold < len(splits))
        source = np.repeat(np.arange(len(X)), copies)
        copy_number = np.arange(len(source)) - (np.cumsum(copies) - copies)[source]
        by_fold = np.argsort(fold[source], kind="stable")
        self.n, self._source, self._copy_number = len(source), source[by_fold], copy_number[by_fold]
        self._position = np.zeros(len(X), np.int64)
        self._position[self._source] = np.arange(self.n)
        tested = np.concatenate([test for _, test in splits])
        in_folds = len(tested) == self.n == len(np.unique(tested)) and len(splits) <= SPLITS_PER_GROUP
        in_folds = in_folds and all((fold[train] != number).all() for number, (train, _) in enumerate(splits))
        # All pairs are stored only where they take no more than twice the room of the data, or 1 MB.
        self.stores_pairs = in_folds and self.n <= max(2 * X.shape[1], 500)
        self.label_slots = 1 << int(labels.max()).bit_length()

        X = np.ascontiguousarray(X[self._source])
        ordered = np.sort(X, axis=0)
        centred = X - ordered[self.n // 2]
        # A power of two scales without rounding, here to where squares neither overflow nor vanish in float32.
        scale = 2.0 ** min(40 - math.frexp(np.abs(centred).max())[1], 500)
        # Small whole numbers have exact float32 distances. A column of any others counts as infinitely large.
        largest = np.where((np.rint(X) == X).all(axis=0), np.abs(centred).max(axis=0), np.inf)
        centred *= scale
        spread = centred.var(axis=0)
        widest = np.argsort(-spread, kind="stable")
        coarse = np.ascontiguousarray(centred[:, widest], dtype=np.float32)
        by_column = np.zeros((X.shape[1], -(-self.n // LANES) * LANES * self.stores_pairs), np.float32)
        by_column[:, : self.n] = coarse.T[:, : by_column.shape[1]]
        self.data = Data(
            X=X,
            rows=np.vstack([np.column_stack([labels[self._source], by_fold]), [0, 0]]).astype(np.int64),
            by_index=np.argsort(by_fold).astype(np.uint32),
            coarse=coarse,
            by_column=by_column,
            next_fold=np.searchsorted(fold[self._source], fold[self._source], side="right"),
            scale=scale,
            feature_of=feature_of,
            widest_first=feature_of[widest],
            traits=np.column_stack([spread, np.log(_commonest_share(ordered)), largest**2])[widest],
            salt=np.random.default_rng(0).integers(2**31, 2**32, X.shape[1], dtype=np.uint32),
        )

    def group(self, splits: Splits, cells: list[Array], weights: Array) -> Group:
        """`cells[i]` numbers the cells of split i's test rows."""
        member, parts = np.zeros(self.n + 1, np.uint32), []
        for bit, ((train, test), cell) in enumerate(zip(splits, cells, strict=True)):
            trained = np.bincount(train, minlength=len(self._position))[self._source] > self._copy_number
            member[:-1] |= trained.astype(np.uint32) << np.uint32(bit)
            parts.append(np.column_stack([self._position[test], np.full(len(test), 1 << bit), cell]))
        queries = np.concatenate(parts).astype(np.int64)
        by_row = np.argsort(queries[:, 0], kind="stable")
        starts = np.searchsorted(queries[by_row, 0], np.arange(self.n + 1))
        return Group(member, int(np.count_nonzero(member)), queries, weights, by_row, starts)


def _commonest_share(ordered: Array) -> Array:
    """Per sorted column, the share of the rows that hold its commonest value, to within a factor of two."""
    share, gap = np.full(ordered.shape[1], 1 / len(ordered)), 1
    while gap < len(ordered):
        share[(ordered[gap:] == ordered[:-gap]).any(axis=0)] = min(1.0, 2 * gap / len(ordered))
        gap *= 2
    return share
