"""Sine Cosine Algorithm (Mirjalili 2016, doi:10.1016/j.knosys.2015.12.022) on bits, as coded by Too."""

import numpy as np

from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.search import Best, Search, Steps


def bsca(search: Search, *, a: float = 2.0, binarisation: Binarisation = "threshold") -> Steps:
    X, settle = state_space(search, binarisation)
    best = Best(X[0])
    for t in search.iterations():
        best.update(X, search.evaluate(X, best.value))
        yield best, X
        r1 = a * (1 - search.progress(t))
        r2, r3, r4 = search.rng.random((3, *X.shape))
        wave = np.sin(2 * np.pi * r2 + (r4 >= 0.5) * (np.pi / 2))  # the sine, or else the cosine
        X = settle(X, X + r1 * wave * np.abs(2 * r3 * best.x - X))
