"""The order in which the shortlist method offers features to the model, made from some of the rows alone."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from swarmselect.datasets.splits import FOLDS, Rows, Splits, folds_for, sample_rows
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.metrics import brier_losses
from swarmselect.scoring.models import NEIGHBORS, NamedModel
from swarmselect.scoring.neighbours import NeighbourScorer
from swarmselect.scoring.predicting import PredictingScorer
from swarmselect.scoring.scorer import Matrix, Task
from swarmselect.selection import rankings
from swarmselect.selection.choice import Features, mask_of, starting_with
from swarmselect.selection.families import Family
from swarmselect.selection.inputs import drawn_by_weight

SCREENED = 1000  # columns; the others follow in the order of their correlation with the target
RANKED_ROWS = 3000
JUDGED_ROWS = 1000
SHORTLISTED = 24
FORWARD_STEPS = 16
LARGEST_TEAM = 5  # features from the top of one ranking


class Ordering:
    """Orders all the features of a numeric task, with the `kept` ones first, for models of some `families`."""

    def __init__(self, task: Task, classes: bool, kept: Features, families: set[Family], seed: int) -> None:
        self.task = task
        self.classes = classes
        self.kept = kept
        self.families = families
        self.seed = seed
        self.y = task.y if task.y.ndim == 1 else task.y[:, 0]
        # Rows that the task tests together may depend on each other, so the judges' folds keep them together too.
        self.blocks = np.full(len(self.y), -1)
        for number, (_, test) in reversed(list(enumerate(task.splits))):
            self.blocks[test] = number % FOLDS

    def from_rows(self, rows: Rows) -> Features:
        """The best features by forward selection, and then the others by a blend of several rankings."""
        rng = np.random.default_rng(self.seed)
        rows = self._sample(drawn_by_weight(rows, self.task.weights), RANKED_ROWS, rng)
        y = np.unique(self.y[rows], return_inverse=True)[1] if self.classes else self.y[rows].astype(float)
        Y = rankings.goals(y, self.classes)
        every_column = self.task.X[rows]
        correlated = rankings.by_correlation(every_column, Y)
        X = _dense(every_column[:, correlated[:SCREENED]])
        Z = rankings.standardised(X)

        found = [
            rankings.by_ridge_elimination(Z, Y),
            rankings.by_forward_ridge(Z, Y),
            rankings.by_relief_elimination(X, y, self.classes),
        ]
        if Family.OTHER in self.families:
            found.append(rankings.by_boosting_elimination(X, y, self.classes))
        blend, *single = (
            self._features(starting_with(correlated[ranking], correlated))
            for ranking in (rankings.blended(found), *found)
        )
        return self._forward(blend, single, self._sample(rows, JUDGED_ROWS, rng))

    def _sample(self, rows: Rows, most: int, rng: np.random.Generator) -> Rows:
        return rows if len(rows) <= most else rows[sample_rows(self.y[rows], self.classes, most, rng)]

    def _features(self, columns: Features) -> Features:
        """A feature takes the place of its best column."""
        features = columns if self.task.feature_of is None else pd.unique(self.task.feature_of[columns])
        return starting_with(self.kept, features)

    def _forward(self, blend: Features, single: list[Features], rows: Rows) -> Features:
        """Forward selection among the first features of the blend, by the judges' cross-validated loss.

        Features that matter only together never win a step, so the top of each `single` ranking competes as a whole.
        """
        if len(rows) < 2 * FOLDS or np.all(self.y[rows] == self.y[rows[0]]):
            return blend
        shortlist = blend[: len(self.kept) + SHORTLISTED]
        judges = self._judges(shortlist, rows)
        place = blend.argsort()  # of each feature in the blend, and so in the shortlist
        chosen = list(range(len(self.kept)))
        for size in range(len(chosen) + 1, min(len(chosen) + FORWARD_STEPS + 1, len(shortlist))):
            subsets = [[*chosen, candidate] for candidate in range(len(shortlist)) if candidate not in chosen]
            if size <= len(self.kept) + LARGEST_TEAM:
                tops = (place[ranking[:size]].tolist() for ranking in single)
                subsets += [top for top in tops if max(top) < len(shortlist)]
            masks = [mask_of(subset, len(shortlist)) for subset in subsets]
            losses = np.array([sum(_smooth_loss(judge, mask) for judge in judges) for mask in masks])
            chosen = subsets[losses.round(9).argmin()]
        return starting_with(shortlist[chosen], blend)

    def _judges(self, shortlist: Features, rows: Rows) -> list[PredictingScorer]:
        """A KNN and a linear model. Their summed loss chose as well as each model's own did, in less time."""
        part = narrowed(self.task, shortlist)
        y = self.y[rows] if self.classes else rankings.goals(self.y[rows], False)[:, 0] * np.sqrt(len(rows))
        splits = self._splits(rows)
        task = Task(_dense(part.X[rows]), y, splits, feature_of=part.feature_of)
        neighbors = min(NEIGHBORS, *(len(train) for train, _ in splits))
        judges: list[PredictingScorer] = [NeighbourScorer(NamedModel("knn", self.classes, neighbors), task)]
        if self.families != {Family.KNN}:
            from swarmselect.scoring.fast.least_squares import LeastSquaresScorer

            linear = LinearDiscriminantAnalysis() if self.classes else NamedModel("linear", classes=False)
            if LeastSquaresScorer.supports(linear, task):
                judges.append(LeastSquaresScorer(linear, task))
        return judges

    def _splits(self, rows: Rows) -> Splits:
        blocks = self.blocks[rows]
        if np.all(blocks == blocks[0]):
            return folds_for(FOLDS, self.y[rows], self.classes)
        return [(np.flatnonzero(blocks != block), np.flatnonzero(blocks == block)) for block in np.unique(blocks)]


def narrowed(task: Task, features: Features) -> Task:
    """The task on some of its features, which are numbered as listed. Their columns keep their order."""
    number = np.full(task.n_features, -1)
    number[features] = np.arange(len(features))
    columns = task.columns(number >= 0)
    X = task.X.iloc[:, columns] if isinstance(task.X, pd.DataFrame) else task.X[:, columns]
    return replace(task, X=X, feature_of=number[columns if task.feature_of is None else task.feature_of[columns]])


def _dense(X: Matrix) -> Floats:
    return X if isinstance(X, np.ndarray) else X.toarray()


def _smooth_loss(judge: PredictingScorer, mask: Mask) -> float:
    """The Brier loss with equal weight on each class, or the squared error. Unlike accuracy, it shows small gains."""
    predictions, answers = judge.predict(mask), judge.answers
    if predictions is None:  # nearly dependent columns
        return 2.0 * len(answers.folds)
    if judge.classes:
        return float(brier_losses(predictions, answers) @ answers.balanced_shares)
    return np.square(predictions.values - answers.truth).mean()
