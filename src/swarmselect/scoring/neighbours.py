"""Subset scores of a KNN under any named scorer, for classes or regression, from the engine's neighbours."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.accuracy import engine_supports, knn_engine
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import Model
from swarmselect.scoring.predicting import PredictingScorer
from swarmselect.scoring.predictions import Predictions, from_ballots
from swarmselect.scoring.scorer import Task


class NeighbourScorer(PredictingScorer):
    """For a plain KNN. It differs from scikit-learn only in giving a tie in distance to the lowest row."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.knn = knn_engine(model, task)

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        return engine_supports(model, task) and not callable(task.scoring)

    def predict(self, mask: Mask) -> Predictions:
        return from_ballots(np.concatenate(self.knn.neighbours(mask)), self.answers)

    def fold_scores(self, mask: Mask) -> Floats:
        if self.metric:
            return self.metric(self.predict(mask), self.answers)
        return self.score_ballots(np.concatenate(self.knn.neighbours(mask)))

    def across_workers(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return self.knn.across_threads(function, items)
