"""A model's score against the number of features, where each fold takes them from its own training rows' order."""

from dataclasses import replace

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.accuracy import is_plain_knn
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.models import Model
from swarmselect.scoring.scorer import Scorer, Task, scorer_for
from swarmselect.selection.choice import Features, mask_of
from swarmselect.selection.orders import narrowed

FIRST_REACH = 32  # features; a scorer is built for the first so many of each order, and rebuilt for more


class _Fold:
    def __init__(self, model: Model, task: Task, numeric: Task, orders: list[Features]) -> None:
        self.model = model
        self.task = task
        self.numeric = numeric
        self.orders = orders
        self.scores: dict[bytes, float] = {}
        self.failures: list[Exception] = []
        self.reach = 0

    def prepare(self, size: int) -> Scorer:
        if size > self.reach:
            self.reach = FIRST_REACH if size <= FIRST_REACH else 4 * size
            self.features = np.unique(np.concatenate([order[: self.reach] for order in self.orders]))
            self.scorer = self._stand_in() or scorer_for(self.model, narrowed(self.task, self.features))
            self.scorer.failures = self.failures
        return self.scorer

    def _stand_in(self) -> Scorer | None:
        if is_plain_knn(self.model):
            return None
        from swarmselect.scoring.fast.boosting import BoostingStandIn

        task = narrowed(self.numeric, self.features)
        return BoostingStandIn(self.model, task) if BoostingStandIn.supports(self.model, task) else None

    def score(self, order: int, size: int) -> float:
        subset = np.sort(self.orders[order][:size])
        key = subset.tobytes()
        if key not in self.scores:
            mask = mask_of(self.features.searchsorted(subset), len(self.features))
            self.scores[key] = self.scorer.score_each([mask])[0]
        return self.scores[key]


class Curves:
    """`scores[order][size]` has each fold's score, for the sizes that were measured and on which the model worked.

    `numeric` is the task with its columns encoded.
    """

    def __init__(self, model: Model, task: Task, numeric: Task, fold_orders: list[list[Features]]) -> None:
        self.jobs = task.jobs
        self.folds = [
            _Fold(model, replace(task, splits=[split], jobs=1), replace(numeric, splits=[split], jobs=1), orders)
            for split, orders in zip(task.splits, fold_orders, strict=True)
        ]
        self.scores: list[dict[int, Floats]] = [{} for _ in fold_orders[0]]
        self.measured: list[tuple[int, int]] = []  # order and size

    def measure(self, order: int, size: int) -> None:
        scorers = [fold.prepare(size) for fold in self.folds]
        if self.jobs > 1 and type(scorers[0]) is EstimatorScorer:
            scores = Parallel(self.jobs, prefer="threads")(delayed(fold.score)(order, size) for fold in self.folds)
        else:
            scores = [fold.score(order, size) for fold in self.folds]
        self.measured.append((order, size))
        if np.isfinite(scores).all():
            self.scores[order][size] = np.array(scores)

    @property
    def failures(self) -> list[Exception]:
        return [error for fold in self.folds for error in fold.failures]
