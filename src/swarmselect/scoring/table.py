"""What the kernel needs to know of a data set and its splits, worked out once for all subsets."""

import math
from functools import cached_property

import numpy as np

from swarmselect.scoring.layout import Array

Splits = list[tuple[Array, Array]]
SPLITS_PER_GROUP = 32  # one bit each


class Table:
    """The rows, sorted by the split that tests them, in float64 and in the float32 form that filters."""

    def __init__(self, X: Array, labels: Array, splits: Splits) -> None:
        # A row that a split trains on twice, as in a bootstrap, is held twice.
        copies, fold = np.zeros(len(X), np.int64), np.full(len(X), len(splits))
        for number, (train, test) in enumerate(splits):
            copies = np.maximum(copies, np.bincount(train, minlength=len(X)))
            fold[test] = number
        copies = np.maximum(copies, fold < len(splits))
        source = np.repeat(np.arange(len(X)), copies)
        self.source_copy = np.arange(len(source)) - (np.cumsum(copies) - copies)[source]
        by_fold = np.argsort(fold[source], kind="stable")
        self.source, self.source_copy = source[by_fold], self.source_copy[by_fold]
        self.n, self.source_rows = len(source), len(X)
        self.by_index = np.argsort(by_fold).astype(np.uint32)
        self.position = np.zeros(len(X), np.int64)
        self.position[self.source] = np.arange(self.n)

        self.X = np.ascontiguousarray(X[self.source])
        self.rows = np.zeros((self.n + 1, 2), np.int64)
        self.rows[:-1] = np.column_stack([labels[self.source], by_fold])
        self.label_slots = 1 << int(labels.max()).bit_length()

        ordered = np.sort(self.X, axis=0)
        centred = self.X - ordered[self.n // 2]
        # A power of two scales without rounding, here to where squares neither overflow nor vanish in float32.
        self.scale = 2.0 ** min(40 - math.frexp(np.abs(centred).max())[1], 500)
        # Small whole numbers have exact float32 distances. A column of any others counts as infinitely large.
        largest = np.where((np.rint(self.X) == self.X).all(axis=0), np.abs(centred).max(axis=0), np.inf)
        centred *= self.scale
        spread = centred.var(axis=0)
        self.widest_first = np.argsort(-spread, kind="stable").astype(np.uint32)
        self.coarse = np.ascontiguousarray(centred[:, self.widest_first], dtype=np.float32)
        self.traits = np.column_stack([spread, np.log(_commonest_share(ordered)), largest**2])[self.widest_first]
        self.salt = np.random.default_rng(0).integers(2**31, 2**32, X.shape[1], dtype=np.uint32)

        tested = np.concatenate([test for _, test in splits])
        self.tests_each_row_once = len(tested) == self.n == len(np.unique(tested)) and len(splits) <= SPLITS_PER_GROUP

    @cached_property
    def by_column(self) -> Array:
        return np.ascontiguousarray(self.coarse.T)


def _commonest_share(ordered: Array) -> Array:
    """Per sorted column, the share of the rows that hold its commonest value, to within a factor of two."""
    share, gap = np.full(ordered.shape[1], 1 / len(ordered)), 1
    while gap < len(ordered):
        share[(ordered[gap:] == ordered[:-gap]).any(axis=0)] = min(1.0, 2 * gap / len(ordered))
        gap *= 2
    return share


class Group:
    """Up to 32 splits: which rows each trains on, and their queries. `cells[i]` numbers split i's test rows' cells."""

    def __init__(self, table: Table, splits: Splits, cells: list[Array]) -> None:
        self.member = np.zeros(table.n + 1, np.uint32)
        parts = []
        for bit, ((train, test), cell) in enumerate(zip(splits, cells, strict=True)):
            trained = np.bincount(train, minlength=table.source_rows)[table.source] > table.source_copy
            self.member[:-1] |= trained.astype(np.uint32) << np.uint32(bit)
            parts.append(np.column_stack([table.position[test], np.full(len(test), 1 << bit), cell]))
        queries = np.concatenate(parts).astype(np.int64)
        self.queries = queries[np.lexsort((queries[:, 0], queries[:, 1]))]
        self.numbers = np.arange(len(queries))
        self.no_verdicts = np.full(len(queries), -1, np.int8)  # a query's verdict is 1 if right and 0 if wrong
        self.by_row = np.argsort(self.queries[:, 0], kind="stable")
        self.starts = np.searchsorted(self.queries[self.by_row, 0], np.arange(table.n + 1))
        self.training_rows = int(np.count_nonzero(self.member))
