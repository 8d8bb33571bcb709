"""Binary Grey Wolf Optimization (Emary et al. 2016, doi:10.1016/j.neucom.2015.06.083), approach 2, as coded by Too."""

import numpy as np
from scipy.special import expit

from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.elites import Leaders
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def bgwo(search: Search) -> Steps:
    X, rng = search.bits(), search.rng
    F = search.evaluate(X)
    top = np.argsort(F, kind="stable")[:3]
    best, leaders = Best(X[0]), Leaders(X[top], F[top])
    best.update(X, F)
    for t in search.iterations():
        a, aim = 2 * (1 - search.progress(t)), np.zeros(X.shape)
        for leader in leaders.X:
            encircle(X, leader, a, rng.random((2, *X.shape)), aim)
        X = (rng.random(X.shape) <= expit(10 * (aim / 3 - 0.5))).astype(float)
        F = search.evaluate(X, leaders.F[-1])
        leaders.admit(X, F)
        best.update(X, F)
        yield best, X


@compiled
def encircle(X: Floats, leader: Floats, a: float, r: Floats, aim: Floats) -> None:
    """Add each wolf's step towards one leader, leader - A |C leader - x|, to its aim."""
    for i in range(len(X)):
        for j in range(len(leader)):
            C, A = 2 * r[0, i, j], a * (2 * r[1, i, j] - 1)
            aim[i, j] += leader[j] - A * abs(C * leader[j] - X[i, j])
