"""Hunger Games Search (Yang et al. 2021, doi:10.1016/j.eswa.2021.114864), as in its authors' program.

Equation numbers are those of Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611.
"""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from swarmselect.jit import compiled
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
    archive, archived = np.empty_like(X), 0  # the positions that tie with the best
    for t in search.iterations():
        F = search.evaluate(X)
        if best.update(X, F) or reading == "eq":
            archived = 0
        yield best, X
        f_b, worst = (F.min(), F.max()) if reading == "eq" else (best.value, max(worst, F.max()))
        sated = np.equal(F, f_b)
        if archived + len(X) > len(archive):
            archive = np.vstack([archive, archive])
        archive[archived : (archived := archived + int(sated.sum()))] = X[sated]
        with np.errstate(all="ignore"):  # 0/0 arises for the sated alone; sech is 0 on overflow
            r = search.rng.random(len(X))
            TH = 2 * r * span * (F - f_b) / (worst - f_b)  # Eq. 9
            hunger = np.where(sated, 0.0, hunger + np.where(TH >= LH, TH, LH * (1 + r)))  # Eqs. 7 and 8
            E = 1 / np.cosh(np.where(sated, 0.0, F - f_b))  # Eq. 2
        food, Y = archive[(search.rng.random(len(X)) * archived).astype(int)], np.empty_like(X)
        a = 2 * (1 - search.progress(t))  # Eq. 4
        approach(search.rng, X, food, hunger, E, a, jump, reading == "program", reading != "eq", Y)
        X = settle(X, Y)


@compiled
def approach(
    rng: np.random.Generator,
    X: Floats,
    food: Floats,
    hunger: Floats,
    E: Floats,
    a: float,
    jump: float,
    from_last: bool,
    quirks: bool,
    Y: Floats,
) -> None:
    """Write each agent's candidate position to Y (Eq. 1). `from_last` is quirk b; `quirks` are a and c."""
    (N, D), total = X.shape, 0.0
    for i in range(N):
        total += hunger[i]
    for i in range(N):
        if rng.random() < jump:
            factor = 1 + rng.standard_normal()
            for j in range(D):
                Y[i, j] = X[i, D - 1 if from_last else j] * factor
            continue
        appetite = 2 * (1 - math.exp(-abs(hunger[i] - total)))
        for j in range(D):
            weighted = j > 0 or not quirks
            # Eq. 5. The program divides 0 by 0 when every agent ties with the best.
            W1 = N * hunger[i] / total * rng.random() if weighted and total > 0 and rng.random() < jump else 1.0
            Y[i, j] = W1 * food[i, j]
            if food[i, j] != X[i, j]:
                W2 = appetite * rng.random() if weighted else 1.0  # Eq. 6
                r = rng.random()
                R = a * (2 * r - 1)  # Eq. 3
                sign = 2.0 * ((r if quirks else rng.random()) > E[i]) - 1
                Y[i, j] += sign * R * W2 * abs(food[i, j] - X[i, j])
