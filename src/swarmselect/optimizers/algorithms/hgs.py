"""Hunger Games Search (Yang et al. 2021, doi:10.1016/j.eswa.2021.114864), as in its authors' program.

Equation numbers and symbols are those of Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611. F(i) is agent i's
value, BF and WF are the best and worst values so far, and X_b is a random one of the positions that have had the value
BF. rand and r1 to r6 are uniform on [0, 1), and randn is standard normal.

    Eq. 1   X ← X (1 + randn)              if r1 < l           search_alone
            X ← W1 X_b + R W2 |X_b - X|    else if r2 > E      approach_food
            X ← W1 X_b - R W2 |X_b - X|    otherwise           approach_food
    Eq. 2   E = sech(F(i) - BF)                                variation_control
    Eq. 3   R = 2 a rand - a
    Eq. 4   a = 2 (1 - t/T)
    Eq. 5   W1 = hungry(i) N / SHungry r4 if r3 < l, else 1    weight_1
    Eq. 6   W2 = 2 (1 - exp(-|hungry(i) - SHungry|)) r5        approach_food
    Eq. 7   hungry(i) ← 0 if F(i) = BF, else hungry(i) + H     Game.candidates
    Eq. 8   H = LH (1 + r6) if TH < LH, else TH                hunger_sensation
    Eq. 9   TH = 2 r6 (UB - LB) (F(i) - BF) / (WF - BF)        hunger_sensation

SHungry is the sum of hungry(i), and the option `jump` is l. r1, r6 and randn are drawn for each agent, and the others
for each coordinate. The program has three quirks in Eq. 1, which `Quirks` lists.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

Reading = Literal["program", "paper-move", "eq"]


class Quirks(NamedTuple):
    first_unweighted: bool  # W1 = W2 = 1 in the first coordinate
    from_last: bool  # an agent that searches alone takes its last coordinate for every coordinate of X
    shared_draw: bool  # Eq. 3's rand is Eq. 1's r2


QUIRKS: dict[Reading, Quirks] = {
    "program": Quirks(first_unweighted=True, from_last=True, shared_draw=True),
    "paper-move": Quirks(first_unweighted=True, from_last=False, shared_draw=True),
    "eq": Quirks(first_unweighted=False, from_last=False, shared_draw=False),
}


def hgs(search: Search, *, jump: float = 0.03, LH: float = 100.0, reading: Reading = "program") -> Steps:
    """`reading` chooses the quirks. "eq" also takes BF, WF and X_b from the current iteration, as the paper does."""
    X = search.uniform()
    best, game = Best(X[0]), Game(search, jump, LH, reading)
    for t in search.iterations():
        F = search.evaluate(X)
        best.update(X, F)
        yield best, X
        X = search.clip(game.candidates(X, F, t))


class Game:
    """What HGS keeps between iterations: the hunger, the best and worst values, and the positions of the best."""

    def __init__(self, search: Search, jump: float, LH: float, reading: Reading, on_bits: bool = False) -> None:
        self.search, self.jump, self.LH = search, jump, LH
        self.quirks = QUIRKS[reading]
        self.forgets = reading == "eq"
        self.span = float((search.high - search.low).max())
        self.hungry = np.zeros(search.population)
        self.BF, self.WF = np.inf, -np.inf
        self.best_positions = Archive(search.shape, bool if on_bits else float)

    def candidates(self, X: Floats, F: Floats, t: int) -> Floats:
        """Where the agents at X, whose values are F, go in iteration t, before any clip or transfer function."""
        N, rng = len(X), self.search.rng
        self._update_extremes(F)
        sated = np.equal(F, self.BF)
        self.best_positions.extend(X[sated])

        with np.errstate(all="ignore"):  # only the sated divide 0 by 0, and sech is 0 where cosh overflows
            behind = np.where(sated, 0.0, F - self.BF)
            H = hunger_sensation(behind, self.WF - self.BF, self.span, self.LH, rng.random(N))
            self.hungry = np.where(sated, 0.0, self.hungry + H)  # Eq. 7
            E = variation_control(behind)

        X_b = self.best_positions.sample(rng, N)
        a = 2 * (1 - self.search.progress(t))  # Eq. 4
        Y = np.empty_like(X)
        approach(rng, X, X_b, self.hungry, E, a, self.jump, *self.quirks, Y)
        return Y

    def _update_extremes(self, F: Floats) -> None:
        lowest, highest = F.min(), F.max()
        if lowest < self.BF or self.forgets:
            self.BF = lowest
            self.best_positions.clear()
        if highest > self.WF or self.forgets:
            self.WF = highest


class Archive:
    """A growing list of positions. One that is added twice is twice as likely to be sampled.

    A converged swarm adds all of its positions in every iteration, so bits are worth keeping as `bool`.
    """

    def __init__(self, shape: tuple[int, int], dtype: type = float) -> None:
        self.rows: np.ndarray = np.empty(shape, dtype)
        self.count = 0

    def clear(self) -> None:
        self.count = 0

    def extend(self, X: Floats) -> None:
        end = self.count + len(X)
        if end > len(self.rows):
            self.rows = np.vstack([self.rows, self.rows])
        self.rows[self.count : end] = X
        self.count = end

    def sample(self, rng: np.random.Generator, size: int) -> Floats:
        chosen = (rng.random(size) * self.count).astype(int)
        return self.rows.take(chosen, axis=0).astype(float, copy=False)


def hunger_sensation(behind: Floats, spread: float, span: float, LH: float, r6: Floats) -> Floats:
    """H of Eqs. 8 and 9, from F - BF (`behind`), WF - BF (`spread`) and the widest UB - LB (`span`)."""
    TH = 2 * r6 * span * behind / spread
    return np.where(TH >= LH, TH, LH * (1 + r6))


def variation_control(behind: Floats) -> Floats:
    """E = sech(F - BF) (Eq. 2)."""
    return 1 / np.cosh(behind)


@compiled
def approach(
    rng: np.random.Generator,
    X: Floats,
    X_b: Floats,
    hungry: Floats,
    E: Floats,
    a: float,
    jump: float,
    first_unweighted: bool,
    from_last: bool,
    shared_draw: bool,
    Y: Floats,
) -> None:
    """Write each agent's candidate to Y (Eq. 1). The quirks come one by one, which numba takes faster than a tuple."""
    N = len(X)
    SHungry = 0.0
    for i in range(N):
        SHungry += hungry[i]
    for i in range(N):
        if rng.random() < jump:
            search_alone(X[i], rng.standard_normal(), from_last, Y[i])
        else:
            approach_food(rng, X[i], X_b[i], hungry[i], SHungry, N, E[i], a, jump, first_unweighted, shared_draw, Y[i])


