"""Steps of HHO and IHHO, worked by hand."""

import numpy as np
import pytest
from worked import SIGMA, Draws, evaluated, near, starting_at

from swarmselect import minimize
from swarmselect.optimizers.algorithms import ihho
from swarmselect.optimizers.algorithms.hho import hho
from swarmselect.optimizers.objective import UserFunction
from swarmselect.optimizers.search import Search

# Hawks at 2, 7 and 3, so the mean is 4. The rabbit is at 3. A = 2 at first, and a hawk's draws begin with E0 and r.
HAWKS, VALUES = starting_at(2, 7, 3), [5, 6, 4]
TO_THE_RABBIT = [0.5, 0.9]  # a hard besiege with E = 0


def first_hawk(draws, dive_values=(), **options):
    """The first hawk's dives, and then its new position."""
    values = [VALUES, dive_values, 9, 9, 9]
    seen = evaluated(hho, [HAWKS, draws, TO_THE_RABBIT * 2], values, population=3, **options)
    return np.ravel(seen[3:-2])


@pytest.mark.parametrize(
    ("draws", "expected"),
    [
        ([0.9, 0.49, 0.5, 0.4, 0.25], 7 - 0.4 * abs(7 - 2 * 0.25 * 2)),  # perch by the second hawk
        ([0.25, 0.49, 0.9, 0.4, 0.9], 3 - 0.4 * abs(3 - 2 * 0.9 * 2)),  # by the third, at E = -1
        ([0.75, 0.5, 0.4, 0.75], (3 - 4) - 0.4 * (-10 + 0.75 * 20)),  # perch at random, at E = 1
        ([0.1, 0.9, 0.4, 0.25], (3 - 4) - 0.4 * (-10 + 0.25 * 20)),  # the same, at E = -1.6
        ([0.74, 0.5, 0.75], (3 - 2) - 0.96 * abs(0.5 * 3 - 2)),  # soft besiege
        ([0.375, 0.5, 0.75], (3 - 2) + 0.5 * abs(0.5 * 3 - 2)),  # the same, at E = -0.5
        ([0.62, 0.5], 3 - 0.48 * abs(3 - 2)),  # hard besiege
    ],
)
def test_perches_and_besieges(draws, expected):
    assert first_hawk(draws) == near([expected])


def test_a_soft_dive_is_taken_if_it_is_better():
    Y = 3 + 0.5 * abs(0.5 * 3 - 2)
    assert first_hawk([0.375, 0.49, 0.75], [4.9]) == near([Y, Y])


@pytest.mark.parametrize("scale", [1, 0.01])
def test_a_hard_dive_that_fails_is_followed_by_a_levy_flight(scale):
    draws = [0.62, 0.49, 0.75, 0.5, 3, -8]
    Y = 3 - 0.48 * abs(0.5 * 3 - 4)
    Z = Y + 0.5 * scale * SIGMA * 3 / 4  # 8^(1/1.5) = 4
    assert first_hawk(draws, [6, 4.9], levy_scale=scale) == near([Y, Z, Z])
    assert first_hawk(draws, [5, 5], levy_scale=scale) == near([Y, Z, 2])  # ties


def test_dives_are_clipped_unless_that_is_turned_off():
    draws = [0.5, 0.1, 0.75, 0.5, 80, 1]
    assert first_hawk(draws, [6, 6]) == near([3, 10, 2])
    assert first_hawk(draws, [6, 6], clip_dives=False) == near([3, 3 + 40 * SIGMA, 2])


def test_the_mean_includes_the_moves_already_made():
    seen = evaluated(hho, [HAWKS, TO_THE_RABBIT * 2, 0.9, 0.9, 0, 0], [VALUES, 9, 9, 9], population=3)
    assert seen[-1] == near([3 - (3 + 3 + 3) / 3])


@pytest.mark.parametrize(("algorithm", "A"), [(hho, 2 * (1 - 1 / 10)), (ihho.ihho, 2 * (1 - 1 / 100))])
def test_the_energy_falls(algorithm, A):
    # The first hawk goes to 3 - 0.4 × 1, the others to the rabbit. Then it besieges again with E0 = 0.2.
    options = {} if algorithm is hho else {"opposition": False, "vns": False}
    sweep = [0.6, 0.9, TO_THE_RABBIT * 2]
    seen = evaluated(algorithm, [HAWKS, sweep, sweep], [VALUES, [9] * 6], population=3, **options)
    assert seen[6] == near([3 - 0.2 * A * abs(3 - 2.6)])


@pytest.mark.parametrize(("replace_hawk", "second"), [(False, 5 - 0.4 * abs(5 - 2)), (True, 5)])
def test_an_iteration_of_ihho(replace_hawk, second):
    # Of -2, 8 and their opposites, 2 and 8 are kept. The mutation to 5 becomes the rabbit, which both then besiege.
    draws = [starting_at(-2, 8), [0, 0.75], [0.6, 0.9] * 2]
    seen = evaluated(ihho.ihho, draws, [3, 2, 1, 4, 0.5, 9, 9], mutations=1, replace_hawk=replace_hawk)
    assert np.ravel(seen) == near([-2, 8, 2, -8, 5, second, 5 - 0.4 * abs(5 - 8)])


@pytest.mark.parametrize(("both_signs", "signs"), [(True, [1, -1]), (False, [1])])
def test_perturbations_shrink_by_tens(both_signs, signs):
    steps = [sign * 10.0**-power for power in range(3, 10) for sign in signs]
    values = [1, 2, [9] * len(steps)]
    seen = evaluated(ihho.ihho, starting_at(0, 8), values, opposition=False, mutations=0, both_signs=both_signs)
    assert np.ravel(seen[2:]) == near(steps)


def searching(fun, dimensions):
    box = np.full(dimensions, 10.0)
    return Search(UserFunction(fun, False, False), -box, box, 2, 1, None, None, False)


def test_opposites_are_taken_within_the_box():
    search = Search(UserFunction(np.sum, False, False), np.ones(1), np.full(1, 5.0), 2, 1, None, Draws(0.4, 0.9), False)
    X, F = ihho.opposition_start(search)  # of 2.6 and 4.6, and their opposites 3.4 and 1.4
    assert X[:, 0] == near([1.4, 2.6]) and near([1.4, 2.6]) == F and search.evaluations == 4


@pytest.mark.parametrize(("t", "A"), [(0, 2), (499, 1.778666), (500, 1.615100), (749, 1.294307), (750, 1), (1500, 0)])
def test_balanced_energy(t, A):
    assert ihho.balanced_energy(t, 1500) == pytest.approx(A, abs=1e-6)


def neighbourhood(fun, binary=False, start=1.0):
    seen, y = [], np.full(11, start)
    search = searching(lambda x: (seen.append(x - start), float(fun(len(seen))))[1], 11)
    draws, steps = np.array([[0.2, 0.75], [0.99, 0.0]]), np.array([1e-3, -1e-3])
    value = ihho.search_neighbourhood(search.port, y, 5.0, draws, steps, binary)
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
