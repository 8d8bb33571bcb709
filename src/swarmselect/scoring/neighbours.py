"""Subset scores of a KNN under any named scorer, for classes or amounts, from the kernel's neighbours."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.knn import KNNScorer
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.table import Splits


def _r2(model: Any, ballots: Any, y: Any) -> Any:
    return 1 - np.square(y - model.predict(ballots)).sum() / np.square(y - y.mean()).sum()


def _f1_macro(model: Any, ballots: Any, y: Any) -> Any:
    true, predicted = np.searchsorted(model.values, [y, model.predict(ballots)])
    named = np.bincount(np.concatenate([true, predicted]))
    return np.mean(2 * np.bincount(true[true == predicted], minlength=len(named))[named > 0] / named[named > 0])


def _f1(model: Any, ballots: Any, y: Any) -> Any:
    true, predicted = y == 1, model.predict(ballots) == 1
    return 2 * np.sum(true & predicted) / (true.sum() + predicted.sum())


def _roc_auc(model: Any, ballots: Any, y: Any) -> Any:
    """The chance that a positive row has more votes than a negative one, with a tie as a half."""
    votes, is_positive = ballots.sum(axis=1), y == model.values[1]
    positive, negative = (np.bincount(votes[rows], minlength=votes.max() + 1) for rows in (is_positive, ~is_positive))
    return positive @ (np.cumsum(negative) - negative / 2) / (positive.sum() * negative.sum())


# A scikit-learn scorer takes longer to check its input than the kernel takes to find the neighbours.
_DIRECT: dict[str, Callable[[Any, Any, Any], Any]] = {
    "r2": _r2,
    "neg_mean_squared_error": lambda model, ballots, y: -np.square(y - model.predict(ballots)).mean(),
    "neg_root_mean_squared_error": lambda model, ballots, y: -np.sqrt(np.square(y - model.predict(ballots)).mean()),
    "neg_mean_absolute_error": lambda model, ballots, y: -np.abs(y - model.predict(ballots)).mean(),
    "f1_macro": _f1_macro,
    "f1": _f1,
    "roc_auc": _roc_auc,
}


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
            self.score_fold = _DIRECT.get(scoring, self.scorer)

    def score(self, mask: Any) -> float:
        folds = zip(self.knn.neighbours(mask), self.answers, strict=True)
        return float(np.mean([self.score_fold(self.model, ballots, answers) for ballots, answers in folds]))

    def score_each(self, masks: Sequence[Any]) -> list[float]:
        return self.knn.across_threads(self.score, masks)
