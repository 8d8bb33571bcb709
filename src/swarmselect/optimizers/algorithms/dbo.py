"""Dung Beetle Optimizer (Xue & Shen 2023, doi:10.1007/s11227-022-04959-6), as in its authors' program.

Each beetle makes a trial from x, the best position that it remembers. x(t-1) is what it remembered an iteration
earlier. X_b is the best memory; X_w is the worst trial, and X* the best once the rollers have made theirs. Roles go by
index, in groups of 6, 6, 7 and 11 for every 30 beetles. With probability 0.9 all rollers roll, and otherwise all dance.

    rollers       x + α k x(t-1) + b |x - X_w|                          roll
                  x + tan(θ) |x - x(t-1)|                               dance
    brood balls   X* + b1 (x - Lb*) + b2 (x - Ub*), within Lb* and Ub*  breed
    foragers      x + C1 (x - Lb_b) + C2 (x - Ub_b)                     forage
    thieves       X_b + S g (|x - X*| + |x - X_b|)                      steal

k = 0.1, b = 0.3 and S = 0.5. With R = 1 - t/T, Lb* and Ub* are X* (1 - R) and X* (1 + R), clipped to the box, and
Lb_b and Ub_b are the same of X_b. Each beetle draws α (1 with probability 0.9, else -1), θ (whole degrees from 1 to
180) and C1 (standard normal). Each coordinate draws b1, b2 and C2 (uniform on [0, 1)) and g (standard normal).
"""

import math
from typing import Literal

import numpy as np

from swarmselect.optimizers.algorithms.memory import Flock
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Search, Steps

Groups = Literal["scaled", "fixed"]

GROUP_ENDS = (6, 12, 19)  # of the rollers, the brood balls and the foragers, among 30 beetles
ROLL_CHANCE = 0.9
ON_COURSE_CHANCE = 0.9  # that α is 1
DEFLECTION = 0.1  # k
LIGHT = 0.3  # b
THEFT = 0.5  # S


def dbo(search: Search, *, groups: Groups = "scaled") -> Steps:
    """The program's groups are "fixed": only the rollers scale with the population."""
    rng = search.rng
    rollers, brood, foragers, thieves = roles(search.population, groups)
    beetles = Flock(search)
    x = beetles.memories
    x_before = x.copy()
    for t in search.iterations():
        R = 1 - search.progress(t)
        X_b = beetles.best.x
        if rng.random() < ROLL_CHANCE:
            beetles.attempt(rollers, roll(rng, x[rollers], x_before[rollers], beetles.worst_trial()))
        else:
            beetles.attempt(rollers, dance(rng, x[rollers], x_before[rollers]))

        X_star = beetles.best_trial()
        Lb_star, Ub_star = search.clip(np.array([(1 - R) * X_star, (1 + R) * X_star]))
        Lb_b, Ub_b = search.clip(np.array([(1 - R) * X_b, (1 + R) * X_b]))
        beetles.attempt(brood, breed(rng, x[brood], X_star, Lb_star, Ub_star))
        beetles.attempt(foragers, forage(rng, x[foragers], Lb_b, Ub_b))
        beetles.attempt(thieves, steal(rng, x[thieves], X_star, X_b))

        x_before = x.copy()
        beetles.remember()
        yield beetles.best, beetles.trials


def roles(N: int, groups: Groups) -> tuple[slice, slice, slice, slice]:
    """The rollers, the brood balls, the foragers and the thieves. Fixed groups may overlap, as in the program."""
    n1, n2, n3 = (math.floor(N * end / 30 + 0.5) for end in GROUP_ENDS)
    if groups == "fixed":
        _, n2, n3 = GROUP_ENDS
        if n3 > N:
            raise ValueError(f'DBO with groups="fixed" needs a population of at least {n3}.')
    return slice(n1), slice(n1, n2), slice(n2, n3), slice(n3, N)


def roll(rng: np.random.Generator, x: Floats, x_before: Floats, X_w: Floats) -> Floats:
    """x + b |x - X_w| + α k x(t-1)."""
    alpha = np.where(rng.random((len(x), 1)) < ON_COURSE_CHANCE, 1.0, -1.0)
    return x + LIGHT * np.abs(x - X_w) + DEFLECTION * alpha * x_before


def dance(rng: np.random.Generator, x: Floats, x_before: Floats) -> Floats:
    """x + tan(θ) |x - x(t-1)|. As in the program, 90° sends a beetle to a bound."""
    theta = np.radians(rng.integers(1, 181, (len(x), 1)))
    return x + np.tan(theta) * np.abs(x - x_before)


def breed(rng: np.random.Generator, x: Floats, X_star: Floats, Lb: Floats, Ub: Floats) -> Floats:
    """X* + b1 (x - Lb*) + b2 (x - Ub*), within Lb* and Ub*."""
    b1, b2 = rng.random((2, *x.shape))
    balls = X_star + b1 * (x - Lb) + b2 * (x - Ub)
    # Where X* is negative the limits are reversed, so the result is Ub*. The program leaves them so.
    return np.minimum(np.maximum(balls, Lb), Ub)


def forage(rng: np.random.Generator, x: Floats, Lb: Floats, Ub: Floats) -> Floats:
    """x + C1 (x - Lb_b) + C2 (x - Ub_b)."""
    C1 = rng.standard_normal((len(x), 1))
    C2 = rng.random(x.shape)
    return x + C1 * (x - Lb) + C2 * (x - Ub)


def steal(rng: np.random.Generator, x: Floats, X_star: Floats, X_b: Floats) -> Floats:
    """X_b + S g (|x - X*| + |x - X_b|)."""
    g = rng.standard_normal(x.shape)
    return X_b + THEFT * g * (np.abs(x - X_star) + np.abs(x - X_b))
