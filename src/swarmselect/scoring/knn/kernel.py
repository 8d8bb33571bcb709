"""The KNN kernel: a packet of 16 queries, one per vector lane, meets four training rows a step, in float32.

Rows pass three sieves: the boxes of a k-d tree, the distance in the widest columns, and the whole distance. Each lane
keeps its k + 1 least distances as keys, with the label in the low bits, and a limit beyond which no row can be among
its k nearest. docs/scorer.md derives the limit's allowance for rounding.
"""

from typing import Any

import numpy as np

from swarmselect.jit import helper, inlined
from swarmselect.scoring.knn.layout import CHILD, END, FIRST, HEAD, LEAF_ROWS, STAGE, TILE, Array
from swarmselect.scoring.knn.simd import (
    LANES,
    ONE_REGISTER,
    Vector,
    add,
    add_square,
    any_within,
    greater,
    lesser,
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
from swarmselect.scoring.knn.vote import LABEL, Subset, Work, is_right

ROW, BIT, CELL = range(3)  # the columns of the table of queries


@inlined
def _load_packet(subset: Subset, work: Work, rows: Array) -> tuple[Vector, Vector]:
    """Lay the rows out across the lanes. Return the squared norms of head and tail."""
    Z, packet = subset.Z, work.packet
    for start in range(0, Z.shape[1], 64):  # in pieces that stay in the first-level cache
        for lane in range(LANES):
            source, target = Z[rows[lane], start : start + 64], packet[start:]
            for j in range(len(source)):
                target[j, lane] = source[j]
    head_norms = splat(0.0)
    for j in range(min(HEAD, Z.shape[1])):
        store(work.query_heads, j * LANES, load(packet, j * LANES))
        head_norms = add_square(head_norms, load(packet, j * LANES))
    for j in range(Z.shape[1]):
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
def _add_products(packet: Array, z0: Array, z1: Array, z2: Array, z3: Array, start: int, stop: int, sums: Any) -> Any:
    """The -2 q·p of |q|² + |p|² - 2 q·p for four rows, which takes half the operations of squared differences."""
    s0, s1, s2, s3 = sums
    if ONE_REGISTER and stop - start > HEAD:  # it takes eight independent sums to keep the processor busy
        t0 = t1 = t2 = t3 = splat(0.0)
        half = (stop - start) // 2
        for j in range(np.uint64(start), np.uint64(start + half)):
            i = j + np.uint64(half)
            q, r = load(packet, j * np.uint64(LANES)), load(packet, i * np.uint64(LANES))
            s0, s1 = multiply_add(q, splat(z0[j]), s0), multiply_add(q, splat(z1[j]), s1)
            s2, s3 = multiply_add(q, splat(z2[j]), s2), multiply_add(q, splat(z3[j]), s3)
            t0, t1 = multiply_add(r, splat(z0[i]), t0), multiply_add(r, splat(z1[i]), t1)
            t2, t3 = multiply_add(r, splat(z2[i]), t2), multiply_add(r, splat(z3[i]), t3)
        s0, s1, s2, s3 = add(s0, t0), add(s1, t1), add(s2, t2), add(s3, t3)
        start += 2 * half
    for j in range(np.uint64(start), np.uint64(stop)):
        q = load(packet, j * np.uint64(LANES))
        s0, s1 = multiply_add(q, splat(z0[j]), s0), multiply_add(q, splat(z1[j]), s1)
        s2, s3 = multiply_add(q, splat(z2[j]), s2), multiply_add(q, splat(z3[j]), s3)
    return s0, s1, s2, s3


@inlined
def _sieve_heads(
    subset: Subset, work: Work, order: Array, tiles: range, splits: int, norms: Vector, limit: Vector, met: int
) -> int:
    for tile in tiles:
        if not work.tile_splits[np.uint64(tile)] & splits:
            continue
        i0, i1 = np.uint64(TILE * tile), np.uint64(TILE * tile + 1)
        i2, i3 = np.uint64(TILE * tile + 2), np.uint64(TILE * tile + 3)
        z0, z1, z2, z3 = work.heads[i0], work.heads[i1], work.heads[i2], work.heads[i3]
        if subset.head_by_differences:
            d0 = d1 = d2 = d3 = splat(0.0)
            for j in range(min(HEAD, subset.Z.shape[1])):
                q = load(work.query_heads, j * LANES)
                d0, d1 = add_square(d0, subtract(q, splat(z0[j]))), add_square(d1, subtract(q, splat(z1[j])))
                d2, d3 = add_square(d2, subtract(q, splat(z2[j]))), add_square(d3, subtract(q, splat(z3[j])))
        else:
            d0, d1 = add(norms, splat(z0[HEAD])), add(norms, splat(z1[HEAD]))
            d2, d3 = add(norms, splat(z2[HEAD])), add(norms, splat(z3[HEAD]))
            d0, d1, d2, d3 = _add_products(work.packet, z0, z1, z2, z3, 0, HEAD, (d0, d1, d2, d3))
        if any_within(lesser(lesser(d0, d1), lesser(d2, d3)), limit):
            met = _note(work, _note(work, met, order[i0], d0, limit), order[i1], d1, limit)
            met = _note(work, _note(work, met, order[i2], d2, limit), order[i3], d3, limit)
    return met


@inlined
def _sieve_pairs(
    subset: Subset, work: Work, rows: Array, splits: int, products: Array, norms: Vector, limit: Vector, met: int
) -> int:
    for row in rows:
        if not subset.member[row] & splits:
            continue
        distances = multiply_add(load(products, row * LANES), splat(-2.0), add(norms, splat(work.norms[row])))
        met = _note(work, met, row, greater(distances, splat(0.0)), limit)
    return met


@inlined
def _add_tails(subset: Subset, work: Work, at: int, norms: Vector) -> None:
    """Complete four met rows' distances."""
    Z, rows, met = subset.Z, work.met_rows[at:], work.met_distances
    z0, z1, z2, z3 = Z[rows[0]], Z[rows[1]], Z[rows[2]], Z[rows[3]]
    sums = (
        add(norms, splat(work.norms[rows[0]])),
        add(norms, splat(work.norms[rows[1]])),
        add(norms, splat(work.norms[rows[2]])),
        add(norms, splat(work.norms[rows[3]])),
    )
    start = HEAD
    while start < len(z0):
        sums = _add_products(work.packet, z0, z1, z2, z3, start, min(start + STAGE, len(z0)), sums)
        start += STAGE
        least = splat(0.0 if start >= len(z0) else -np.inf)  # rounding must not leave a distance negative
        for i, products in enumerate(sums):
            store(met, (at + i) * LANES, maximum(add(load(met, (at + i) * LANES), products), least))
        sums = splat(0.0), splat(0.0), splat(0.0), splat(0.0)


@inlined
def _keys(subset: Subset, work: Work, at: int) -> Vector:
    row, distances = work.met_rows[np.uint64(at)], load(work.met_distances, at * LANES)
    return tag(distances, len(work.votes) - 1, subset.rows[row, LABEL], load(work.lane_bits, 0), subset.member[row])


@inlined
def _rank(subset: Subset, work: Work, at: int, limit: Vector, slack: Vector) -> Vector:
    """Merge four met rows into each lane's least keys, and return the new limit."""
    met, top, k = work.met_distances, work.top, len(work.nearest)
    least = lesser(load(met, at * LANES), load(met, (at + 1) * LANES))
    if not any_within(lesser(least, lesser(load(met, (at + 2) * LANES), load(met, (at + 3) * LANES))), limit):
        return limit
    d0, d1 = _keys(subset, work, at), _keys(subset, work, at + 1)
    d2, d3 = _keys(subset, work, at + 2), _keys(subset, work, at + 3)
    for level in range(k + 1):  # a sorting network: each level keeps the least and passes on the rest
        key = load(top, level * LANES)
        key, d0 = lesser(key, d0), greater(d0, key)
        key, d1 = lesser(key, d1), greater(d1, key)
        key, d2 = lesser(key, d2), greater(d2, key)
        key, d3 = lesser(key, d3), greater(d3, key)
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
    """Walk on to the next leaf that is near enough. Return its range of rows, empty at the end, and the depth."""
    stack = work.stack
    while depth:
        depth -= 1
        node = np.uint64(stack[depth])
        child, first, end = nodes[node, CHILD], nodes[node, FIRST], nodes[node, END]
        if first == end or (home[0] <= first and end <= home[1]):
            continue
        if (first < home[1] and home[0] < end) or _box_is_near(work.query_heads, head, boxes[node], limit):
            if not child:
                return first, end, depth
            nearer = np.int64(nodes[child, END] <= home[0])
            stack[depth], stack[depth + 1], depth = child + 1 - nearer, child + nearer, depth + 2
    return 0, 0, 0


@helper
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
    products: Array,
    verdicts: Array,
    counts: Array,
    hardness: Array,
    wrong_enough: float,
    right_enough: float,
) -> int:
    """Predict `queries` in turn, adding to each cell's `counts` of (wrong, right), and return how many were done.

    Stops once the weight of the wrong or of the right ones is enough. The tree prunes if there are `nodes`. Dot
    products come from `products` if that is filled, and then the queries have to be the rows, in order.
    """
    top, stack, k = work.top, work.stack, len(work.nearest)
    head = min(HEAD, subset.Z.shape[1])
    zero: Any = np.int64(0)  # for a literal 0, numba would compile each callee a second time
    for start in range(0, len(queries), LANES):
        lanes, splits = min(LANES, len(queries) - start), zero
        for lane in range(LANES):  # spare lanes repeat the last query
            query = queries[start + min(lane, lanes - 1)]
            stack[lane], work.lane_bits[lane] = query_table[query, ROW], query_table[query, BIT]
            splits |= query_table[query, BIT]
        first_row, last_row = stack[0], stack[LANES - 1]
        if len(products):
            head_norms, norms = splat(0.0), load(work.norms, first_row)
        else:
            head_norms, norms = _load_packet(subset, work, stack)
        slack = multiply_add(norms, splat(subset.tail_slack), splat(subset.least_slack))
        slack = multiply_add(head_norms, splat(subset.head_slack), slack)
        limit = splat(np.inf)
        for level in range(k + 1):
            store(top, level * LANES, limit)

        # The packet's own leaves come first, since they make the limits tight. Without a tree they are all the rows.
        home, depth = (0, len(order)), 0
        if len(nodes):
            home, stack[0], depth = (nodes[leaf_of[first_row], FIRST], nodes[leaf_of[last_row], END]), 0, 1
        (first, end), met, ranked, more = home, zero, zero, True
        while more:
            if first == end:
                first, end, depth = _next_leaf(work, head, nodes, boxes, home, depth, limit)
            stop, more = min(end, first + LEAF_ROWS), first < end
            if len(products):
                met = _sieve_pairs(
                    subset, work, order[first:stop], splits, products[first_row // LANES], norms, limit, met
                )
            else:
                met = _sieve_heads(
                    subset, work, order, range(first // TILE, stop // TILE), splits, head_norms, limit, met
                )
            first = stop
            while not more and met % TILE:
                met = _note(work, met, len(subset.X), splat(np.inf), splat(np.inf))
            while ranked + TILE <= met:
                if head < subset.Z.shape[1]:
                    _add_tails(subset, work, ranked, norms)
                limit, ranked = _rank(subset, work, ranked, limit, slack), ranked + TILE

        store(top, (k + 1) * LANES, limit)
        store(top, (k + 2) * LANES, slack)
        for lane in range(lanes):
            query = queries[start + lane]
            row, cell = query_table[query, ROW], query_table[query, CELL]
            right = verdicts[query] = np.int64(is_right(subset, work, row, lane, met))
            for i in range(work.found.shape[1]):
                work.found[query, i] = stack[i]
            counts[right, cell] += 1
            hardness[query] += 0.05 * (1.001 - right - hardness[query])  # never so small as to be a slow denormal
            wrong_enough -= (1 - right) * weights[cell]
            right_enough -= right * weights[cell]
        if wrong_enough <= 0 or right_enough < 0:
            return start + lanes
    return len(queries)
