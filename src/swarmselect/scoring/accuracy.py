"""The accuracy of a plain KNN, from the compiled engine and without scikit-learn."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import issparse

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Decoder, Mask, SubsetFitness, above_threshold
from swarmselect.scoring.knn import METRICS, MOST_CLASSES, KNNScorer, knn_fitness
from swarmselect.scoring.metrics import OF_LABELS
from swarmselect.scoring.models import Model, NamedModel, predicts_classes
from swarmselect.scoring.predictions import Answers, from_ballots
from swarmselect.scoring.scorer import Scorer, Task


class KNNAccuracy(Scorer):
    """Accuracy or balanced accuracy. Unlike scikit-learn, it gives a tie in distance to the lowest row."""

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.knn = knn_engine(model, task, str(task.scoring or "accuracy"))

    @classmethod
    def supports(cls, model: Model, task: Task) -> bool:
        counts_hits = predicts_classes(model) and task.scoring in (None, *METRICS) and task.weights is None
        return counts_hits and engine_supports(model, task)

    def fold_scores(self, mask: Mask) -> Floats:
        answers = Answers(self.task.y, self.task.splits, classes=True)
        predictions = from_ballots(np.concatenate(self.knn.neighbours(mask)), answers)
        return OF_LABELS[str(self.task.scoring or "accuracy")](predictions, answers)

    def score(self, mask: Mask) -> float:
        return float(self.knn.accuracy(mask))

    def score_each(self, masks: Sequence[Mask]) -> Sequence[float]:
        return self.knn.accuracy(masks)

    def fitness(self, size_weight: float, decode: Decoder = above_threshold) -> SubsetFitness:
        return knn_fitness(self.knn, size_weight, decode=decode)


def engine_supports(model: Model, task: Task) -> bool:
    """Whether the compiled engine can find this model's neighbours."""
    if not is_plain_knn(model) or task.y.ndim != 1 or issparse(task.X):
        return False
    return len(task.y) <= MOST_CLASSES or len(np.unique(task.y)) <= MOST_CLASSES


def knn_engine(model: Model, task: Task, metric: str = "accuracy") -> KNNScorer:
    neighbors = model.neighbors if isinstance(model, NamedModel) else model.n_neighbors
    jobs = None if task.jobs == 1 else task.jobs  # counting the cores costs an import
    return KNNScorer(task.X, task.y, task.splits, neighbors, metric=metric, feature_of=task.feature_of, n_jobs=jobs)


def is_plain_knn(model: Model) -> bool:
    if isinstance(model, NamedModel):
        return model.name == "knn"
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

    if type(model) not in (KNeighborsClassifier, KNeighborsRegressor):
        return False
    euclidean = model.metric in ("euclidean", "l2") or (model.metric == "minkowski" and model.p == 2)
    return euclidean and model.weights in ("uniform", None) and not model.metric_params
