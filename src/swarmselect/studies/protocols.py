"""Which rows a search may see, how they are split, and which are kept from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from swarmselect.datasets.splits import folds_for
from swarmselect.studies.settings import Settings

Array = Any


@dataclass(frozen=True)
class Division:
    """The rows in one run's order: first the `seen` ones that the search may use, then the private test part."""

    X: Array
    y: Array
    seen: int
    splits: list[tuple[Array, Array]]  # of the seen rows

    @property
    def test_split(self) -> list[tuple[Array, Array]]:
        return [(np.arange(self.seen), np.arange(self.seen, len(self.y)))]


def deal_folds(y: Array, folds: int, groups: Array = None) -> Array:
    """Stratified fold numbers, dealt like cards to the rows sorted by class.

    StratifiedKFold would do, but takes longer to import than most runs take, and would tie the records to its version.
    """
    fold = np.empty(len(y), np.int64)
    if groups is None:
        fold[np.argsort(y, kind="stable")] = np.arange(len(y)) % folds
        return fold
    # Groups are renamed by their first rows, so that another order of the rows gives other folds.
    _, first_rows, group_of = np.unique(groups, return_index=True, return_inverse=True)
    splits = folds_for(folds, y, True, first_rows[group_of])
    if len(splits) < folds:
        raise ValueError(f"There are too few groups. {folds} folds, outer and then inner, need {folds + 2} or more.")
    for number, (_, test) in enumerate(splits):
        fold[test] = number
    return fold


def divide(settings: Settings, problem: str, run: int, X: Array, y: Array, groups: Array = None) -> Division:
    """The run's division of the data, which is the same for every algorithm."""
    K, has_test = settings.folds, settings.protocol != "cross-validation"
    repeat, test_fold = divmod(run, K) if has_test else (run, -1)
    rows = np.random.default_rng(settings.seed_for(problem, repeat)).permutation(len(y))[: settings.max_rows]
    fold = deal_folds(y[rows], K, None if groups is None else groups[rows])
    private = fold == test_fold
    rows, fold = np.concatenate([rows[~private], rows[private]]), fold[~private]
    X, y, seen = X[rows], y[rows], len(fold)
    if settings.protocol == "nested":
        fold = deal_folds(y[:seen], K, None if groups is None else groups[rows[:seen]])
    scored_folds = [(test_fold + 1) % K] if settings.protocol == "holdout" else range(K)
    splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in scored_folds]

    for column in np.flatnonzero(np.isnan(X).any(axis=0)):
        known = X[:seen, column][~np.isnan(X[:seen, column])]
        X[np.isnan(X[:, column]), column] = np.median(known) if len(known) else 0.0
    if settings.scale:
        low, span = X[:seen].min(axis=0), np.ptp(X[:seen], axis=0)
        X = (X - low) / np.where(span > 0, span, 1.0)
    return Division(X, y, seen, splits)
