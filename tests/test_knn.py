import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from swarmselect import KNNScorer
from swarmselect.scoring.knn import scanner
from swarmselect.scoring.knn.arrays import BYTES
from swarmselect.scoring.plain import plain_accuracy
from swarmselect.scoring.simd import FAST_BYTES, LANES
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
    "grey levels": lambda rng, n, d: rng.integers(256, size=(n, d)),
    "full bytes": lambda rng, n, d: 31 * rng.integers(2, size=(n, d)) * rng.choice([-1, 1], d),
    "sparse": lambda rng, n, d: (rng.random((n, d)) < 0.08) / 3,
    "outliers": lambda rng, n, d: rng.normal(size=(n, d)) + 1e5 * (np.arange(n) == 0)[:, None],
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
@settings(max_examples=12)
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


@pytest.fixture
def steps(monkeypatch):
    """The names of the steps that run, with rotation on smaller data than usual."""
    seen = set()

    def watch(name, step):
        def watched(*arguments):
            seen.add(name)
            return step(*arguments)

        return watched

    def choose(space, mask, rows, rotated, choose=scanner.choose):
        size, integers, tree, duplicates, _ = choose(space, mask, rows, rotated)
        plan = space.plan[0]
        facts = {"rotation": rotated, "bytes": plan["per_word"] == BYTES, "stages": plan["stages"] > 1}
        facts |= {"exact distances": plan["exact_distances"], "exact keys": plan["exact_keys"]}
        seen.update(name for name, holds in facts.items() if holds)
        return size, integers, tree, duplicates, not tree and len(space.data.X) > 1200

    for name in ("pack_integers", "pack_floats", "build_tree", "drop_duplicates"):
        monkeypatch.setattr(scanner, name, watch(name, getattr(scanner, name)))
    monkeypatch.setattr(scanner, "choose", choose)
    return seen


WHOLE = {"exact distances", "exact keys"}
AS_BYTES = {"bytes"} if FAST_BYTES else set()


@pytest.mark.parametrize(
    ("kind", "n", "d", "path"),
    [
        ("random", 200, 30, {"pack_integers"}),
        ("random", 40, 2500, {"pack_integers", "stages"}),
        ("random", 1100, 40, {"pack_integers", "stages"}),
        ("tied", 200, 30, {"pack_integers"} | WHOLE | AS_BYTES),
        ("tied", 1100, 101, {"pack_integers", "stages"} | WHOLE | AS_BYTES),
        ("grey levels", 200, 30, {"pack_integers", "exact distances"}),
        ("unscaled", 200, 30, {"pack_floats", "stages"}),
        ("outliers", 200, 30, {"pack_floats", "stages"}),
        ("random", 700, 5, {"pack_floats", "build_tree"}),
        ("unscaled", 700, 30, {"pack_floats", "build_tree", "stages"}),
        ("tenths", 700, 3, {"pack_floats", "build_tree", "drop_duplicates"}),
        ("tied", 700, 3, {"pack_floats", "build_tree", "drop_duplicates"} | WHOLE),
        ("sparse", 700, 24, {"pack_integers", "drop_duplicates"}),
        ("correlated", 1300, 24, {"pack_floats", "build_tree", "rotation", "stages"}),
    ],
)
def test_each_path_is_taken_and_exact(kind, n, d, path, steps):
    rng = np.random.default_rng(0)
    X, y, splits = KINDS[kind](rng, n, d), rng.integers(3, size=n), list(SPLITTERS["folds"](rng, n))
    mask = np.ones(d, bool)
    assert KNNScorer(X, y, splits).accuracy(mask) == plain_accuracy(X, y, splits, mask)
    # Before a rotation there is a plan for the columns as they are.
    assert steps - (WHOLE | AS_BYTES if "rotation" in path else set()) == path


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "d"), [(700, 5), (700, 14), (1300, 32), (40, 2500)])
def test_equals_a_plain_knn_on_larger_data(kind, n, d, steps):
    assert_exact(kind, "folds", n, d, 5, 3, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("d", [1, 3, 11, 70, 400])
def test_computed_distances_are_within_the_bound(kind, d):
    """One packet in which every row is a neighbour, so that every distance is kept."""
    n = LANES
    X, everything = KINDS[kind](np.random.default_rng(0), n, d), np.arange(n)
    scorer = KNNScorer(X, np.zeros(n), [(everything, everything)], n)
    scorer.accuracy(np.ones(d, bool))
    data, space = scorer.data, scorer.scanner.space
    plan, norms = space.plan[0], np.linalg.norm(data.by_column[:, :n].astype(float), axis=0)
    true = data.scale * np.sqrt(((data.X[:, None] - data.X) ** 2).sum(axis=2))
    relative = (plan["stretch"] - 1) / (plan["stretch"] + 1)
    bound = relative * true + (plan["fixed_margin"] + plan["margin_per_norm"] * norms) / 2
    assert (abs(np.sqrt(space.met_distances[:n].astype(float)) - true) <= bound).all()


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


def test_integers_are_given_up_where_they_leave_many_distances_in_doubt(steps):
    rng = np.random.default_rng(0)
    X, y, splits = rng.normal(size=(80, 20_000)), rng.integers(2, size=80), list(SPLITTERS["folds"](rng, 80))
    scorer, masks = KNNScorer(X, y, splits), rng.random((3, 20_000)) < 0.9
    scores = scorer.accuracy(masks)
    assert {"pack_integers", "pack_floats"} <= steps
    assert scores[-1] == plain_accuracy(X, y, splits, masks[-1])


@pytest.mark.parametrize("other", [1e140, 1e-140])
@pytest.mark.parametrize("values", [1, 4])
def test_whole_numbers_beside_a_column_of_extreme_scale(other, values):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(values, size=(60, 3)), other * rng.random(60)])
    y, splits, mask = rng.integers(2, size=60), list(SPLITTERS["folds"](rng, 60)), np.arange(4) < 3
    assert KNNScorer(X, y, splits).accuracy(mask) == plain_accuracy(X, y, splits, mask)


def test_threads_and_pickling_change_nothing():
    rng = np.random.default_rng(0)
    X, y, masks = rng.normal(size=(900, 20)), rng.integers(3, size=900), rng.random((60, 20)) < 0.5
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
