import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from swarmselect import KNNScorer
from swarmselect.scoring.plain import plain_accuracy
from swarmselect.workers import worker_count

KINDS = {
    "random": lambda rng, n, d: rng.normal(size=(n, d)),
    "tied": lambda rng, n, d: rng.integers(3, size=(n, d)),
    "tenths": lambda rng, n, d: rng.integers(4, size=(n, d)) / 10,
    "duplicated": lambda rng, n, d: rng.normal(size=(7, d))[rng.integers(7, size=n)],
    "unscaled": lambda rng, n, d: rng.normal(size=(n, d)) * 10.0 ** rng.integers(-9, 9, d),
    "far clusters": lambda rng, n, d: rng.integers(2, size=(n, 1)) * 1e9 + rng.normal(size=(n, d)),
    "last digits": lambda rng, n, d: rng.integers(2, size=(n, d)) + 1e-13 * rng.normal(size=(n, d)),
    "large integers": lambda rng, n, d: rng.integers(3, size=(n, d)) * 5000 + rng.integers(2, size=(n, d)),
    "extreme": lambda rng, n, d: rng.normal(size=(n, d)) * rng.choice([1e-170, 1e-30, 1e140], d),
    "underflowing": lambda rng, n, d: rng.normal(size=(n, d)) * 1e-162,
    "correlated": lambda rng, n, d: np.rint(rng.normal(size=(n, 4)) @ rng.normal(size=(4, d))),
    "alike norms": lambda rng, n, d: rng.choice([-0.1, 0.1], (n, d)) * (1 + 1e-7 * rng.normal(size=(n, d))),
    "constant": lambda rng, n, d: np.ones((n, d)),
}
SPLITTERS = {
    "folds": lambda rng, n: KFold(4, shuffle=True, random_state=0).split(np.arange(n)),
    "holdout": lambda rng, n: ShuffleSplit(2, test_size=0.2, train_size=0.6, random_state=0).split(np.arange(n)),
    "many": lambda rng, n: RepeatedKFold(n_splits=5, n_repeats=7, random_state=0).split(np.arange(n)),
    "bootstrap": lambda rng, n: [(rng.integers(n, size=n), rng.integers(n, size=9)) for _ in range(3)],
}


def assert_exact(kind, splitter, n, d, k, classes, seed):
    rng = np.random.default_rng(seed)
    X, y, splits = KINDS[kind](rng, n, d), rng.integers(classes, size=n), list(SPLITTERS[splitter](rng, n))
    masks = rng.random((3, d)) < [[1], [0.5], [2 / d]]
    assert KNNScorer(X, y, splits, k).accuracy(masks).tolist() == [plain_accuracy(X, y, splits, m, k) for m in masks]


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=15)
@given(
    splitter=st.sampled_from(list(SPLITTERS)),
    n=st.integers(20, 130),
    d=st.sampled_from([1, 3, 8, 9, 20, 70, 300]),
    k=st.integers(1, 12),
    classes=st.sampled_from([1, 2, 3, 17]),
    seed=st.integers(0, 999),
)
def test_equals_a_plain_knn(kind, splitter, n, d, k, classes, seed):
    assert_exact(kind, splitter, n, d, k, classes, seed)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "d"), [(700, 5), (700, 14), (2600, 24), (40, 2500)])  # the tree, rotation, all pairs
def test_equals_a_plain_knn_on_every_path(kind, n, d):
    assert_exact(kind, "folds", n, d, 5, 3, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "d", "splitter"), [(60, 40, "folds"), (700, 5, "holdout"), (40, 9, "many")])
def test_neighbours_are_those_of_a_full_sort(kind, n, d, splitter):
    rng = np.random.default_rng(0)
    X, splits = KINDS[kind](rng, n, d).astype(float), list(SPLITTERS[splitter](rng, n))
    found = KNNScorer(X, np.arange(n) / 2, splits).neighbours(np.ones(d, bool))
    for (train, test), rows in zip(splits, found, strict=True):
        train = np.sort(train)
        distances = sum((column[test, None] - column[train]) ** 2 for column in X.T)
        assert np.array_equal(rows, np.sort(train[np.argsort(distances, kind="stable")[:, :5]]))


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy"])
@pytest.mark.parametrize(("cv", "k"), [(5, 5), (3, 4), (LeaveOneOut(), 1), (4, 40)])
@pytest.mark.filterwarnings("ignore")
def test_equals_scikit_learn_where_no_distances_tie(cv, k, metric):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(90, 12)), rng.choice(["b", "a", "c"], 90, p=[0.6, 0.3, 0.1])
    masks = rng.random((2, 12)) < 0.6
    expected = [cross_val_score(KNeighborsClassifier(k), X[:, mask], y, cv=cv, scoring=metric).mean() for mask in masks]
    assert KNNScorer(X, y, cv, k, metric=metric).accuracy(masks).tolist() == expected


def test_threads_and_pickling_change_nothing():
    rng = np.random.default_rng(0)
    X, y, masks = rng.normal(size=(600, 10)), rng.integers(3, size=600), rng.random((60, 10)) < 0.5
    threaded = pickle.loads(pickle.dumps(KNNScorer(X, y, n_jobs=999)))
    assert threaded.threads == worker_count(-1)
    assert np.array_equal(threaded.accuracy(masks), KNNScorer(X, y).accuracy(masks))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": np.full((10, 2), np.nan)}, "NaN"),
        ({"y": np.zeros(9)}, "one label per row"),
        ({"n_neighbors": 9}, "trains on only 8"),
        ({"cv": [([0, 1], [10])]}, "below 10"),
        ({"cv": []}, "no splits"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        KNNScorer(**{"X": np.ones((10, 2)), "y": np.arange(10) % 2} | arguments)


def test_feature_numbers_are_not_taken_for_a_mask():
    with pytest.raises(ValueError, match="must be bool"):
        KNNScorer(np.ones((10, 3)), np.arange(10) % 2).accuracy([[0, 1, 2]])
