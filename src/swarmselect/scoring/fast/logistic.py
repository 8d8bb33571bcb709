"""Logistic regression with an L2 penalty, by quasi-Newton steps from the previous fold's solution.

L-BFGS starts from each class's own block of the Hessian. With two classes that is the whole Hessian.
"""

from functools import partial
from numbers import Real
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.algebra import add_combination, add_multiple, dot, dot_each, eliminate, pivot_of, solve
from swarmselect.scoring.fast.folds import FastScorer
from swarmselect.scoring.fast.softmax import to_probabilities
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Logits, Predictions
from swarmselect.scoring.scorer import Task

LARGEST_SUBSET = 200  # columns; beyond it the Hessians cost more than they save
# The expected gain at which to stop, as a share of the loss. An absolute limit would stop at once on separable rows,
# and leave in the weights what the previous fold has learnt from this fold's test rows.
TOLERANCE = 1e-6
MOST_STEPS = 200
MEMORY = 30  # steps that L-BFGS remembers, after which the Hessian is renewed
FIRST_RENEWAL = 2  # steps after a start from zero, where the Hessian is least like the final one
SUFFICIENT_DECREASE = 1e-4
SHORTEST_STEP = 1e-10
BLOCK = 128  # rows whose part of a Hessian is computed at once, within the processor's cache


class Fold(NamedTuple):
    known: Floats  # columns × rows, with a last column of ones, and the rows sorted by class
    new: Floats
    present: Rows  # the classes that the training rows have
    bounds: Rows  # of each one's rows
    class_weights: Floats  # times C


class LogisticScorer(FastScorer):
    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {
        LogisticRegression: ("C", "alpha", "class_weight", "max_iter", "n_jobs", "random_state", "solver", "tol")
    }

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.folds = []
        for known, new, labels in self.scaled_folds():
            present, counts = np.unique(labels, return_counts=True)
            balance = counts.mean() / counts if self.final.class_weight else np.ones(len(present))
            by_class = known[labels.argsort(kind="stable")]
            bounds = np.cumsum([0, *counts])
            weights = _inverse_penalty(self.final) * balance
            self.folds.append(Fold(_with_ones(by_class), _with_ones(new), present, bounds, weights))

    @classmethod
    def supports_settings(cls, final: BaseEstimator, task: Task) -> bool:
        """A model that is meant to stop early, or has no penalty, has no optimum for us to agree on."""
        converges = final.max_iter >= 100 and final.tol <= 1e-4 and _inverse_penalty(final) <= 1e6
        exact_solver = final.solver in ("auto", "lbfgs", "newton-cg", "newton-cholesky")
        return converges and exact_solver and final.class_weight in (None, "balanced")

    def predict(self, mask: Mask) -> Predictions | None:
        columns = np.append(self.task.columns(mask), self.task.X.shape[1])
        if len(columns) > LARGEST_SUBSET:
            return None
        outputs = np.full((len(self.answers.labels), len(self.answers.rows)), -np.inf)
        classes: list[int] = []
        for fold, rows in zip(self.folds, self.answers.folds, strict=True):
            is_cold = fold.present.tolist() != classes
            if is_cold:
                classes = fold.present.tolist()
                weights = np.zeros((1 if len(classes) == 2 else len(classes), len(columns)))
                factors = np.empty((*weights.shape, len(columns)))
            if not _fit(fold, columns, weights, factors, is_cold):
                return None
            logits = np.empty((len(weights), fold.new.shape[1]))
            _fill_logits(logits, weights, fold.new, columns)
            if len(classes) == 2:
                outputs[classes[0], rows] = 0
                outputs[classes[1], rows] = logits[0]
            else:
                outputs[fold.present, rows] = logits
        return Logits(outputs)


def _inverse_penalty(model: LogisticRegression) -> float:
    """C. From scikit-learn 1.10 on, a model may have alpha = 1 / C in its place."""
    if isinstance(getattr(model, "C", None), Real):
        return float(model.C)
    return 1 / model.alpha if model.alpha else np.inf


def _with_ones(rows: Floats) -> Floats:
    return np.ascontiguousarray(np.column_stack([rows, np.ones(len(rows))]).T)


@compiled
def _fill_logits(logits: Floats, weights: Floats, Z: Floats, columns: Rows) -> None:
    for output in range(len(weights)):
        logits[output][:] = 0.0
        add_combination(logits[output], weights[output], Z, columns, 0)


@compiled
def _loss(fold: Fold, columns: Rows, weights: Floats, probabilities: Floats) -> float:
    """The penalised loss. Fills `probabilities`, which for two classes are those of the second."""
    outputs, size = weights.shape
    _fill_logits(probabilities, weights, fold.known, columns)
    loss = to_probabilities(probabilities, fold.bounds, fold.class_weights)
    for output in range(outputs):
        loss += dot(weights[output], weights[output], size - 1) / 2
    return loss


