"""Compiled preparation of one subset: its columns, the training rows that can matter, and a k-d tree over them."""

from functools import partial
from typing import Any

import numpy as np

from swarmselect.jit import helper, inlined
from swarmselect.scoring.knn.simd import LANES, add, add_square, bits_of, load, maximum, minimum, splat, store, subtract

Array = Any
TILE = 4  # training rows per step
LEAF_ROWS = 32
HEAD = 8  # the widest columns, which rule out most rows on their own
STAGE = 256  # the most columns summed in one run, which keeps the rounding error of wide data small
FAR = 1e15  # the coordinates of the padding row, which comes after the last real one

# The columns of the table of nodes. A node's children are CHILD and CHILD + 1; a leaf has CHILD 0.
CHILD, FIRST, END = range(3)


@helper
def describe(
    mask: Array, feature_of: Array, widest_first: Array, traits: Array, features: Array, columns: Array
) -> Any:
    """List a subset by feature and by column. Return its size, its summed traits, and the spread of its head."""
    size = count = 0
    for j in range(len(feature_of)):
        features[size], columns[count] = j, j
        size, count = size + mask[feature_of[j]], count + mask[widest_first[j]]
    spread = log_tie_share = largest_square = head_spread = 0.0
    for j in range(size):
        column = traits[columns[j]]
        spread += column[0]
        log_tie_share += column[1]
        largest_square += column[2]
        head_spread = spread if j < HEAD else head_spread
    return size, spread, log_tie_share, largest_square, head_spread


@helper
def gather(coarse: Array, columns: Array, Z: Array) -> None:
    """Copy the chosen columns to Z."""
    for row in range(len(coarse)):
        source, target = coarse[row], Z[row]
        for j in range(len(columns)):
            target[j] = source[columns[j]]
    for j in range(len(columns)):
        Z[len(coarse), j] = FAR


