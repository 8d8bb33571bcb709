"""The buffers that one thread reuses from subset to subset."""

import threading
from typing import NamedTuple

import numpy as np

from swarmselect.scoring.knn.layout import HEAD, STAGE, TILE, Array
from swarmselect.scoring.knn.simd import LANES
from swarmselect.scoring.knn.table import Table
from swarmselect.scoring.knn.vote import Work

_COUNTS = ("size", "ordered", "nodes")  # of features, of entries in `order`, and of the tree's nodes in use
_CHOICES = ("use_pairs", "use_tree", "dominated", "may_rotate", "by_differences", "exact")
_STATE = np.dtype(
    [*((n, np.int64) for n in _COUNTS), ("input_error", float), *((n, bool) for n in _CHOICES)], align=True
)


class Space(NamedTuple):
    """Holds one subset at a time."""

    state: Array  # one record: what was chosen for this subset
    features: Array
    columns: Array
    Z: Array
    member: Array
    order: Array
    all_rows: Array
    tree_rows: Array
    nodes: Array
    boxes: Array
    leaf_of: Array
    packets: Array
    products: Array
    hashing: Array
    queries: Array


class Scratch(threading.local):
    def __init__(self, table: Table, k: int, most_queries: int) -> None:
        n, d = table.data.X.shape
        padded = TILE * (n + 2)  # every leaf might be one row and its padding
        packets = table.data.by_column.shape[1] // LANES
        self.space = Space(
            state=np.zeros(1, _STATE),
            features=np.empty(d + 1, np.uint32),
            columns=np.empty(d + 1, np.uint32),
            Z=np.zeros((n + 1) * d + LANES, np.float32),
            member=np.empty(n + 1, np.uint32),
            order=np.empty(padded, np.uint32),
            all_rows=np.arange(n, dtype=np.uint32),
            tree_rows=np.empty(n, np.uint32),
            nodes=np.empty((2 * n, 3), np.int64),
            boxes=np.empty((2 * n, 2 * LANES), np.float32),
            leaf_of=np.empty(n, np.int64),
            packets=_aligned(packets * (STAGE + 1)).reshape(packets, (STAGE + 1) * LANES),  # +1 spreads cache sets
            products=_aligned(packets * packets * LANES).reshape(packets, packets * LANES, LANES),
            hashing=np.empty(7 * n + k, np.int64),
            queries=np.empty(most_queries + 1, np.int64),
        )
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
            found=np.empty((0, 0), np.int64),
        )


def _aligned(vectors: int) -> Array:
    """Room for vectors, none of which straddles two cache lines."""
    raw = np.zeros((vectors + 1) * LANES, np.float32)
    return raw[-raw.ctypes.data % 64 // 4 :][: vectors * LANES].reshape(vectors, LANES)
