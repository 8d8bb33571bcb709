"""Subset scores from any scikit-learn estimator and scorer."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import check_scoring
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.datasets.splits import Splits
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor


class EstimatorScorer:
    """The mean of the fold scores. `feature_of` gives each column's feature."""

    def __init__(
        self, estimator: Any, X: Any, y: Any, splits: Splits, scoring: Any, feature_of: Any, jobs: int
    ) -> None:
        self.estimator, self.X, self.y, self.splits = estimator, X, y, splits
        self.scorer, self.feature_of, self.jobs = check_scoring(estimator, scoring), feature_of, jobs
        self.scoring = scoring

    def score(self, mask: Any) -> float:
        columns = np.flatnonzero(mask[self.feature_of])
        return self._cross_validate(self.estimator, _safe_indexing(self.X, columns, axis=1))

    def _cross_validate(self, estimator: Any, X: Any) -> float:
        scores = []
        for train, test in self.splits:
            fitted = clone(estimator).fit(_safe_indexing(X, train), self.y[train])
            scores.append(self.scorer(fitted, _safe_indexing(X, test), self.y[test]))
        return float(np.mean(scores))

    @cached_property
    def _scale(self) -> tuple[float, float]:
        """A perfect prediction's score and, unless that is 1, how far short of it a constant prediction falls."""
        if self.scoring is None:
            return 1.0, 1.0
        classifier, (values, truth) = is_classifier(self.estimator), np.unique(self.y, return_inverse=True)
        ballots = truth.reshape(len(truth), 1, *self.y.shape[1:])
        try:
            perfect = self._cross_validate((LookupClassifier if classifier else LookupRegressor)(values), ballots)
            unit = perfect - self._cross_validate(DummyClassifier() if classifier else DummyRegressor(), ballots)
        except (AttributeError, IndexError, TypeError, ValueError):  # a scorer that needs the real model or data
            return 1.0, 1.0
        return (1.0, 1.0) if np.isclose(perfect, 1) or not 0 < unit < np.inf else (perfect, unit)

    def score_each(self, masks: Sequence[Any]) -> list[float]:
        if self.jobs == 1 or len(masks) == 1:
            return list(map(self.score, masks))
        return list(Parallel(self.jobs)(delayed(self.score)(mask) for mask in masks))

    def unitless(self, masks: Sequence[Any]) -> list[float]:
        """Scores on a scale where 1 is perfect, so that the size penalty means the same for every scorer and unit."""
        perfect, unit = self._scale
        return [1 - (perfect - score) / unit for score in self.score_each(masks)]