@partial(helper, fastmath={"reassoc", "contract"})
def pack_heads(Z: Array, order: Array, member: Array, heads: Array, tile_splits: Array, norms: Array) -> None:
    """Lay out what the first sieve reads in the order that it reads it, and find each row's squared norm in the tail.

    A row of `heads` is a head and then its squared norm. The error bound allows sums in any order within a stage.
    """
    for row in range(len(Z)):
        total = 0.0
        for start in range(HEAD, Z.shape[1], STAGE):
            part, stage = np.float32(0), Z[row, start : start + STAGE]
            for j in range(len(stage)):
                part += stage[j] * stage[j]
            total += float(part)
        norms[row] = total
    for at in range(len(order)):
        source, part = Z[order[at]], np.float32(0)
        for j in range(HEAD):
            heads[at, j] = source[j] if j < len(source) else 0
            part += heads[at, j] * heads[at, j]
        heads[at, HEAD] = part
        tile_splits[at // TILE] = member[order[at]] | (tile_splits[at // TILE] if at % TILE else 0)


@helper
def drop_duplicates(
    X: Array, features: Array, Z: Array, salt: Array, by_index: Array, k: int, member: Array, work: Array
) -> None:
    """Clear a row's `member` bit for each split that has k earlier copies of it, since those win every tie.

    `work` has 7 entries per row and k more.
    """
    n = len(by_index)
    digests, following, last = work[:n], work[n : 2 * n], work[2 * n : 3 * n]
    slots, seen = work[3 * n : 7 * n], work[7 * n :]
    for slot in range(len(slots)):
        slots[slot] = -1
    for row in by_index:
        digest = np.uint64(0)
        for j in range(len(features)):
            digest += np.uint64(bits_of(Z[row, j])) * np.uint64(salt[j])
        digest = ((digest ^ (digest >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
        digests[row], following[row], last[row] = digest, -1, -1
        slot = np.int64(digest * np.uint64(len(slots)) >> np.uint64(32)).item()
        while slots[slot] >= 0 and digests[slots[slot]] != digests[row]:
            slot = slot + 1 if slot + 1 < len(slots) else 0
        head = slots[slot]
        if head < 0:
            slots[slot] = last[row] = row
            continue
        same = True
        for feature in features:
            same &= X[row, feature] == X[head, feature]
        if same:
            following[last[head]] = row
            last[head] = row
    for head in range(n):
        if last[head] < 0 or last[head] == head:
            continue
        for copies in range(k):
            seen[copies] = 0  # the splits that have more than this many copies so far
        row = head
        while row >= 0:
            splits = member[row] & ~seen[k - 1]
            member[row] = splits
            if splits:
                for copies in range(k - 1, 0, -1):
                    seen[copies] |= seen[copies - 1] & splits
                seen[0] |= splits
            row = following[row]


@inlined
def _append_rows(rows: Array, member: Array, order: Array, end: int) -> int:
    for row in rows:
        order[end] = row
        end += member[row] != 0
    while end % TILE:
        order[end] = len(member) - 1
        end += 1
    return end


@helper
def list_rows(rows: Array, member: Array, order: Array) -> int:
    """Write the training rows to `order`, padded to whole tiles, and return how many."""
    return _append_rows(rows, member, order, 0)


@inlined
def _widest(Z: Array, rows: Array, stride: int, moments: Array) -> tuple[int, float]:
    """The column of greatest variance in the head, over every `stride`th row, and its mean."""
    origin = load(Z, rows[0] * Z.shape[1])
    sums = squares = splat(0.0)
    count = 0
    for i in range(0, len(rows), stride):
        offset = subtract(load(Z, rows[i] * Z.shape[1]), origin)
        sums, squares, count = add(sums, offset), add_square(squares, offset), count + 1
    store(moments, 0, sums)
    store(moments, LANES, squares)
    column, widest = 0, -1.0
    for j in range(min(HEAD, Z.shape[1])):
        spread = moments[LANES + j] * count - moments[j] * moments[j]
        if spread > widest:
            column, widest = j, spread
    return column, Z[rows[0], column] + moments[column] / count


@helper
def build_tree(Z: Array, member: Array, rows: Array, order: Array, nodes: Array, boxes: Array, leaf_of: Array) -> int:
    """Split the rows at the mean of the widest column, until the parts are small or cannot be told apart.

    Each node gets its range of `order` and a box (16 lows, 16 highs) around its rows. `order` is also scratch space.
    `rows` gets all the rows in the tree's order. Returns the number of nodes.
    """
    for row in range(len(rows)):
        rows[row] = row
    # Until a node is visited, its range refers to `rows`, and its CHILD is the next node waiting.
    nodes[0, CHILD], nodes[0, FIRST], nodes[0, END] = -1, 0, len(rows)
    node, count, end = 0, 1, 0
    while node >= 0:
        waiting, first, last = nodes[node, CHILD], nodes[node, FIRST], nodes[node, END]
        part, left = rows[first:last], 0
        stride = max(1, len(part) // 16)
        while len(part) > LEAF_ROWS and stride:
            column, mean = _widest(Z, part, stride, boxes[node])
            left, right, spill = 0, 0, order[end:]
            for i in range(len(part)):
                row = part[i]
                above = Z[row, column] > mean
                part[left] = spill[right] = row
                left, right = left + 1 - above, right + above
            for i in range(right):
                part[left + i] = spill[i]
            stride = 0 if 0 < left < len(part) or stride == 1 else 1  # a sample can miss all the variation
        if 0 < left < len(part):
            nodes[node, CHILD] = count
            nodes[count, CHILD], nodes[count, FIRST], nodes[count, END] = count + 1, first, first + left
            nodes[count + 1, CHILD], nodes[count + 1, FIRST], nodes[count + 1, END] = waiting, first + left, last
            node, count = count, count + 2
            continue
        start, end = end, _append_rows(part, member, order, end)
        nodes[node, CHILD], nodes[node, FIRST], nodes[node, END] = 0, start, end
        low, high = splat(FAR), splat(-FAR)
        for row in part:
            leaf_of[row] = node
            low, high = minimum(low, load(Z, row * Z.shape[1])), maximum(high, load(Z, row * Z.shape[1]))
        store(boxes, 2 * LANES * node, low)
        store(boxes, 2 * LANES * node + LANES, high)
        node = waiting
    for node in range(count - 1, -1, -1):
        child = nodes[node, CHILD]
        if child:
            nodes[node, FIRST], nodes[node, END] = nodes[child, FIRST], nodes[child + 1, END]
            at, to = 2 * LANES * child, 2 * LANES * node
            store(boxes, to, minimum(load(boxes, at), load(boxes, at + 2 * LANES)))
            store(boxes, to + LANES, maximum(load(boxes, at + LANES), load(boxes, at + 3 * LANES)))
    return count


@helper
def queries_in_order(rows: Array, starts: Array, by_row: Array, verdicts: Array, queries: Array) -> int:
    """Write the queries that have no prediction yet, in the order of `rows`, and return how many."""
    count = 0
    for row in rows:
        for i in range(starts[row], starts[row + 1]):
            queries[count] = by_row[i]
            count += verdicts[by_row[i]] < 0
    return count
