"""From the lanes' least computed distances to the labels that a plain float64 KNN would predict."""

import numpy as np

from swarmselect.jit import inlined
from swarmselect.scoring.knn.arrays import SETTLED, Data, Space
from swarmselect.scoring.simd import (
    LANES,
    TILE,
    Vector,
    add,
    bits_of,
    greater,
    lanes_within,
    load,
    splat,
    votes_for,
    where,
)


@inlined
def clear_majorities(data: Data, space: Space) -> tuple[int, int, Vector]:
    """A bit for each lane whose certain neighbours are a majority for its own label, and the same for its rival.

    Also each lane's deciding key: the one that completes such a majority, or else the kth.
    """
    k, sure_below = len(space.nearest_labels), load(space.sure_below, 0)
    majority = splat(k // 2 + 1)
    own = rival = deciding = splat(0.0)
    for level in range(k):
        keys = load(space.top, level * LANES)
        deciding = where(lanes_within(majority, greater(own, rival)), deciding, keys)
        own = add(own, votes_for(keys, sure_below, data.label_mask, load(space.lane_labels, 0)))
        rival = add(rival, votes_for(keys, sure_below, data.label_mask, load(space.lane_rivals, 0)))
    return lanes_within(majority, own), lanes_within(majority, rival), deciding


@inlined
def predict(data: Data, space: Space, query_row: int, lane: int, met: int, all_neighbours: bool) -> int:
    """A lane's vote. With `all_neighbours`, `nearest_labels` is complete afterwards."""
    k, sure = len(space.nearest_labels), 0
    for i in range(k):
        key = bits_of(space.top[i, lane])
        space.nearest_labels[i] = key & data.label_mask
        sure += key < bits_of(space.sure_below[lane])
    while True:
        label, lead = _elect(space, sure)
        # The others cannot change the vote if they are fewer than the winner's lead.
        if sure == k or (lead > k - sure and not all_neighbours):
            return label
        _settle(data, space, query_row, lane, met)
        sure = k


@inlined
def _elect(space: Space, count: int) -> tuple[int, int]:
    """The commonest of the first `count` nearest labels, the smallest on a tie, and its lead over the next."""
    labels, votes = space.nearest_labels, space.votes
    for i in range(count):
        votes[labels[i]] += 1
    winner = most = second = 0
    for i in range(count):
        label = labels[i]
        received, votes[labels[i]] = votes[labels[i]], 0
        if received > most or (received == most and label < winner):
            winner, most, second = label, received, most
        elif received > second:
            second = received
    return winner, most - second


@inlined
def _settle(data: Data, space: Space, query_row: int, lane: int, met: int) -> None:
    """Find a lane's k nearest by float64 distance and row index, among the rows within its limit."""
    distances, rows, k = space.nearest_distances, space.nearest_rows, len(space.nearest_labels)
    limit, count = space.limits[lane], 0
    for i in range(met * TILE):
        computed = space.met_distances[i, lane]
        if computed > limit:
            continue
        slot = space.met_tiles[i // TILE] * TILE + i % TILE
        if not space.slot_splits[slot] & space.lane_splits[lane]:
            continue
        row, distance = space.row_in_slot[slot], 0.0
        if space.plan[0]["exact_distances"]:
            distance += computed
        elif computed < space.sure_below[lane]:
            distance = -1.0
        else:
            space.terms[SETTLED] += space.plan[0]["rounded_columns"]
            for j in range(space.plan[0]["size"]):
                difference = data.X[query_row, space.X_columns[j]] - data.X[row, space.X_columns[j]]
                distance += difference * difference
        at = count  # an insertion sort, whose place k is a spare
        while at:
            before = np.uint64(at - 1)
            earlier = data.indices[rows[before]] < data.indices[row]
            if distances[before] < distance or (distances[before] == distance and earlier):
                break
            distances[at], rows[at] = distances[before], rows[before]
            at -= 1
        distances[at], rows[at] = distance, row
        count += count < k
    for i in range(k):
        space.nearest_labels[i] = data.labels[rows[i]]
