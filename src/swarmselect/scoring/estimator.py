"""Subset scores from any scikit-learn estimator and scorer."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import check_scoring
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.scoring.table import Splits


class EstimatorScorer:
    """The mean of the fold scores. `feature_of` gives each column's feature."""

    def __init__(
        self, estimator: Any, X: Any, y: Any, splits: Splits, scoring: Any, feature_of: Any, jobs: int
    ) -> None:
        self.estimator, self.X, self.y, self.splits = estimator, X, y, splits
        self.scorer, self.feature_of, self.jobs = check_scoring(estimator, scoring), feature_of, jobs
        self.perfect, self.unit = self._calibrate() if scoring is not None else (1.0, 1.0)

    def score(self, mask: Any) -> float:
        return self._cross_validate(
            self.estimator, _safe_indexing(self.X, np.flatnonzero(mask[self.feature_of]), axis=1)
        )

    def _cross_validate(self, estimator: Any, X: Any) -> float:
        scores = []
        for train, test in self.splits:
            fitted = clone(estimator).fit(_safe_indexing(X, train), self.y[train])
            scores.append(self.scorer(fitted, _safe_indexing(X, test), self.y[test]))
        return float(np.mean(scores))

    def _calibrate(self) -> tuple[float, float]:
        """A perfect prediction's score and, unless that is 1, how far short of it a constant prediction falls."""
        rows, classifier = np.arange(len(self.y))[:, None], is_classifier(self.estimator)
        try:
            perfect = self._cross_validate((_KnowingClassifier if classifier else _KnowingRegressor)(self.y), rows)
            unit = perfect - self._cross_validate(DummyClassifier() if classifier else DummyRegressor(), rows)
        except (AttributeError, IndexError, TypeError, ValueError):  # a scorer that needs the real model or data
            return 1.0, 1.0
        return (1.0, 1.0) if np.isclose(perfect, 1) or not 0 < unit < np.inf else (perfect, unit)

    def unitless(self, masks: Sequence[Any]) -> list[float]:
        """Scores on a scale where 1 is perfect, so that the size penalty means the same for every scorer and unit."""
        if self.jobs > 1 and len(masks) > 1:
            scores = Parallel(self.jobs)(delayed(self.score)(mask) for mask in masks)
        else:
            scores = map(self.score, masks)
        return [1 - (self.perfect - score) / self.unit for score in scores]


class _Knowing(BaseEstimator):
    """Looks the answers up by row number."""

    def __init__(self, answers: Any) -> None:
        self.answers = answers

    def fit(self, rows: Any, y: Any) -> "_Knowing":
        self.classes_ = np.unique(self.answers)
        return self

    def predict(self, rows: Any) -> Any:
        return self.answers[rows[:, 0]]


class _KnowingRegressor(RegressorMixin, _Knowing):
    pass


class _KnowingClassifier(ClassifierMixin, _Knowing):
    def predict_proba(self, rows: Any) -> Any:
        return (self.predict(rows)[:, None] == self.classes_).astype(float)
