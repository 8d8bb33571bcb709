"""Rows that were copied or interpolated, by accident or to oversample a class."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.dependence.groups import by_value
from swarmselect.datasets.dependence.likeness import Pairs
from swarmselect.datasets.dependence.profile import FEW_VALUES, Codes, Profile, critical_value, evenly, shuffled_rows
from swarmselect.datasets.dependence.repeats import SAMPLED_ROWS, nearest_to
from swarmselect.datasets.dependence.subjects import ONE_TARGET

FEWEST_DISTINCT_ROWS = 15
STRAIGHT = 0.9999  # the cosine between two steps along a line, but for rounding


def equal_rows(profile: Profile) -> Codes | None:
    """Groups of equal rows, unless a few discrete columns make them equal by chance."""
    return _equal_in(profile, np.flatnonzero(profile.value_counts > 1))


def equal_attributes(profile: Profile) -> Codes | None:
    """Groups of rows with one target that are equal in many discrete columns, such as a subject's sex, job and town."""
    discrete = (profile.value_counts > 1) & (profile.is_text | (profile.value_counts <= FEW_VALUES))
    groups = _equal_in(profile, np.flatnonzero(discrete))
    if groups is None:
        return None
    target = Pairs.by(groups, False, shuffled_rows(len(profile))).likeness(profile.target_distances)
    return groups if target.same > ONE_TARGET and target.over_chance > critical_value(1) else None


def _equal_in(profile: Profile, columns: Codes) -> Codes | None:
    if len(columns) < 2:
        return None
    first, second = (_patterns(profile.codes[half]) for half in np.array_split(columns, 2))
    _, originals, groups = np.unique(first * len(profile) + second, return_index=True, return_inverse=True)
    copies = np.bincount(groups)[groups] - 1
    if not copies.any() or len(originals) < FEWEST_DISTINCT_ROWS:
        return None
    # Related columns, such as one-hot ones, make rows equal more often than independent ones would. That shows in
    # how many other distinct rows share one half of a row's values, and how many the other half.
    share_first, share_second = (np.bincount(half[originals])[half] - 1 for half in (first, second))
    crowding = 2 * share_first * share_second * len(profile) / len(originals) ** 2
    expected = np.maximum(profile.chance_copies(columns), crowding)
    unusual = expected < 1
    if copies[unusual].sum() <= 1.5 * expected[unusual].sum() + 4 * np.sqrt(expected[unusual].sum()):
        return None
    return by_value(np.where(unusual, groups, -1))


def _patterns(codes: Codes) -> Codes:
    """A number for each distinct row."""
    return pd.factorize(np.array([row.tobytes() for row in codes.T], object))[0]


def interpolated_row(numbers: NDArray[np.float64], labels: Codes) -> int | None:
    """A row on the line through two of its neighbours, if one class has many such and another none, as after SMOTE."""
    numbers = numbers[:, evenly(np.flatnonzero(numbers.std(axis=0) > 0), 50)]  # NaN for a column with gaps
    numbers = numbers[:, [len(np.unique(column)) > FEW_VALUES for column in numbers.T]]
    if numbers.shape[1] < 4:
        return None
    points = (numbers - numbers.mean(axis=0)) / numbers.std(axis=0)
    sample = shuffled_rows(len(points))[: SAMPLED_ROWS // 2]
    steps = points[nearest_to(sample, points.astype(np.float32), 10)[1]] - points[sample, None]
    steps /= np.maximum(np.linalg.norm(steps, axis=2, keepdims=True), 1e-12)
    between = np.einsum("ikj,ilj->ikl", steps, steps).min(axis=(1, 2)) < -STRAIGHT
    counts = np.bincount(labels[sample])
    shares = np.bincount(labels[sample], between)[counts >= 10] / counts[counts >= 10]
    if len(shares) < 2 or between.sum() < 4 or shares.min() > 0:
        return None
    return int(sample[between].min())
