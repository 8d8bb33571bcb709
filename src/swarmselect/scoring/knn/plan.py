"""The choice of paths for one subset, by its shape and spread, and the bound on rounding that goes with them.

No choice changes a result. docs/scorer.md derives the bound.
"""

import math

from swarmselect.jit import inlined, kernel
from swarmselect.scoring.knn.arrays import (
    BULK_VARIANCE,
    BYTES,
    FLOATS,
    HEAD,
    LARGEST_BYTE_RANGE,
    LOG_COMMONEST_SHARE,
    PAIRS,
    ROUNDED,
    SETTLED,
    SQUARED_RANGE,
    VARIANCE,
    WHOLE_RANGE,
    Data,
    Space,
)
from swarmselect.scoring.knn.bundle import Bools
from swarmselect.scoring.simd import FAST_BYTES, keep_loops_rolled

# Tuning.
TREE_ROWS = 250  # with fewer training rows, a tree costs more than it prunes
TREE_COLUMNS = 96
TREE_SPREAD = 0.75  # the head's least share of the variance
ROTATE_ROWS = 10_000
COARSEST_INTEGERS = 1e-4  # the most that their squared error may be, as a share of the variance without outliers
INTEGER_STAGE = 64  # columns
SHORT_STAGE = 20  # the first among many rows, since it rules out most of them
SHORT_STAGE_ROWS = 1000
FLOAT_STAGE = 32  # or the root of the number of columns, which keeps the rounding of wide data small
SETTLING_COST = 60  # a term in float64 takes the time that integers save on about this many
TRIAL_TERMS = 10**8
LIKELY_COPIES = 0.01  # of the commonest row if columns were independent, which they are not
HARMLESS_COPIES = 48  # among few rows

# Facts.
UNIT = 2.0**-24  # float32's relative rounding error
EXACT_BELOW = 2.0**24  # float32 holds every whole number up to here
INTEGER_DIAGONAL = 32_000  # of the box around a stage's columns, so that values fit in int16 and distances in int32
INTEGER_ERROR = 1.01  # in a difference of two rounded values: a half each, and float32's 2 × 32,000 × UNIT each
HALVING_ERROR = 1.42  # rounding two halved norms adds up to 2 to a squared distance
SMALLEST_SQUARE = 1e-20  # keeps a stage's scale and weight within float32
FLOAT32_UNDERFLOW = 1e-15  # the square of a smaller difference may be lost here
FLOAT64_UNDERFLOW = 1e-150  # and the square of this in the plain KNN
FURTHER_ROUNDINGS = 16  # a difference and its square, a stage's conversion and weight, and the limits' own arithmetic


@kernel
def choose(space: Space, mask: Bools, training_rows: int, rotated: bool) -> tuple[int, bool, bool, bool, bool]:
    """List a subset's columns and fill in the plan. `rotated` says that they will be turned to principal axes.

    Returns the number of columns, and whether to use integers, use the tree, drop duplicates and try a rotation.
    """
    keep_loops_rolled()
    data, plan = space.data, space.plan[0]
    n = len(data.X)
    m = widest = 0
    for j in range(len(data.feature_of)):
        space.X_columns[m] = space.columns[widest] = j
        m += mask[data.feature_of[j]]
        widest += mask[data.column_features[j]]
    for j in range(m, m + BYTES):
        space.columns[j] = len(data.feature_of)  # the zeros, which complete the last word

    variance = head_variance = bulk_variance = largest_distance = largest_range = log_tie_share = 0.0
    for j in range(m):
        column = space.columns[j]
        variance += data.traits[column, VARIANCE]
        bulk_variance += data.traits[column, BULK_VARIANCE]
        whole_range = data.traits[column, WHOLE_RANGE]  # infinite unless all values are whole numbers
        largest_distance += whole_range * whole_range
        largest_range = whole_range if whole_range > largest_range else largest_range
        log_tie_share += data.traits[column, LOG_COMMONEST_SHARE]
        if j < HEAD:
            head_variance = variance
    exact = largest_distance < EXACT_BELOW and not rotated
    tag_values = (data.label_mask + 1) * 2.0 ** math.ceil(math.log2(n))
    exact_keys = exact and (largest_distance + 1) * tag_values <= EXACT_BELOW
    dominated = rotated or head_variance >= TREE_SPREAD * variance
    many_rows = training_rows >= TREE_ROWS
    tree = dominated and many_rows and m <= TREE_COLUMNS

    plan["size"], plan["tree"], plan["exact_distances"], plan["exact_keys"] = m, tree, exact, exact_keys
    plan["tag_mask"] = int(tag_values) - 1 if exact_keys else data.label_mask
    plan["per_word"] = BYTES if FAST_BYTES and exact and largest_range <= LARGEST_BYTE_RANGE else PAIRS
    squared_error = _plan_integers(data, space)
    # On very wide noise, distances are so alike that rounding leaves many in doubt. Only trying it can tell.
    rounding_has_paid = SETTLING_COST * space.terms[SETTLED] <= space.terms[ROUNDED] + TRIAL_TERMS
    may_round = rounding_has_paid and not dominated and squared_error <= COARSEST_INTEGERS * bulk_variance
    integers = not tree and (exact or may_round)
    plan["rounded_columns"] = m if integers and not exact else 0
    if not integers:
        _plan_floats(space)
    _bound_rounding(data, space, math.sqrt(squared_error) if integers else 0.0, rotated)

    copies = n * math.exp(log_tie_share)
    duplicates = copies > (LIKELY_COPIES if many_rows else HARMLESS_COPIES) and m <= TREE_COLUMNS
    rotation = not dominated and n >= ROTATE_ROWS and m <= TREE_COLUMNS
    return m, integers, tree, duplicates and (tree or not exact_keys), rotation


