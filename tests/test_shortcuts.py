"""Caching, early stopping and pruning change no search."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold

from swarmselect import KNNScorer, minimize_binary
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.scoring.knn import LazyFitness
from swarmselect.scoring.plain import plain_accuracy

X, y = (part[:330] for part in load_digits(return_X_y=True))
X = X[:, 18:30]
SPLITS = list(StratifiedKFold(5).split(X, y))
SCORER = KNNScorer(X, y, SPLITS)
PLAIN = {}


def plain_fitness(mask):
    if mask.tobytes() not in PLAIN:
        PLAIN[mask.tobytes()] = plain_accuracy(X, y, SPLITS, mask)
    return 0.98 * (1 - PLAIN[mask.tobytes()]) + 0.02 * (mask.sum() / len(mask)) if mask.any() else 1.0


READINGS = [
    ("ssa", {"variant": "mealpy"}),
    *((method, {"binarisation": "v-flip"}) for method in ("beo", "bmpa", "bsca")),
    ("bhgso-s", {"undo_worse": True}),
    ("bhgso-v", {"undo_worse": True, "rule": "set", "LH": 0.5}),
    *(
        ("bhgso-v", {"undo_worse": True, "argument": argument, "reading": reading})
        for argument in ("position", "step", "real")
        for reading in ("program", "eq")
    ),
]


@pytest.mark.parametrize("budget", [{"iterations": 12}, {"max_evaluations": 137}])
@pytest.mark.parametrize(("method", "options"), [*((method, {}) for method in ALGORITHMS), *READINGS], ids=str)
def test_same_search_with_every_shortcut_on_and_off(method, options, budget):
    steps = [[], []]
    fast, plain = (
        minimize_binary(
            fun,
            12,
            method,
            rng=3,
            options=options,
            callback=lambda state, seen=seen: seen.append(state.population),
            **budget,
        )
        for fun, seen in zip((LazyFitness(SCORER, 0.02), plain_fitness), steps, strict=True)
    )
    assert (fast.fun, fast.nfev, fast.x.tolist()) == (plain.fun, plain.nfev, plain.x.tolist())
    assert fast.history.tolist() == plain.history.tolist()
    assert np.array_equal(np.vstack([fast.x, *steps[0]]), np.vstack([fast.x, *steps[1]]))


def test_losers_really_are_left_unfinished():
    fitness = LazyFitness(SCORER, 0.02)
    minimize_binary(fitness, 12, "ooa", iterations=12, rng=3)
    assert np.mean([entry.low < entry.high for entry in fitness.entries.values()]) > 0.3


def test_nothing_beats_nan_so_the_fitness_is_finished():
    mask = np.ones(12, bool)
    assert LazyFitness(SCORER, 0.02).value(mask, np.nan) == plain_fitness(mask)


def test_intervals_hold_the_true_fitness_on_large_data():
    X, y = load_digits(return_X_y=True)
    scorer = KNNScorer(np.vstack([X, X + 0.3]), np.tile(y, 2), 5)
    fitness = LazyFitness(scorer, 0.02)
    minimize_binary(fitness, 64, "dbo", iterations=4, rng=0)
    for entry in fitness.entries.values():
        true = fitness.fitness(scorer.accuracy(fitness.mask(entry)), entry.size) if entry.size else 1
        assert entry.low <= true <= entry.high


def steep_table(rng, n, tied):
    """Columns that narrow threefold each, so that some cannot change a vote, some just can, and some decide it."""
    X = (rng.integers(4, size=(n, 16)) if tied else rng.random((n, 16))) * 3.0 ** -np.arange(16)
    X[:, 10:] *= 1e-3
    X[: n // 4, :3] = X[0, :3]  # equal but for narrow columns
    return X


@pytest.mark.parametrize(("tied", "k", "classes"), [(False, 5, 2), (False, 4, 3), (True, 5, 2), (False, 1, 2)])
def test_verdicts_carried_over_from_similar_subsets_are_exact(tied, k, classes, monkeypatch):
    rng = np.random.default_rng(0)
    scorer = KNNScorer(steep_table(rng, 400, tied), rng.integers(classes, size=400), 5, k)
    fitness, recalled = LazyFitness(scorer, 0.0), []
    recall = fitness.partial.memory.recall
    monkeypatch.setattr(fitness.partial.memory, "recall", lambda *a: recalled.append(recall(*a)) or recalled[-1])
    masks = rng.random((600, 16)) < 0.5
    masks = masks[masks.any(axis=1)]
    for mask in masks:
        fitness.value(mask, rng.uniform(0.3, 0.8))  # some stay unfinished, and are resumed below
    assert [fitness.value(mask, np.inf) for mask in masks] == (1 - scorer.accuracy(masks)).tolist()
    assert 0.05 < np.mean([len(queries) for queries in recalled]) / 400 < 0.95


@pytest.mark.parametrize("method", ["hho", "dbo", "ooa"])
def test_same_search_with_verdicts_carried_over_or_not(method):
    rng = np.random.default_rng(0)
    X, y = steep_table(rng, 330, False), rng.integers(2, size=330)
    fitness = LazyFitness(KNNScorer(X, y, SPLITS), 0.0)
    assert fitness.partial.memory
    fast, plain = (
        minimize_binary(fun, 16, method, iterations=5, rng=3)
        for fun in (fitness, lambda mask: 1 - plain_accuracy(X, y, SPLITS, mask))
    )
    assert (fast.x.tolist(), fast.history.tolist()) == (plain.x.tolist(), plain.history.tolist())


def test_a_tie_among_dropped_copies_is_not_carried_over():
    rng = np.random.default_rng(0)
    wide = rng.normal(size=(400, 30))
    wide[:300] = 0  # the other rows are nearer to these copies than to each other
    scorer = KNNScorer(np.column_stack([wide, 1e-5 * rng.random((400, 34))]), rng.integers(2, size=400))
    fitness, masks = LazyFitness(scorer, 0.0), np.arange(64) < [[30], [33], [64]]
    assert fitness.partial.memory
    assert [fitness.value(mask, np.inf) for mask in masks] == (1 - scorer.accuracy(masks)).tolist()
