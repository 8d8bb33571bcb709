"""What the compiled scorers share: the models and data that they accept, and each fold's scaled columns."""

from collections.abc import Collection, Iterator
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.utils.multiclass import type_of_target

from swarmselect.checks import LARGEST_VALUE
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.metrics import OF_CLASSES, OF_NUMBERS
from swarmselect.scoring.models import Model, estimator_of
from swarmselect.scoring.predicting import PredictingScorer
from swarmselect.scoring.scorer import Task

SCALERS = (MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler)  # each treats every column by itself
MOST_CELLS = 60_000_000  # in all the folds' copies of the data, which is 480 MB


def split_pipeline(estimator: BaseEstimator) -> tuple[BaseEstimator | None, BaseEstimator]:
    """The scaler, if there is one, and the model behind it. Any other pipeline counts as the model."""
    if type(estimator) is Pipeline:
        *first, last = (step for _, step in estimator.steps)
        if not first:
            return None, last
        if len(first) == 1 and type(first[0]) in SCALERS:
            return first[0], last
    return None, estimator


def is_default(estimator: BaseEstimator, apart_from: Collection[str]) -> bool:
    """A setting that we do not know, perhaps of a later scikit-learn, must not be ignored."""
    defaults = type(estimator)().get_params()
    return all(
        name in apart_from or repr(value) == repr(defaults[name]) for name, value in estimator.get_params().items()
    )


class FastScorer(PredictingScorer):
    """A compiled scorer of some kinds of model, perhaps behind a scaler, on dense and finite numbers."""

    free_settings: ClassVar[dict[type, tuple[str, ...]]]  # per kind of model, those that may differ from the defaults

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.scaler, self.final = split_pipeline(self.estimator)
        self.final._validate_params()

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        final = split_pipeline(estimator_of(model))[1]
        if type(final) not in cls.free_settings or not is_default(final, cls.free_settings[type(final)]):
            return False
        return cls.supports_settings(final, task) and _suits(task, is_classifier(final))

    @classmethod
    def supports_settings(cls, final: BaseEstimator, task: Task) -> bool:
        return True

    def scaled_folds(self) -> Iterator[tuple[Floats, Floats, np.ndarray]]:
        """Per fold: the training and the test rows, scaled and then centred, and the training rows' targets."""
        X = np.asarray(self.task.X, dtype=float)
        targets = self.answers.codes if self.classes else self.task.y.astype(float)
        for train, test in self.task.splits:
            known, new = X[train], X[test]
            if self.scaler is not None:
                scaler = clone(self.scaler).fit(known)
                known, new = np.asarray(scaler.transform(known)), np.asarray(scaler.transform(new))
            centre = column_means(known)
            yield known - centre, new - centre, targets[train]


def column_means(rows: Floats) -> Floats:
    """Exact for a constant column, which rounding would otherwise turn into noise."""
    return rows[0] + (rows - rows[0]).mean(axis=0)


def side_by_side(parts: list[Floats]) -> Floats:
    """The folds' rows × columns as columns × all rows, so that a kernel reads each chosen column in one sweep."""
    return np.ascontiguousarray(np.concatenate(parts).T)


def _suits(task: Task, classes: bool) -> bool:
    X, y = task.X, task.y
    if task.weights is not None or y.ndim != 1 or issparse(X):
        return False
    if task.scoring is not None and str(task.scoring) not in (OF_CLASSES if classes else OF_NUMBERS):
        return False
    if X.shape[0] * X.shape[1] * len(task.splits) > MOST_CELLS:
        return False
    kinds = X.dtypes if isinstance(X, pd.DataFrame) else [X.dtype]
    if any(kind.kind not in "fiub" for kind in kinds):
        return False
    numbers = X.to_numpy(float, na_value=np.nan) if isinstance(X, pd.DataFrame) else X
    if not -LARGEST_VALUE <= float(numbers.min()) <= float(numbers.max()) <= LARGEST_VALUE:
        return False
    if not classes:
        return y.dtype.kind in "fiub"
    return type_of_target(y) != "continuous" and all((y[train] != y[train[0]]).any() for train, _ in task.splits)
