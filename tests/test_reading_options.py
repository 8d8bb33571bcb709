"""Worked steps of the options that give other readings of BHGSO, its rivals and SSA."""

import math

import numpy as np
import pytest
from worked import evaluated

from swarmselect.optimizers.algorithms import bhgso, hgs, ssa_mealpy
from swarmselect.optimizers.algorithms.beo import beo
from swarmselect.optimizers.algorithms.bmpa import bmpa
from swarmselect.optimizers.algorithms.bsca import bsca

X = [[0.9, 0.9], [0.2, 0.9]]  # the draws for the start: bits 11 and 01


def moving_to(monkeypatch, *candidates):
    """Fix HGS's candidates, and collect the positions and values that it is given."""
    given, left = [], list(candidates)

    def fixed(_, X, F, t):
        given.append((X.tolist(), F.tolist()))
        return np.array(left.pop(0), dtype=float)

    monkeypatch.setattr(hgs.Game, "candidates", fixed)
    return given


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


FLOCK = np.array([[1.0, 2], [3, -1], [-2, 4], [5, 5], [-7, 8]])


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
    seen = evaluated(
        ssa_mealpy.as_in_mealpy,
        [(FLOCK + 10) / 20, forage, [1, 1, 0.5, -1, 0.5]],
        values,
        population=5,
        dimensions=2,
        producers=0.2,
        safety=0.8,
        scouts=None,
    )
    b = np.array([0.5, 1.5])  # (1, 2) + (2 - 3) / 2, the first follower's move, which leads from then on
    tie = 2 * np.exp(np.array([-12, 3]) / 16)
    assert np.array(seen[5:10]) == pytest.approx(np.array([producer, b, b + 2.5, tie, [-1, -1]]))
    scouts = [b, [1, 2], [1.75, 2.75], b - abs(tie - b), [4.25, 4.75]]
    assert np.array(seen[10:]) == pytest.approx(np.array(scouts))
