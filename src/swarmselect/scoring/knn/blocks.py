"""A subset's columns, laid out for the kernel in blocks of words × 16 rows."""

import numpy as np

from swarmselect.jit import kernel
from swarmselect.scoring.knn.arrays import Data, Space
from swarmselect.scoring.knn.bundle import Singles
from swarmselect.scoring.knn.simd import LANES, add_pair_products, load, round_to_pairs, splat, store


@kernel
def pack_floats(by_column: Singles, space: Space) -> None:
    """A word is one column."""
    words = space.plan[0]["words"]
    for word in range(space.plan[0]["size"]):
        column = space.columns[word]
        for block in range(len(space.row_in_slot) // LANES):
            for lane in range(LANES):
                row = space.row_in_slot[np.uint64(block * LANES + lane)]
                space.blocks[np.uint64((block * words + word) * LANES + lane)] = by_column[column, row]


@kernel
def pack_integers(data: Data, space: Space) -> None:
    """A word is two columns, rounded to int16. After those comes a word for each stage, with its squared norms.

    The rows keep their own order.
    """
    plan, slots = space.plan[0], data.by_column.shape[1]
    block_size, pairs = plan["words"] * LANES, (plan["size"] + 1) // 2
    first = 0
    for stage in range(plan["stages"]):
        scale = splat(space.stage_scales[stage])
        for word in range(first, space.stage_ends[stage]):
            one, other = space.columns[2 * word] * slots, space.columns[2 * word + 1] * slots
            for block in range(slots // LANES):
                a, b = load(data.by_column, one + block * LANES), load(data.by_column, other + block * LANES)
                values = round_to_pairs(a, b, scale)
                store(space.blocks, block * block_size + word * LANES, values)
                norms_at = block * block_size + (pairs + stage) * LANES
                norms = splat(0.0) if word == first else load(space.blocks, norms_at)
                store(space.blocks, norms_at, add_pair_products(norms, values, values))
        first = space.stage_ends[stage]
