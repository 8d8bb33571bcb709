"""The KNN kernel: a packet of 16 queries, one per vector lane, meets a tile of training rows at a time.

Each lane keeps its k + 1 least distances as keys, with the row's tag in the low bits, and a limit beyond which no row
can be among its k nearest. Likely neighbours come first, so that the limits soon rule out boxes of the tree, and tiles
after the first stages of their distances.

Here and in the other compiled files, `np.uint64(i)` spares an index the test for being negative.
"""

import numpy as np

from swarmselect.jit import inlined, kernel
from swarmselect.scoring.knn.arrays import BYTES, CHILD, END, FIRST, FLOATS, HEAD, ROUNDED, Data, Group, Space
from swarmselect.scoring.knn.bundle import Integers, Unsigned
from swarmselect.scoring.knn.vote import clear_majorities, predict
from swarmselect.scoring.simd import (
    LANES,
    TILE,
    Tile,
    Vector,
    add,
    add_integers,
    add_squared_differences,
    add_tile_byte_products,
    add_tile_pair_products,
    add_tiles,
    add_weighted,
    keep_least,
    keep_loops_rolled,
    lanes_within,
    least,
    lesser,
    load,
    maximum,
    minimum,
    multiply,
    multiply_add,
    splat,
    splat_bits,
    square_root,
    store,
    store_tile,
    subtract,
    tile_of,
    with_tags,
    within_splits,
)

TRADE = 2.0**-7  # the t below, which is best where the margin is that share of a distance
TINY = 1e-36  # keeps a key of distance 0 from being a slow denormal number


@kernel
def scan(
    group: Group,
    space: Space,
    queries: Unsigned,
    counts: Integers,
    wrong_enough: float,
    right_enough: float,
    lookahead: float,
    keep_neighbours: bool,
) -> int:
    """Predict `queries` in turn, adding to each cell's `counts` of (wrong, right), and return how many were done.

    Stops once the weight of the wrong or of the right ones is enough. The limits are `lookahead` times as far as the
    votes need, so that tolerances can be positive.
    """
    keep_loops_rolled()
    data, k = space.data, len(space.nearest_labels)
    for tile in range(len(space.last_packet)):
        space.last_packet[tile] = -1
    for start in range(0, len(queries), LANES):
        lanes = LANES if start + LANES < len(queries) else len(queries) - start
        packet, splits, labels = _load_packet(data, group, space, queries, start, lanes)
        margin = _margin(space, packet)
        met = _find_nearest(data, space, start, packet, splits, labels, margin, lookahead)
        space.terms[ROUNDED] += lanes * group.training_rows * space.plan[0]["rounded_columns"]
        next_keys = load(space.top, k * LANES)
        limit = _surely_beyond(space, load(space.top, (k - 1) * LANES), margin)
        store(space.limits, 0, limit)
        store(space.sure_below, 0, _surely_before(space, next_keys, margin))
        right_lanes, wrong_lanes, deciding = clear_majorities(data, space)
        others = _surely_before(space, lesser(next_keys, multiply(limit, splat(lookahead))), margin)
        store(space.lane_tolerances, 0, subtract(others, _surely_beyond(space, deciding, margin)))
        for lane in range(lanes):
            query = queries[np.uint64(start + lane)]
            right = right_lanes >> lane & 1
            if keep_neighbours or not (right_lanes | wrong_lanes) >> lane & 1:
                label = predict(data, space, group.query_rows[query], lane, met, keep_neighbours)
                right = np.int64(label == space.lane_labels[lane])
                for i in range(k if keep_neighbours else 0):
                    space.neighbour_labels[query, i] = space.nearest_labels[i]
            cell = group.query_cells[query]
            space.verdicts[query], space.tolerances[query] = right, space.lane_tolerances[lane]
            counts[np.uint64(right), cell] += 1
            wrong_enough -= (1 - right) * group.weights[cell]
            right_enough -= right * group.weights[cell]
        if wrong_enough <= 0 or right_enough < 0:
            return start + lanes
    return len(queries)


