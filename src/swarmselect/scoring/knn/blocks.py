"""A subset's columns, laid out for the kernel in blocks of words × 16 rows."""

import numpy as np

from swarmselect.jit import kernel
from swarmselect.scoring.knn.arrays import BYTES, LARGEST_BYTE_RANGE, Space
from swarmselect.scoring.simd import (
    LANES,
    Singles,
    add,
    add_byte_products,
    add_pair_products,
    keep_loops_rolled,
    load,
    minus_half,
    multiply_add,
    round_to_pairs,
    splat,
    store,
)


@kernel
def pack_floats(by_column: Singles, space: Space) -> None:
    """A word is one column. Without a tree, the rows keep their own order."""
    words, slots = space.plan[0]["words"], len(space.row_in_slot)
    for word in range(space.plan[0]["size"]):
        column = space.columns[word]
        for first in range(0, slots, LANES):
            at = first * words + word * LANES
            if space.plan[0]["tree"]:
                for lane in range(LANES):
                    space.blocks[np.uint64(at + lane)] = by_column[column, space.row_in_slot[np.uint64(first + lane)]]
            else:
                store(space.blocks, at, load(by_column, column * slots + first))


@kernel
def pack_integers(space: Space) -> None:
    """A word is two or four columns, rounded. After those comes a word for each stage, of -1/2 × its squared norms.

    The rows keep their own order.
    """
    keep_loops_rolled()
    data, plan, columns, blocks = space.data, space.plan[0], space.columns, space.blocks
    slots = data.by_column.shape[1]
    per_word, block_size = plan["per_word"], plan["words"] * LANES
    byte_offsets = splat(257 * LARGEST_BYTE_RANGE * data.scale)  # which make both bytes of an int16 positive
    first = 0
    for stage in range(plan["stages"]):
        scale, end = splat(space.stage_scales[stage]), space.stage_ends[stage]
        for word in range(first, end):
            j = np.uint64(per_word * word)
            a, b = columns[j] * slots, columns[j + np.uint64(1)] * slots
            c, d = columns[j + np.uint64(2)] * slots, columns[j + np.uint64(3)] * slots
            word_at, norms_at = word * LANES, (plan["norms"] + stage) * LANES
            for row in range(0, slots, LANES):
                low, high = load(data.by_column, a + row), load(data.by_column, b + row)
                norms = splat(0.0) if word == first else load(blocks, norms_at)
                if per_word == BYTES:
                    low = multiply_add(load(data.by_column, c + row), splat(256.0), add(low, byte_offsets))
                    high = multiply_add(load(data.by_column, d + row), splat(256.0), add(high, byte_offsets))
                    values = round_to_pairs(low, high, scale)
                    norms = add_byte_products(norms, values, values)
                else:
                    values = round_to_pairs(low, high, scale)
                    norms = add_pair_products(norms, values, values)
                store(blocks, word_at, values)
                store(blocks, norms_at, minus_half(norms) if word == end - 1 else norms)
                word_at, norms_at = word_at + block_size, norms_at + block_size
        first = end
