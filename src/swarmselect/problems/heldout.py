"""A selection on a user's table, with an honest estimate of its score on new rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer

from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import FOLDS, Rows, Splits, sample_rows, search_folds, shuffled_folds
from swarmselect.datasets.user.table import UserTable
from swarmselect.scoring.models import NEIGHBORS, NamedModel
from swarmselect.selector import SwarmSelector
from swarmselect.workers import single_threaded_openmp

SEARCH_ROWS = 6000  # a search's time grows with the square of its rows, so it sees a sample of larger tables
TEST_ROWS = 4000  # per fold; five such samples fix an accuracy to within 0.004 (one standard error)
MOST_TREE_COLUMNS = 8  # beyond this, a k-d tree finds neighbours more slowly than brute force


@dataclass
class Assessment:
    selector: SwarmSelector  # fitted on all the rows
    fold_masks: NDArray[np.bool_]  # folds × features
    fold_models: list[str]  # the name of the model that each fold's selection was for
    scores: dict[str, NDArray[np.float64]]  # per fold, under that fold's model: "selected", "all" and "constant"
    model_scores: dict[str, NDArray[np.float64]]  # per fold, of the selected columns under each of several models


@dataclass
class _Fold:
    selector: SwarmSelector
    scores: dict[str, float]
    model_scores: dict[str, float]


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


def sampling_notes(folds: Splits, model: str) -> list[str]:
    notes = []
    if sum(len(test) for _, test in folds) > SEARCH_ROWS:
        notes.append(f"Each search sees a sample of at most {SEARCH_ROWS:,} rows.")
    if model == "svm" and any(len(train) > SEARCH_ROWS for train, _ in folds):
        notes.append(f"Each fold's SVM learns from {SEARCH_ROWS:,} rows, and is tested on at most {TEST_ROWS:,}.")
    elif any(len(test) > TEST_ROWS for _, test in folds):
        notes.append(f"Each fold's model learns from all the other rows, and is tested on a sample of {TEST_ROWS:,}.")
    return notes


def select_on_all_rows(table: UserTable, selector: SwarmSelector, seed: int, jobs: int) -> SwarmSelector:
    y = _labels(table)
    prepared, seen = _prepared(table, y, selector, np.arange(len(y)), np.random.default_rng(seed))
    with single_threaded_openmp():
        return prepared.set_params(n_jobs=jobs).fit(table.X.iloc[seen], y[seen])


def assess(
    table: UserTable,
    final: SwarmSelector,
    folds: Splits,
    other_models: Sequence[str],
    seed: int,
    jobs: int,
    advance: Callable[[], None],
) -> Assessment:
    """Repeat the whole of the `final` selection inside each outer fold: filling, scaling and the choice of a model."""
    y = _labels(table)

    def select_and_score(train: Rows, test: Rows) -> _Fold:
        rng = np.random.default_rng(seed)
        prepared, seen = _prepared(table, y, final, train, rng)
        with single_threaded_openmp():
            fitted = prepared.set_params(n_jobs=None).choose(table.X.iloc[seen], y[seen])
            fold = _scored(table, y, fitted, other_models, rng.permutation(train), test, rng)
        advance()
        return fold

    done = Parallel(jobs, prefer="threads")(delayed(select_and_score)(*rows) for rows in folds)
    scores = {key: np.array([fold.scores[key] for fold in done]) for key in done[0].scores}
    if np.isnan(scores["selected"]).any():
        raise ValueError(f"{final.scoring} is undefined on a held-out fold. A class may have too few rows for it.")
    model_scores = {name: np.array([fold.model_scores[name] for fold in done]) for name in done[0].model_scores}
    masks = np.array([fold.selector.support_ for fold in done])
    return Assessment(final, masks, [str(fold.selector.model_) for fold in done], scores, model_scores)


def _prepared(
    table: UserTable, y: NDArray[Any], selector: SwarmSelector, train: Rows, rng: np.random.Generator
) -> tuple[SwarmSelector, Rows]:
    """A new selector with its inner folds, and the rows that it is to see."""
    seen = train[sample_rows(y[train], table.classes, SEARCH_ROWS, rng)]
    groups = None if table.groups is None else table.groups[seen]
    return clone(selector).set_params(cv=search_folds(y[seen], table.classes, groups, rng)), seen


def _scored(
    table: UserTable,
    y: NDArray[Any],
    fitted: SwarmSelector,
    other_models: Sequence[str],
    train: Rows,
    test: Rows,
    rng: np.random.Generator,
) -> _Fold:
    """`train` is shuffled, since order breaks ties."""
    own = str(fitted.model_)
    tested = test[sample_rows(y[test], table.classes, TEST_ROWS, rng)]
    weighting = {}
    if table.classes and len(tested) < len(test):  # the sample favours rare classes, and the score must not
        _, labels, sampled = np.unique(y[tested], return_inverse=True, return_counts=True)
        weighting["sample_weight"] = (np.unique(y[test], return_counts=True)[1] / sampled)[labels]
    encoder = Encoder(table.X.iloc[train])
    known = encoder.transform(table.X.iloc[train])
    new = encoder.transform(table.X.iloc[tested])
    scorer = get_scorer(fitted.scoring)
    seed = int(rng.integers(2**31))

    def score(name: str, columns: NDArray[np.bool_]) -> float:
        model = NamedModel(name, table.classes, min(NEIGHBORS, len(train)), seed).estimator()
        if name == "knn" and columns.sum() > MOST_TREE_COLUMNS:
            model.set_params(algorithm="brute")
        if name == "boosting":  # more bins than rows give the same trees, and on wide data take most of the time
            model.set_params(max_bins=min(model.max_bins, len(train)))
        rows = sample_rows(y[train], table.classes, SEARCH_ROWS, rng) if name == "svm" else slice(None)
        return scorer(model.fit(known[rows][:, columns], y[train][rows]), new[:, columns], y[tested], **weighting)

    selected = fitted.support_[encoder.feature_of]
    model_scores = dict.fromkeys([*other_models, own], np.nan)
    model_scores[own] = score(own, selected)
    for name in other_models:
        if name != own:
            with suppress(ValueError):  # as when a linear model predicts what the scorer cannot take
                model_scores[name] = score(name, selected)
    constant = (DummyClassifier() if table.classes else DummyRegressor()).fit(known, y[train])
    scores = {
        "selected": model_scores[own],
        "all": score(own, np.ones_like(selected)),
        "constant": scorer(constant, new, y[tested], **weighting),
    }
    return _Fold(fitted, scores, model_scores)


def models_in_words(fold_models: list[str], classes: bool) -> str:
    counts = Counter(NamedModel(name, classes).title for name in fold_models)
    if len(counts) == 1:
        return f"{next(iter(counts))} in every fold"
    *first, last = (f"{title} in {count}" for title, count in counts.most_common())
    return f"{', '.join(first)} and {last} of the folds"


def _labels(table: UserTable) -> NDArray[Any]:
    """scikit-learn takes text labels as an array of strings, not of objects."""
    return np.array(table.y.tolist())