@inlined
def _plan_integers(data: Data, space: Space) -> float:
    """Give each stage the finest grid that fits. Return the most that rounding adds to a squared difference of rows."""
    plan, squared_error = space.plan[0], 0.0
    m, per_word = plan["size"], plan["per_word"]
    stage = first = 0
    while first < m:
        length = SHORT_STAGE if not stage and len(data.X) >= SHORT_STAGE_ROWS else INTEGER_STAGE
        end = first + length if first + length + HEAD < m else m
        squared_diagonal = SMALLEST_SQUARE
        for j in range(first, end):
            squared_diagonal += data.traits[space.columns[j], SQUARED_RANGE]
        if plan["exact_distances"]:
            step = data.scale / 2  # even numbers have norms that halve exactly
        else:
            step = math.sqrt(squared_diagonal) / INTEGER_DIAGONAL
            error = step * (INTEGER_ERROR * math.sqrt(end - first) + HALVING_ERROR)
            squared_error += error * error
        space.stage_ends[stage] = (end + per_word - 1) // per_word
        space.stage_scales[stage] = 1 / step
        space.stage_weights[stage] = -2 * step * step
        stage, first = stage + 1, end
    plan["stages"], plan["norms"] = stage, (m + per_word - 1) // per_word
    plan["words"] = (plan["norms"] + stage) | 1  # an odd number spreads the blocks over the cache's sets
    return squared_error


@inlined
def _float_stage(m: int) -> int:
    return FLOAT_STAGE if m < FLOAT_STAGE * FLOAT_STAGE else int(math.sqrt(m))


@inlined
def _plan_floats(space: Space) -> None:
    """The head is a stage of its own, since floats are for data whose widest columns rule out most rows."""
    plan = space.plan[0]
    m = plan["size"]
    stage, end = 0, HEAD
    while end + HEAD // 2 < m:
        space.stage_ends[stage] = end
        stage, end = stage + 1, end + _float_stage(m)
    space.stage_ends[stage] = m
    plan["per_word"], plan["stages"], plan["words"] = FLOATS, stage + 1, m | 1


@inlined
def _bound_rounding(data: Data, space: Space, integer_error: float, rotated: bool) -> None:
    """With d computed and D true, |√d - √D| <= relative × √D + absolute + 2 × input_error × |query|."""
    plan = space.plan[0]
    m = plan["size"]
    input_error = UNIT if plan["per_word"] == FLOATS else 0.0
    if rotated:
        input_error = UNIT * (m + 3) * math.sqrt(m + 3)
    roundings = plan["stages"] + FURTHER_ROUNDINGS
    if plan["per_word"] == FLOATS:
        roundings += _float_stage(m) + HEAD // 2  # the last stage may be that much longer
    relative = input_error + UNIT * (roundings + 2 * (data.label_mask + 1))
    absolute = integer_error + math.sqrt(m) * (FLOAT32_UNDERFLOW + FLOAT64_UNDERFLOW * data.scale)
    # A row at √d > (√d' + margin) × stretch is truly further than one at d'. Each of the two has its own error.
    plan["stretch"] = (1 + relative) / (1 - relative)
    plan["fixed_margin"] = 2 * absolute
    plan["margin_per_norm"] = 4 * input_error
