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


def test_intervals_hold_the_true_fitness_on_large_data():
    X, y = load_digits(return_X_y=True)
    scorer = KNNScorer(np.vstack([X, X + 0.3]), np.tile(y, 2), 5)  # large enough for rotation and the tree
    fitness = LazyFitness(scorer, 0.02)
    minimize_binary(fitness, 64, "dbo", iterations=4, rng=0)
    for entry in fitness.entries.values():
        true = fitness.fitness(scorer.accuracy(fitness.mask(entry)), entry.size) if entry.size else 1
        assert entry.low <= true <= entry.high
