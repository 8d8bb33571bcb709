"""Subset scores from any scikit-learn estimator and scorer."""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import check_scoring
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import has_fit_parameter

from swarmselect.datasets.splits import Rows
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.models import Model, estimator_of
from swarmselect.scoring.scorer import Matrix, Scorer, Task


class EstimatorScorer(Scorer):
    """Fits the model on every fold of every subset."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.estimator = estimator_of(model)
        self.classes = is_classifier(self.estimator)
        self.scoring = task.scoring or ("accuracy" if self.classes else "r2")

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        return True

    @cached_property
    def scorer(self) -> Callable[..., float]:
        return check_scoring(self.estimator, self.task.scoring)

    def fold_scores(self, mask: Mask) -> Floats:
        return self._cross_validate(self.estimator, _safe_indexing(self.task.X, self.task.columns(mask), axis=1))

    def _cross_validate(self, estimator: BaseEstimator, X: Matrix) -> Floats:
        y, weights = self.task.y, self.task.weights
        scores = []
        for train, test in self.task.splits:
            weighting = {} if weights is None else dict.fromkeys(_weight_parameters(estimator), weights[train])
            fitted = clone(estimator).fit(_safe_indexing(X, train), y[train], **weighting)
            scores.append(self.score_rows(self.scorer, fitted, _safe_indexing(X, test), test))
        return np.array(scores, float)

    def score_rows(self, scorer: Callable[..., float], fitted: BaseEstimator, X: Matrix, rows: Rows) -> float:
        if self.task.weights is None:
            return scorer(fitted, X, self.task.y[rows])
        return scorer(fitted, X, self.task.y[rows], sample_weight=self.task.weights[rows])

    @cached_property
    def scale(self) -> tuple[float, float]:
        if self.scoring in ("accuracy", "balanced_accuracy", "r2"):
            return 1.0, 1.0
        values, truth = np.unique(self.task.y, return_inverse=True)
        ballots = truth.reshape(len(truth), 1, *self.task.y.shape[1:])
        oracle = (LookupClassifier if self.classes else LookupRegressor)(values)
        constant = DummyClassifier() if self.classes else DummyRegressor()
        try:
            with warnings.catch_warnings(action="ignore"):  # of what a constant prediction leaves undefined
                perfect = self._cross_validate(oracle, ballots).mean()
                unit = perfect - self._cross_validate(constant, ballots).mean()
        except (AttributeError, IndexError, TypeError, ValueError):  # a scorer that needs the real model or data
            return 1.0, 1.0
        if np.isclose(perfect, 1) or not 0 < unit < np.inf:
            return 1.0, 1.0
        return perfect, unit

    def across_workers(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        if self.task.jobs == 1 or len(items) == 1:
            return list(map(function, items))
        return list(Parallel(self.task.jobs)(delayed(function)(item) for item in items))


def _weight_parameters(estimator: BaseEstimator) -> list[str]:
    """The names under which `fit` takes the rows' weights: none, or one for each step of a pipeline that does."""
    if not isinstance(estimator, Pipeline):
        return ["sample_weight"] if has_fit_parameter(estimator, "sample_weight") else []
    if get_config()["enable_metadata_routing"]:
        return ["sample_weight"]
    steps = [(name, step) for name, step in estimator.steps if hasattr(step, "fit")]
    return [f"{name}__{parameter}" for name, step in steps for parameter in _weight_parameters(step)]
