"""A selection on a user's table, with an honest estimate of its score on new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import FOLDS, Rows, Splits, sample_rows, shuffled_folds
from swarmselect.datasets.user.table import UserTable
from swarmselect.scoring.models import NEIGHBORS
from swarmselect.selector import SwarmSelector

SEARCH_ROWS = 6000  # a search's time grows with the square of its rows, so it sees a sample of larger tables
TEST_ROWS = 4000  # per fold; five such samples fix an accuracy to within 0.004 (one standard error)
MOST_TREE_COLUMNS = 8  # beyond this, a k-d tree finds neighbours more slowly than brute force


@dataclass
class Assessment:
    selector: SwarmSelector  # fitted on all the rows
    fold_masks: NDArray[np.bool_]  # folds × features
    scores: dict[str, NDArray[np.float64]]  # per fold, for "selected", "all" and "constant"


def outer_folds(table: UserTable, scoring: str, seed: int) -> Splits:
    """A fold that lacks a class would flatter any score but accuracy, so a rare class makes the folds fewer."""
    y = _labels(table)
    for count in range(FOLDS, 1, -1):
        folds = shuffled_folds(count, y, table.classes, table.groups, np.random.default_rng(seed))
        problem = _class_problem(y, folds, scoring) if table.classes else None
        if problem is None:
            return folds
    raise ValueError(problem)


def _class_problem(y: NDArray[Any], folds: Splits, scoring: str) -> str | None:
    if any(len(np.unique(y[train])) < 2 for train, _ in folds):
        return "All rows but those of one fold are of one class. The others have too few rows or groups."
    absent = [label for _, test in folds for label in np.setdiff1d(y, y[test]).tolist()]
    if absent and scoring != "accuracy":
        return (
            f"The class {absent[0]!r} has too few rows or groups for a held-out {scoring}. "
            "Merge or drop it, or give --scoring accuracy."
        )
    return None


def sampling_notes(folds: Splits) -> list[str]:
    notes = []
    if sum(len(test) for _, test in folds) > SEARCH_ROWS:
        notes.append(f"Each search sees a sample of at most {SEARCH_ROWS:,} rows.")
    if any(len(test) > TEST_ROWS for _, test in folds):
        notes.append(f"Each fold's model learns from all the other rows, and is tested on a sample of {TEST_ROWS:,}.")
    return notes


def assess(
    table: UserTable, selector: SwarmSelector, folds: Splits, seed: int, jobs: int, advance: Callable[[], None]
) -> Assessment:
    """Select on all the rows; and repeat the whole selection, filling and scaling included, inside each outer fold."""
    y = _labels(table)

    def select_and_score(train: Rows, test: Rows | None) -> tuple[SwarmSelector, list[float]]:
        rng = np.random.default_rng(seed)
        seen = train[sample_rows(y[train], table.classes, SEARCH_ROWS, rng)]
        groups = None if table.groups is None else table.groups[seen]
        inner_folds = shuffled_folds(FOLDS, y[seen], table.classes, groups, rng)
        fitted = clone(selector).set_params(cv=inner_folds).fit(table.X.iloc[seen], y[seen])
        scores = [] if test is None else _fold_scores(table, y, fitted, rng.permutation(train), test, rng)
        advance()
        return fitted, scores

    parts = [(np.arange(len(y)), None), *folds]
    (final, _), *fits = Parallel(jobs, prefer="threads")(delayed(select_and_score)(*rows) for rows in parts)
    by_fold = np.array([scores for _, scores in fits])
    scores = dict(zip(("selected", "all", "constant"), by_fold.T, strict=True))
    if np.isnan(scores["selected"]).any():
        raise ValueError(f"{selector.scoring} is undefined on a held-out fold. A class may have too few rows for it.")
    return Assessment(final, np.array([fitted.support_ for fitted, _ in fits]), scores)


def _fold_scores(
    table: UserTable, y: NDArray[Any], fitted: SwarmSelector, train: Rows, test: Rows, rng: np.random.Generator
) -> list[float]:
    """Of the selected columns, all columns and a constant guess. `train` is shuffled, since order breaks ties."""
    tested = test[sample_rows(y[test], table.classes, TEST_ROWS, rng)]
    weighting = {}
    if table.classes and len(tested) < len(test):  # the sample favours rare classes, and the score must not
        _, labels, sampled = np.unique(y[tested], return_inverse=True, return_counts=True)
        weighting["sample_weight"] = (np.unique(y[test], return_counts=True)[1] / sampled)[labels]
    encoder = Encoder(table.X.iloc[train])
    known = encoder.transform(table.X.iloc[train])
    new = encoder.transform(table.X.iloc[tested])
    scorer = get_scorer(fitted.scoring)

    scores = []
    for chosen in (fitted.support_, np.ones_like(fitted.support_)):
        columns = np.flatnonzero(chosen[encoder.feature_of])
        model = _knn(table.classes, len(train), len(columns)).fit(known[:, columns], y[train])
        scores.append(scorer(model, new[:, columns], y[tested], **weighting))
    constant = DummyClassifier() if table.classes else DummyRegressor()
    scores.append(scorer(constant.fit(known, y[train]), new, y[tested], **weighting))
    return scores


def _knn(classes: bool, rows: int, columns: int) -> KNeighborsClassifier | KNeighborsRegressor:
    kind = KNeighborsClassifier if classes else KNeighborsRegressor
    return kind(min(NEIGHBORS, rows), algorithm="auto" if columns <= MOST_TREE_COLUMNS else "brute")


def _labels(table: UserTable) -> NDArray[Any]:
    """scikit-learn takes text labels as an array of strings, not of objects."""
    return np.array(table.y.tolist())
