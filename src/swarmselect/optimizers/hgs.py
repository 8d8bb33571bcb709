"""Hunger Games Search (Yang et al. 2021, doi:10.1016/j.eswa.2021.114864), as in its authors' program.

Equation numbers are those of Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

# The program has three quirks: (a) the first coordinate is unweighted, (b) the random move starts from the last
# coordinate, (c) one draw sets a step's size and sign. "paper-move" mends b. "eq" mends all three, and takes the best
# and worst from the current iteration, as the equations do.
Reading = Literal["program", "paper-move", "eq"]


def hgs(search: Search, *, jump: float = 0.03, LH: float = 100.0, reading: Reading = "program") -> Steps:
    return play(search, search.uniform(), lambda _, y: search.clip(y), jump, LH, reading)


def play(
    search: Search, X: Floats, settle: Callable[[Floats, Floats], Floats], jump: float, LH: float, reading: Reading
) -> Steps:
    """The game. `settle` turns the old positions and their candidates into the new positions; `jump` is Eq. 1's l."""
    best, worst = Best(X[0]), -np.inf
    hunger, span = np.zeros(len(X)), float((search.high - search.low).max())
    archive: list[Floats] = []
    for t in search.iterations():
        F = search.evaluate(X)
        if best.update(X, F) or reading == "eq":
            archive.clear()
        yield best, X
        f_b, worst = (F.min(), F.max()) if reading == "eq" else (best.value, max(worst, F.max()))
        sated = f_b == F
        archive.extend(X[sated])
        with np.errstate(all="ignore"):  # 0/0 arises for the sated alone; sech is 0 on overflow
            r = search.rng.random(len(X))
            TH = 2 * r * span * (F - f_b) / (worst - f_b)  # Eq. 9
            hunger = np.where(sated, 0.0, hunger + np.where(TH >= LH, TH, LH * (1 + r)))  # Eqs. 7 and 8
            E = 1 / np.cosh(np.where(sated, 0.0, F - f_b))  # Eq. 2
        food = np.array([archive[k] for k in search.rng.integers(len(archive), size=len(X))])
        X = settle(X, approach(search.rng, X, food, hunger, E, 2 * (1 - search.progress(t)), jump, reading))


def approach(
    rng: np.random.Generator, X: Floats, food: Floats, hunger: Floats, E: Floats, a: float, jump: float, reading: Reading
) -> Floats:
    """Each agent's candidate position (Eq. 1)."""
    N, total = len(X), hunger.sum()
    W1 = np.ones(X.shape)
    if total > 0:  # the program divides 0 by 0 when every agent ties with the best
        i, j = np.nonzero(rng.random(X.shape) < jump)
        W1[i, j] = N * hunger[i] / total * rng.random(len(i))  # Eq. 5
    W2 = 2 * (1 - np.exp(-np.abs(hunger - total)))[:, None] * rng.random(X.shape)  # Eq. 6
    if reading != "eq":
        W1[:, 0] = W2[:, 0] = 1
    r = rng.random(X.shape)
    sign = 2.0 * ((rng.random(X.shape) if reading == "eq" else r) > E[:, None]) - 1
    Y = W1 * food + sign * (a * (2 * r - 1)) * W2 * np.abs(food - X)  # R is Eq. 3
    jumpers = np.flatnonzero(rng.random(N) < jump)
    Y[jumpers] = (X[jumpers, -1:] if reading == "program" else X[jumpers]) * (1 + rng.standard_normal((len(jumpers), 1)))
    return Y
