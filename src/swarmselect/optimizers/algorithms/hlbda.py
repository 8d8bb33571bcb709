"""Hyper Learning Binary Dragonfly Algorithm (Too & Mirjalili 2021, doi:10.1016/j.knosys.2020.106553)."""

import numpy as np

from swarmselect.optimizers.algorithms.transfer import binarise
from swarmselect.optimizers.search import Best, Search, Steps


def hlbda(search: Search, *, pl: float = 0.4, gl: float = 0.7, max_step: float = 6.0) -> Steps:
    N, rng = search.population, search.rng
    X, step = search.bits(), np.zeros(search.shape)
    best, worst = Best(X[0]), Best(X[0])  # the worst is the best by -F
    own_best, lowest = X.copy(), np.full(N, np.inf)
    own_worst, highest = X.copy(), np.full(N, -np.inf)
    for t in search.iterations():
        F = search.evaluate(X)
        best.update(X, F)
        worst.update(X, -F)
        own_best[lowest > F], own_worst[highest < F] = X[lowest > F], X[highest < F]
        lowest, highest = np.minimum(lowest, F), np.maximum(highest, F)
        yield best, X

        tau = search.progress(t)
        inertia, e = 0.9 - 0.5 * tau, max(0.0, 0.1 - 0.2 * tau)
        s, a, c, f = rng.random(4) * (2 * e, 2 * e, 2 * e, 2)
        separation = X.sum(axis=0) - N * X
        cohesion = separation / (N - 1)
        food, enemy = (own_best + best.x) / 2 - X, (own_worst + worst.x) / 2 + X
        pull = s * separation + c * cohesion + f * food + e * enemy + inertia * step
        total = step.sum(axis=0)
        for i in range(N):  # alignment sees the new steps of the agents before i
            others = total - step[i]
            step[i] = np.minimum(np.maximum(pull[i] + a * others / (N - 1), -max_step), max_step)
            total = others + step[i]
        u = rng.random(X.shape)
        X = np.where(u < pl, binarise(rng, X, step, "V3", "flip"), np.where(u < gl, own_best, best.x))
