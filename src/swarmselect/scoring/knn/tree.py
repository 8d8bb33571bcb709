"""A k-d tree on a subset's widest columns, which also sets the order of the rows and of the queries."""

import numpy as np

from swarmselect.jit import inlined, kernel
from swarmselect.scoring.knn.arrays import CHILD, END, FIRST, HEAD, Data, Group, Space
from swarmselect.scoring.simd import (
    LANES,
    TILE,
    Singles,
    add,
    keep_loops_rolled,
    load,
    maximum,
    minimum,
    multiply_add,
    splat,
    store,
    subtract,
)

LEAF_ROWS = 32
SAMPLED_ROWS = 12  # to choose a split


@kernel
def build_tree(by_column: Singles, group: Group, space: Space) -> None:
    """Split the rows at the mean of the widest column, until the parts are small or cannot be told apart.

    The training rows get the first slots, in the tree's order, and each leaf gets its range of them.
    """
    keep_loops_rolled()
    n, nodes, rows = len(space.tree_rows), space.nodes, space.tree_rows
    head = HEAD if space.plan[0]["size"] > HEAD else space.plan[0]["size"]
    for row in range(n):
        rows[row] = row
        for j in range(head):
            space.heads[row, j] = by_column[space.columns[j], row]

    # Until a node is visited, its range is one of `rows`, and its CHILD is the next node that waits, or 0.
    nodes[0, CHILD], nodes[0, FIRST], nodes[0, END] = 0, 0, n
    node, count = 0, 1
    training, others = 0, n
    while True:
        waiting, first, end = nodes[node, CHILD], np.int64(nodes[node, FIRST]), np.int64(nodes[node, END])
        middle = _split(space, head, node, first, end)
        if first < middle < end:
            nodes[node, CHILD] = count
            nodes[count, CHILD], nodes[count, FIRST], nodes[count, END] = count + 1, first, middle
            nodes[count + 1, CHILD], nodes[count + 1, FIRST], nodes[count + 1, END] = waiting, middle, end
            node, count = count, count + 2
            continue
        nodes[node, CHILD], nodes[node, FIRST] = 0, training
        low, high = splat(np.inf), splat(-np.inf)
        for i in range(first, end):
            row = rows[np.uint64(i)]
            space.leaf_of[row] = node
            if space.member[row]:
                slot, training = training, training + 1
                point = load(space.heads, row * HEAD)
                low, high = minimum(low, point), maximum(high, point)
            else:
                slot = others = others - 1
            space.row_in_slot[np.uint64(slot)], space.slot_of_row[row] = row, slot
        nodes[node, END] = training
        store(space.boxes, 2 * LANES * node, low)
        store(space.boxes, 2 * LANES * node + LANES, high)
        if not waiting:
            break
        node = waiting
    _finish(space.data, group, space, count)


@inlined
def _split(space: Space, head: int, node: int, first: int, end: int) -> int:
    """Partition a range of the rows, and return where its second part begins: at either end if it is to be a leaf."""
    if end - first <= LEAF_ROWS:
        return end
    rows, moments = space.tree_rows, space.boxes  # the node's box is not in use yet
    stride = (end - first) // SAMPLED_ROWS
    while True:
        origin = load(space.heads, rows[first] * HEAD)
        sums = squares = splat(0.0)
        sampled = 0
        for i in range(first, end, stride):
            offset = subtract(load(space.heads, rows[np.uint64(i)] * HEAD), origin)
            sums, squares, sampled = add(sums, offset), multiply_add(offset, offset, squares), sampled + 1
        store(moments, 2 * LANES * node, sums)
        store(moments, 2 * LANES * node + LANES, squares)
        column, widest = 0, -1.0
        for j in range(head):
            spread = moments[node, LANES + j] * sampled - moments[node, j] * moments[node, j]
            if spread > widest:
                column, widest = j, spread
        mean = np.float32(space.heads[rows[first], column] + moments[node, column] / sampled)

        middle, spilled = first, 0
        for i in range(first, end):  # without a branch, which could not be predicted
            row = rows[np.uint64(i)]
            above = space.heads[row, np.uint64(column)] > mean
            rows[np.uint64(middle)] = space.spilled_rows[np.uint64(spilled)] = row
            middle, spilled = middle + 1 - above, spilled + above
        for i in range(spilled):
            rows[np.uint64(middle + i)] = space.spilled_rows[i]
        if first < middle < end or stride == 1:
            return middle
        stride = 1  # the sample missed all the variation


@inlined
def _finish(data: Data, group: Group, space: Space, node_count: int) -> None:
    """Give each parent its children's box and each slot its row's tag and splits, and list the queries in order."""
    boxes = space.boxes
    for node in range(node_count - 1, -1, -1):
        if space.nodes[node, CHILD]:
            at, to = 2 * LANES * space.nodes[node, CHILD], 2 * LANES * node
            store(boxes, to, minimum(load(boxes, at), load(boxes, at + 2 * LANES)))
            store(boxes, to + LANES, maximum(load(boxes, at + LANES), load(boxes, at + 3 * LANES)))
    for tile in range(len(space.tile_splits)):
        splits = np.uint32(0)
        for i in range(TILE):
            slot = np.uint64(tile * TILE + i)
            row = space.row_in_slot[slot]
            space.slot_tags[slot], space.slot_splits[slot] = data.tags[row], space.member[row]
            splits |= space.member[row]
        space.tile_splits[tile] = splits
    count = 0
    for i in range(len(space.tree_rows)):
        row = space.tree_rows[i]
        for at in range(group.starts[row], group.starts[row + 1]):
            space.tree_queries[np.uint64(count)] = group.by_row[at]
            count += 1
