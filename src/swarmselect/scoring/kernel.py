"""The KNN kernel: a packet of 16 queries, one per vector lane, meets four training rows a step, in float32.

Rows pass three sieves: the boxes of a k-d tree, the distance in the widest columns, and the whole distance. Each lane
keeps its k + 1 least distances as keys, with the label in the low bits, and a limit beyond which no row can be among
its k nearest. docs/performance.md derives the limit's allowance for rounding.
"""

from typing import Any

import numpy as np

from swarmselect.jit import inlined, kernel
from swarmselect.scoring.layout import CHILD, END, FIRST, HEAD, LEAF_ROWS, STAGE, TILE, Array
from swarmselect.scoring.simd import (
    LANES,
    Vector,
    add,
    add_square,
    any_within,
    load,
    maximum,
    minimum,
    multiply,
    multiply_add,
    splat,
    store,
    subtract,
    tag,
)
from swarmselect.scoring.vote import LABEL, Subset, Work, predict

ROW, BIT, CELL = range(3)  # the columns of the table of queries


@inlined
def _load_packet(subset: Subset, work: Work, rows: Array) -> tuple[Vector, Vector]:
    """Lay the rows out across the lanes, with the tail times -2. Return the squared norms of head and tail."""
    Z, packet, head_norms = subset.Z, work.packet, splat(0.0)
    for start in range(0, Z.shape[1], 64):  # in pieces that stay in the first-level cache
        for lane in range(LANES):
            source, target = Z[rows[lane], start : start + 64], packet[start:]
            for j in range(len(source)):
                target[j, lane] = source[j]
    for j in range(subset.head):
        head_norms = add_square(head_norms, load(packet, j * LANES))
    for j in range(subset.head, Z.shape[1]):
        store(packet, j * LANES, multiply(load(packet, j * LANES), splat(-2.0)))
    for lane in range(LANES):
        work.top[0, lane] = work.norms[rows[lane]]
    return head_norms, load(work.top, 0)


@inlined
def _note(work: Work, met: int, row: int, distances: Vector, limit: Vector) -> int:
    """Keep a row if it is within any lane's limit. There is no branch here, since it could not be predicted."""
    work.met_rows[np.uint64(met)] = row
    store(work.met_distances, met * LANES, distances)
    return met + any_within(distances, limit)


