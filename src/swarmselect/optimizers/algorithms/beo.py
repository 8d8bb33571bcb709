"""Equilibrium Optimizer (Faramarzi et al. 2020, doi:10.1016/j.knosys.2019.105190) on bits, as coded by Too."""

import numpy as np

from swarmselect.optimizers.algorithms.elites import Leaders, Retreat
from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.search import Best, Search, Steps


def beo(
    search: Search, *, a1: float = 2.0, a2: float = 1.0, GP: float = 0.5, binarisation: Binarisation = "threshold"
) -> Steps:
    (N, D), rng = search.shape, search.rng
    X, settle = state_space(search, binarisation)
    best, leaders, memory = Best(X[0]), Leaders(np.zeros((4, D)), np.full(4, np.inf)), Retreat(X)
    for t in search.iterations():
        values = search.evaluate(X, np.maximum(memory.beat, leaders.F[-1]))
        best.update(X, values)
        leaders.admit(X, values)
        X = memory.apply(X, values)
        yield best, X

        tau = search.progress(t)
        z = (1 - tau) ** (a2 * tau)
        p = np.vstack([leaders.X, leaders.X.mean(axis=0)])[rng.integers(5, size=N)]
        c = 0.5 * rng.random((N, 1)) * (rng.random((N, 1)) >= GP)
        turnover = 1 - rng.random((N, D))
        F = a1 * np.sign(rng.random((N, D)) - 0.5) * (np.exp(-turnover * z) - 1)
        X = settle(X, p + (X - p) * F + c * (p - turnover * X) * F * (1 - F) / turnover)
