"""Logistic regression with an L2 penalty, by quasi-Newton steps from the previous fold's solution.

L-BFGS starts from each class's own block of the Hessian. With two classes that is the whole Hessian.
"""

from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.algebra import add_multiple, dot, eliminate, solve
from swarmselect.scoring.fast.folds import FastScorer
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


class Fold(NamedTuple):
    known: Floats  # columns × rows, with a last column of ones
    new: Floats
    targets: Rows  # positions in `present`
    present: Rows  # the classes that the training rows have
    class_weights: Floats  # times C


class LogisticScorer(FastScorer):
    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {
        LogisticRegression: ("C", "class_weight", "max_iter", "n_jobs", "random_state", "solver", "tol")
    }

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.folds = []
        for known, new, labels in self.scaled_folds():
            present, targets, counts = np.unique(labels, return_inverse=True, return_counts=True)
            balance = counts.mean() / counts if self.final.class_weight else np.ones(len(present))
            self.folds.append(Fold(_with_ones(known), _with_ones(new), targets, present, self.final.C * balance))

    @classmethod
    def supports_settings(cls, final: BaseEstimator, task: Task) -> bool:
        """A model that is meant to stop early, or has no penalty, has no optimum for us to agree on."""
        converges = final.max_iter >= 100 and final.tol <= 1e-4 and final.C <= 1e6
        exact_solver = final.solver in ("lbfgs", "newton-cg", "newton-cholesky")
        return converges and exact_solver and final.class_weight in (None, "balanced")

    def predict(self, mask: Mask) -> Predictions | None:
        columns = np.append(self.task.columns(mask), -1)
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
            if not _fit(fold.known[columns], fold.targets, fold.class_weights, weights, factors, is_cold):
                return None
            logits = weights @ fold.new[columns]
            if len(classes) == 2:
                outputs[classes[0], rows] = 0
                outputs[classes[1], rows] = logits[0]
            else:
                outputs[fold.present, rows] = logits
        return Logits(outputs)


def _with_ones(rows: Floats) -> Floats:
    return np.ascontiguousarray(np.column_stack([rows, np.ones(len(rows))]).T)


@compiled
def _loss(Z: Floats, targets: Rows, class_weights: Floats, weights: Floats, probabilities: Floats) -> float:
    """The penalised loss. Fills `probabilities`, which for two classes are those of the second."""
    outputs, size = weights.shape
    if outputs == 1:
        np.dot(weights[0], Z, probabilities[0])
    else:
        np.dot(weights, Z, probabilities)
    loss = 0.0
    products = np.ones(len(class_weights))  # a logarithm of a product costs less than one for each row
    for i in range(len(targets)):
        label = targets[i]
        if outputs == 1:
            logit = probabilities[0, i]
            odds = np.exp(-abs(logit))
            total = 1 + odds
            probabilities[0, i] = (1 if logit > 0 else odds) / total
            shortfall = max(logit, 0.0) - label * logit
        else:
            highest = -np.inf
            for output in range(outputs):
                highest = max(highest, probabilities[output, i])
            shortfall = highest - probabilities[label, i]
            total = 0.0
            for output in range(outputs):
                probabilities[output, i] = np.exp(probabilities[output, i] - highest)
                total += probabilities[output, i]
            for output in range(outputs):
                probabilities[output, i] /= total
        loss += class_weights[label] * shortfall
        products[label] *= total
        if products[label] > 1e200:
            loss += class_weights[label] * np.log(products[label])
            products[label] = 1.0
    for label in range(len(products)):
        loss += class_weights[label] * np.log(products[label])
    for output in range(outputs):
        loss += dot(weights[output], weights[output], size - 1) / 2
    return loss


@compiled
def _gradient(Z: Floats, targets: Rows, class_weights: Floats, weights: Floats, probabilities: Floats) -> Floats:
    outputs, size = weights.shape
    errors = np.empty_like(probabilities)
    for output in range(outputs):
        label = 1 if outputs == 1 else output
        for i in range(len(targets)):
            errors[output, i] = class_weights[targets[i]] * (probabilities[output, i] - (targets[i] == label))
    gradient = np.empty_like(weights)
    if outputs == 1:
        np.dot(Z, errors[0], gradient[0])
    else:
        np.dot(errors, Z.T, gradient)
    for output in range(outputs):
        add_multiple(gradient[output][: size - 1], 1.0, weights[output])
    return gradient.reshape(-1)


@compiled
def _factorise(Z: Floats, targets: Rows, class_weights: Floats, probabilities: Floats, factors: Floats) -> None:
    """The Cholesky factor of each output's block of the Hessian."""
    size, rows = Z.shape
    curvature = np.empty(rows)
    weighted = np.empty_like(Z)
    for output in range(len(factors)):
        for i in range(rows):
            curvature[i] = class_weights[targets[i]] * probabilities[output, i] * (1 - probabilities[output, i])
        for j in range(size):
            for i in range(rows):
                weighted[j, i] = Z[j, i] * curvature[i]
        factor = factors[output]
        np.dot(weighted, Z.T, factor)
        for j in range(size):
            if j < size - 1:  # the intercept has no penalty
                factor[j, j] += 1
            least = 1e-12 * (1 + factor[j, j])  # rounding must not make a pivot negative
            factor[j, j] = 1 / np.sqrt(max(eliminate(factor, j), least))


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
def _fit(Z: Floats, targets: Rows, class_weights: Floats, weights: Floats, factors: Floats, is_cold: bool) -> bool:
    """Move `weights` to the optimum, and say whether they got there. Unless `is_cold`, `factors` are of use."""
    flat = weights.reshape(-1)
    probabilities = np.empty((len(weights), len(targets)))
    moves = np.zeros((MEMORY, len(flat)))
    changes = np.zeros((MEMORY, len(flat)))
    remembered = 0
    loss = _loss(Z, targets, class_weights, weights, probabilities)
    gradient = _gradient(Z, targets, class_weights, weights, probabilities)
    for step in range(MOST_STEPS):
        if remembered == MEMORY or (is_cold and step % FIRST_RENEWAL == 0 and step <= 2 * FIRST_RENEWAL):
            _factorise(Z, targets, class_weights, probabilities, factors)
            remembered = 0
        direction = _direction(gradient, factors, moves, changes, remembered)
        slope = dot(direction, gradient, len(flat))
        if slope <= 2 * TOLERANCE * loss:
            add_multiple(flat, -1.0, direction)  # so short a step needs no check
            return True

        length = 1.0
        add_multiple(flat, -length, direction)
        while True:
            new_loss = _loss(Z, targets, class_weights, weights, probabilities)
            if new_loss <= loss - SUFFICIENT_DECREASE * length * slope:
                break
            if length < SHORTEST_STEP:
                return False
            length /= 2
            add_multiple(flat, length, direction)

        new_gradient = _gradient(Z, targets, class_weights, weights, probabilities)
        curvature = length * (slope - dot(direction, new_gradient, len(flat)))
        if curvature > 0:
            scale = 1 / np.sqrt(curvature)
            for j in range(len(flat)):
                moves[remembered, j] = -length * direction[j] * scale
                changes[remembered, j] = (new_gradient[j] - gradient[j]) * scale
            remembered += 1
        loss, gradient = new_loss, new_gradient
    return False