@inlined
def _sieve_heads(subset: Subset, work: Work, rows: Array, splits: int, limit: Vector, met: int) -> int:
    Z, member = subset.Z, subset.member
    for tile in range(len(rows) // TILE):
        r0, r1, r2, r3 = rows[TILE * tile], rows[TILE * tile + 1], rows[TILE * tile + 2], rows[TILE * tile + 3]
        if not (member[r0] | member[r1] | member[r2] | member[r3]) & splits:
            continue
        z0, z1, z2, z3 = Z[r0], Z[r1], Z[r2], Z[r3]
        d0 = d1 = d2 = d3 = splat(0.0)
        for j in range(subset.head):
            q = load(work.packet, j * LANES)
            d0, d1 = add_square(d0, subtract(q, splat(z0[j]))), add_square(d1, subtract(q, splat(z1[j])))
            d2, d3 = add_square(d2, subtract(q, splat(z2[j]))), add_square(d3, subtract(q, splat(z3[j])))
        met = _note(work, _note(work, met, r0, d0, limit), r1, d1, limit)
        met = _note(work, _note(work, met, r2, d2, limit), r3, d3, limit)
    return met


@inlined
def _sieve_pairs(work: Work, rows: Array, gram: Array, first_row: int, norms: Vector, limit: Vector, met: int) -> int:
    for row in rows:
        products = load(gram, row * gram.shape[1] + first_row)
        distances = multiply_add(products, splat(-2.0), add(norms, splat(work.norms[row])))
        met = _note(work, met, row, maximum(distances, splat(0.0)), limit)
    return met


@inlined
def _add_tails(subset: Subset, work: Work, at: int, norms: Vector) -> None:
    """Complete four met rows' distances by |q|² + |p|² - 2 q·p, which takes half the operations of differences."""
    Z, rows, met = subset.Z, work.met_rows[at:], work.met_distances
    z0, z1, z2, z3 = Z[rows[0]], Z[rows[1]], Z[rows[2]], Z[rows[3]]
    for start in range(subset.head, len(z0), STAGE):
        s0 = s1 = s2 = s3 = splat(0.0)
        for j in range(np.uint64(start), np.uint64(min(start + STAGE, len(z0)))):
            q = load(work.packet, j * np.uint64(LANES))
            s0, s1 = multiply_add(q, splat(z0[j]), s0), multiply_add(q, splat(z1[j]), s1)
            s2, s3 = multiply_add(q, splat(z2[j]), s2), multiply_add(q, splat(z3[j]), s3)
        for i, products in enumerate((s0, s1, s2, s3)):
            store(met, (at + i) * LANES, add(load(met, (at + i) * LANES), products))
    for i in range(TILE):
        distances = add(load(met, (at + i) * LANES), add(norms, splat(work.norms[rows[i]])))
        store(met, (at + i) * LANES, maximum(distances, splat(0.0)))


@inlined
def _keys(subset: Subset, work: Work, at: int) -> Vector:
    row, distances = work.met_rows[np.uint64(at)], load(work.met_distances, at * LANES)
    return tag(distances, len(work.votes) - 1, subset.rows[row, LABEL], load(work.lane_bits, 0), subset.member[row])


@inlined
def _rank(subset: Subset, work: Work, at: int, limit: Vector, slack: Vector) -> Vector:
    """Merge four met rows into each lane's least keys, and return the new limit."""
    met, top, k = work.met_distances, work.top, len(work.nearest)
    least = minimum(load(met, at * LANES), load(met, (at + 1) * LANES))
    if not any_within(minimum(least, minimum(load(met, (at + 2) * LANES), load(met, (at + 3) * LANES))), limit):
        return limit
    d0, d1 = _keys(subset, work, at), _keys(subset, work, at + 1)
    d2, d3 = _keys(subset, work, at + 2), _keys(subset, work, at + 3)
    for level in range(k + 1):  # a sorting network: each level keeps the least and passes on the rest
        key = load(top, level * LANES)
        key, d0 = minimum(key, d0), maximum(d0, key)
        key, d1 = minimum(key, d1), maximum(d1, key)
        key, d2 = minimum(key, d2), maximum(d2, key)
        key, d3 = minimum(key, d3), maximum(d3, key)
        store(top, level * LANES, key)
    return multiply(add(load(top, (k - 1) * LANES), slack), splat(subset.stretch))


@inlined
def _box_is_near(packet: Array, columns: int, box: Array, limit: Vector) -> bool:
    even = odd = splat(0.0)
    for j in range(columns):
        q = load(packet, j * LANES)
        even, odd = odd, add_square(even, subtract(q, minimum(maximum(q, splat(box[j])), splat(box[LANES + j]))))
    return any_within(add(even, odd), limit)


@inlined
def _next_leaf(work: Work, head: int, nodes: Array, boxes: Array, home: Any, depth: int, limit: Vector) -> Any:
    """Walk the tree on to the next leaf that is near enough. Return its range of rows, empty at the end, and the depth."""
    stack = work.stack
    while depth:
        depth -= 1
        node = np.uint64(stack[depth])
        child, first, end = nodes[node, CHILD], nodes[node, FIRST], nodes[node, END]
        if first == end or (home[0] <= first and end <= home[1]):
            continue
        if (first < home[1] and home[0] < end) or _box_is_near(work.packet, min(head, HEAD), boxes[node], limit):
            if not child:
                return first, end, depth
            nearer = np.int64(nodes[child, END] <= home[0])
            stack[depth], stack[depth + 1], depth = child + 1 - nearer, child + nearer, depth + 2
    return 0, 0, 0


@kernel
def scan(
    subset: Subset,
    work: Work,
    query_table: Array,
    weights: Array,
    queries: Array,
    order: Array,
    nodes: Array,
    boxes: Array,
    leaf_of: Array,
    gram: Array,
    predicted: Array,
    counts: Array,
    hardness: Array,
    wrong_enough: float,
    right_enough: float,
) -> int:
    """Predict `queries` in turn, adding to each cell's `counts` of (wrong, right), and return how many were done.

    Stops once the weight of the wrong or of the right ones is enough. The tree prunes if there are `nodes`. Dot
    products come from `gram` if that is filled, and then the queries have to be the rows, in order.
    """
    top, stack, k = work.top, work.stack, len(work.nearest)
    has_tail = subset.head < subset.Z.shape[1]
    for start in range(0, len(queries), LANES):
        lanes, splits = min(LANES, len(queries) - start), 0
        for lane in range(LANES):  # spare lanes repeat the last query
            query = queries[start + min(lane, lanes - 1)]
            stack[lane], work.lane_bits[lane] = query_table[query, ROW], query_table[query, BIT]
            splits |= query_table[query, BIT]
        first_row, last_row = stack[0], stack[LANES - 1]
        head_norms, norms = (splat(0.0), load(work.norms, first_row)) if len(gram) else _load_packet(subset, work, stack)
        slack = multiply_add(norms, splat(subset.tail_slack), splat(subset.least_slack))
        slack = multiply_add(head_norms, splat(subset.head_slack), slack)
        limit = splat(np.inf)
        for level in range(k + 1):
            store(top, level * LANES, limit)

        # The packet's own leaves come first, since they make the limits tight. Without a tree they are all the rows.
        home, depth = (0, len(order)), 0
        if len(nodes):
            home, stack[0], depth = (nodes[leaf_of[first_row], FIRST], nodes[leaf_of[last_row], END]), 0, 1
        (first, end), met, ranked, more = home, 0, 0, True
        while more:
            if first == end:
                first, end, depth = _next_leaf(work, subset.head, nodes, boxes, home, depth, limit)
            rows, more = order[first : min(end, first + LEAF_ROWS)], first < end
            first += len(rows)
            if len(gram):
                met = _sieve_pairs(work, rows, gram, first_row, norms, limit, met)
            else:
                met = _sieve_heads(subset, work, rows, splits, limit, met)
            while not more and met % TILE:
                met = _note(work, met, len(subset.X), splat(np.inf), splat(np.inf))
            while ranked + TILE <= met:
                if has_tail:
                    _add_tails(subset, work, ranked, norms)
                limit, ranked = _rank(subset, work, ranked, limit, slack), ranked + TILE

        store(top, (k + 1) * LANES, limit)
        store(top, (k + 2) * LANES, slack)
        for lane in range(lanes):
            query = queries[start + lane]
            row, cell = query_table[query, ROW], query_table[query, CELL]
            predicted[query] = predict(subset, work, row, lane, met)
            right = np.int64(predicted[query] == subset.rows[row, LABEL])
            counts[right, cell] += 1
            hardness[query] += 0.05 * (1.001 - right - hardness[query])  # never so small as to be a slow denormal
            wrong_enough -= (1 - right) * weights[cell]
            right_enough -= right * weights[cell]
        if wrong_enough <= 0 or right_enough < 0:
            return start + lanes
    return len(queries)