@inlined
def _margin(space: Space, packet: int) -> Vector:
    """Each lane's margin for rounding, which for floats grows with the query's norm."""
    plan, norms = space.plan[0], splat(0.0)
    for word in range(plan["size"] if plan["per_word"] == FLOATS else 0):
        values = load(space.blocks, packet + word * LANES)
        norms = multiply_add(values, values, norms)
    margin: Vector = multiply_add(square_root(norms), splat(plan["margin_per_norm"]), splat(plan["fixed_margin"]))
    return margin


@inlined
def _find_nearest(
    data: Data, space: Space, number: int, packet: int, splits: int, labels: int, margin: Vector, lookahead: float
) -> int:
    """Fill in `top` for a packet, and return how many tiles it met. No other packet of the scan has this `number`."""
    k, tag_mask = len(space.nearest_labels), splat_bits(space.plan[0]["tag_mask"])
    # A little more than _surely_beyond, but without its slow root: (√d + g)² <= (1 + t)(d + g²/t) for any t > 0.
    offset = multiply_add(multiply(margin, margin), splat(1 / TRADE), splat(TINY))
    factor = splat((1 + TRADE) * space.plan[0]["stretch"] * space.plan[0]["stretch"] * lookahead)
    limit = splat(np.inf)
    for level in range(k + 1):
        store(space.top, level * LANES, limit)

    met = 0
    for sweep in range(2):
        visits = _list_remaining_tiles(space, packet, limit) if sweep else _list_likely_tiles(data, space, labels)
        for visit in range(visits):
            if sweep and not lanes_within(load(space.visit_distances, visit * LANES), limit):
                continue
            for tile in range(space.visits[visit, 0], space.visits[visit, 1]):
                if space.last_packet[tile] == number or not space.tile_splits[tile] & splits:
                    continue
                space.last_packet[tile] = number
                distances, near = _measure_tile(space, packet, tile, limit)
                if near:
                    space.met_tiles[np.uint64(met)] = tile
                    store_tile(space.met_distances, met * TILE * LANES, distances)
                    met += 1
                    keys = with_tags(space.slot_tags, tile * TILE, distances, tag_mask)
                    keys = within_splits(space.slot_splits, tile * TILE, keys, load(space.lane_splits, 0))
                    for level in range(k + 1):  # a sorting network: each level passes on all but the least
                        keys = keep_least(space.top, level * LANES, keys)
                    limit = multiply(add(load(space.top, (k - 1) * LANES), offset), factor)
    return met


@inlined
def _surely_beyond(space: Space, keys: Vector, margin: Vector) -> Vector:
    """The computed distance above which a row is truly further than these keys' rows."""
    if space.plan[0]["exact_keys"]:
        return keys
    root = multiply(add(square_root(add(keys, splat(TINY))), margin), splat(space.plan[0]["stretch"]))
    return multiply(root, root)


@inlined
def _surely_before(space: Space, keys: Vector, margin: Vector) -> Vector:
    """The computed distance below which a row is truly nearer than these keys' rows."""
    if space.plan[0]["exact_keys"]:
        return keys
    root = subtract(multiply(square_root(add(keys, splat(TINY))), splat(1 / space.plan[0]["stretch"])), margin)
    root = maximum(root, splat(0.0))
    return multiply(root, root)


@inlined
def _load_packet(
    data: Data, group: Group, space: Space, queries: Unsigned, start: int, lanes: int
) -> tuple[int, int, int]:
    """Put queries in the lanes. Return the offset of their block, and bits for their splits and for their labels."""
    words, slots = space.plan[0]["words"], space.lane_slots
    splits = labels = misplaced = 0
    for lane in range(LANES):  # spare lanes repeat the last query
        query = queries[np.uint64(start + (lane if lane < lanes else lanes - 1))]
        row = group.query_rows[query]
        slots[lane] = space.slot_of_row[row]
        space.lane_splits[lane] = group.query_splits[query]
        space.lane_labels[lane] = data.labels[row]
        space.lane_rivals[lane] = data.labels[row] ^ 1
        splits |= group.query_splits[query]
        labels |= 1 << (data.labels[row] & 31)
        if lane < lanes:
            misplaced |= slots[lane] ^ ((slots[0] & -LANES) + lane)
    if not misplaced:  # the queries are a block already, and its other rows do no harm in the spare lanes
        return slots[0] * words, splits, labels
    packet = len(space.row_in_slot) * words
    for word in range(words):
        for lane in range(LANES):
            source = (slots[lane] & -LANES) * words + (slots[lane] & LANES - 1) + word * LANES
            space.blocks[np.uint64(packet + word * LANES + lane)] = space.blocks[np.uint64(source)]
    return packet, splits, labels


