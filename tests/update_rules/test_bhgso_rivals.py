"""Steps of BEO, BMPA, BSCA, BGWO, HLBDA and BASO, worked by hand."""

import math

import numpy as np
import pytest
from worked import SIGMA, Draws, evaluated, interpreted, near, spy

from swarmselect import minimize_binary
from swarmselect.optimizers.algorithms import baso, hlbda
from swarmselect.optimizers.algorithms.beo import beo
from swarmselect.optimizers.algorithms.bgwo import bgwo
from swarmselect.optimizers.algorithms.bmpa import bmpa, hunt
from swarmselect.optimizers.algorithms.bsca import bsca
from swarmselect.optimizers.algorithms.elites import Leaders, Retreat


def test_beo():
    # The four particles are the leaders, and their mean is 0.5. λ = 0.25, GCP is 0.4 or 0, and F is -f or f.
    picks, r1, r2, r = [4, 0, 1, 2], [0.8] * 4, [0.5, 0.49, 0.9, 0.1], [0.51, 0.49, 0.1, 0.9]
    draws = [[0.4, 0.8, 0.2, 0.6], picks, r1, r2, [0.75] * 4, r]
    seen = evaluated(beo, draws, [1, 2, 3, 4, 9, 9, 9, 9], population=4, bits=1, T=4)
    f = 2 * (1 - math.exp(-0.25 * 0.75**0.25))
    assert seen[4] == near([0.5 + (0.4 - 0.5) * -f + 0.4 * (0.5 - 0.25 * 0.4) * -f * (1 + f) / 0.25])
    assert seen[5] == near([0.4 + (0.8 - 0.4) * f])
    assert seen[6] == near([0.8 + (0.2 - 0.8) * f + 0.4 * (0.8 - 0.25 * 0.2) * f * (1 - f) / 0.25])
    assert seen[7] == near([0.2 + (0.6 - 0.2) * -f])


L = 0.05 * SIGMA * 40 / 4  # the Lévy step of u = 40 and v = ±8


@pytest.mark.parametrize(
    ("tau", "draws", "expected"),
    [
        (1 / 3, [2, -1, 0.5, 0.8], [0.6 + 0.5 * 0.5 * 2 * (0.6 - 2 * 0.6), 0.2 - 0.5 * 0.8 * (0.6 + 0.2)]),
        (0.34, [40, -8, 2, 0.8], [0.6 + 0.5 * 0.8 * L * (0.6 - L * 0.6), 0.6 + 0.5 * 0.4 * 2 * (2 * 0.6 - 0.2)]),
        (2 / 3, [0, 1, 2, 0.8], [0.6, 1]),
        (0.67, [40, -40, 8, 8], [0.6 + 0.5 * 0.4 * L * (L * 0.6 - 0.6), 0.6 - 0.5 * 0.4 * L * (-L * 0.6 - 0.2)]),
    ],
)
def test_the_three_phases_of_bmpa(tau, draws, expected):
    rng = Draws(draws)
    assert hunt(rng, np.array([[0.6], [0.2]]), np.array([0.6]), tau, P=0.5, CF=0.4).ravel() == near(expected)
    assert not rng.left


@pytest.mark.parametrize(
    ("draws", "expected"),
    [
        ([0.2, [0.4, 0.4], [0.19, 0.2]], [0.6 + 0.5 * 0.4, 0.8625]),
        ([0.21, 0.25, [1, 0], [0, 1]], [0.6 + 0.4 * 0.2625, 0.8625 - 0.4 * 0.2625]),  # 0.2 × 0.75 + 0.25 = 0.4
    ],
    ids=["FADs", "eddy"],
)
def test_an_iteration_of_bmpa(draws, expected):
    # τ = CF = 0.5. The prey's Lévy step is 0, and the predator's Brownian step is 1.5.
    seen = evaluated(bmpa, [[0.6, 0.2], [0, 1, 1.5, 0.8], draws], [1, 2, 1, 1.5, 9, 9], bits=1, T=2)
    assert np.ravel(seen[2:]) == near([0.6, 0.6 + 0.5 * 0.5 * 1.5 * (1.5 * 0.6 - 0.2), *expected])


