"""Ridge, linear regression and LDA: each fold's Gram matrix once, and then a small solve for each subset."""

import math
from functools import cache, partial
from numbers import Real
from typing import ClassVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled, helper
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.algebra import (
    add_combination,
    add_multiple,
    dot,
    dot_each,
    eliminate,
    pivot_of,
    solve,
    substitute_back,
)
from swarmselect.scoring.fast.folds import FastScorer, column_means, side_by_side
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.metrics import OF_PROBABILITIES
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Logits, Predictions
from swarmselect.scoring.scorer import Task

WIDEST_GRAM = 600  # columns; on wider data each subset's products are computed when they are needed
LARGEST_SUBSET = 200  # columns; beyond it LAPACK is faster
SWEEP = 8  # rows that a vectorised sum takes at a time
DEPENDENT = 1e-12  # the share of a column's variance that is left, if the columns before it determine it
DOUBTFUL = 1e-10  # up to this share, the result depends on the solver
DOUBTFUL_FOR_LDA = 1e-6  # a hundred times the share below which scikit-learn's LDA drops a direction


class LeastSquaresScorer(FastScorer):
    """All these models solve (ZᵀZ + penalty) w = b, with one b for each output."""

    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {
        Ridge: ("alpha", "copy_X", "random_state"),
        RidgeClassifier: ("alpha", "copy_X", "random_state"),
        LinearRegression: ("copy_X", "n_jobs"),
        LinearDiscriminantAnalysis: ("store_covariance",),
    }

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.is_lda = isinstance(self.final, LinearDiscriminantAnalysis)
        self.penalty = float(getattr(self.final, "alpha", 0))
        self.doubtful = DOUBTFUL_FOR_LDA if self.is_lda else DOUBTFUL
        # LinearRegression drops directions that are small beside the widest column, whatever their own scale.
        self.doubtful_of_trace = DOUBTFUL if isinstance(self.final, LinearRegression) else 0.0

        system = self._discriminant if self.is_lda else self._regression
        folds = [(new, *system(known, targets)) for known, new, targets in self.scaled_folds()]
        new, designs, sides, intercepts = map(list, zip(*folds, strict=True))
        self.new = side_by_side(new)
        self.sides = np.ascontiguousarray(sides)
        self.intercepts = np.array(intercepts)
        if len(self.new) <= WIDEST_GRAM:
            self.grams = np.array([design.T @ design for design in designs])
            self.designs = np.empty((0, 0, 0))
        else:
            self.grams = np.empty((0, 0, 0))
            self.designs = _padded(designs)

    @classmethod
    def supports_settings(cls, final: BaseEstimator, task: Task) -> bool:
        if isinstance(final, RidgeClassifier) and task.scoring in OF_PROBABILITIES:
            return False
        return isinstance(getattr(final, "alpha", 0), Real)

    def _regression(self, known: Floats, targets: np.ndarray) -> tuple[Floats, Floats, Floats]:
        """Z, each output's b, and each output's intercept."""
        if not self.classes:
            return known, (targets - targets.mean())[None] @ known, np.array([targets.mean()])
        members = targets == np.arange(len(self.answers.labels))[:, None]
        signs = np.where(members, 1.0, -1.0)
        return known, signs @ known, np.where(members.any(axis=1), signs.mean(axis=1), -np.inf)

    def _discriminant(self, known: Floats, targets: np.ndarray) -> tuple[Floats, Floats, Floats]:
        """Z such that ZᵀZ is the covariance within classes, the classes' means, and their log priors."""
        present, counts = np.unique(targets, return_counts=True)
        means = np.zeros((len(self.answers.labels), known.shape[1]))
        means[present] = [column_means(known[targets == label]) for label in present]
        log_priors = np.full(len(means), -np.inf)
        log_priors[present] = np.log(counts / len(targets))
        divisor = len(targets) - len(present) if _lda_is_unbiased() else len(targets)
        return (known - means[targets]) / np.sqrt(max(divisor, 1)), means, log_priors

    def predict(self, mask: Mask) -> Predictions | None:
        columns = self.task.columns(mask)
        if len(columns) > LARGEST_SUBSET:
            return None
        outputs = np.empty((self.sides.shape[1], self.new.shape[1]))
        system = self.grams, self.designs, self.sides, self.intercepts
        settings = self.penalty, self.is_lda, self.doubtful, self.doubtful_of_trace
        if not _predict(columns, *system, *settings, self.new, self.answers.bounds, outputs):
            return None
        return Logits(outputs) if self.classes else Predictions(outputs[0])


