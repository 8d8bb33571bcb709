"""Steps of HGS and BHGSO, and the transfer functions, worked by hand."""

import math

import numpy as np
import pytest
from worked import Draws, evaluated, interpreted, near, starting_at

from swarmselect.optimizers.algorithms import bhgso, hgs
from swarmselect.optimizers.algorithms.transfer import TRANSFER, binarise
from swarmselect.optimizers.objective import UserFunction
from swarmselect.optimizers.search import Search

X = [[0.9, 0.9], [0.2, 0.9]]  # the draws for BHGSO's start: bits 11 and 01


def test_an_iteration_of_hgs():
    # TH is 2 × 0.2 × 20 × 1/4 = 2 and 2 × 0.75 × 20 = 30, so with LH = 10 the hunger is 0, 12 and 30.
    # a = 1.5, X_b = (1, 2), r5 = 0.25, and the second agent's E is sech(1) = 0.648.
    r6, picks = [0.9, 0.2, 0.75], [0, 0, 0]
    moves = [[0.03, 0.03], [0.5, 0.64, 0.029, 0.7, 0.25, 0.66], [0.5, 0.75, 0.029, 0.7, 0.25, 0.75]]
    draws = [starting_at([1, 2], [4, -6], [-3, 5]), r6, picks, moves]
    seen = evaluated(hgs.hgs, draws, [1, 2, 5, 9, 9, 9], population=3, dimensions=2, T=4, LH=10)
    assert seen[3] == near([1, 2])
    assert seen[4] == near([1 - 0.42 * 3, 12 * 3 / 42 * 0.7 * 2 + 0.48 * 0.5 * (1 - math.exp(-30)) * 8])
    assert seen[5] == near([1 + 0.75 * 4, 30 * 3 / 42 * 0.7 * 2 + 0.75 * 0.5 * (1 - math.exp(-12)) * 3])


@pytest.mark.parametrize(
    ("reading", "F", "hungry", "X_b"),
    [
        ("program", [3, 2, 4], [10, 12 + 15, 30 + 15], [1, 1]),  # BF and WF are still 1 and 5, so TH = 10, 5, 15
        ("eq", [3, 2, 4], [10, 0, 30 + 20], [5, 5]),  # BF and WF are 2 and 4, so TH = 10, 0, 20
        ("program", [3, 1, 9], [15, 0, 30 + 20], [1, 5]),  # a tie with the best joins it, and WF rises
        ("program", [3, 0, 4], [12, 0, 30 + 16], [5, 5]),  # a better one replaces it
    ],
)
def test_what_the_game_remembers(reading, F, hungry, X_b):
    rng = Draws([0.9, 0.2, 0.75], [0] * 9, [0.5] * 3, [0] * 9)  # r6, and then every agent searches alone
    box = np.full(1, 10.0)
    game = hgs.Game(Search(UserFunction(np.sum, False, False), -box, box, 3, 4, None, rng, False), 0.03, 10, reading)
    with interpreted():
        game.candidates(np.array([[1.0], [2], [3]]), np.array([1.0, 2, 5]), 1)
        game.candidates(np.array([[4.0], [5], [6]]), np.array(F, dtype=float), 2)
    assert game.hungry == near(hungry)
    assert game.best_positions.sample(Draws(0.49, 0.5), 2).ravel().tolist() == X_b


def test_the_archive_grows():
    archive = hgs.Archive((2, 1))
    for rows in ([[1], [2]], [[3]], [[4], [5]]):
        archive.extend(np.array(rows))
    assert archive.sample(Draws(0.1, 0.3, 0.5, 0.7, 0.9), 5).ravel().tolist() == [1, 2, 3, 4, 5]


def candidate(draws, hunger=0.0, reading="program"):
    """The candidate of an agent at (1, 2) whose food is at (4, 6), with a = 1 and E = 0.5. A second agent jumps."""
    rng, Y = Draws(*draws, 0.0, 0.0), np.empty((2, 2))
    X, food, hungers = np.array([[1.0, 2], [0, 0]]), np.array([[4.0, 6], [0, 0]]), np.array([hunger, 3 * hunger])
    with interpreted():
        hgs.approach(rng, X, food, hungers, np.full(2, 0.5), 1.0, 0.03, *hgs.QUIRKS[reading], Y)
    assert not rng.left
    return Y[0]