def test_bsca():
    # r1 = 1.5, r2 = 30°, r3 = 0.5 and P = 0.6.
    seen = evaluated(bsca, [[0.6, 0.2], [1 / 12] * 2, [0.25] * 2, [0.49, 0.5]], [1, 2, 9, 9], bits=1, T=4)
    assert np.ravel(seen[2:]) == near([0.6 + 1.5 * 0.5 * abs(0.3 - 0.6), 0.2 + 1.5 * 3**0.5 / 2 * abs(0.3 - 0.2)])


def test_bsca_flips_by_v2():
    # r1 = 1 at t = 1 of 2, the sine is 1 and g = 1, so y = x + |0.5 - x| is 1.5 and 0.5, and V2 is 0.905 and 0.462.
    move = [[0.25] * 2, [0.25] * 2, [0] * 2]
    for flips, bits in ([0.90, 0.46], [[0], [1]]), ([0.91, 0.47], [[1], [0]]):
        seen = evaluated(bsca, [[0.9, 0.1], move, flips], [1, 2, 3, 4], bits=1, T=2, binarisation="v-flip")
        assert seen[2:] == bits


def test_beo_flips_the_bit_that_it_returned_to():
    # Both agents take the best leader, 1, and sign(0.5 - 0.5) makes F zero, so y = 1 and V2 = 0.762.
    move = [[0, 0], [0.5] * 4, [0.5] * 2, [0.5] * 2]
    draws = [[0.9, 0.1], move, [0.76, 0.76], move, [0.76, 0.77]]
    seen = evaluated(beo, draws, [1, 2, 5, 2, 9, 9], bits=1, binarisation="v-flip")
    assert seen == [[1], [0], [0], [1], [0], [1]]  # the first agent is back at 1 before its second flip


def test_bmpa_flips_the_bit_that_it_returned_to():
    # With β = 1 and g = 1, y = x + 0.5 × 0.8 (1 - x) is 1 and 0.4, and V2 is 0.762 and 0.380.
    hunt = [[1, 1], [0.8, 0.8], [0.76, 0.37]]
    # The first agent is back at 1 and the second stays there. Eddies between equals leave y = 1.
    eddies = [0.9, 0.5, [0, 1], [1, 0], [0.76, 0.77]]
    seen = evaluated(bmpa, [[0.9, 0.1], hunt, eddies], [1, 2, 5, 2, 9, 9], bits=1, binarisation="v-flip")
    assert seen == [[1], [0], [0], [1], [0], [1]]


def test_the_sigmoid_reading_sets_by_s2():
    # With r1 = 1, a sine of 1 and P = 1, y is 1.5 and 0.5, where S2 is 0.818 and 0.622.
    move = [[0.25] * 2, [0.25] * 2, [0] * 2]
    seen = evaluated(bsca, [[0.9, 0.1], move, [0.81, 0.63]], [1, 2, 3, 4], bits=1, T=2, binarisation="sig")
    assert seen[2:] == [[1], [0]]


@pytest.mark.parametrize("method", ["beo", "bmpa", "bsca"])
def test_the_sigmoid_reading_keeps_about_half_of_the_bits(method):
    sizes = [
        minimize_binary(np.sum, 200, method, rng=0, options={"binarisation": b}).x.sum() for b in ("threshold", "sig")
    ]
    assert sizes[0] < 20 and sizes[1] > 60


def test_leaders_are_overwritten_not_moved_down():
    leaders = Leaders(np.zeros((3, 1)), np.array([2.0, 4, 6]))
    leaders.admit(np.array([[1.0], [2], [3]]), np.array([1.0, 4, 5]))
    assert leaders.F.tolist() == [1, 4, 5] and leaders.X[:, 0].tolist() == [1, 0, 3]


