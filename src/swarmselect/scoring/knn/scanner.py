"""One thread's use of the engine: load a subset, then scan its queries.

The steps are called from Python, so that each is compiled only when some subset needs it.
"""

import math
import threading

import numpy as np

from swarmselect.scoring.knn.arrays import HEAD, Data, Group, make_space
from swarmselect.scoring.knn.blocks import pack_floats, pack_integers
from swarmselect.scoring.knn.bundle import Bools, Integers, Unsigned
from swarmselect.scoring.knn.duplicates import drop_duplicates
from swarmselect.scoring.knn.kernel import scan
from swarmselect.scoring.knn.plan import choose
from swarmselect.scoring.knn.table import union_by_tile
from swarmselect.scoring.knn.tree import build_tree
from swarmselect.scoring.simd import Singles

ROTATION_SAMPLE = 500  # rows
ROTATED_SPREAD = 0.6  # the least share of the variance that the first principal axes must hold


class Scanner(threading.local):
    def __init__(self, data: Data, k: int, most_queries: int) -> None:
        self.space = make_space(data, k, most_queries)
        self._rows_are_of: Group | None = None  # the group whose rows are all in the slots, in their own order
        self._loaded: tuple[Group, bytes, Unsigned] | None = None

    def load(self, group: Group, mask: Bools) -> Unsigned:
        """Lay out a subset. Return the group's queries in the order that is fastest to scan, or none if it is empty."""
        key, loaded = mask.tobytes(), self._loaded
        if loaded is None or loaded[0] is not group or loaded[1] != key:
            self._loaded = None  # in case of an interrupt
            loaded = self._loaded = group, key, self._lay_out(group, mask)
        return loaded[2]

    def _lay_out(self, group: Group, mask: Bools) -> Unsigned:
        space = self.space
        data = space.data
        size, integers, tree, duplicates, rotation = choose(space, mask, group.training_rows, False)
        if not size:
            return group.by_row[:0]
        if self._rows_are_of is not group:
            self._restore_rows(group, tree)
        if duplicates:
            self._rows_are_of = None
            drop_duplicates(space)
            if not tree:
                space.slot_splits[:] = space.member
        by_column = data.by_column
        if rotation and (rotated := _principal_components(by_column[space.columns[:size]], len(data.X))) is not None:
            _, integers, tree, _, _ = choose(space, mask, group.training_rows, True)
            by_column = rotated
            space.columns[:size] = np.arange(size)
        if tree:
            self._rows_are_of = None
            build_tree(by_column, group, space)
        if integers:
            pack_integers(space)
        else:
            pack_floats(by_column, space)
        return space.tree_queries[: len(group.by_row)] if tree else group.by_row

    def _restore_rows(self, group: Group, tree: bool) -> None:
        space = self.space
        space.member[:] = group.member
        if tree:  # which orders the rows itself
            return
        space.row_in_slot[:] = space.slot_of_row[:] = np.arange(len(group.member), dtype=np.uint32)
        space.slot_tags[:], space.slot_splits[:] = space.data.tags, group.member
        space.tile_splits[:] = union_by_tile(group.member)
        self._rows_are_of = group

    def scan(
        self,
        group: Group,
        queries: Unsigned,
        counts: Integers,
        wrong_enough: float = math.inf,
        right_enough: float = math.inf,
        lookahead: float = 1.0,
        keep_neighbours: bool = False,
    ) -> int:
        """`kernel.scan` on the loaded subset."""
        done: int = scan(group, self.space, queries, counts, wrong_enough, right_enough, lookahead, keep_neighbours)
        return done


def _principal_components(columns: Singles, rows: int) -> Singles | None:
    """The columns turned to their principal axes, if a few of those hold most of the variance."""
    sample = columns[:, : rows : max(1, rows // ROTATION_SAMPLE)].astype(np.float64)
    sample -= sample.mean(axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(sample @ sample.T)
    if variances[-HEAD:].sum() < ROTATED_SPREAD * variances.sum():
        return None
    components: Singles = axes.T[::-1].astype(np.float32) @ columns
    return components