def _padded(designs: list[Floats]) -> Floats:
    """Folds × columns × rows, with rows of zeros up to a length that leaves a vectorised sum no remainder."""
    length = SWEEP * math.ceil(max(map(len, designs)) / SWEEP)
    padded = np.zeros((len(designs), designs[0].shape[1], length))
    for fold, design in enumerate(designs):
        padded[fold, :, : len(design)] = design.T
    return padded


@cache
def _lda_is_unbiased() -> bool:
    """Whether the installed scikit-learn divides the scatter by rows less classes, as older ones do, or by rows."""
    return bool(LinearDiscriminantAnalysis().fit([[0], [2], [4], [6]], [0, 0, 1, 1]).coef_[0, 0] < 3)


@helper
def _fill_null_vector(null: Floats, factor: Floats, j: int) -> None:
    """The combination of column j and those before it that is zero in the training rows."""
    null[:] = 0.0
    add_multiple(null[:j], -1.0, factor[j])
    substitute_back(factor, null, j)
    null[j] = 1.0


@helper
def _remove_parts(vector: Floats, directions: Floats) -> None:
    """Along some directions that are at right angles to each other."""
    for k in range(len(directions)):
        direction = directions[k]
        add_multiple(vector, -dot(vector, direction, len(vector)) / dot(direction, direction, len(vector)), direction)


@compiled
def _sum_of_squares(weights: Floats, columns: Rows, new: Floats, start: int, end: int) -> float:
    """Of a combination of columns, in the test rows."""
    combined = np.zeros(end - start)
    add_combination(combined, weights, new, columns, start)
    return dot(combined, combined, len(combined))


@partial(compiled, nogil=True)
def _predict(
    columns: Rows,
    grams: Floats,
    designs: Floats,
    sides: Floats,
    intercepts: Floats,
    penalty: float,
    is_lda: bool,
    doubtful: float,
    doubtful_of_trace: float,
    new: Floats,
    bounds: Rows,
    outputs: Floats,
) -> bool:
    """Fill `outputs`, unless the columns are so nearly dependent that the result would depend on the solver."""
    size = len(columns)
    factor = np.empty((size, size))
    nulls = np.empty((size, size))
    side = np.empty(size)
    weights = np.empty(size)
    for fold in range(len(sides)):
        start, end = bounds[fold], bounds[fold + 1]
        if len(grams):
            for j in range(size):
                products = grams[fold, columns[j]]
                for i in range(j + 1):
                    factor[j, i] = products[np.uint64(columns[i])]
        else:
            design = designs[fold]
            for j in range(size):
                dot_each(factor[j], design[columns[j]], design, columns[: j + 1])

        trace = 0.0
        dependent = 0
        for j in range(size):
            trace += factor[j, j]
        for j in range(size):
            variance = factor[j, j]
            factor[j, j] += penalty
            pivot = pivot_of(factor, j)
            if pivot > doubtful * variance and pivot > doubtful_of_trace * trace:
                scale = 1 / np.sqrt(pivot)
            elif variance == 0:
                scale = 0.0
            elif pivot <= DEPENDENT * variance:
                scale = 0.0
                _fill_null_vector(nulls[dependent], factor, j)
                # If it is zero in the test rows too, every solution predicts the same. If not, LDA's is unknown.
                if is_lda and _sum_of_squares(nulls[dependent], columns, new, start, end) > DEPENDENT * variance:
                    return False
                _remove_parts(nulls[dependent], nulls[:dependent])
                dependent += 1
            else:
                return False
            eliminate(factor, j, scale)

        for output in range(len(outputs)):
            for j in range(size):
                side[j] = sides[fold, output, columns[j]]
                weights[j] = side[j]
            solve(factor, weights)
            if not is_lda:  # of all solutions, scikit-learn gives the shortest
                _remove_parts(weights, nulls[:dependent])
            if dot(side, weights, size) < doubtful_of_trace * trace * dot(weights, weights, size):
                return False  # the weights lie along a small direction that no single pivot has shown
            intercept = intercepts[fold, output]
            if is_lda:
                intercept -= dot(side, weights, size) / 2
            predicted = outputs[output][start:end]
            predicted[:] = intercept
            add_combination(predicted, weights, new, columns, start)
    return True