@inlined
def _list_likely_tiles(data: Data, space: Space, labels: int) -> int:
    """List the queries' own leaves, or without a tree the rows of their classes. Return the number of visits."""
    visits = 0
    if space.plan[0]["tree"]:
        previous = -1
        for lane in range(LANES):
            leaf = space.leaf_of[space.row_in_slot[space.lane_slots[lane]]]
            _write_visit(space, visits, leaf)
            visits += leaf != previous
            previous = leaf
    else:
        for tile in range(len(data.tile_labels)):
            space.visits[np.uint64(visits), 0], space.visits[np.uint64(visits), 1] = tile, tile + 1
            visits += data.tile_labels[tile] & labels != 0
    return visits


@inlined
def _write_visit(space: Space, visit: int, leaf: int) -> None:
    space.visits[np.uint64(visit), 0] = space.nodes[leaf, FIRST] // TILE
    space.visits[np.uint64(visit), 1] = (space.nodes[leaf, END] + TILE - 1) // TILE


@inlined
def _list_remaining_tiles(space: Space, packet: int, limit: Vector) -> int:
    """List the leaves whose boxes are within some lane's limit, or without a tree all rows. Return the visits.

    The walk is breadth first and has no branch on a distance, so that the processor can measure several boxes at once.
    """
    plan, queue = space.plan[0], space.node_queue
    if not plan["tree"]:
        space.visits[0, 0], space.visits[0, 1] = 0, len(space.tile_splits)
        store(space.visit_distances, 0, splat(0.0))
        return 1
    head = HEAD if plan["size"] > HEAD else plan["size"]
    queue[0] = 0
    taken, queued, visits = 0, 1, 0
    while taken < queued:
        node = queue[np.uint64(taken)]
        taken += 1
        distances = splat(0.0)
        for j in range(head):
            values = load(space.blocks, packet + j * LANES)
            inside = minimum(maximum(values, splat(space.boxes[node, j])), splat(space.boxes[node, LANES + j]))
            gap = subtract(values, inside)
            distances = multiply_add(gap, gap, distances)
        near, child = lanes_within(distances, limit) != 0, space.nodes[node, CHILD]
        queue[np.uint64(queued)], queue[np.uint64(queued + 1)] = child, child + 1
        queued += 2 * (near & (child != 0))
        _write_visit(space, visits, node)
        store(space.visit_distances, visits * LANES, distances)
        visits += near & (child == 0)
    return visits


@inlined
def _measure_tile(space: Space, packet: int, tile: int, limit: Vector) -> tuple[Tile, bool]:
    """The distances to a tile's rows, and whether any is within its lane's limit. If not, they may be unfinished."""
    plan, blocks = space.plan[0], space.blocks
    slot = tile * TILE
    rows = (slot & -LANES) * plan["words"] + (slot & LANES - 1)
    distances: Tile = tile_of(splat(0.0))
    first = 0
    for stage in range(plan["stages"]):
        end, sums = space.stage_ends[stage] * LANES, tile_of(splat(0.0))
        if plan["per_word"] == FLOATS:
            for at in range(first, end, LANES):
                sums = add_squared_differences(blocks, rows + at, sums, load(blocks, packet + at))
            distances = add_tiles(distances, sums)
        else:  # |q - p|² = -2 (q·p - |q|²/2 - |p|²/2), which takes half the operations of differences
            at = (plan["norms"] + stage) * LANES
            sums = add_integers(blocks, rows + at, sums, load(blocks, packet + at))
            if plan["per_word"] == BYTES:
                for at in range(first, end, LANES):
                    sums = add_tile_byte_products(blocks, rows + at, sums, load(blocks, packet + at))
            else:
                for at in range(first, end, LANES):
                    sums = add_tile_pair_products(blocks, rows + at, sums, load(blocks, packet + at))
            distances = add_weighted(distances, sums, splat(space.stage_weights[stage]))
        if not lanes_within(least(distances), limit):
            return distances, False
        first = end
    return distances, True