def test_only_a_strictly_worse_agent_retreats():
    memory = Retreat(np.zeros((3, 1)))
    memory.apply(np.zeros((3, 1)), np.ones(3))
    assert memory.apply(np.ones((3, 1)), np.array([0.0, 1, 2]))[:, 0].tolist() == [1, 1, 0]


@pytest.mark.parametrize(("last_draws", "bit"), [([0.968, 0.9927, 0.968], 1), ([0.9685, 0.9928, 0.9685], 0)])
def test_bgwo(last_draws, bit):
    # The leaders are 1, 0 and 1. With a = 1.5, their (C, A) are (0.5, 0.75), (1, -0.3) and (1.8, -0.75).
    # A wolf at 1 has y = (0.625 + 0.3 + 1.6) / 3 and so a probability of 0.96822.
    # A wolf at 0 has y = (0.625 + 0 + 2.35) / 3 and so 0.99273.
    moves = [[draw] * 3 for draw in (0.25, 0.75, 0.5, 0.4, 0.9, 0.25)]
    seen = evaluated(bgwo, [[0.9, 0.1, 0.9], moves, last_draws], [1, 2, 3, 9, 9, 9], population=3, bits=1, T=4)
    assert seen[3:] == [[bit]] * 3


def test_two_iterations_of_hlbda(monkeypatch):
    calls = spy(monkeypatch, hlbda, "hyper_learning")
    weights = [0.5, 0.25, 0.75, 0.4]
    learning = [[0.39, 0.4, 0.7], [0.15, 0, 0]]  # a flip, since V3(-0.16) = 0.158; its own best; the food
    draws = [[0.9, 0.1, 0.1], weights, learning, weights, [0.69, 0.39, 0.39], [0.9] * 3]
    seen = evaluated(hlbda.hlbda, draws, [1, 2, 3, 4, 2.5, 0.5, 9, 9, 9], population=3, bits=1)
    assert np.ravel(seen).tolist() == [1, 0, 0, 0, 0, 1, 1, 0, 1]

    # s, a, c, f, e = 0.08, 0.04, 0.12, 0.8, 0.08. The food is 1 and the enemy 0.
    one = 0.08 * -2 + 0.12 * -1 + 0.8 * 0 + 0.08 * 1.5
    two = 0.08 * 1 + 0.12 * 0.5 + 0.8 * 0.5 + 0.04 * one / 2
    three = 0.08 * 1 + 0.12 * 0.5 + 0.8 * 0.5 + 0.04 * (one + two) / 2
    assert calls[0][1].ravel() == near([one, two, three])

    # s, a, c, f, e, w = 0.06, 0.03, 0.09, 0.8, 0.06, 0.8. The own bests are 1, 0, 1, and the own worsts all 0.
    one = 0.06 * 1 + 0.09 * 0.5 + 0.8 * 1 + 0.8 * one + 0.03 * (two + three) / 2
    two = 0.06 * 1 + 0.09 * 0.5 + 0.8 * 0.5 + 0.8 * two + 0.03 * (one + three) / 2
    three = 0.06 * -2 + 0.09 * -1 + 0.06 * 1 + 0.8 * three + 0.03 * (one + two) / 2
    assert calls[1][1].ravel() == near([one, two, three])


def test_a_step_flips_a_bit_by_v3():
    X, step = np.zeros(2), np.ones(2)  # V3(1) = 0.7071
    assert hlbda.hyper_learning(Draws(0, 0, 0.707, 0.708), X, step, X, X, 0.4, 0.7).tolist() == [1, 0]


def test_a_dragonfly_shuns_both_enemies():
    assert hlbda.distraction(np.array([0.0, 1]), np.array([0.0, 1]), np.ones(2)).tolist() == [0.5, 2]


