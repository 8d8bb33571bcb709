"""A small, coarse gradient boosting, which stands in for scikit-learn's while columns are ranked and counted.

It has few bins and takes few, long steps. With several classes, each tree is grown for one of them in turn, and its
leaves then move them all.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled, helper
from swarmselect.optimizers.port import Floats

Bins = NDArray[np.uint8]
BINS = 32
DEPTH = 5
SMALLEST_LEAF = 20  # as in HistGradientBoosting
TREES = 24
MOST_TREES = 48  # for many classes
LEARNING_RATE = 0.3
PENALTY = 0.5  # on a leaf's value, which keeps the long steps stable


def binned(X: Floats) -> Bins:
    """Each value's quantile in its column, in rows × columns. Equal values share a bin."""
    lowest, highest = rankdata(X, "min", axis=0) - 1, rankdata(X, "max", axis=0)
    return np.ascontiguousarray((lowest + highest) * BINS // (2 * len(X)), np.uint8)


def boost(known: Bins, targets: np.ndarray, classes: int, new: Bins, smallest_leaf: int) -> tuple[Floats, Floats]:
    """The outputs for the `new` rows, and each column's total gain.

    `targets` are positions among so many `classes`, with a logit for each as output; or numbers, if `classes` is 0.
    """
    if classes:
        goals = (targets[:, None] == np.arange(classes)).astype(float)
        start = np.log(np.maximum(goals.mean(axis=0), 1e-9))
    else:
        goals = targets[:, None].astype(float)
        start = goals.mean(axis=0)
    bins = np.ascontiguousarray(np.concatenate([known, new]))
    outputs = np.tile(start, (len(bins), 1))
    gains = np.zeros(bins.shape[1])
    trees = TREES if classes <= 2 else MOST_TREES
    rate = LEARNING_RATE / 2 if classes == 2 else LEARNING_RATE  # two logits move apart twice as fast as one
    _boost(bins, goals, trees, rate, smallest_leaf, outputs, gains)
    return outputs[len(known) :].T, gains


@helper
def _best_split(bins: Bins, rows: Rows, errors: Floats, smallest_leaf: int, table: Floats) -> tuple[float, int, int]:
    """The greatest fall in the errors' sum of squares, its column, and the last bin that goes left."""
    table[:] = 0.0
    total = 0.0
    for row in rows:
        error, cells = errors[row], bins[row]
        total += error
        for column in range(np.uint64(len(cells))):
            table[cells[column], column, 0] += error
            table[cells[column], column, 1] += 1.0
    unsplit = total * total / len(rows)
    best, best_column, best_bin = unsplit, -1, 0
    for column in range(bins.shape[1]):
        left, count = 0.0, 0.0
        for last in range(BINS - 1):
            left += table[last, column, 0]
            count += table[last, column, 1]
            rest = len(rows) - count
            if rest < smallest_leaf:
                break
            explained = left * left * rest + (total - left) ** 2 * count
            if count >= smallest_leaf and explained > best * count * rest * (1 + 1e-9):
                best, best_column, best_bin = explained / (count * rest), column, last
    return best - unsplit, best_column, best_bin


@helper
def _partition(bins: Bins, rows: Rows, column: int, last: int) -> int:
    """Put the rows that go left first, and return their number."""
    count = 0
    for i in range(len(rows)):
        row = rows[i]
        rows[i] = rows[count]
        rows[count] = row
        count += bins[row, column] <= last
    return count


@helper
def _predict(outputs: Floats, predicted: Floats) -> None:
    """The softmax of each training row's logits, or its one output as it is."""
    width = outputs.shape[1]
    for row in range(len(predicted)):
        if width == 1:
            predicted[row, 0] = outputs[row, 0]
            continue
        total = 0.0
        for output in range(width):
            predicted[row, output] = np.exp(min(outputs[row, output], 700.0))
            total += predicted[row, output]
        for output in range(width):
            predicted[row, output] /= total


@helper
def _move_leaf(known: Rows, new: Rows, goals: Floats, predicted: Floats, rate: float, outputs: Floats) -> None:
    """A shortened Newton step for each output."""
    width = outputs.shape[1]
    for output in range(width):
        error, curvature = 0.0, PENALTY
        for row in known:
            estimate = predicted[row, output]
            error += goals[row, output] - estimate
            curvature += 1.0 if width == 1 else estimate * (1 - estimate)
        for row in known:
            outputs[row, output] += rate * error / curvature
        for row in new:
            outputs[row, output] += rate * error / curvature


@partial(compiled, nogil=True)
def _boost(
    bins: Bins, goals: Floats, trees: int, rate: float, smallest_leaf: int, outputs: Floats, gains: Floats
) -> None:
    """The first rows of `bins` are the training rows, which have `goals`."""
    known = np.arange(len(goals))
    new = np.arange(len(goals), len(bins))
    predicted = np.empty_like(goals)
    errors = np.empty(len(goals))
    table = np.empty((BINS, bins.shape[1], 2))
    for tree in range(trees):
        _predict(outputs, predicted)
        output = tree % goals.shape[1]
        for row in range(len(goals)):
            errors[row] = goals[row, output] - predicted[row, output]
        nodes = [(0, len(known), 0, len(new), 0)]
        while nodes:
            start, end, new_start, new_end, depth = nodes.pop()
            rows, new_rows = known[start:end], new[new_start:new_end]
            gain, column, last = 0.0, -1, 0
            if depth < DEPTH and len(rows) >= 2 * smallest_leaf:
                gain, column, last = _best_split(bins, rows, errors, smallest_leaf, table)
            if column < 0:
                _move_leaf(rows, new_rows, goals, predicted, rate, outputs)
                continue
            gains[column] += gain
            middle = start + _partition(bins, rows, column, last)
            new_middle = new_start + _partition(bins, new_rows, column, last)
            nodes.append((start, middle, new_start, new_middle, depth + 1))
            nodes.append((middle, end, new_middle, new_end, depth + 1))
