"""A selection on a user's table, with an honest estimate of its score on new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer

from swarmselect.datasets.user_table import UserTable
from swarmselect.scoring.encoding import Encoder
from swarmselect.scoring.splits import folds_for
from swarmselect.selector import SwarmSelector, default_estimator

FOLDS = 5
SEARCH_ROWS = 6000  # a search's time grows with the square of its rows, so it sees a sample of larger tables


@dataclass
class Assessment:
    selector: SwarmSelector  # fitted on all the rows
    fold_masks: Any  # folds × features
    scores: dict[str, Any]  # per fold, for "selected", "all" and "constant"


def assess(table: UserTable, selector: SwarmSelector, seed: int, jobs: int, advance: Callable[[], None]) -> Assessment:
    """Repeat the whole selection, filling and scaling included, inside each outer fold; then select on all the rows."""
    order = np.random.default_rng(seed).permutation(len(table.y))
    X, y = table.X.iloc[order], np.array(table.y[order].tolist())
    groups = None if table.groups is None else table.groups[order]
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

    tasks = [(np.arange(len(y)), None), *folds_for(FOLDS, y, table.classes, groups)]
    (final, _), *folds = Parallel(jobs, prefer="threads")(delayed(fold)(*task) for task in tasks)
    scores = dict(zip(("selected", "all", "constant"), np.array([scores for _, scores in folds]).T, strict=True))
    if np.isnan(scores["selected"]).any():
        raise ValueError(f"{selector.scoring} is undefined on a held-out fold. A class may have too few rows for it.")
    return Assessment(final, np.array([fitted.support_ for fitted, _ in folds]), scores)
