"""Single steps with fixed draws, against values worked out from the papers' equations."""

import math

import numpy as np
import pytest

from swarmselect import minimize, minimize_binary
from swarmselect.optimizers.algorithms import baso, hgs, hho, ihho
from swarmselect.optimizers.algorithms.elites import Leaders, Retreat
from swarmselect.optimizers.algorithms.transfer import TRANSFER, binarise
from swarmselect.optimizers.objective import UserFunction
from swarmselect.optimizers.search import Search


class Draws:
    """Stands in for a generator, and hands out these numbers in order."""

    def __init__(self, *numbers):
        self.left = list(numbers)

    def random(self, size=None):
        return self.left.pop(0) if size is None else np.reshape([self.random() for _ in range(np.prod(size))], size)

    standard_normal = random


def searching(fun, dimensions, rng=None, population=2):
    box = np.full(dimensions, 10.0)
    return Search(UserFunction(fun, False, False), -box, box, population, 1, None, rng, False)


LEVY = 0.6965745025576967


# One hawk at 2 beside one at 6, so the mean is 4; the rabbit is at 1; A = 2. The draws begin with E and the coin.
@pytest.mark.parametrize(
    ("draws", "values", "expected"),
    [
        ([0.9, 0.1, 0.7, 0.5, 0.25], [], 6 - 0.5 * abs(6 - 2 * 0.25 * 2)),  # perch by hawk 2
        ([0.9, 0.9, 0.5, 0.75], [], (1 - 4) - 0.5 * (-10 + 0.75 * 20)),  # perch at random
        ([0.7, 0.9, 0.75], [], (1 - 2) - 0.8 * abs(0.5 * 1 - 2)),  # soft besiege
        ([0.6, 0.9], [], 1 - 0.4 * abs(1 - 2)),  # hard besiege
        ([0.7, 0.1, 0.75], [4], 1 - 0.8 * abs(0.5 - 2)),  # a soft dive that succeeds
        ([0.6, 0.1, 0.75, 0.5, 3, -8], [5, 4], 1 - 0.4 * abs(0.5 - 4) + 0.5 * LEVY * 3 / 4),  # a hard one, by Lévy
        ([0.6, 0.1, 0.75, 0.5, 3, -8], [5, 5], 2),  # two that only tie
    ],
)
def test_hawk_moves(draws, values, expected):
    values = list(values)
    search = searching(lambda x: float(values.pop(0)), 1)
    X, rng = np.array([[2.0], [6.0]]), Draws(*draws, 0.6, 0.9)
    dive = lambda port, y, x, value, _: search.evaluate(y[None])[0] < value and (x.__setitem__(0, y[0]) or True)  # noqa: E731
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(hho.sweep.py_func.__globals__, "_dive", dive)
        hho.sweep.py_func(search.port, rng, X, np.full(2, 5.0), np.ones(1), 2.0, 1.0, True, np.empty((5, 1)))
    assert X[0, 0] == pytest.approx(expected) and not rng.left and not values


def test_opposition_start_keeps_the_better_half_in_order():
    search = searching(lambda x: abs(x[0] - 3), 1, Draws(0.4, 0.9))  # -2 and 8, whose opposites are 2 and -8
    X, F = ihho.opposition_start(search)
    assert X[:, 0] == pytest.approx([2, -2]) and F.tolist() == pytest.approx([1, 5]) and search.evaluations == 4


@pytest.mark.parametrize(("t", "A"), [(0, 2), (499, 1.778666), (500, 1.615100), (749, 1.294307), (750, 1), (1500, 0)])
def test_balanced_energy(t, A):
    assert ihho.balanced_energy(t, 1500) == pytest.approx(A, abs=1e-6)


def neighbourhood(fun, binary=False, start=1.0):
    seen, y = [], np.full(11, start)
    search = searching(lambda x: (seen.append(x - start), float(fun(len(seen))))[1], 11)
    value = ihho.search_neighbourhood(
        search.port, y, 5.0, np.array([[0.2, 0.75], [0.99, 0.0]]), np.array([1e-3, -1e-3]), binary
    )
    return value, y - start, [(int(np.abs(change).argmax()), round(change.sum(), 9)) for change in seen]


def test_neighbourhood_search_tries_mutations_then_steps_from_the_same_point():
    value, moved, tried = neighbourhood(lambda call: 5)  # a tie is no success
    assert tried == [(2, 4), (10, -11), *((j, step) for j in (0, 4, 9) for step in (1e-3, -1e-3))]
    assert value == 5 and not moved.any()


@pytest.mark.parametrize(("call", "j", "change"), [(1, 2, 4), (6, 4, -1e-3)])
def test_neighbourhood_search_stops_at_its_first_success(call, j, change):
    value, moved, tried = neighbourhood(lambda n: 4 if n == call else 6)
    assert (value, len(tried), np.flatnonzero(moved).tolist()) == (4, call, [j]) and moved[j] == pytest.approx(change)


def test_steps_that_leave_a_subset_as_it_is_are_skipped():
    assert neighbourhood(lambda call: 6, True, start=0.5005)[2][2:] == [(0, -1e-3), (4, -1e-3), (9, -1e-3)]


def test_ihho_spends_its_whole_neighbourhood_on_a_plateau():
    assert minimize(lambda x: 0, [(0, 1)] * 30, iterations=1, population=5, rng=0).nfev >= 10 + 10 + 14 * 7


