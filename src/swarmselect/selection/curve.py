"""A model's score against the number of features, where each fold takes them from its own training rows' order."""

from dataclasses import replace

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.accuracy import is_plain_knn
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.models import Model
from swarmselect.scoring.scorer import Scorer, Task, scorer_for
from swarmselect.selection.choice import Features
from swarmselect.selection.ordering import narrowed

FIRST_REACH = 128  # features; a scorer is built for the first so many of the order, and rebuilt for more


class _Fold:
    def __init__(self, model: Model, task: Task, numeric: Task, order: Features) -> None:
        self.model = model
        self.task = task
        self.numeric = numeric
        self.order = order
        self.failures: list[Exception] = []
        self.features = order[:0]

    def prepare(self, size: int) -> Scorer:
        if size > len(self.features):
            reach = FIRST_REACH if size <= FIRST_REACH else 2 * size
            self.features = self.order[:reach]
            self.scorer = self._stand_in() or scorer_for(self.model, narrowed(self.task, self.features))
            self.scorer.failures = self.failures
        return self.scorer

    def _stand_in(self) -> Scorer | None:
        if is_plain_knn(self.model):
            return None
        from swarmselect.scoring.fast.boosting import BoostingStandIn

        task = narrowed(self.numeric, self.features)
        return BoostingStandIn(self.model, task) if BoostingStandIn.supports(self.model, task) else None

    def score(self, size: int) -> float:
        return self.scorer.score_each([np.arange(len(self.features)) < size])[0]


class Curve:
    """`scores[size]` has each fold's score, for the sizes that were measured and on which the model worked.

    `numeric` is the task with its columns encoded.
    """

    def __init__(self, model: Model, task: Task, numeric: Task, fold_orders: list[Features]) -> None:
        self.jobs = task.jobs
        self.folds = [
            _Fold(model, replace(task, splits=[split], jobs=1), replace(numeric, splits=[split], jobs=1), order)
            for split, order in zip(task.splits, fold_orders, strict=True)
        ]
        self.scores: dict[int, Floats] = {}
        self.measured: list[int] = []

    def measure(self, size: int) -> None:
        scorers = [fold.prepare(size) for fold in self.folds]
        if self.jobs > 1 and type(scorers[0]) is EstimatorScorer:
            scores = Parallel(self.jobs, prefer="threads")(delayed(fold.score)(size) for fold in self.folds)
        else:
            scores = [fold.score(size) for fold in self.folds]
        self.measured.append(size)
        if np.isfinite(scores).all():
            self.scores[size] = np.array(scores)

    def is_unanimous(self, features: Features) -> bool:
        """Whether every fold starts with these features, in any order."""
        return all(np.isin(fold.order[: len(features)], features).all() for fold in self.folds)

    def forget_failures(self) -> None:
        for fold in self.folds:
            fold.failures.clear()

    @property
    def failures(self) -> list[Exception]:
        return [error for fold in self.folds for error in fold.failures]
