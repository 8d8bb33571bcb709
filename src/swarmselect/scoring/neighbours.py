"""Subset scores of a KNN under any named scorer, for classes or amounts, from the kernel's neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.metrics import get_scorer

from swarmselect.scoring.accuracy import engine_supports, knn_engine
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.metrics import FORMULAS
from swarmselect.scoring.models import Model
from swarmselect.scoring.scorer import Task


class NeighbourScorer(EstimatorScorer):
    """For a plain KNN `estimator`. It differs from scikit-learn only in giving a tie in distance to the lowest row."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.knn = knn_engine(model, task)
        self.lookup = (LookupClassifier if is_classifier(self.estimator) else LookupRegressor)(np.unique(task.y))
        scoring = task.scoring or ("accuracy" if is_classifier(self.estimator) else "r2")
        self.answers, self.score_fold = [task.y[test] for _, test in task.splits], get_scorer(scoring)
        # scikit-learn has its own rules for a fold with one value, and its own errors for an unsuitable target.
        self.score(np.ones(self.knn.n_features, bool))
        if all((answers != answers[0]).any() for answers in self.answers):
            self.score_fold = FORMULAS.get(str(scoring), self.score_fold)

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        return engine_supports(model, task) and not callable(task.scoring)

    def score(self, mask: Any) -> float:
        folds = zip(self.knn.neighbours(mask), self.answers, strict=True)
        return float(np.mean([self.score_fold(self.lookup, ballots, answers) for ballots, answers in folds]))

    def score_each(self, masks: Sequence[Any]) -> list[float]:
        return self.knn.across_threads(self.score, masks)