@compiled
def _gradient(fold: Fold, columns: Rows, weights: Floats, probabilities: Floats) -> Floats:
    outputs, size = weights.shape
    errors = np.empty(probabilities.shape[1])
    gradient = np.empty_like(weights)
    for output in range(outputs):
        for label, class_weight in enumerate(fold.class_weights):
            truth = label == (1 if outputs == 1 else output)
            for i in range(np.uint64(fold.bounds[label]), np.uint64(fold.bounds[label + 1])):
                errors[i] = class_weight * (probabilities[output, i] - truth)
        dot_each(gradient[output], errors, fold.known, columns)
        add_multiple(gradient[output][: size - 1], 1.0, weights[output])
    return gradient.reshape(-1)


@compiled
def _fill_hessian(hessian: Floats, fold: Fold, columns: Rows, probabilities: Floats) -> None:
    """The lower triangle, for one output's loss without the penalty."""
    roots = np.empty_like(probabilities)  # of each row's curvature
    for label, class_weight in enumerate(fold.class_weights):
        for i in range(np.uint64(fold.bounds[label]), np.uint64(fold.bounds[label + 1])):
            roots[i] = np.sqrt(class_weight * probabilities[i] * (1 - probabilities[i]))
    size = len(hessian)
    block = np.empty((size, BLOCK))
    products = np.empty(size)
    positions = np.arange(size)
    hessian[:] = 0.0
    for start in range(0, len(roots), BLOCK):
        scales = roots[start : start + BLOCK]
        for j, column in enumerate(columns):
            values, weighted = fold.known[column][start:], block[j][: len(scales)]
            for i in range(np.uint64(len(scales))):
                weighted[i] = values[i] * scales[i]
            dot_each(products, weighted, block, positions[: j + 1])
            add_multiple(hessian[j][: j + 1], 1.0, products)


@compiled
def _factorise(fold: Fold, columns: Rows, probabilities: Floats, factors: Floats) -> None:
    """The Cholesky factor of each output's block of the Hessian."""
    size = len(columns)
    for output in range(len(factors)):
        factor = factors[output]
        _fill_hessian(factor, fold, columns, probabilities[output])
        for j in range(size):
            if j < size - 1:  # the intercept has no penalty
                factor[j, j] += 1
            least = 1e-12 * (1 + factor[j, j])  # rounding must not make a pivot negative
            eliminate(factor, j, 1 / np.sqrt(max(pivot_of(factor, j), least)))


@compiled
def _direction(gradient: Floats, factors: Floats, moves: Floats, changes: Floats, remembered: int) -> Floats:
    """The inverse Hessian times the gradient, by L-BFGS's two loops. Each move is divided by its curvature's root."""
    outputs, size, _ = factors.shape
    direction = gradient.copy()
    shares = np.empty(remembered)
    for step in range(remembered - 1, -1, -1):
        shares[step] = dot(moves[step], direction, len(direction))
        add_multiple(direction, -shares[step], changes[step])
    blocks = direction.reshape(outputs, size)
    for output in range(outputs):
        solve(factors[output], blocks[output])
    if outputs > 1:  # the optimum's weights add up to zero over the classes
        for j in range(size):
            total = 0.0
            for output in range(outputs):
                total += blocks[output, j]
            for output in range(outputs):
                blocks[output, j] -= total / outputs
    for step in range(remembered):
        add_multiple(direction, shares[step] - dot(changes[step], direction, len(direction)), moves[step])
    return direction


@partial(compiled, nogil=True)
def _fit(fold: Fold, columns: Rows, weights: Floats, factors: Floats, is_cold: bool) -> bool:
    """Move `weights` to the optimum, and say whether they got there. Unless `is_cold`, `factors` are of use."""
    flat = weights.reshape(-1)
    probabilities = np.empty((len(weights), fold.bounds[-1]))
    moves = np.zeros((MEMORY, len(flat)))
    changes = np.zeros((MEMORY, len(flat)))
    remembered = 0
    loss = _loss(fold, columns, weights, probabilities)
    gradient = _gradient(fold, columns, weights, probabilities)
    for step in range(MOST_STEPS):
        if remembered == MEMORY or (is_cold and step % FIRST_RENEWAL == 0 and step <= 2 * FIRST_RENEWAL):
            _factorise(fold, columns, probabilities, factors)
            remembered = 0
        direction = _direction(gradient, factors, moves, changes, remembered)
        slope = dot(direction, gradient, len(flat))
        if slope <= 2 * TOLERANCE * loss:
            add_multiple(flat, -1.0, direction)  # so short a step needs no check
            return True

        length = 1.0
        add_multiple(flat, -length, direction)
        while True:
            new_loss = _loss(fold, columns, weights, probabilities)
            if new_loss <= loss - SUFFICIENT_DECREASE * length * slope:
                break
            if length < SHORTEST_STEP:
                return False
            length /= 2
            add_multiple(flat, length, direction)

        new_gradient = _gradient(fold, columns, weights, probabilities)
        curvature = length * (slope - dot(direction, new_gradient, len(flat)))
        if curvature > 0:
            scale = 1 / np.sqrt(curvature)
            for j in range(len(flat)):
                moves[remembered, j] = -length * direction[j] * scale
                changes[remembered, j] = (new_gradient[j] - gradient[j]) * scale
            remembered += 1
        loss, gradient = new_loss, new_gradient
    return False
