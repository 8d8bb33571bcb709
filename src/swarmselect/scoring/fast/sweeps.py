"""Products with some columns of a float32 table, at the processor's full rate.

A table holds one column in each of its rows. A block of it stays in the cache while every output uses it, and one
operand stays in registers. BLAS would need the chosen columns copied, and takes twice as long on these shapes.
"""

import math

import numpy as np

from swarmselect.datasets.splits import Rows
from swarmselect.jit import helper
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.simd import (
    LANES,
    TILE,
    Singles,
    add_scaled_tile,
    add_tile_products,
    aligned_zeros,
    load,
    load_tile,
    splat,
    store,
    store_tile,
    sum_of_lanes,
    tile_of,
)

BLOCK = TILE * LANES
SKEW = LANES  # unused values at the end of a column, without which all would compete for the same cache sets


def new_table(columns: int, rows: int) -> Singles:
    """Zeros, with the rows made up to whole blocks."""
    return aligned_zeros(columns, BLOCK * math.ceil(rows / BLOCK) + SKEW)


@helper
def combine(outputs: Singles, weights: Floats, table: Singles, columns: Rows) -> None:
    """outputs ← weights @ table[columns]."""
    length = table.shape[1]
    for start in range(0, length - SKEW, BLOCK):
        for output in range(len(outputs)):
            sums = tile_of(splat(0.0))
            for j in range(np.uint64(len(columns))):
                sums = add_scaled_tile(table, columns[j] * length + start, sums, splat(weights[output, j]))
            store_tile(outputs, output * length + start, sums)


@helper
def correlate(products: Floats, factors: Singles, table: Singles, columns: Rows, sums: Singles) -> None:
    """products ← factors @ table[columns].T. `sums` is room for a vector per product."""
    length, size = table.shape[1], len(columns)
    for start in range(0, length - SKEW, BLOCK):
        for output in range(len(factors)):
            factor = load_tile(factors, output * length + start)
            for j in range(size):
                at = (output * size + j) * LANES
                so_far = load(sums, at) if start else splat(0.0)
                store(sums, at, add_tile_products(table, columns[np.uint64(j)] * length + start, factor, so_far))
    for output in range(len(factors)):
        for j in range(size):
            products[output, j] = sum_of_lanes(load(sums, (output * size + j) * LANES))
