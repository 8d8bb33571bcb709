"""Steps of PSO, SSA, OOA and DBO, worked by hand."""

import math

import numpy as np
import pytest
from worked import Draws, evaluated, near, starting_at

from swarmselect import minimize
from swarmselect.optimizers.algorithms.dbo import dance, dbo, roles
from swarmselect.optimizers.algorithms.ooa import ooa
from swarmselect.optimizers.algorithms.pso import pso
from swarmselect.optimizers.algorithms.ssa import scout, ssa, starve


@pytest.mark.parametrize(("r2", "v"), [(0.4, 0.8 * -2 + 2 * 0.2 * (6 - 4) + 2 * 0.4 * (2 - 4)), (0.9, -4)])
def test_pso(r2, v):
    # The best particle rests at 2. The other moves from 6 by 2 × 0.25 × (2 - 6), gets worse, and moves again.
    draws = [starting_at(2, 6), [0.5, 0.5, 0.3, 0.25], [0.5, 0.2, 0.3, r2]]
    assert np.ravel(evaluated(pso, draws, [1, 2, 1, 3, 9, 9])) == near([2, 6, 2, 4, 2, 4 + v])


def test_pso_follows_its_equations():
    N, D, T, seen = 4, 3, 6, []
    minimize(
        lambda X: (seen.append(X), np.abs(X - 2).sum(axis=1))[1],
        [(-1, 4)] * D,
        "pso",
        population=N,
        iterations=T,
        vectorized=True,
        rng=2,
    )
    rng = np.random.default_rng(2)
    x = -1 + 5 * rng.random((N, D))
    v, p = np.zeros((N, D)), x.copy()
    for t in range(1, T + 1):
        b, (r1, r2) = p[np.abs(p - 2).sum(axis=1).argmin()], rng.random((2, N, D))
        v = np.clip((0.9 - 0.5 * t / T) * v + 2 * r1 * (p - x) + 2 * r2 * (b - x), -1, 1)
        x = np.clip(x + v, -1, 4)
        assert seen[t] == pytest.approx(x, rel=1e-14)
        p = np.where(np.abs(x - 2).sum(axis=1, keepdims=True) < np.abs(p - 2).sum(axis=1, keepdims=True), x, p)


@pytest.mark.parametrize(
    ("draws", "first", "second"),
    [
        ([0.79, 0.8, 0.75], np.exp(-1 / (0.2 * 10)) * np.array([1, 2]), np.exp(-2 / (0.25 * 10)) * np.array([3, -1])),
        ([0.8, -0.5, 2], [1 - 0.5, 2 - 0.5], [3 + 2, -1 + 2]),
    ],
    ids=["safe", "alarmed"],
)
def test_ssa(draws, first, second):
    flock = starting_at([3, -1], [1, 2], [-2, 4], [5, 5], [-3, 0], [-7, 8])
    signs, Q = [0.5, 0.49], [2, -1, 3]
    scouts = [[3, 1, 0, 2, 4, 5], [[0.5, -1], [9, 9]], [0.9, 0.75]]  # who, β and K
    values = [[2, 1, 3, 4, 5, 7], [9, 0.5], [9, 0.1, 9, 9], [9, 9], [9, 9]]
    draws = [flock, draws, signs, Q, scouts, [0.8, 1, 1]]
    seen = evaluated(ssa, draws, values, population=6, dimensions=2, producers=0.25, scouts=2)

    X_P = np.array(second)
    assert seen[6:8] == near([first, second])
    assert seen[8] == near(X_P + (abs(-2 - X_P[0]) - abs(4 - X_P[1])) / 2)
    assert seen[9:12] == near([2 * np.exp([-12 / 16, 3 / 16]), -np.exp([-4 / 25, 8 / 25]), [3, 3]])
    assert seen[12] == near([1 + 0.5 * 4, 2 - 1 * 3])  # a scout at the edge
    assert seen[13] == near([1 + 0.5 * 8 / (1 - 7), 2 + 0.5 * 6 / (1 - 7)])  # the best sparrow as a scout
    # The trial of value 0.1 was lost to scouting, so the next producers are the same two, from their memories.
    assert seen[14:] == near([X_P + 1, [1 + 1, 2 + 1]])


