"""The choice among the kernel's paths for one subset, by the data's shape and spread. No choice changes a result."""

import math
from functools import partial

import numpy as np

from swarmselect.jit import helper, inlined, kernel
from swarmselect.scoring.knn.kernel import scan
from swarmselect.scoring.knn.layout import (
    END,
    HEAD,
    STAGE,
    Array,
    build_tree,
    describe,
    drop_duplicates,
    gather,
    list_rows,
    pack_heads,
    queries_in_order,
)
from swarmselect.scoring.knn.pairs import multiply_pairs
from swarmselect.scoring.knn.space import Space
from swarmselect.scoring.knn.table import Data, Group, Table
from swarmselect.scoring.knn.vote import Subset, Work

UNIT = 2.0**-24  # float32's relative rounding error

TREE_ROWS = 250  # with fewer training rows, a tree costs more than it prunes
TREE_COLUMNS = 96
ROTATE_ROWS = 2500


@partial(helper, inline="always")  # without reference counts, a real call cannot return an array
def _columns(data: Data, space: Space) -> Array:
    rows, m = len(data.X) + 1, 0 if space.state[0]["use_pairs"] else space.state[0]["size"]
    return space.Z[: rows * m].reshape((rows, m))


@kernel
def prepare(data: Data, group: Group, space: Space, work: Work, mask: Array) -> None:
    """Choose the paths for a subset, and gather its columns."""
    state, n = space.state[0], len(data.X)
    m, spread, log_tie_share, largest_square, head_spread = describe(
        mask, data.feature_of, data.widest_first, data.traits, space.features, space.columns
    )
    state["size"], state["input_error"], state["exact"] = m, UNIT, largest_square < 2**22
    # Dot products lose precision where a few columns dominate. Just there, those columns make a good sieve.
    state["dominated"], state["by_differences"] = head_spread >= 0.75 * spread, head_spread >= 0.99 * spread
    state["use_pairs"] = not state["dominated"] and len(space.products) > 0
    state["use_tree"] = not state["use_pairs"] and group.training_rows >= TREE_ROWS and m <= TREE_COLUMNS
    state["may_rotate"] = state["use_tree"] and not state["dominated"] and n >= ROTATE_ROWS
    for row in range(n + 1):
        space.member[row] = group.member[row]
    if state["use_pairs"]:
        multiply_pairs(data.by_column, space.columns[:m], data.next_fold, space.packets, space.products, work.norms)
    else:
        Z = _columns(data, space)
        gather(data.coarse, space.columns[:m], Z)
        if n > 100 and m <= TREE_COLUMNS and log_tie_share > math.log(0.01 / n):
            drop_duplicates(
                data.X, space.features[:m], Z, data.salt, data.by_index, len(work.nearest), space.member, space.hashing
            )


def rotate(table: Table, space: Space) -> None:
    """Turn to the principal axes if a few of them hold most of the spread, although no few columns do."""
    state = space.state[0]
    n, m = table.n, int(state["size"])
    Z = space.Z[: n * m].reshape(n, m)
    sample = Z[:: n // 500].astype(np.float64)
    sample -= sample.mean(axis=0)
    variances, axes = np.linalg.eigh(sample.T @ sample)
    if variances[-HEAD:].sum() >= 0.6 * variances.sum():
        Z[:] = Z @ axes[:, ::-1].astype(np.float32)
        state["dominated"], state["exact"], state["input_error"] = True, False, UNIT * (m + 3) ** 1.5


@kernel
def arrange(data: Data, group: Group, space: Space, work: Work, verdicts: Array, for_long: bool) -> int:
    """Order the training rows, by a tree if the scan is long. List the open queries to suit, and return how many."""
    state, Z, rows = space.state[0], _columns(data, space), space.all_rows
    if for_long and state["use_tree"] and state["dominated"]:
        rows = space.tree_rows
        state["nodes"] = build_tree(Z, space.member, rows, space.order, space.nodes, space.boxes, space.leaf_of)
        state["ordered"] = space.nodes[0, END]
    else:
        state["nodes"], state["ordered"] = 0, list_rows(rows, space.member, space.order)
    if not state["use_pairs"]:
        pack_heads(Z, space.order[: state["ordered"]], space.member, work.heads, work.tile_splits, work.norms)
    return queries_in_order(rows, group.starts, group.by_row, verdicts, space.queries)


@inlined
def _allowance(data: Data, space: Space, work: Work) -> tuple[float, float, float, float]:
    """The bound on rounding that docs/scorer.md derives.

    Returns its relative part, the slack per unit of a query's squared norm for differences and for dot products, and
    the fixed slack.
    """
    state = space.state[0]
    m, error = state["size"], state["input_error"]
    trade = 2.0**-13 if state["dominated"] else error  # ε: a large one spares the slack where norms dwarf distances
    relative = 2 * trade + 3 * error + 2 * UNIT * len(work.votes)
    input_slack, underflow = 10 * error**2 / trade, m * (1e-30 + (1e-150 * data.scale) ** 2)
    summing = UNIT * (min(m, STAGE) + m / STAGE + HEAD + 8)
    if state["use_pairs"]:  # on wide data the norms are often alike, and the largest gives the tighter bound
        least, largest = np.inf, 0.0
        for norm in work.norms[: len(data.X)]:
            least, largest = min(least, norm), max(largest, norm)
        if largest < 3 * least:
            return relative, input_slack, input_slack, underflow + 8.5 * summing * largest
    return relative + 3 * summing, input_slack, input_slack + 17 * summing, underflow


@kernel
def advance(
    data: Data,
    group: Group,
    space: Space,
    work: Work,
    queries: Array,
    verdicts: Array,
    counts: Array,
    hardness: Array,
    wrong_enough: float,
    right_enough: float,
) -> int:
    """`kernel.scan` on the arranged subset."""
    state = space.state[0]
    m = state["size"]
    relative, input_slack, product_slack, fixed_slack = _allowance(data, space, work)
    subset = Subset(
        X=data.X,
        rows=data.rows,
        features=space.features[:m],
        Z=_columns(data, space),
        head_by_differences=state["by_differences"],
        member=space.member,
        stretch=(1 + relative) / (1 - relative),
        head_slack=input_slack if state["by_differences"] else product_slack,
        tail_slack=product_slack,
        least_slack=fixed_slack,
        exact=state["exact"],
    )
    order, nodes = space.order[: state["ordered"]], space.nodes[: state["nodes"]]
    products = space.products[: len(space.products) * state["use_pairs"]]
    return scan(
        subset,
        work,
        group.queries,
        group.weights,
        queries,
        order,
        nodes,
        space.boxes,
        space.leaf_of,
        products,
        verdicts,
        counts,
        hardness,
        wrong_enough,
        right_enough,
    )


@kernel
def score_all(
    data: Data,
    group: Group,
    space: Space,
    work: Work,
    masks: Array,
    counts: Array,
    verdicts: Array,
    hardness: Array,
    first: int,
    rotated: bool,
) -> int:
    """Score masks from `first` on, without returning to Python, up to one that needs `rotate`. Return its number."""
    for i in range(first, len(masks)):
        if i > first or not rotated:
            prepare(data, group, space, work, masks[i])
            if space.state[0]["may_rotate"]:
                return i
        if space.state[0]["size"]:
            for query in range(len(verdicts)):
                verdicts[query] = -1
            queries = space.queries[: arrange(data, group, space, work, verdicts, np.bool_(True))]
            advance(data, group, space, work, queries, verdicts, counts[i], hardness, np.inf, np.inf)
    return len(masks)
