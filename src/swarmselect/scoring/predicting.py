"""Scorers that predict by a shortcut of their own, and measure the predictions by formula."""

import warnings
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.lookup import LookupClassifier, LookupRegressor
from swarmselect.scoring.metrics import OF_CLASSES, OF_NUMBERS, Metric
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Answers, Predictions, from_ballots
from swarmselect.scoring.scorer import Task

WITHOUT_SPECIAL_CASES = ("accuracy", "balanced_accuracy")


class PredictingScorer(EstimatorScorer):
    """Where the shortcut or the formula does not apply, scikit-learn does the work."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.answers = Answers(task.y, task.splits, self.classes, task.weights)
        self.metric = self._checked_formula()

    @abstractmethod
    def predict(self, mask: Mask) -> Predictions | None:
        """The predictions for the test rows, or None if the shortcut cannot be trusted with this subset."""

    def fold_scores(self, mask: Mask) -> Floats:
        if self.metric and (predictions := self.predict(mask)):
            return self.metric(predictions, self.answers)
        return super().fold_scores(mask)

    def across_workers(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        """In this thread, if a subset takes less time than handing it over would."""
        return list(map(function, items)) if self.metric else super().across_workers(function, items)

    @cached_property
    def _lookup(self) -> tuple[Callable[..., float], LookupClassifier | LookupRegressor]:
        return get_scorer(self.scoring), (LookupClassifier if self.classes else LookupRegressor)(self.answers.labels)

    def score_ballots(self, ballots: np.ndarray) -> Floats:
        """scikit-learn's own fold scores for the predictions of a vote."""
        folds = self.answers.folds
        return np.array([self.score_rows(*self._lookup, ballots[fold], self.answers.rows[fold]) for fold in folds])

    def _checked_formula(self) -> Metric | None:
        """The scorer's formula, if it equals scikit-learn on these folds for made-up predictions.

        That finds the special cases, and raises scikit-learn's own error if the scorer does not suit the target.
        """
        formula = (OF_CLASSES if self.classes else OF_NUMBERS).get(str(self.scoring))
        if not formula or self.scoring in WITHOUT_SPECIAL_CASES:
            return formula
        ballots = np.random.default_rng(0).integers(len(self.answers.labels), size=(len(self.answers.rows), 4))
        with warnings.catch_warnings(action="ignore"):
            theirs = self.score_ballots(ballots)
            ours = formula(from_ballots(ballots, self.answers), self.answers)
        return formula if np.allclose(ours, theirs, rtol=1e-6, atol=0) else None