def test_a_scout_at_the_edge_steps_by_its_distance_from_the_best():
    moved = scout(Draws(0.5, 0.9), np.array([[-3.0]]), np.array([[2.0]]), np.ones(1), 1.0, np.zeros(1), 7.0)
    assert moved == near([[1 + 0.5 * 4]])


@pytest.mark.parametrize(("share", "producers"), [(0.24, 2), (0.25, 3)])
def test_the_number_of_producers_is_rounded(share, producers):
    batches = []

    def fun(X):
        batches.append(len(X))
        return X[:, 0]

    minimize(fun, [(0, 1)], "ssa", population=10, iterations=1, vectorized=True, rng=0, options={"producers": share})
    assert batches[1:3] == [producers, 10 - producers]


@pytest.mark.parametrize(
    ("N", "options", "scouts"),
    [(11, {}, 3), (200, {}, 20), (29, {"variant": "mealpy"}, 27), (29, {"variant": "mealpy", "scouts": 4}, 4)],
)
def test_the_number_of_scouts(N, options, scouts):
    assert minimize(np.sum, [(0, 1)], "ssa", population=N, iterations=1, rng=0, options=options).nfev == 2 * N + scouts


@pytest.mark.parametrize(
    ("draws", "producer"),
    [
        ([0.79, 0.2], [math.exp(0.5), 2 * math.exp(0.5)]),  # safe: the exponent is 1 / (0.2 × 10)
        ([0.79, 0.01, 0.3], [math.exp(0.3), 2 * math.exp(0.3)]),  # an exponent of 10 is drawn anew
        ([0.8, -0.5], [0.5, 1.5]),  # alarmed
        ([0.8, 8.5, 0.25], [9.5, -5]),  # 10.5 is outside the box, and is drawn anew
    ],
)
def test_ssa_as_in_mealpy(draws, producer):
    forage = [draws, [0.9, 0.1], [0.9, 0.9], 2, -1]
    values = [1, 2, 3, 4, 5, *[9, 0.5, 9, 4, 9], *[9] * 5]
    flock = starting_at([1, 2], [3, -1], [-2, 4], [5, 5], [-7, 8])
    seen = evaluated(ssa, [flock, forage, [1, 1, 0.5, -1, 0.5]], values, population=5, dimensions=2, variant="mealpy")
    b = np.array([0.5, 1.5])  # (1, 2) + (2 - 3) / 2, the first follower's move, which leads from then on
    tie = 2 * np.exp(np.array([-12, 3]) / 16)
    assert seen[5:10] == near([producer, b, b + 2.5, tie, [-1, -1]])
    scouts = [b, [1, 2], [1.75, 2.75], b - abs(tie - b), [4.25, 4.75]]
    assert seen[10:] == near(scouts)


# In the second iteration, the first osprey aims at the second, and the others at the best, which is the third.
@pytest.mark.parametrize(
    ("variant", "draws", "offers"),
    [
        (
            "paper",
            [[0.5, 0.25] * 3, [0.49, 0.5] * 3, [0.75, 0.4] * 3],  # r, I = (1, 2), and a carry of (5, -2) / 2
            [
                [[2 + 0.5 * (6 - 2), 4 + 0.25 * (-2 - 8)], [4 + 2.5, 1.5 - 1]],
                [[6 + 0.5 * (1 - 6), -2 + 0.25 * (3 + 4)], [6 + 2.5, -2 - 1]],
                [[1 + 0.5 * (1 - 1), 3 + 0.25 * (3 - 6)], [1 + 2.5, 3 - 1]],
            ],
        ),
        (
            "program",
            [[0.5] * 3, [0.9] * 3, [0.75] * 3],
            [
                [[2 + 0.5 * (6 - 4), 4 + 0.5 * (6 - 8)], [3 + 2.5, 3 + 2.5]],  # the fish is (6, 6)
                [[6 + 0.5 * (1 - 12), -2 + 0.5 * (3 + 4)], [6 + 2.5, -2 + 2.5]],
                [[1 + 0.5 * (1 - 2), 3 + 0.5 * (3 - 6)], [1 + 2.5, 3 + 2.5]],
            ],
        ),
    ],
)
def test_ooa(variant, draws, offers):
    ospreys, choices = starting_at([2, 4], [6, -2], [1, 3]), [[0.5, 0.49], [0.49, 0], [0.9, 0.5]]
    values = [[3, 2, 1], [9] * 6, [2.5, 9, 2, 9, 9, 9]]  # only the first offer is better; the third one ties
    seen = evaluated(ooa, [ospreys, [choices, draws] * 2], values, population=3, dimensions=2, variant=variant)
    assert seen[9:] == near(np.reshape(offers, (6, 2)))


