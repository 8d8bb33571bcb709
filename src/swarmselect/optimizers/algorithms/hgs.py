"""Hunger Games Search (Yang et al. 2021, doi:10.1016/j.eswa.2021.114864), as in its authors' program.

Equation numbers are those of Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611.
"""

import math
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
    X = search.uniform()
    best, game = Best(X[0]), Game(search, jump, LH, reading)
    for t in search.iterations():
        F = search.evaluate(X)
        best.update(X, F)
        yield best, X
        X = search.clip(game.candidates(X, F, t))


class Game:
    """What HGS keeps between iterations: the hunger, the best and worst values, and the positions of the best."""

    def __init__(self, search: Search, jump: float, LH: float, reading: Reading) -> None:
        self.search, self.jump, self.LH, self.reading = search, jump, LH, reading
        self.span = float((search.high - search.low).max())
        self.hunger = np.zeros(search.population)
        self.BF, self.WF = np.inf, -np.inf
        self.best_positions: list[Floats] = []

    def candidates(self, X: Floats, F: Floats, t: int) -> Floats:
        """Where the agents at X, whose values are F, go in iteration t, before any clip or transfer function."""
        rng = self.search.rng
        if F.min() < self.BF or self.reading == "eq":
            self.BF, self.best_positions = F.min(), []
        self.WF = F.max() if self.reading == "eq" else max(self.WF, F.max())
        sated = np.equal(F, self.BF)
        self.best_positions.extend(X[sated])
        with np.errstate(all="ignore"):  # 0/0 arises for the sated alone; sech is 0 on overflow
            r = rng.random(len(X))
            TH = 2 * r * self.span * (F - self.BF) / (self.WF - self.BF)  # Eq. 9
            H = np.where(TH >= self.LH, TH, self.LH * (1 + r))  # Eq. 8
            self.hunger = np.where(sated, 0.0, self.hunger + H)  # Eq. 7
            E = 1 / np.cosh(np.where(sated, 0.0, F - self.BF))  # Eq. 2
        picks = (rng.random(len(X)) * len(self.best_positions)).astype(int)
        food = np.array([self.best_positions[k] for k in picks.tolist()])
        a = 2 * (1 - self.search.progress(t))  # Eq. 4
        Y = np.empty_like(X)
        approach(rng, X, food, self.hunger, E, a, self.jump, self.reading == "program", self.reading != "eq", Y)
        return Y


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