def test_late_steps_are_food_and_inertia_alone_and_are_limited():
    step, X = np.array([[1.0], [2], [-2]]), np.array([[1.0], [0], [0]])
    hlbda.update_steps(Draws([0.5] * 4), step, X, np.array([[0.5], [1], [-1]]), X, 0.8, 1.5)  # f = 1 and w = 0.5
    assert step.ravel() == near([1, 1.5, -1.5])


def lennard_jones(h):
    return 6 / h**7 - 12 / h**13


@pytest.mark.parametrize("alpha", [50, 5000])
def test_baso_accelerates(monkeypatch, alpha):
    calls = spy(monkeypatch, baso, "three_way")
    atoms = [[0.9, 0.9], [0.9, 0.1], [0.1, 0.1], [0.1, 0.9]]  # the corners 11, 10, 00 and 01, with v = 3
    draws = [atoms, [0.75] * 8, [0.5] * 12, [0.4] * 8, [0] * 16]
    evaluated(baso.baso, draws, [1, 2, 3, 5, 9, 9, 9, 9], population=4, bits=2, T=4, alpha=alpha)

    # K = 3, with its mean at (2/3, 1/3). h is at its upper limit, except along the last atom's edges, where it is 1.06.
    edge = 0.5 * alpha * lennard_jones(1.24) / 1.001
    diagonal = 0.5 * alpha * lennard_jones(1.24) / (math.sqrt(2) + 0.001)
    last = 0.5 * alpha * lennard_jones(1.1 + 0.1 * math.sin(math.pi / 8)) / 1.001
    F = [[-diagonal, -edge - diagonal], [-edge, edge], [diagonal + edge, diagonal], [last + diagonal, -last - diagonal]]
    G = 0.2 * np.array([[0, 0], [0, 1], [1, 1], [1, 0]])
    M = np.exp([[0], [-0.25], [-0.5], [-1]])
    assert calls[0][0] == near(np.clip(0.4 * 3 + math.exp(-5) * (F + G) / (M / M.sum()), -6, 6))


def test_baso_has_fewer_and_weaker_neighbours_as_it_goes(monkeypatch):
    calls = spy(monkeypatch, baso, "add_interaction_force")
    minimize_binary(np.sum, 5, "baso", population=10, iterations=4, rng=0)
    assert [len(Kbest) for _, Kbest, *_ in calls] == [6, 5, 4, 2]  # ⌈10 - 8 √(t/4)⌉
    assert [eta for _, _, _, eta, *_ in calls] == near([50, 50 * 27 / 64, 50 / 8, 50 / 64])


@pytest.mark.parametrize(("r", "sigma", "h"), [(3, 2.5, 1.2), (1, 1, 1.15), (2, 1, 1.24), (1, 0, 1.24)])
def test_the_scaled_distance_of_atoms(r, sigma, h):
    with interpreted():
        assert baso.scaled_distance(r, sigma, 1.15) == h


def test_baso_clears_or_sets_or_copies():
    # p is 0.119 for the first two bits, which a draw of 0.358 clears, and 0.622 for the rest, which one of 0.867 sets.
    v, best = np.array([-1, -1, 0.25, 0.25, 0.25]), np.array([1.0, 0, 0, 0, 1])
    draws = Draws([0.36, 0.35, 0.9, 0.9, 0.9], [0, 0, 0.87, 0.86, 0.86])
    assert baso.three_way(draws, v, best).tolist() == [0, 1, 1, 0, 1]


def test_baso_can_set_by_s1_instead():
    # Equal atoms feel no force, so v = 0.5 × 3 and S1 = 0.953.
    draws = [[0.9] * 2, [0.75] * 2, [0.5] * 2, [0.95, 0.96]]
    assert evaluated(baso.baso, draws, [1, 1, 9, 9], bits=1, rule="set")[2:] == [[1], [0]]


def test_atoms_that_tie_or_fail_have_finite_masses():
    assert baso.masses(np.full(4, 0.3)).tolist() == [0.25] * 4
    assert baso.masses(np.array([0, np.inf])) == near([math.e / (math.e + 1), 1 / (math.e + 1)])