def test_ihho_without_its_strategies_is_hho():
    off = dict.fromkeys(("opposition", "energy", "vns"), False)
    runs = [minimize(np.linalg.norm, [(-1, 4)] * 6, m, rng=5, options=o) for m, o in (("ihho", off), ("hho", None))]
    assert np.array_equal(runs[0].history, runs[1].history) and runs[0].nfev == runs[1].nfev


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
    ("name", "at_one"),
    {
        "S1": 0.8808,
        "S2": 0.7311,
        "S3": 0.6225,
        "S4": 0.5826,
        "V1": 0.7899,
        "V2": 0.7616,
        "V3": 0.7071,
        "V4": 0.6391,
    }.items(),
)
def test_transfer_functions(name, at_one):
    expected = [at_one, 0, at_one] if name[0] == "V" else [1 - at_one, 0.5, at_one]
    assert TRANSFER[name](np.array([-1.0, 0, 1])) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(("rule", "bits"), [("set", [1, 1, 0, 0]), ("flip", [1, 0, 0, 1]), ("inv", [0, 0, 1, 1])])
def test_set_against_flip(rule, bits):
    assert binarise(Draws(0.78, 0.78, 0.8, 0.8), np.array([0.0, 1, 0, 1]), np.ones(4), "V1", rule).tolist() == bits


def candidate(draws, hunger=0.0, reading="program"):
    """The candidate of an agent at (1, 2) whose food is at (4, 6), with a = 1 and E = 0.5. A second agent jumps."""
    rng, Y = Draws(*draws, 0.0, 0.0), np.empty((2, 2))
    X, food, hungers = np.array([[1.0, 2], [0, 0]]), np.array([[4.0, 6], [0, 0]]), np.array([hunger, 3 * hunger])
    hgs.approach.py_func(rng, X, food, hungers, np.full(2, 0.5), 1.0, 0.03, reading == "program", reading != "eq", Y)
    assert not rng.left
    return Y[0]


def test_quirk_a_leaves_the_first_coordinate_unweighted():
    W1, W2 = 2 * (1 / 4) * 0.8, 2 * (1 - math.exp(-3)) * 0.6
    assert candidate([0.5, 0.75, 0.01, 0.8, 0.6, 0.75], 1.0) == pytest.approx([4 + 0.5 * 3, W1 * 6 + 0.5 * W2 * 4])
    weighted = [0.01, 0.8, 0.6, 0.75, 0.9]
    assert candidate([0.5, *weighted, *weighted], 1.0, "eq")[0] == pytest.approx(W1 * 4 + 0.5 * W2 * 3)


def test_quirk_b_jumps_from_the_last_coordinate():
    assert candidate([0.01, 0.5]).tolist() == [3, 3]
    assert candidate([0.01, 0.5], reading="paper-move").tolist() == [1.5, 3]


def test_quirk_c_takes_size_and_sign_from_one_draw():
    assert candidate([0.5, 0.25, 0.5, 0.5], 0.0)[0] == 4 + 0.5 * 3  # R = -0.5, and so the sign is - too
    W2 = 2 * (1 - math.exp(-3)) * 0.5
    assert candidate([0.5, *[0.9, 0.5, 0.25, 0.9] * 2], 1.0, "eq")[0] == pytest.approx(4 - 0.5 * W2 * 3)


def test_no_hunger_at_all_leaves_the_food_unscaled():
    assert candidate([0.5, 0.5, 0.7, 0.9]).tolist() == [4, 6]


def test_atoms_that_tie_or_coincide_stay_finite():
    assert baso.masses(np.full(4, 0.3)).tolist() == [0.25] * 4
    assert baso.masses(np.array([0.0, 1, 2])) == pytest.approx(np.exp([0, -0.5, -1]) / np.exp([0, -0.5, -1]).sum())
    X, force = np.array([[1.0, 1], [1, 1], [0, 1]]), np.zeros((3, 2))
    baso.interact(np.random.default_rng(0), X, X[:2], X[0], 1.0, 0.0, force)
    r = np.random.default_rng(0).random(2).sum()
    assert force == pytest.approx(np.array([[0, 0], [0, 0], [r * (6 / 1.1**7 - 12 / 1.1**13) / 1.001, 0]]))


def test_leaders_are_overwritten_not_moved_down():
    leaders = Leaders(np.zeros((3, 1)), np.array([2.0, 4, 6]))
    leaders.admit(np.array([[1.0], [2], [3]]), np.array([1.0, 4, 5]))
    assert leaders.F.tolist() == [1, 4, 5] and leaders.X[:, 0].tolist() == [1, 0, 3]


def test_only_a_strictly_worse_agent_retreats():
    memory = Retreat(np.zeros((3, 1)))
    memory.apply(np.zeros((3, 1)), np.ones(3))
    assert memory.apply(np.ones((3, 1)), np.array([0.0, 1, 2]))[:, 0].tolist() == [1, 1, 0]


@pytest.mark.parametrize("method", ["beo", "bmpa", "bsca"])
def test_the_sigmoid_reading_keeps_about_half_of_the_bits(method):
    sizes = [
        minimize_binary(np.sum, 200, method, rng=0, options={"binarisation": b}).x.sum() for b in ("threshold", "sig")
    ]
    assert sizes[0] < 20 and sizes[1] > 60
