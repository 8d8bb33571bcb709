"""All that the compiled code reads and writes: a data set, a group of its splits, and one thread's working space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmselect.scoring.knn.bundle import Bundle, Bytes, Doubles, Integers, Unsigned
from swarmselect.scoring.simd import LANES, TILE, Singles, aligned_zeros

HEAD = 8  # the widest columns, on which the tree is built
FLOATS, PAIRS, BYTES = 1, 2, 4  # a lane holds one float32, two int16 or four bytes
LARGEST_BYTE_RANGE = 31  # doubled, and moved up by as much, such whole numbers are from 0 to 124

# The columns of Data.traits.
VARIANCE, BULK_VARIANCE, SQUARED_RANGE, WHOLE_RANGE, LOG_COMMONEST_SHARE = range(5)
# The columns of Space.nodes. A node's children are CHILD and CHILD + 1; a leaf has CHILD 0, and a range of slots.
CHILD, FIRST, END = range(3)

# The entries of Space.terms.
ROUNDED, SETTLED = range(2)

# What is chosen for one subset.
PLAN = np.dtype(
    [
        ("size", np.int64),  # the number of columns
        ("rounded_columns", np.int64),  # the same if they are rounded to integers, and otherwise 0
        ("stages", np.int64),
        ("per_word", np.int64),  # the columns in a lane: FLOATS, PAIRS or BYTES
        ("norms", np.int64),  # the word of the first stage's norms, if columns are integers
        ("words", np.int64),  # the vectors in a block
        ("tag_mask", np.int64),  # the low bits of a key, which hold its row's tag
        ("stretch", np.float64),  # see plan.py for these three
        ("fixed_margin", np.float64),
        ("margin_per_norm", np.float64),
        ("tree", bool),
        ("exact_distances", bool),  # whether computed distances have no error at all
        ("exact_keys", bool),  # whether, moreover, the tags include the row's index, which then breaks ties
    ],
    align=True,
)


@dataclass(frozen=True)
class Data(Bundle):
    """The rows, sorted by the split that tests them and then by label. A padding row follows the last."""

    X: Doubles
    labels: Unsigned
    indices: Unsigned  # each row's place in the original order
    by_index: Unsigned  # the rows in the original order
    tags: Unsigned  # each row's label, with its index in the bits above as far as they go
    label_mask: int
    tile_labels: Unsigned  # per tile of rows, a bit for each of its labels, modulo 32
    by_column: Singles  # X transposed, centred and times `scale`, with the widest column first and zeros last
    scale: float
    traits: Doubles  # per column of `by_column`
    column_features: Unsigned  # the same columns' bits in a mask
    feature_of: Unsigned  # each column of X's bit in a mask
    salt: Unsigned  # for hashing rows


@dataclass(frozen=True)
class Group(Bundle):
    """Up to 32 splits. A query is a test row of one of them."""

    member: Unsigned  # per row, a bit for each split that trains on it
    training_rows: int
    query_rows: Unsigned
    query_splits: Unsigned  # each query's split, as a bit
    query_cells: Unsigned
    weights: Doubles  # a query's share of the score, by cell
    by_row: Unsigned  # the queries in the order of their rows
    starts: Unsigned  # where each row's queries begin in `by_row`


@dataclass(frozen=True)
class Space(Bundle):
    """The buffers that one thread reuses from subset to subset."""

    data: Data  # here, since each bundle among a kernel's arguments slows its call
    terms: Integers  # so far, the terms of distances in rounded integers, and those that then needed float64

    # The subset.
    plan: NDArray[np.void]
    X_columns: Unsigned  # its columns of X, in rising order
    columns: Unsigned  # its columns of `by_column`
    stage_ends: Unsigned  # a distance is summed in stages, each a range of a block's words
    stage_scales: Singles  # what a stage's columns are multiplied by, before they are rounded to integers
    stage_weights: Singles  # what undoes that in a squared distance
    member: Unsigned  # Group.member, less the rows that cannot be anyone's neighbour

    # Its rows. Each has a slot, and 16 slots make a block of words × lanes. The last block is for a gathered packet.
    blocks: Singles
    row_in_slot: Unsigned
    slot_of_row: Unsigned
    slot_tags: Unsigned
    slot_splits: Unsigned  # the splits that train on its row
    tile_splits: Unsigned  # per tile of slots, the splits that train on any of them

    # The tree.
    heads: Singles  # rows × HEAD
    nodes: Unsigned
    boxes: Singles  # per node, a vector of lows and a vector of highs
    leaf_of: Unsigned
    tree_rows: Unsigned
    spilled_rows: Unsigned
    tree_queries: Unsigned

    # The packet: up to 16 queries, one per lane.
    lane_slots: Unsigned
    lane_splits: Unsigned
    lane_labels: Unsigned
    lane_rivals: Unsigned  # a label that is not the lane's own; with two classes, the other one
    node_queue: Unsigned
    visits: Unsigned  # the ranges of tiles to scan, as (first, end)
    visit_distances: Singles  # per visit and lane, a bound below the distances to its rows
    last_packet: Integers  # per tile, the last packet that scanned it
    met_tiles: Unsigned  # those that were within some lane's limit when they were scanned
    met_distances: Singles
    top: Singles  # the k + 1 least keys × lanes
    limits: Singles  # per lane, the distance beyond which no row is among the k nearest
    sure_below: Singles  # per lane, the distance below which every row is
    lane_tolerances: Singles

    # One query.
    nearest_distances: Doubles
    nearest_rows: Unsigned
    nearest_labels: Unsigned
    votes: Integers

    # The results, per query.
    verdicts: Bytes  # 1 if the vote is right
    tolerances: Singles  # see memory.py
    neighbour_labels: Unsigned


def make_space(data: Data, k: int, most_queries: int) -> Space:
    (n, d), slots = data.X.shape, data.by_column.shape[1]
    nodes, tiles = 2 * n + 2, slots // TILE
    return Space(
        data=data,
        terms=np.zeros(2, np.int64),
        plan=np.zeros(1, PLAN),
        X_columns=_unsigned(d + 1),
        columns=_unsigned(d + BYTES),
        stage_ends=_unsigned(d),
        stage_scales=np.empty(d, np.float32),
        stage_weights=np.empty(d, np.float32),
        member=_unsigned(slots),
        blocks=_vectors((slots // LANES + 1) * (d + 2)).ravel(),
        row_in_slot=np.arange(slots, dtype=np.uint32),
        slot_of_row=_unsigned(slots),
        slot_tags=_unsigned(slots),
        slot_splits=_unsigned(slots),
        tile_splits=_unsigned(tiles),
        heads=np.zeros((n + LANES // HEAD, HEAD), np.float32),  # the last row is read as a whole vector
        nodes=_unsigned(nodes, 3),
        boxes=_vectors(2 * nodes).reshape(nodes, 2 * LANES),
        leaf_of=_unsigned(n),
        tree_rows=_unsigned(n),
        spilled_rows=_unsigned(n),
        tree_queries=_unsigned(most_queries),
        lane_slots=_unsigned(LANES),
        lane_splits=_unsigned(LANES),
        lane_labels=_unsigned(LANES),
        lane_rivals=_unsigned(LANES),
        node_queue=_unsigned(nodes),
        visits=_unsigned(slots + 1, 2),
        visit_distances=_vectors(slots + 1),
        last_packet=np.empty(tiles, np.int64),
        met_tiles=_unsigned(tiles),
        met_distances=_vectors(slots),
        top=_vectors(k + 1),
        limits=_vectors(1)[0],
        sure_below=_vectors(1)[0],
        lane_tolerances=_vectors(1)[0],
        nearest_distances=np.empty(k + 1),
        nearest_rows=_unsigned(k + 1),
        nearest_labels=_unsigned(k),
        votes=np.zeros(data.label_mask + 1, np.int64),
        verdicts=np.empty(most_queries, np.uint8),
        tolerances=np.empty(most_queries, np.float32),
        neighbour_labels=_unsigned(most_queries, k),
    )


def _unsigned(*shape: int) -> Unsigned:
    return np.zeros(shape, np.uint32)


def _vectors(count: int) -> Singles:
    return aligned_zeros(count, LANES)
