"""Gaussian naive Bayes: each fold's means and variances once, and then a sum for each subset."""

from functools import partial
from typing import ClassVar

import numpy as np
from sklearn.naive_bayes import GaussianNB

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled, helper
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.folds import FastScorer, column_means, side_by_side
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.metrics import OF_RANKS
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Logits, Predictions
from swarmselect.scoring.scorer import Task


class BayesScorer(FastScorer):
    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {GaussianNB: ("var_smoothing",)}

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        shape = len(task.splits), len(self.answers.labels), task.X.shape[1]
        self.means = np.zeros(shape)
        self.variances = np.ones(shape)
        self.log_priors = np.full(shape[:2], -np.inf)
        self.smoothing = np.empty((shape[0], shape[2]))
        parts = []
        for fold, (known, new, targets) in enumerate(self.scaled_folds()):
            parts.append(new)
            self.smoothing[fold] = self.final.var_smoothing * known.var(axis=0)
            for label in np.unique(targets):
                members = known[targets == label]
                self.means[fold, label] = column_means(members)
                self.variances[fold, label] = np.square(members - self.means[fold, label]).mean(axis=0)
                self.log_priors[fold, label] = np.log(len(members) / len(known))
        self.new = side_by_side(parts)

    def predict(self, mask: Mask) -> Predictions | None:
        outputs = np.empty((len(self.answers.labels), self.new.shape[1]))
        model = self.means, self.variances, self.smoothing, self.log_priors
        if not _predict(self.task.columns(mask), *model, self.new, self.answers.bounds, outputs):
            return None
        if self.scoring in OF_RANKS:  # GaussianNB has no decision function, and probabilities near 1 tie
            return Predictions(Logits(outputs).probabilities)
        return Logits(outputs)


@partial(compiled, nogil=True)
def _predict(
    columns: Rows,
    means: Floats,
    variances: Floats,
    smoothing: Floats,
    log_priors: Floats,
    new: Floats,
    bounds: Rows,
    outputs: Floats,
) -> bool:
    """Fill `outputs` with joint log likelihoods, unless a variance is zero."""
    size = len(columns)
    centres, precisions = np.zeros(size + 3), np.zeros(size + 3)  # made up to fours, with columns of no weight
    for fold in range(len(means)):
        start, end = bounds[fold], bounds[fold + 1]
        epsilon = 0.0
        for column in columns:
            epsilon = max(epsilon, smoothing[fold, column])
        for label in range(len(outputs)):
            constant = log_priors[fold, label]
            for j, column in enumerate(columns):
                variance = variances[fold, label, column] + epsilon
                if variance == 0:
                    return False
                constant -= np.log(variance) / 2
                centres[j] = means[fold, label, column]
                precisions[j] = 0.5 / variance
            total = outputs[label][start:end]
            total[:] = constant
            for j in range(0, size, 4):
                _subtract_four_squares(total, new, columns[j:], start, centres[j:], precisions[j:])
    return True


@partial(helper, forceinline=True, fastmath={"contract"})
def _subtract_four_squares(
    total: Floats, new: Floats, columns: Rows, start: int, centres: Floats, weights: Floats
) -> None:
    """Of the first four columns, in one sweep. With fewer, those that there are fill the gaps."""
    a, b = new[columns[0]][start:], new[columns[1 % len(columns)]][start:]
    c, d = new[columns[2 % len(columns)]][start:], new[columns[3 % len(columns)]][start:]
    at_a, at_b, at_c, at_d = centres[0], centres[1], centres[2], centres[3]
    of_a, of_b, of_c, of_d = weights[0], weights[1], weights[2], weights[3]
    for i in range(np.uint64(len(total))):
        first = of_a * (a[i] - at_a) ** 2 + of_b * (b[i] - at_b) ** 2
        second = of_c * (c[i] - at_c) ** 2 + of_d * (d[i] - at_d) ** 2
        total[i] -= first + second
