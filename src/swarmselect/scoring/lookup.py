"""Estimators whose predictions are already known, so that any scikit-learn scorer can be applied to them."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin


class _Lookup(BaseEstimator):
    """Its input is a row of ballots per sample: positions in `values`, the sorted distinct targets."""

    def __init__(self, values: Any) -> None:
        self.values = values

    def fit(self, ballots: Any, y: Any) -> "_Lookup":
        return self


class LookupRegressor(RegressorMixin, _Lookup):
    def predict(self, ballots: Any) -> Any:
        return self.values[ballots].mean(axis=1)


class LookupClassifier(ClassifierMixin, _Lookup):
    @property
    def classes_(self) -> Any:
        return self.values

    def predict_proba(self, ballots: Any) -> Any:
        (rows, k), classes = ballots.shape, len(self.values)
        cells = (classes * np.arange(rows)[:, None] + ballots).ravel()
        return np.bincount(cells, minlength=rows * classes).reshape(rows, classes) / k

    def predict(self, ballots: Any) -> Any:
        # A single ballot needs no count, and may then hold several targets.
        return self.values[ballots[:, 0] if ballots.shape[1] == 1 else self.predict_proba(ballots).argmax(axis=1)]
