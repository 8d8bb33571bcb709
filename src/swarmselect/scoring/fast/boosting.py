"""Approximate subset scores for HistGradientBoosting, from a coarser and much faster boosting."""

from typing import ClassVar

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from swarmselect.scoring.fast.folds import FastScorer
from swarmselect.scoring.fast.trees import binned, boost
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Logits, Predictions
from swarmselect.scoring.scorer import Task

# These change how closely the model fits, but hardly which columns it can use.
FREE = ("early_stopping", "l2_regularization", "learning_rate", "max_iter", "min_samples_leaf", "random_state")


class BoostingStandIn(FastScorer):
    """Its scores are not scikit-learn's, so `scorer_for` never picks it."""

    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {
        HistGradientBoostingClassifier: FREE,
        HistGradientBoostingRegressor: FREE,
    }

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.bins = binned(np.asarray(task.X, dtype=float))

    def predict(self, mask: Mask) -> Predictions:
        bins = self.bins[:, self.task.columns(mask)]
        targets = self.answers.codes if self.classes else self.task.y
        classes = len(self.answers.labels) if self.classes else 0
        folds = []
        for train, test in self.task.splits:
            # Or a fold might be too small for a split that the model can make on all the rows.
            smallest_leaf = max(1, self.final.min_samples_leaf * len(train) // len(targets))
            folds.append(boost(bins[train], targets[train], classes, bins[test], smallest_leaf)[0])
        outputs = np.hstack(folds)
        return Logits(outputs) if self.classes else Predictions(outputs[0])
