"""The exact KNN engine. The rest of the package uses only the names here."""

from swarmselect.scoring.knn.lazy import LazyFitness, knn_fitness
from swarmselect.scoring.knn.scorer import METRICS, MOST_CLASSES, KNNScorer

__all__ = ["METRICS", "MOST_CLASSES", "KNNScorer", "LazyFitness", "knn_fitness"]
