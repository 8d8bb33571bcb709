"""A selection on a user's table, with an honest estimate of its score on new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer

from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import Splits, folds_for
from swarmselect.datasets.user.table import UserTable
from swarmselect.selector import SwarmSelector, default_estimator

FOLDS = 5
SEARCH_ROWS = 6000  # a search's time grows with the square of its rows, so it sees a sample of larger tables


@dataclass
class Assessment:
    selector: SwarmSelector  # fitted on all the rows
    fold_masks: Any  # folds × features
    scores: dict[str, Any]  # per fold, for "selected", "all" and "constant"


def outer_folds(table: UserTable, scoring: str, seed: int) -> Splits:
    """All the rows, shuffled and with no test part, and then the folds.

    A fold that lacks a class would flatter any score but accuracy, so a rare class makes the folds fewer.
    """
    order = np.random.default_rng(seed).permutation(len(table.y))
    y, groups = np.array(table.y[order].tolist()), None if table.groups is None else table.groups[order]
    for count in range(FOLDS, 1, -1):
        folds = folds_for(count, y, table.classes, groups)
        if not table.classes:
            break
        if any(len(set(y[train])) < 2 for train, _ in folds):
            problem = "All rows but those of one fold are of one class. The others have too few rows or groups."
        elif scoring != "accuracy" and (absent := [c for _, test in folds for c in np.setdiff1d(y, y[test]).tolist()]):
            problem = f"The class {absent[0]!r} has too few rows or groups for a held-out {scoring}. Merge or drop it."
        else:
            break
    else:
        raise ValueError(problem)
    return [(order, None), *((order[train], order[test]) for train, test in folds)]


def assess(
    table: UserTable, selector: SwarmSelector, folds: Splits, jobs: int, advance: Callable[[], None]
) -> Assessment:
    """Select on all the rows; and repeat the whole selection, filling and scaling included, inside each outer fold."""
    X, y, groups = table.X, np.array(table.y.tolist()), table.groups
    scorer = get_scorer(selector.scoring)

    def fold(train: Any, test: Any) -> tuple[SwarmSelector, list[float]]:
        seen = train[:SEARCH_ROWS]
        fitted, scores = clone(selector).fit(X.iloc[seen], y[seen], None if groups is None else groups[seen]), []
        if test is not None:
            encoder, knn = Encoder(X.iloc[train]), default_estimator(table.classes, len(train))
            known, new = encoder.transform(X.iloc[train]), encoder.transform(X.iloc[test])
            constant = DummyClassifier() if table.classes else DummyRegressor()
            for model, columns in ((knn, fitted.support_[encoder.feature_of]), (knn, slice(None)), (constant, [0])):
                scores.append(scorer(model.fit(known[:, columns], y[train]), new[:, columns], y[test]))
        advance()
        return fitted, scores

    (final, _), *fits = Parallel(jobs, prefer="threads")(delayed(fold)(*rows) for rows in folds)
    scores = dict(zip(("selected", "all", "constant"), np.array([scores for _, scores in fits]).T, strict=True))
    if np.isnan(scores["selected"]).any():
        raise ValueError(f"{selector.scoring} is undefined on a held-out fold. A class may have too few rows for it.")
    return Assessment(final, np.array([fitted.support_ for fitted, _ in fits]), scores)