def test_the_program_leaves_the_first_coordinate_unweighted():
    W1, W2 = 2 * (1 / 4) * 0.8, 2 * (1 - math.exp(-3)) * 0.6
    assert candidate([0.5, 0.75, 0.01, 0.8, 0.6, 0.75], 1.0) == pytest.approx([4 + 0.5 * 3, W1 * 6 + 0.5 * W2 * 4])
    weighted = [0.01, 0.8, 0.6, 0.75, 0.9]
    assert candidate([0.5, *weighted, *weighted], 1.0, "eq")[0] == pytest.approx(W1 * 4 + 0.5 * W2 * 3)


def test_the_program_jumps_from_the_last_coordinate():
    assert candidate([0.01, 0.5]).tolist() == [3, 3]
    assert candidate([0.01, 0.5], reading="paper-move").tolist() == [1.5, 3]


def test_the_program_takes_size_and_sign_from_one_draw():
    assert candidate([0.5, 0.25, 0.5, 0.5], 0.0)[0] == 4 + 0.5 * 3  # R = -0.5, and so the sign is - too
    W2 = 2 * (1 - math.exp(-3)) * 0.5
    assert candidate([0.5, *[0.9, 0.5, 0.25, 0.9] * 2], 1.0, "eq")[0] == pytest.approx(4 - 0.5 * W2 * 3)


def test_no_hunger_at_all_leaves_the_food_unscaled():
    assert candidate([0.5, 0.5, 0.7, 0.9]).tolist() == [4, 6]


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


def moving_to(monkeypatch, *candidates):
    """Fix HGS's candidates, and collect the positions and values that it is given."""
    given, left = [], list(candidates)

    def fixed(_, X, F, t):
        given.append((X.tolist(), F.tolist()))
        return np.array(left.pop(0), dtype=float)

    monkeypatch.setattr(hgs.Game, "candidates", fixed)
    return given


def test_bhgso_s_sets_by_the_sigmoid(monkeypatch):
    moving_to(monkeypatch, [[1, 1], [0, -1]])  # S2 is 0.731, 0.731, 0.5 and 0.269
    assert evaluated(bhgso.bhgso_s, [X, 0.73, 0.74, 0.5, 0.26], [1, 2, 3, 4], bits=2)[2:] == [[1, 0], [0, 1]]


# V1 is 0, 0.198, 0.469, 0.790 and 0.940 at 0, 0.2, 0.5, 1 and 1.5. The candidates are (1, 1.5) and (0.5, -0.2).
@pytest.mark.parametrize(
    ("argument", "draws", "bits"),
    [
        ("position", [0.78, 0.93, 0.47, 0.19], [[0, 0], [0, 0]]),
        ("step", [0.01, 0.47, 0.46, 0.85], [[1, 1], [1, 0]]),  # steps of (0, 0.5) and (0.5, -1.2)
        ("real", [0.78, 0.80, 0.46, 0.01], [[0, 1], [1, 1]]),  # clipped to (1, 1) and (0.5, 0)
    ],
)
def test_bhgso_flips_by_the_position_the_step_or_the_real_position(monkeypatch, argument, draws, bits):
    given = moving_to(monkeypatch, [[1, 1.5], [0.5, -0.2]])
    seen = evaluated(bhgso.bhgso_v, [X, draws], [1, 2, 3, 4], bits=2, argument=argument)
    assert seen == [[1, 1], [0, 1], *bits]
    assert given == [(X if argument == "real" else [[1, 1], [0, 1]], [1, 2])]


@pytest.mark.parametrize(("argument", "kept"), [("position", [[1, 1], [1, 0]]), ("real", [[0.9, 0.9], [0.5, 0.5]])])
def test_bhgso_undoes_a_worse_move_and_keeps_a_tie(monkeypatch, argument, kept):
    given = moving_to(monkeypatch, [[0.5, 0.5]] * 2, [[0.5, 0.5]] * 2)
    flip_all, flip_first = [0.1] * 4, [0.1, 0.9] * 2
    draws, values = [X, flip_all, flip_first], [1, 2, 5, 2, 9, 9]
    seen = evaluated(bhgso.bhgso_v, draws, values, bits=2, argument=argument, undo_worse=True)
    assert given[1] == (kept, [1, 2])
    assert seen[2:] == [[0, 0], [1, 0], [0, 1], [0, 0]]  # the first agent goes on from 11, and the second from 10
