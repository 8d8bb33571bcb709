"""Group numbers: rows with the same number stay in one fold."""

import numpy as np

from swarmselect.datasets.dependence.profile import Codes, shuffled_rows
from swarmselect.datasets.splits import Rows


def linked(count: int, rows: Rows, others: Rows) -> Codes:
    """The groups of `count` rows in which each of `rows` is with its partner in `others`."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(rows), bool), (rows, others)), shape=(count, count))
    return connected_components(links, directed=False)[1].astype(np.intp)


def first_rows(groups: Codes) -> Rows:
    """For each row, the first row of its group."""
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return first[group_of]


def random_members(groups: Codes) -> Rows:
    """For each row, one row of its group, the same for all of them."""
    order = shuffled_rows(len(groups))
    members = np.empty(len(groups), np.intp)
    members[order] = order[first_rows(groups[order])]
    return members


def joined(groups: Codes, others: Codes) -> Codes:
    """The smallest groups that keep both kinds whole."""
    rows = np.arange(len(groups))
    return linked(len(rows), np.tile(rows, 2), np.concatenate([first_rows(groups), first_rows(others)]))


def by_value(codes: Codes) -> Codes:
    """A row whose value is missing is a group of its own."""
    return np.where(codes < 0, codes.max() + 1 + np.arange(len(codes)), codes)
