"""Rows that resemble their neighbours in the file, as in a series in time or in runs of repeated measurements."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.dependence.profile import (
    FEW_VALUES,
    Codes,
    Profile,
    Scores,
    critical_value,
    shuffled_rows,
    sign_statistic,
)
from swarmselect.datasets.splits import FOLDS, Rows

FEWEST_TRIPLES = 15
FEWEST_TRENDS = 4
SHORTEST_SECTION = 8
SHORT_BLOCKS = 20
# A row's distance from its neighbours, as a share of that from rows further off, that shows dependence:
IN_ONE_COLUMN = 0.6
IN_ALL_COLUMNS = 0.85
LEAST_DIFFERENCE = 0.03  # between the two, where a column's variance is 1


def is_series(profile: Profile) -> bool:
    """Whether rows are far more alike to their neighbours than to rows a little further off, and share targets.

    Each row is compared with the mean of a row on either side. The smooth trend that sorting makes then cancels.
    """
    rows = np.arange(len(profile))
    near = profile.target_distances(rows[1:], rows[:-1])
    if sign_statistic(near, profile.target_distances(rows[1:], shuffled_rows(len(rows))[1:])) < 2:
        return False

    sections = _sorted_sections(profile)
    lag = max(3, min(len(rows) // 20, int(np.median(np.bincount(sections)[sections])) // 4))
    centres = rows[lag:-lag][sections[: -2 * lag] == sections[2 * lag :]]
    sort_keys = _is_sort_key(profile.scores)
    trends = np.count_nonzero(sort_keys & profile.continuous)
    if trends >= max(FEWEST_TRENDS, np.count_nonzero(profile.continuous) / 2):
        return True  # no file is sorted by so many columns, but running totals all rise
    columns = profile.telling & ~sort_keys
    if len(centres) < FEWEST_TRIPLES or not columns.any():
        return False
    near = _roughness(profile.residuals[:, columns], centres, 1)
    far = _roughness(profile.residuals[:, columns], centres, lag)

    # A curved function of a sort key leaves a little roughness. So does a steep trend, which must not be missed.
    is_sorted = trends > 0 or _is_sort_key(profile.target[:, None])[0]
    least = LEAST_DIFFERENCE if is_sorted else 0.0
    in_one = _smoother(near, far, IN_ONE_COLUMN, least) & profile.continuous[columns]
    in_all = _smoother(near.mean(axis=1, keepdims=True), far.mean(axis=1, keepdims=True), IN_ALL_COLUMNS, least)
    return bool(in_one.any() or in_all.any())


def rotating_columns(profile: Profile) -> list[int]:
    """Those whose values come in turn, as the countries do in a table of several series that is sorted by date."""
    columns = []
    for column, (codes, period) in enumerate(zip(profile.codes, profile.value_counts, strict=True)):
        if 1 < period <= len(codes) / FEWEST_TRIPLES:
            repeats = np.mean(codes[period:] == codes[:-period]) > 0.9
            if repeats and np.mean(codes[1:] != codes[:-1]) > 0.9:
                columns.append(column)
    return columns[:3]


def _roughness(scores: Scores, centres: Rows, lag: int) -> Scores:
    return np.square(scores[centres] - (scores[centres - lag] + scores[centres + lag]) / 2)


def _smoother(near: Scores, far: Scores, share: float, least: float) -> NDArray[np.bool_]:
    near_mean, far_mean = near.mean(axis=0), far.mean(axis=0)
    clear = (near_mean < share * far_mean) & (far_mean - near_mean > least)
    return clear & (sign_statistic(near, far) > critical_value(near.shape[1]))


def _is_sort_key(scores: Scores | Codes) -> NDArray[np.bool_]:
    """Which columns nearly always step the same way."""
    signs = np.sign(np.diff(scores, axis=0))
    return np.abs(signs.sum(axis=0)) > 0.6 * np.count_nonzero(signs, axis=0)


def _sorted_sections(profile: Profile) -> Codes:
    """Numbers for the stretches of rows that come from sorting by the class or by discrete columns."""
    keys = list(profile.codes[profile.value_counts <= FEW_VALUES])
    if profile.classes or profile.target.max() < FEW_VALUES:
        keys.append(profile.target)
    sections = np.zeros(len(profile), np.intp)
    for key in sorted(keys, key=lambda key: np.count_nonzero(np.diff(key))):
        changes = (np.diff(key) != 0) | (np.diff(sections) != 0)
        stretches = np.count_nonzero(changes) + 1
        if stretches * SHORTEST_SECTION > len(key):
            break
        if stretches == len(np.unique(sections * (key.max() + 2) + key)):  # no value comes back within a section
            sections = np.concatenate([[0], np.cumsum(changes)])
    return sections


def contiguous_blocks(profile: Profile) -> Codes:
    """A block for each fold. If a class would then miss a block, or lie mostly in one, each class is cut by itself."""
    if not profile.classes:
        return _cut(profile.scores, SHORT_BLOCKS if _is_runs_sorted_by_target(profile) else FOLDS)
    blocks = _cut(profile.scores, FOLDS)
    shares = np.zeros((profile.target.max() + 1, FOLDS))
    np.add.at(shares, (profile.target, blocks), 1 / np.bincount(profile.target)[profile.target])
    present = shares[shares.any(axis=1)]
    if present.min() > 0 and present.max() < 0.5:
        return blocks
    for label in np.unique(profile.target):
        blocks[profile.target == label] = _cut(profile.scores[profile.target == label], FOLDS)
    return blocks


def _is_runs_sorted_by_target(profile: Profile) -> bool:
    """Then long blocks would each test a range of the target that the others lack.

    A series in time may have a trend too, but its rows keep drifting apart, or its columns all follow the trend.
    """
    rows = np.arange(len(profile))
    if abs(np.corrcoef(rows, profile.target)[0, 1]) < 0.9:
        return False
    lag = max(1, len(rows) // 12)
    centres = rows[2 * lag : -2 * lag]
    far, further = (_roughness(profile.scores, centres, step).mean() for step in (lag, 2 * lag))
    return bool(further < 1.25 * far and far > 0.2)


def _cut(scores: Scores, blocks: int) -> Codes:
    """Blocks of about equal length. Each ends at the largest step nearby, which is where a run of repeats would end."""
    count = len(scores)
    squared_steps = np.square(np.diff(scores, axis=0, prepend=scores[:1]))
    # In units of each column's median step, so that the columns that are steady within a run decide.
    steps = (squared_steps / (np.median(squared_steps, axis=0) + 0.01)).sum(axis=1)
    slack = count // (3 * blocks)
    starts = []
    for block in range(1, blocks):
        first = -(-block * count // blocks) - slack
        nearby = steps[first : first + 2 * slack + 1]
        starts.append(first + (nearby.argmax() if len(nearby) else 0))
    return np.searchsorted(starts, np.arange(count), side="right")
