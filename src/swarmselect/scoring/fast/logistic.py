"""Logistic regression, where each fold starts from the previous fold's solution."""

from numbers import Real
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from swarmselect.datasets.splits import Rows
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.folds import FastScorer
from swarmselect.scoring.fast.newton import fit, new_solver
from swarmselect.scoring.fast.softmax import Labels
from swarmselect.scoring.fast.sweeps import SKEW, new_table
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import Model
from swarmselect.scoring.predictions import Logits, Predictions
from swarmselect.scoring.scorer import Task
from swarmselect.scoring.simd import Singles

LARGEST_SUBSET = 200  # columns; beyond it the Hessians cost more than they save
# A column's range over that of its usual values. Beyond it, a few rows' curvature can pass for convergence.
WILDEST_RANGE = 1000


class Fold(NamedTuple):
    known: Singles  # columns × rows, with a last column of ones, and the rows sorted by class
    labels: Labels
    new: Floats
    present: list[int]  # the classes that the training rows have


class LogisticScorer(FastScorer):
    free_settings: ClassVar[dict[type, tuple[str, ...]]] = {
        LogisticRegression: ("C", "alpha", "class_weight", "max_iter", "n_jobs", "random_state", "solver", "tol")
    }

    def __init__(self, model: Model, task: Task) -> None:
        super().__init__(model, task)
        self.is_wild = np.append(_are_wild(np.asarray(task.X, dtype=float)), False)
        most_rows = max(len(train) for train, _ in task.splits)
        self.folds = [self._fold(known, new, labels, most_rows) for known, new, labels in self.scaled_folds()]

    def _fold(self, known: Floats, new: Floats, labels: Rows, most_rows: int) -> Fold:
        rows = len(labels)
        table = new_table(known.shape[1] + 1, most_rows)
        with np.errstate(over="ignore"):  # an infinite value fails the fit, and scikit-learn takes over
            table[:-1, :rows] = known[labels.argsort(kind="stable")].T
        table[-1, :rows] = 1

        present, counts = np.unique(labels, return_counts=True)
        balance = counts.mean() / counts if self.final.class_weight else np.ones(len(present))
        classes = np.zeros(table.shape[1] - SKEW, np.int32)
        classes[:rows] = np.repeat(np.arange(len(present)), counts)
        weights = np.zeros(len(classes), np.float32)
        weights[:rows] = np.repeat(_inverse_penalty(self.final) * balance, counts)
        with_ones = np.vstack([new.T, np.ones(len(new))])
        return Fold(table, Labels(classes, weights, np.cumsum([0, *counts])), with_ones.copy(), present.tolist())

    @classmethod
    def supports_settings(cls, final: BaseEstimator, task: Task) -> bool:
        """A model that is meant to stop early, or has no penalty, has no optimum for us to agree on."""
        converges = final.max_iter >= 100 and final.tol <= 1e-4 and _inverse_penalty(final) <= 1e6
        exact_solver = final.solver in ("auto", "lbfgs", "newton-cg", "newton-cholesky")
        return converges and exact_solver and final.class_weight in (None, "balanced")

    def predict(self, mask: Mask) -> Predictions | None:
        columns = np.append(self.task.columns(mask), self.task.X.shape[1])
        if len(columns) > LARGEST_SUBSET or self.is_wild[columns].any():
            return None
        outputs = np.full((len(self.answers.labels), len(self.answers.rows)), -np.inf)
        classes: list[int] = []
        for fold, rows in zip(self.folds, self.answers.folds, strict=True):
            is_cold = fold.present != classes
            if is_cold:
                classes = fold.present
                solver = new_solver(1 if len(classes) == 2 else len(classes), len(columns), fold.known.shape[1])
            if not fit(solver, fold.known, columns, fold.labels, is_cold):
                return None
            logits = solver.weights @ fold.new[columns]
            if len(classes) == 2:
                outputs[classes[0], rows] = 0
                outputs[classes[1], rows] = logits[0]
            else:
                outputs[classes, rows] = logits
        return Logits(outputs)


def _are_wild(X: Floats) -> Mask:
    """Per column. The usual values' range is what all would span if each gap between two were of the median size."""
    gaps = np.sort(np.diff(np.sort(X, axis=0), axis=0), axis=0)
    count = np.count_nonzero(gaps, axis=0)
    median_gaps = gaps[-1 - count // 2, np.arange(X.shape[1])]
    return gaps.sum(axis=0) > WILDEST_RANGE * count * median_gaps


def _inverse_penalty(model: LogisticRegression) -> float:
    """C. From scikit-learn 1.10 on, a model may have alpha = 1 / C in its place."""
    if isinstance(getattr(model, "C", None), Real):
        return float(model.C)
    return 1 / model.alpha if model.alpha else np.inf
