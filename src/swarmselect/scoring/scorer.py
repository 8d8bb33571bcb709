"""What every scorer of subsets offers, and the choice among them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.splits import Splits
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Decoder, Mask, SubsetFitness, above_threshold
from swarmselect.scoring.models import Model

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import sparray

Matrix: TypeAlias = "NDArray[np.float64] | pd.DataFrame | sparray"
Scoring = str | Callable[..., float] | None


@dataclass(frozen=True)
class Task:
    """The data, splits and measure on which subsets are scored. X is used as given."""

    X: Matrix
    y: np.ndarray
    splits: Splits
    scoring: Scoring = None  # as in scikit-learn: by default the model's own score, which is accuracy or R²
    feature_of: NDArray[np.intp] | None = None  # each column's feature, where several columns encode one
    jobs: int = 1
    weights: Floats | None = None  # of the rows: for the score, and for the fit of a model that takes them

    @property
    def n_features(self) -> int:
        return self.X.shape[1] if self.feature_of is None else int(self.feature_of.max()) + 1

    def columns(self, mask: Mask) -> NDArray[np.intp]:
        return (mask if self.feature_of is None else mask[self.feature_of]).nonzero()[0]


class Scorer(ABC):
    """Cross-validated scores of one model on subsets of one task's features. Higher is better."""

    def __init__(self, model: Model, task: Task) -> None:
        self.model = model
        self.task = task
        self.failures: list[Exception] = []  # of the model, on subsets that were given NaN instead

    @classmethod
    @abstractmethod
    def supports(cls, model: Model, task: Task) -> bool: ...

    @abstractmethod
    def fold_scores(self, mask: Mask) -> Floats:
        """One score per split, for a mask with at least one feature."""

    def score(self, mask: Mask) -> float:
        """The mean of the fold scores."""
        scores = self.fold_scores(mask)
        return float(np.add.reduce(scores)) / len(scores)

    def score_each(self, masks: Sequence[Mask]) -> Sequence[float]:
        """A subset on which the model fails gets NaN, so that a search can go on."""
        scores = []
        for outcome in self.across_workers(self._score_or_error, masks):
            if isinstance(outcome, Exception):
                self.failures.append(outcome.with_traceback(None) if self.failures else outcome)
                outcome = math.nan
            scores.append(outcome)
        return scores

    def _score_or_error(self, mask: Mask) -> float | Exception:
        try:
            return self.score(mask)
        except Exception as error:
            return error

    def across_workers(self, function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return list(map(function, items))

    @property
    def scale(self) -> tuple[float, float]:
        """A perfect prediction's score and, unless that is 1, how far short of it a constant prediction falls."""
        return 1.0, 1.0

    def unitless(self, masks: Sequence[Mask]) -> Sequence[float]:
        """Scores on a scale where 1 is perfect, so that a size penalty means the same for every scorer and unit."""
        perfect, unit = self.scale
        return [1 - (perfect - score) / unit for score in self.score_each(masks)]

    def fitness(self, size_weight: float, decode: Decoder = above_threshold) -> SubsetFitness:
        """The objective for one run, with a cache of its own."""
        return SubsetFitness(self.unitless, self.task.n_features, size_weight, decode)


def scorer_for(model: Model, task: Task) -> Scorer:
    """The fastest scorer that supports a named model or a scikit-learn estimator on this task."""
    return next(scorer for scorer in _fastest_first() if scorer.supports(model, task))(model, task)


def _fastest_first() -> Iterator[type[Scorer]]:
    """Each is imported only if those before it decline, since all but the first need scikit-learn."""
    from swarmselect.scoring.accuracy import KNNAccuracy

    yield KNNAccuracy

    from swarmselect.scoring.neighbours import NeighbourScorer

    yield NeighbourScorer

    from swarmselect.scoring.estimator import EstimatorScorer
    from swarmselect.scoring.fast.bayes import BayesScorer
    from swarmselect.scoring.fast.least_squares import LeastSquaresScorer
    from swarmselect.scoring.fast.logistic import LogisticScorer

    yield from (LeastSquaresScorer, BayesScorer, LogisticScorer, EstimatorScorer)
