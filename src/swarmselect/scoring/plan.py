"""The choice among the kernel's paths for one subset, by the data's shape and spread. No choice changes a result."""

import math
import threading
from functools import lru_cache
from typing import Any

import numpy as np

from swarmselect.scoring import kernel, layout
from swarmselect.scoring.layout import END, HEAD, STAGE, TILE, Array
from swarmselect.scoring.simd import LANES
from swarmselect.scoring.table import Group, Table
from swarmselect.scoring.vote import Subset, Work

UNIT = 2.0**-24  # float32's relative rounding error
TRADE = 2.0**-13  # the ε of 2ab <= εa² + b²/ε, which trades relative against absolute error

TREE_ROWS = 250  # with fewer training rows, a tree costs more than it prunes
TREE_COLUMNS = 96
ROTATE_ROWS = 2500
GRAM_COLUMNS = 48  # from here on, computing each dot product once repays storing it
GRAM_STAGE = 1024

_NO_TREE = (np.empty((0, 3), np.int64), np.empty((0, 2 * LANES), np.float32), np.empty(0, np.int64))
_EMPTY = np.empty((0, 0), np.float32)


class Scratch(threading.local):
    """Buffers that one thread reuses from subset to subset, so only its latest Plan is usable."""

    def __init__(self, table: Table, k: int) -> None:
        n, d = table.X.shape
        padded = TILE * (n + 2)  # every leaf might be one row and its padding
        self.features, self.columns = np.empty((2, d + 1), np.uint32)
        self.Z = np.zeros((n + 1) * d + LANES, np.float32)
        self.order, self.all_rows = np.empty(padded, np.uint32), np.arange(n, dtype=np.uint32)
        self.tree = (np.empty((2 * n, 3), np.int64), np.empty((2 * n, 2 * LANES), np.float32), np.empty(n, np.int64))
        # All pairs are stored only where they take no more than twice the room of the data, or 1 MB.
        small = table.tests_each_row_once and n <= max(2 * d, 500)
        self.gram = np.zeros((n + 1 + LANES) * n, np.float32)[: n * n].reshape(n, n) if small else None
        self.work = Work(
            packet=_aligned(d),
            query_heads=_aligned(HEAD),
            heads=np.empty((padded, HEAD + 1), np.float32),
            tile_splits=np.empty(n + 2, np.uint32),
            top=_aligned(k + 3),
            lane_bits=np.empty(LANES, np.uint32),
            norms=np.zeros(n + LANES, np.float32),
            met_rows=np.empty(padded, np.uint32),
            met_distances=_aligned(padded),
            stack=np.empty(2 * n + k + LANES, np.int64),
            nearest=np.empty((k, 2)),
            votes=np.zeros(table.label_slots, np.int64),
        )


