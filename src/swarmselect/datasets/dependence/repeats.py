"""Repeated measurements in any order, with no column to say whose they are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.dependence.groups import by_value, linked
from swarmselect.datasets.dependence.profile import Codes, Profile, Scores, evenly, shuffled_rows

SAMPLED_ROWS = 300
MOST_REPEATS = 150  # of one subject
MOST_COLUMNS = 300
MOST_RELIEF_ROWS = 20_000
RELIEF_ROUNDS, RELIEF_NEIGHBOURS = 10, 9
MOST_WARD_ROWS = 5000  # Ward's method holds the distances of all pairs
LEAST_JUMP = 1.2  # from the distance of a row's furthest repeat to that of the next row
SURE, LIKELY = 7.0, 3.0  # a jump of this strength has a chance of about exp(-strength)
LEAST_SHARE, CLEAR_SHARE = 0.1, 0.6  # of rows with a sure jump


@dataclass(frozen=True)
class _Evidence:
    """Of clusters in some columns, from a sample of the rows."""

    points: Scores
    jump_share: float  # of rows with a sure jump in their neighbours' distances
    most_repeats: int  # before such a jump
    loose_size: int | None  # the rows per cluster, if clusters overlap


def near_repeats(profile: Profile, overlapping: bool) -> Codes | None:
    """Many small clusters among distinct rows. `overlapping` also looks for those with no gap around them."""
    overlapping = overlapping and len(profile) <= MOST_WARD_ROWS
    found = []
    for columns, least_share in _column_sets(profile):
        evidence = _look_at(profile, columns, overlapping)
        if evidence and (evidence.jump_share >= least_share or evidence.loose_size):
            found.append(evidence)
            if evidence.jump_share > CLEAR_SHARE:
                break
    if not found:
        return None
    # Columns of noise blur the clusters, so the sharpest view of them is used.
    best = max(reversed(found), key=lambda evidence: evidence.jump_share)
    if best.loose_size and best.jump_share <= CLEAR_SHARE:
        groups = _ward_clusters(best.points, best.loose_size)
    else:
        groups = _tight_clusters(profile, best.points, min(len(profile) // 2, max(20, 2 * best.most_repeats + 2)))
    too_large = np.bincount(groups)[groups] > _largest_group(profile)
    return None if too_large.mean() > 0.5 else by_value(np.where(too_large, -1, groups))


def _column_sets(profile: Profile) -> Iterator[tuple[Codes, float]]:
    """All the columns, then those that a search would favour; each with the share of jumps that shows clusters."""
    yield evenly(np.flatnonzero(profile.telling), MOST_COLUMNS), LEAST_SHARE
    remaining = evenly(np.flatnonzero(profile.continuous), MOST_COLUMNS)
    for _ in range(2):  # a real signal may be found first, and hide the columns that tell subjects apart
        if len(remaining) > 2 and len(profile) <= MOST_RELIEF_ROWS:
            revealing = _revealing_columns(profile, remaining)
            remaining = np.setdiff1d(remaining, revealing)
            yield revealing, 3 * LEAST_SHARE  # common values make some jumps in any few columns


def _look_at(profile: Profile, columns: Codes, overlapping: bool) -> _Evidence | None:
    # In a few coarsely rounded columns, rows fall on a grid, which would pass for clusters.
    if len(columns) < 2 or np.median(profile.chance_copies(profile.measured[columns])) > 0.05:
        return None
    points = profile.scores[:, columns]
    sample = shuffled_rows(len(points))[:SAMPLED_ROWS]
    distances, neighbours = nearest_to(sample, points, min(2 * MOST_REPEATS, len(points) // 2))
    repeats, strength = _jumps(distances)
    sure = (strength > SURE) & (repeats < 0.8 * _largest_group(profile)[sample])
    loose_size = _loose_cluster_size(profile, sample, distances, neighbours) if overlapping else None
    return _Evidence(points, sure.mean(), repeats[sure].max(initial=0), loose_size)


def _largest_group(profile: Profile) -> NDArray[np.float64]:
    """For each row. A cluster that holds much of a class is what is to be learnt."""
    if not profile.classes:
        return np.full(len(profile), len(profile) / 4)
    return np.bincount(profile.target)[profile.target].astype(np.float64) * 0.45


def _growth(distances: Scores) -> NDArray[np.float64]:
    """k log(d[k+1] / d[k]) for each row's sorted distances d.

    Where rows are spread smoothly, this has the same exponential distribution for every k.
    """
    steps = np.diff(np.log(np.maximum(distances, 1e-4)), axis=1)
    return steps * np.arange(1.0, steps.shape[1] + 1)


def _jumps(distances: Scores) -> tuple[Codes, NDArray[np.float64]]:
    """For each row, after how many neighbours its distances jump the most, and the strength of that jump."""
    growth = _growth(distances)
    half = growth.shape[1] // 2
    counts = np.arange(1, half + 1)
    usual = np.maximum(growth[:, half:].mean(axis=1, keepdims=True), 1e-3)
    is_jump = growth[:, :half] > counts * np.log(LEAST_JUMP)
    strengths = np.where(is_jump, growth[:, :half] / usual - np.log(counts), 0)
    return strengths.argmax(axis=1) + 1, strengths.max(axis=1)


def _tight_clusters(profile: Profile, points: Scores, reach: int) -> Codes:
    """Link each row to the neighbours before its jump."""
    from sklearn.neighbors import NearestNeighbors  # slow to import, and most tables have no repeats

    distances, neighbours = NearestNeighbors(n_neighbors=reach, algorithm="brute").fit(points).kneighbors()
    repeats, strength = _jumps(distances)
    repeats[(strength < LIKELY) | (repeats >= _largest_group(profile))] = 0
    before_jump = np.arange(reach) < repeats[:, None]
    # A row with no clear jump has another cluster close by. It is linked too, unless that chains clusters together.
    usual_radius = np.median(distances[repeats > 0, repeats[repeats > 0] - 1])
    for is_link in (before_jump | (distances <= usual_radius), before_jump):
        rows, places = np.nonzero(is_link)
        groups = linked(len(points), rows, neighbours[rows, places])
        if (np.bincount(groups)[groups] <= _largest_group(profile)).all():
            break
    return groups


def _loose_cluster_size(profile: Profile, sample: Codes, distances: Scores, neighbours: Codes) -> int | None:
    """The rows per cluster, if clusters overlap but still give the target away.

    Then the target is shared with the few nearest rows only, and the rows beyond them are unusually far off.
    """
    everyone = shuffled_rows(len(profile))
    usual = profile.target_distances(everyone, np.roll(everyone, 1)).mean()
    likeness = 1 - profile.target_distances(sample[:, None], neighbours).mean(axis=0) / max(usual, 1e-9)
    if likeness[0] < 0.4:
        return None
    size = int(np.argmax(likeness < likeness[0] / 2)) + 1
    if size == 1 or 4 * size > len(likeness) or size > np.median(_largest_group(profile)):
        return None
    if likeness[2 * size : 4 * size].mean() > likeness[0] / 4:
        return None
    growth = _growth(distances)
    excess = growth[:, :size].mean(axis=1) - growth[:, 2 * size : 4 * size].mean(axis=1)
    if excess.mean() < 3.5 * excess.std() / np.sqrt(len(excess)):
        return None
    return size


def _ward_clusters(points: Scores, size: int) -> Codes:
    from scipy.cluster.hierarchy import fcluster, ward

    # Two subjects in one cluster do no harm, but one subject in two clusters does.
    return fcluster(ward(points), max(8, len(points) // (3 * size + 2)), "maxclust").astype(np.intp)


def _revealing_columns(profile: Profile, columns: Codes) -> Codes:
    """The columns in which near rows share the target, which are those that a search would find.

    As in iterative Relief, a column gains weight if, among a row's neighbours, those close in it have the row's target.
    """
    points = profile.scores[:, columns]
    sample = shuffled_rows(len(points))[:SAMPLED_ROWS]
    weights = np.ones(points.shape[1], np.float32)
    for _ in range(RELIEF_ROUNDS):
        neighbours = nearest_to(sample, points * np.sqrt(weights), RELIEF_NEIGHBOURS)[1]
        misses = profile.target_distances(sample[:, None], neighbours)
        misses -= misses.mean(axis=1, keepdims=True)
        gains = np.einsum("ik,ikj->ij", misses, np.square(points[sample, None] - points[neighbours]))
        evidence = gains.sum(axis=0) / np.sqrt(np.square(gains).sum(axis=0) + 1e-9)
        weights *= np.exp(0.25 * np.clip(evidence, -3, 3))
        weights /= weights.max()
    return columns[weights > 0.2]


def nearest_to(rows: Codes, points: Scores, count: int) -> tuple[Scores, Codes]:
    """The sorted distances and the numbers of the nearest other rows."""
    norms = np.square(points).sum(axis=1)
    squared = points[rows] @ (-2 * points.T)
    squared += norms
    squared[np.arange(len(rows)), rows] = np.inf
    nearest = np.array([np.argpartition(row, count)[:count] for row in squared])
    squared = np.take_along_axis(squared, nearest, axis=1) + norms[rows, None]
    distances = np.sqrt(np.maximum(np.sort(squared, axis=1), 0))
    return distances, np.take_along_axis(nearest, squared.argsort(axis=1), axis=1)