@pytest.mark.parametrize(("draw", "fish"), [(0.49, 4), (0.5, 8)])
def test_an_osprey_chooses_evenly_among_the_better_ones(draw, fish):
    draws = [starting_at(2, 4, 5, 6, 7, 8), [0.9, draw] * 6, [0.5] * 6, [0] * 12]
    seen = evaluated(ooa, draws, [3, 2, 3, 4, 5, 1, 9], population=6)
    assert seen[-1] == near([2 + 0.5 * (fish - 2)])


def test_a_dance_depends_on_the_size_of_the_last_move_alone():
    assert dance(Draws(45), np.array([[1.0, 1]]), np.array([[3.0, -1]])) == near([[3, 3]])


@pytest.mark.parametrize(
    ("draws", "second_move"),
    [
        ([0.89, 0.9], [4.6 + 0.3 * 12.6 - 0.1 * 2, -1.4 + 0.3 * 9 - 0.1 * -4]),  # α = -1, and X_w is the forager
        ([0.9, 60], [4.6 + math.sqrt(3) * 2.6, -1.4 + math.sqrt(3) * 2.6]),
    ],
    ids=["roll", "dance"],
)
def test_dbo(draws, second_move):
    beetles = starting_at([2, -4], [4, 1], [-2, 3], [1, 2], [-6, 6])
    roll, breed, forage, steal = [0.89, 0.89], [0.5, 0.5, 0.25, 0.25], [2, 0.4, 0.8], [1, -1, 0.5, -0.5]
    values = [[3, 4, 2, 1, 5], [0.5, 6, 9, 7, 8], 9]
    seen = evaluated(dbo, [beetles, roll, breed, forage, steal, draws], values, population=5, dimensions=2, T=4)

    assert seen[5] == near([2 + 0.3 * 8 + 0.1 * 2, -4 + 0.3 * 10 + 0.1 * -4])  # (4.6, -1.4), which becomes X*
    # R = 0.75, so Lb* = (1.15, -0.35) and Ub* = (8.05, -2.45). Reversed limits give Ub*.
    assert seen[6] == near([4.6 + 0.5 * (4 - 1.15) + 0.25 * (4 - 8.05), -2.45])
    # X_b = (1, 2), so Lb_b = (0.25, 0.5) and Ub_b = (1.75, 3.5).
    assert seen[7] == near([-2 + 2 * (-2 - 0.25) + 0.4 * (-2 - 1.75), 3 + 2 * (3 - 0.5) + 0.8 * (3 - 3.5)])
    assert seen[8] == near([1 + 0.5 * 3.6, 2 - 0.5 * 3.4])
    assert seen[9] == near([1 + 0.25 * (10.6 + 7), 2 - 0.25 * (7.4 + 4)])
    assert seen[10] == near(second_move)


@pytest.mark.parametrize(
    ("N", "groups", "sizes"),
    [(30, "scaled", [6, 6, 7, 11]), (200, "scaled", [40, 40, 47, 73]), (200, "fixed", [40, 0, 7, 181])],
)
def test_the_beetles_groups(N, groups, sizes):
    assert [len(range(N)[role]) for role in roles(N, groups)] == sizes


def test_starving_sparrows_move_alike_on_every_processor():
    """With AVX-512, NumPy's exp differs from the C library's in about one value of twenty."""
    X = np.random.default_rng(0).normal(size=(1, 500))
    Q = np.random.default_rng(1).standard_normal()
    moved = starve(np.random.default_rng(1), X, np.ones((1, 1)), np.zeros(500))
    assert moved[0].tolist() == [Q * math.exp(-x) for x in X[0]]
