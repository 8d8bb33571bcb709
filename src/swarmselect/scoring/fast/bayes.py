"""Gaussian naive Bayes: each fold's means and variances once, and then a sum for each subset."""

from functools import partial
from typing import ClassVar

import numpy as np
from sklearn.naive_bayes import GaussianNB

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled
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
    for fold in range(len(means)):
        start, end = bounds[fold], bounds[fold + 1]
        epsilon = 0.0
        for column in columns:
            epsilon = max(epsilon, smoothing[fold, column])
        for label in range(len(outputs)):
            total = outputs[label][start:end]
            total[:] = log_priors[fold, label]
            for column in columns:
                mean = means[fold, label, column]
                variance = variances[fold, label, column] + epsilon
                if variance == 0:
                    return False
                half_log, half_precision = np.log(variance) / 2, 0.5 / variance
                values = new[column][start:end]
                for i in range(np.uint64(len(total))):
                    total[i] -= half_log + half_precision * (values[i] - mean) ** 2
    return True