def _aligned(vectors: int) -> Array:
    """Room for vectors, none of which straddles two cache lines."""
    raw = np.empty((vectors + 1) * LANES, np.float32)
    return raw[-raw.ctypes.data % 64 // 4 :][: vectors * LANES].reshape(vectors, LANES)


class Plan:
    """One subset of one group of splits, laid out in a thread's scratch space."""

    def __init__(self, table: Table, group: Group, scratch: Scratch, mask: Array) -> None:
        self.table, self.group, self.scratch, self.work = table, group, scratch, scratch.work
        m, spread, log_tie_share, largest_square, head_spread = layout.describe(
            mask, table.widest_first, table.traits, scratch.features, scratch.columns
        )
        n, features, columns, member = table.n, scratch.features[:m], scratch.columns[:m], group.member
        self.tree, self.gram, self.order = _NO_TREE, _EMPTY, None
        # Dot products lose precision where a few columns dominate. Just there, those columns make a good sieve.
        self.dominated = head_spread >= 0.75 * spread
        self.use_gram = m >= GRAM_COLUMNS and not self.dominated and scratch.gram is not None
        self.use_tree = not self.use_gram and group.training_rows >= TREE_ROWS and m <= TREE_COLUMNS
        if self.use_gram:
            Z, self.gram, self.order = _EMPTY, scratch.gram, scratch.all_rows
            self._fill_gram(columns)
        else:
            Z = scratch.Z[: (n + 1) * m].reshape(n + 1, m)
            layout.gather(table.coarse, columns, Z)
            if n > 100 and m <= TREE_COLUMNS and log_tie_share > math.log(0.01 / n):
                member, k = member.copy(), len(self.work.nearest)
                room = np.empty(7 * n + k, np.int64)
                layout.drop_duplicates(
                    table.X, features, Z.view(np.uint32), table.salt, table.by_index, k, member, room
                )
        by_differences = head_spread >= 0.99 * spread
        allowance = _allowance(m, self.use_gram, by_differences, UNIT, table.label_slots, table.scale)
        self.subset = Subset(
            table.X, table.rows, features, Z, by_differences, member, *allowance, largest_square < 2**22
        )

    def _fill_gram(self, columns: Array) -> None:
        for start in range(0, len(columns), GRAM_STAGE):
            part = self.table.by_column.take(columns[start : start + GRAM_STAGE], axis=0)
            if start:
                self.gram += part.T @ part
            else:
                np.matmul(part.T, part, out=self.gram)
        self.work.norms[: len(self.gram)] = self.gram.diagonal()

    def all_queries(self, verdicts: Array, untouched: bool = False) -> Array:
        """Prepare for a long scan, and return the queries that are still open, in the order that suits it."""
        group, scratch = self.group, self.scratch
        if not self.use_tree or not (self.dominated or self._rotate()):
            return group.numbers if untouched or self.use_gram else (verdicts < 0).nonzero()[0]
        rows, queries = scratch.all_rows.copy(), np.empty(len(verdicts) + 1, np.int64)
        self.tree = scratch.tree
        layout.build_tree(self.subset.Z, self.subset.member, rows, scratch.order, *self.tree)
        self._use_order(self.tree[0][0, END])
        return queries[: layout.queries_in_order(rows, group.starts, group.by_row, verdicts, queries)]

    def _use_order(self, length: int) -> None:
        work, self.order = self.work, self.scratch.order[:length]
        layout.pack_heads(self.subset.Z, self.order, self.subset.member, work.heads, work.tile_splits, work.norms)

    def _rotate(self) -> bool:
        """Turn to the principal axes, if a few of those hold most of the spread although no few columns do."""
        table, Z = self.table, self.subset.Z[:-1]
        n, m = Z.shape
        if n < ROTATE_ROWS:
            return False
        sample = Z[:: n // 500].astype(np.float64)
        sample -= sample.mean(axis=0)
        variances, axes = np.linalg.eigh(sample.T @ sample)
        if variances[-HEAD:].sum() < 0.6 * variances.sum():
            return False
        Z[:] = Z @ axes[:, ::-1].astype(np.float32)
        allowance = _allowance(m, False, False, UNIT * (m + 3) ** 1.5, table.label_slots, table.scale)
        self.subset = Subset(*self.subset[:6], *allowance, False)
        return True

    def scan(self, weights: Array, queries: Array, *progress: Any) -> int:
        """`progress` is the rest of `kernel.scan`'s arguments."""
        if self.order is None:
            self._use_order(layout.list_rows(self.scratch.all_rows, self.subset.member, self.scratch.order))
        table = self.group.queries
        return kernel.scan(
            self.subset, self.work, table, weights, queries, self.order, *self.tree, self.gram, *progress
        )


@lru_cache(maxsize=4096)
def _allowance(
    m: int, gram: bool, by_differences: bool, input_error: float, label_slots: int, scale: float
) -> tuple[float, float, float, float]:
    """A Subset's stretch and slacks, given the rows' error relative to their norms. See docs/performance.md."""
    stage = GRAM_STAGE if gram else STAGE
    summing = UNIT * (min(m, stage) + m / stage + HEAD + 8)
    relative = 3 * summing + 2 * TRADE + 3 * input_error + 2 * UNIT * label_slots
    input_slack = 10 * input_error**2 / TRADE
    product_slack = input_slack + 17 * summing
    underflow = m * (1e-30 + (1e-150 * scale) ** 2)
    return (1 + relative) / (1 - relative), input_slack if by_differences else product_slack, product_slack, underflow
