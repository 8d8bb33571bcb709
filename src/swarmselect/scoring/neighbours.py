"""Subset scores of a KNN under any named scorer, for classes or amounts, from the kernel's neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from swarmselect.datasets.splits import Splits
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.knn import KNNScorer
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.metrics import FORMULAS


class NeighbourScorer(EstimatorScorer):
    """For a plain KNN `estimator`. It differs from scikit-learn only in giving a tie in distance to the lowest row."""

    def __init__(
        self, estimator: Any, X: Any, y: Any, splits: Splits, scoring: str, feature_of: Any, jobs: int
    ) -> None:
        super().__init__(estimator, X, y, splits, scoring, feature_of, jobs)
        self.knn = KNNScorer(X, y, splits, estimator.n_neighbors, feature_of=feature_of, n_jobs=jobs)
        self.model = (LookupClassifier if is_classifier(estimator) else LookupRegressor)(np.unique(y))
        self.answers, self.score_fold = [y[test] for _, test in splits], self.scorer
        # scikit-learn has its own rules for a fold with one value, and its own errors for an unsuitable target.
        self.score(np.ones(self.knn.n_features, bool))
        if all((answers != answers[0]).any() for answers in self.answers):
            self.score_fold = FORMULAS.get(scoring, self.scorer)

    def score(self, mask: Any) -> float:
        folds = zip(self.knn.neighbours(mask), self.answers, strict=True)
        return float(np.mean([self.score_fold(self.model, ballots, answers) for ballots, answers in folds]))

    def score_each(self, masks: Sequence[Any]) -> list[float]:
        return self.knn.across_threads(self.score, masks)