@inlined
def search_alone(x: Floats, randn: float, from_last: bool, y: Floats) -> None:
    """Y = X (1 + randn)."""
    for j in range(len(x)):
        y[j] = x[-1 if from_last else j] * (1 + randn)


@inlined
def approach_food(
    rng: np.random.Generator,
    x: Floats,
    X_b: Floats,
    hungry: float,
    SHungry: float,
    N: int,
    E: float,
    a: float,
    jump: float,
    first_unweighted: bool,
    shared_draw: bool,
    y: Floats,
) -> None:
    """Y = W1 X_b ± R W2 |X_b - X|, with + if r2 > E."""
    largest_W2 = 2 * (1 - math.exp(-abs(hungry - SHungry)))  # Eq. 6, less its r5
    for j in range(len(x)):
        weighted = j > 0 or not first_unweighted
        W1 = weight_1(rng, hungry, SHungry, N, jump) if weighted else 1.0
        y[j] = W1 * X_b[j]
        if X_b[j] == x[j]:  # the second term is 0, so its draws are spared
            continue
        W2 = largest_W2 * rng.random() if weighted else 1.0
        rand = rng.random()
        R = a * (2 * rand - 1)  # Eq. 3
        r2 = rand if shared_draw else rng.random()
        sign = 2.0 * (r2 > E) - 1  # without a branch, which the processor could not predict
        y[j] += sign * R * W2 * abs(X_b[j] - x[j])


@inlined
def weight_1(rng: np.random.Generator, hungry: float, SHungry: float, N: int, jump: float) -> float:
    """W1 of Eq. 5. It is 1 when no agent is hungry, where the program divides 0 by 0."""
    if SHungry > 0 and rng.random() < jump:
        return N * hungry / SHungry * rng.random()
    return 1.0
