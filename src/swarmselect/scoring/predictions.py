"""What a model predicts for the test rows of all the folds, and the answers that it is measured against."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from swarmselect.datasets.splits import Splits
from swarmselect.optimizers.port import Floats


class Answers:
    """The targets of the test rows, fold after fold. A class is given by its position in `labels`."""

    def __init__(self, y: np.ndarray, splits: Splits, classes: bool, weights: Floats | None = None) -> None:
        self.rows = np.concatenate([test for _, test in splits])
        sizes = [len(test) for _, test in splits]
        self.bounds = np.cumsum([0, *sizes])
        self.starts = self.bounds[:-1]
        self.folds = [slice(start, end) for start, end in pairwise(self.bounds)]
        self.fold_of = np.repeat(np.arange(len(splits)), sizes)
        self.classes = classes
        self.labels, self.codes = np.unique(y, return_inverse=True)
        self.truth = self.codes[self.rows] if classes else y[self.rows].astype(float)
        self.weighted = weights is not None
        self.weights = np.ones(len(self.rows)) if weights is None else weights[self.rows]
        self.fold_weights = np.add.reduceat(self.weights, self.starts)

    def mean(self, values: np.ndarray) -> Floats:
        """Each fold's weighted mean of one value per row."""
        if self.weighted:
            values = values * self.weights
        return np.add.reduceat(values, self.starts, dtype=float) / self.fold_weights

    def tally(self, classes: np.ndarray, weights: Floats) -> np.ndarray:
        """The rows' weights, summed by fold and class."""
        shape = len(self.folds), len(self.labels)
        return np.bincount(self.fold_of * shape[1] + classes, weights, shape[0] * shape[1]).reshape(shape)

    @cached_property
    def class_weights(self) -> Floats:
        return self.tally(self.truth, self.weights)

    @cached_property
    def balanced_shares(self) -> Floats:
        """Weights that add up to 1 in each fold, with an equal part for each of its classes."""
        present = np.count_nonzero(self.class_weights, axis=1)
        return self.weights / (self.class_weights[self.fold_of, self.truth] * present[self.fold_of])

    @cached_property
    def variance(self) -> Floats:
        return self.mean(np.square(self.truth - self.mean(self.truth)[self.fold_of]))


class Predictions:
    """One number per row for regression. For classes, the probabilities, as classes × rows."""

    def __init__(self, outputs: Floats) -> None:
        self.outputs = outputs

    @property
    def values(self) -> np.ndarray:
        """The predicted numbers or classes. A tie goes to the first class."""
        if self.outputs.ndim == 1:
            return self.outputs
        classes = len(self.outputs)
        if classes == 2:
            return self.outputs[1] > self.outputs[0]
        # argmax is several times slower, since it visits the rows one by one.
        countdown = np.arange(classes - 1, -1, -1, dtype=np.min_scalar_type(classes))[:, None]
        is_highest = self.outputs == self.outputs.max(axis=0)
        return classes - 1 - (is_highest * countdown).max(axis=0).astype(np.intp)

    @property
    def probabilities(self) -> Floats:
        return self.outputs

    @property
    def confidence(self) -> Floats:
        """Numbers that order the rows by how likely the second of two classes is."""
        return self.outputs[1]


class Logits(Predictions):
    """Logarithms of the probabilities, up to a constant for each row."""

    @cached_property
    def probabilities(self) -> Floats:
        odds = np.exp(self.outputs - self.outputs.max(axis=0))
        return odds / odds.sum(axis=0)

    @property
    def confidence(self) -> Floats:
        return self.outputs[1] - self.outputs[0]


def from_ballots(ballots: np.ndarray, answers: Answers) -> Predictions:
    """The predictions of a vote. Each row's ballots are positions in `answers.labels`."""
    if not answers.classes:
        return Predictions(answers.labels[ballots].mean(axis=1))
    rows, voters = ballots.shape
    cells = ballots * rows + np.arange(rows)[:, None]
    votes = np.bincount(cells.ravel(), minlength=len(answers.labels) * rows)
    return Predictions(votes.reshape(-1, rows) / voters)
