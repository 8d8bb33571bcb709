"""All the dot products between rows of different folds, each computed once.

A library's symmetric product would also pair the rows within a fold, a fifth of the work, and its sums are too long
for a tight bound on rounding. `products[p, row]` holds a row's products with the 16 rows of packet p.
"""

import numpy as np

from swarmselect.jit import helper, inlined
from swarmselect.scoring.knn.layout import STAGE, TILE, Array
from swarmselect.scoring.knn.simd import LANES, add, add_square, load, multiply_add, prefetch, splat, store


@inlined
def _pack(by_column: Array, columns: Array, packets: Array, norms: Array) -> None:
    """Copy a stage's columns to packets × columns × lanes, and add their squares to the norms."""
    for j in range(len(columns)):
        source = by_column[columns[j]]
        for p in range(len(packets)):
            store(packets[p], j * LANES, load(source, p * LANES))
    for p in range(len(packets)):
        squares = splat(0.0)
        for j in range(len(columns)):
            squares = add_square(squares, load(packets[p], j * LANES))
        store(norms, p * LANES, add(load(norms, p * LANES), squares))


@inlined
def _add_tile(packet: Array, others: Array, lane: int, size: int, totals: Array, fresh: bool) -> None:
    """Add the products of a packet with four rows of another, from `lane` on."""
    z0, z1, z2, z3 = others[lane:], others[lane + 1 :], others[lane + 2 :], others[lane + 3 :]
    s0 = s1 = s2 = s3 = splat(0.0)
    for j in range(np.uint64(size)):
        at = j * np.uint64(LANES)
        q = load(packet, at)
        s0, s1 = multiply_add(q, splat(z0[at]), s0), multiply_add(q, splat(z1[at]), s1)
        s2, s3 = multiply_add(q, splat(z2[at]), s2), multiply_add(q, splat(z3[at]), s3)
    for i, part in enumerate((s0, s1, s2, s3)):
        store(totals, i * LANES, part if fresh else add(load(totals, i * LANES), part))


@helper
def multiply_pairs(
    by_column: Array, columns: Array, next_fold: Array, packets: Array, products: Array, norms: Array
) -> None:
    """`next_fold` is, per row, where the following fold begins. Pairs within a fold may be left as they were."""
    n = len(next_fold)
    for p in range(len(packets)):
        store(norms, p * LANES, splat(0.0))
    for start in range(0, len(columns), STAGE):
        stage = columns[start : start + STAGE]
        _pack(by_column, stage, packets, norms)
        ahead = start + STAGE
        for p in range(len(packets)):
            for row in range(next_fold[p * LANES] // TILE * TILE, n, TILE):
                _add_tile(packets[p], packets[row // LANES], row % LANES, len(stage), products[p, row:], start == 0)
                if ahead < min(len(columns), start + 2 * STAGE):  # very wide data is not in any cache
                    for line in range(0, n, LANES):
                        prefetch(by_column[columns[ahead]], line)
                    ahead += 1
    for p in range(len(packets)):
        for other in range(next_fold[p * LANES] // LANES, len(packets)):
            source, target = products[p, other * LANES :], products[other, p * LANES :]
            for i in range(LANES):
                for j in range(LANES):
                    if other > p or j > i:
                        target[i, j] = source[j, i]
