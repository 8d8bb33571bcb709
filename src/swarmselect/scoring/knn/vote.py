"""From a lane's least float32 distances to the label that a plain float64 KNN would predict."""

from typing import NamedTuple

import numpy as np

from swarmselect.jit import inlined
from swarmselect.scoring.knn.layout import Array
from swarmselect.scoring.knn.simd import bits_of

LABEL, INDEX = range(2)  # the columns of the table of rows


class Subset(NamedTuple):
    """One subset, ready to scan. A row at a computed d > (d' + slack) × stretch is truly further than one at d'."""

    X: Array  # all the data, in float64
    rows: Array
    features: Array  # the subset, in rising order
    Z: Array  # its columns in float32, centred and scaled, widest first
    head_by_differences: bool  # slower than dot products, but precise where a few columns dwarf the rest
    member: Array  # per row, a bit for each split that trains on it
    stretch: float
    head_slack: float  # the slack per unit of the query's squared norm in the head
    tail_slack: float
    least_slack: float  # for underflow
    exact: bool  # whether float32 distances have no error at all


class Work(NamedTuple):
    """Scratch space for one thread."""

    packet: Array  # the queries times -2, columns × lanes
    query_heads: Array  # their heads as they are
    heads: Array  # see pack_heads
    tile_splits: Array
    top: Array  # the k + 1 least keys, then the limit and the slack, × lanes
    lane_bits: Array
    norms: Array  # each row's squared norm in the tail
    met_rows: Array  # the rows whose head was within some lane's limit when they were met
    met_distances: Array
    stack: Array
    nearest: Array  # k × (distance, index)
    votes: Array
    found: Array  # per query, room for its neighbours' labels: k of them, or none if only the vote is wanted


@inlined
def is_right(subset: Subset, work: Work, query_row: int, lane: int, met: int) -> bool:
    """Whether the vote is right. If neighbours are wanted, this leaves their labels at the start of the stack."""
    top, k, label, agreeing = work.top, len(work.nearest), subset.rows[query_row, LABEL], 0
    for i in range(k):
        agreeing += bits_of(top[i, lane]) & (len(work.votes) - 1) == label
    clear_vote = 2 * agreeing > k or (len(work.votes) == 2 and 2 * agreeing < k)
    if clear_vote and top[k, lane] > top[k + 1, lane] and not work.found.shape[1]:
        return 2 * agreeing > k
    return _predict(subset, work, query_row, lane, met) == label


@inlined
def _predict(subset: Subset, work: Work, query_row: int, lane: int, met: int) -> int:
    top, k = work.top, len(work.nearest)
    labels, sure = work.stack[:k], k
    for i in range(k):
        labels[i] = bits_of(top[i, lane]) & (len(work.votes) - 1)
    while sure and not _surely_nearest(subset, top, lane, top[sure - 1, lane]):
        sure -= 1
    while True:
        label, votes = _elect(labels, sure, work.votes)
        # A majority of the certain neighbours makes the others irrelevant to the vote.
        if sure == k or (2 * votes > k and not work.found.shape[1]):
            return label
        _settle(subset, work, query_row, lane, met, labels)
        sure = k


@inlined
def _surely_nearest(subset: Subset, top: Array, lane: int, distance: float) -> bool:
    """Whether a row at this distance is truly nearer than the (k + 1)th, and so among the k nearest."""
    return (distance + top[len(top) - 1, lane]) * subset.stretch < top[len(top) - 3, lane]


@inlined
def _elect(labels: Array, count: int, votes: Array) -> tuple[int, int]:
    """The commonest of the first `count` labels, the smallest on a tie, and its votes."""
    best = 0
    for i in range(count):
        label = np.uint32(labels[i])
        votes[label] += 1
        best = max(best, (votes[label] << 32) | (0xFFFFFFFF - labels[i]))
    for i in range(count):
        votes[np.uint32(labels[i])] = 0
    return 0xFFFFFFFF - (best & 0xFFFFFFFF), best >> 32


@inlined
def _settle(subset: Subset, work: Work, query_row: int, lane: int, met: int, labels: Array) -> None:
    """Find a lane's k nearest by float64 distance and row index, among the rows within its limit."""
    nearest, k, count = work.nearest, len(labels), 0
    limit = work.top[k + 1, lane]
    for i in range(met):
        if work.met_distances[i, lane] > limit:
            continue
        row, distance = work.met_rows[i], 1.0 * work.met_distances[i, lane]
        if not subset.member[row] & work.lane_bits[lane]:
            continue
        if not subset.exact:
            sure = _surely_nearest(subset, work.top, lane, distance)
            distance = -1.0 if sure else 0.0
            for j in range(0 if sure else len(subset.features)):
                difference = subset.X[query_row, subset.features[j]] - subset.X[row, subset.features[j]]
                distance += difference * difference
        at, index = count, subset.rows[row, INDEX]
        while at and (distance < nearest[at - 1, 0] or (distance == nearest[at - 1, 0] and index < nearest[at - 1, 1])):
            if at < k:
                nearest[at, 0], nearest[at, 1], labels[at] = nearest[at - 1, 0], nearest[at - 1, 1], labels[at - 1]
            at -= 1
        if at < k:
            nearest[at, 0], nearest[at, 1], labels[at] = distance, index, subset.rows[row, LABEL]
        count = min(count + 1, k)
