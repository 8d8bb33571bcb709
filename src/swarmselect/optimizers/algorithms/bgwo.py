"""Binary Grey Wolf Optimization (Emary et al. 2016, doi:10.1016/j.neucom.2015.06.083), approach 2, as coded by Too.

The leaders X_α, X_β and X_δ start as the three best wolves, and a = 2 (1 - τ). For each leader X_p:

    X_k = X_p - A |C X_p - X|,  A = a (2 r1 - 1),  C = 2 r2         encircle

A bit is then 1 with probability 1 / (1 + exp(-10 (y - ½))), where y = (X_1 + X_2 + X_3) / 3 (draw_bits). r1 and r2 are
uniform on [0, 1), and are drawn for each leader, wolf and coordinate.
"""

import numpy as np
from scipy.special import expit

from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.elites import Leaders
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

LEADERS = 3


def bgwo(search: Search) -> Steps:
    X, rng = search.bits(), search.rng
    F = search.evaluate(X)
    top = np.argsort(F, kind="stable")[:LEADERS]
    best, leaders = Best(X[0]), Leaders(X[top], F[top])
    best.update(X, F)
    for t in search.iterations():
        a = 2 * (1 - search.progress(t))
        total = np.zeros(X.shape)
        for X_p in leaders.X:
            encircle(X, X_p, a, rng.random((2, *X.shape)), total)
        X = draw_bits(rng, total / LEADERS)
        F = search.evaluate(X, leaders.F[-1])
        leaders.admit(X, F)
        best.update(X, F)
        yield best, X


@compiled
def encircle(X: Floats, X_p: Floats, a: float, draws: Floats, total: Floats) -> None:
    """Add X_p - A |C X_p - X| to each wolf's total."""
    for i in range(len(X)):
        for j in range(len(X_p)):
            C = 2 * draws[0, i, j]
            A = a * (2 * draws[1, i, j] - 1)
            total[i, j] += X_p[j] - A * abs(C * X_p[j] - X[i, j])


def draw_bits(rng: np.random.Generator, Y: Floats) -> Floats:
    """Ones with probability 1 / (1 + exp(-10 (y - ½)))."""
    return (rng.random(Y.shape) <= expit(10 * (Y - 0.5))).astype(float)
