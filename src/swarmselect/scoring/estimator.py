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

from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.models import Model, estimator_of
from swarmselect.scoring.scorer import Scorer, Task


class EstimatorScorer(Scorer):
    """Fits the model on every fold of every subset."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.estimator = estimator_of(model)
        self.scorer = check_scoring(self.estimator, task.scoring)

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        return True

    def score(self, mask: Any) -> float:
        return self._cross_validate(self.estimator, _safe_indexing(self.task.X, self.task.columns(mask), axis=1))

    def _cross_validate(self, estimator: Any, X: Any) -> float:
        scores = []
        for train, test in self.task.splits:
            fitted = clone(estimator).fit(_safe_indexing(X, train), self.task.y[train])
            scores.append(self.scorer(fitted, _safe_indexing(X, test), self.task.y[test]))
        return float(np.mean(scores))

    @cached_property
    def _scale(self) -> tuple[float, float]:
        """A perfect prediction's score and, unless that is 1, how far short of it a constant prediction falls."""
        if self.task.scoring is None:
            return 1.0, 1.0
        classifier, (values, truth) = is_classifier(self.estimator), np.unique(self.task.y, return_inverse=True)
        ballots = truth.reshape(len(truth), 1, *self.task.y.shape[1:])
        try:
            perfect = self._cross_validate((LookupClassifier if classifier else LookupRegressor)(values), ballots)
            unit = perfect - self._cross_validate(DummyClassifier() if classifier else DummyRegressor(), ballots)
        except (AttributeError, IndexError, TypeError, ValueError):  # a scorer that needs the real model or data
            return 1.0, 1.0
        return (1.0, 1.0) if np.isclose(perfect, 1) or not 0 < unit < np.inf else (perfect, unit)

    def score_each(self, masks: Sequence[Any]) -> list[float]:
        if self.task.jobs == 1 or len(masks) == 1:
            return list(map(self.score, masks))
        return list(Parallel(self.task.jobs)(delayed(self.score)(mask) for mask in masks))

    def unitless(self, masks: Sequence[Any]) -> list[float]:
        """Scores on a scale where 1 is perfect, so that the size penalty means the same for every scorer and unit."""
        perfect, unit = self._scale
        return [1 - (perfect - score) / unit for score in self.score_each(masks)]
