"""Binary Grey Wolf Optimization (Emary et al. 2016, doi:10.1016/j.neucom.2015.06.083), approach 2, as coded by Too."""

import numpy as np
from scipy.special import expit

from swarmselect.optimizers.elites import Leaders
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
            distance = np.abs(2 * rng.random(X.shape) * leader - X)
            aim += leader - a * (2 * rng.random(X.shape) - 1) * distance
        X = (rng.random(X.shape) <= expit(10 * (aim / 3 - 0.5))).astype(float)
        F = search.evaluate(X, leaders.F[-1])
        leaders.admit(X, F)
        best.update(X, F)
        yield best, X
