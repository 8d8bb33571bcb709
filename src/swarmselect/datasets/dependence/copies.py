"""Rows that were copied, by accident or to oversample a class."""

import numpy as np
import pandas as pd

from swarmselect.datasets.dependence.profile import Codes, Profile

FEWEST_DISTINCT_ROWS = 15


def equal_rows(profile: Profile) -> Codes | None:
    """Groups of equal rows, unless a few discrete columns make them equal by chance."""
    columns = np.flatnonzero(profile.value_counts > 1)
    if not len(columns):
        return None
    groups = pd.factorize(np.array([row.tobytes() for row in profile.codes[columns].T], object))[0]
    copies = np.bincount(groups)[groups] - 1
    if not copies.any() or groups.max() < FEWEST_DISTINCT_ROWS:
        return None
    expected = profile.chance_copies(columns)
    unusual = expected < 1
    if copies[unusual].sum() <= 1.5 * expected[unusual].sum() + 4 * np.sqrt(expected[unusual].sum()):
        return None
    return np.where(unusual, groups, len(profile) + np.arange(len(profile)))
