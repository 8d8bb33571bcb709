"""Sine Cosine Algorithm (Mirjalili 2016, doi:10.1016/j.knosys.2015.12.022) on bits, as coded by Too.

The destination P is the best position so far, and r1 = a (1 - τ).

    X ← X + r1 sin(r2) |r3 P - X|    if r4 < ½     oscillate
    X ← X + r1 cos(r2) |r3 P - X|    otherwise

Each coordinate draws r2, r3 and r4, uniform on [0, 2π), [0, 2) and [0, 1). `transfer.state_space` says how a position
becomes bits.
"""

import numpy as np

from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def bsca(search: Search, *, a: float = 2.0, binarisation: Binarisation = "threshold") -> Steps:
    X, settle = state_space(search, binarisation)
    best = Best(X[0])
    for t in search.iterations():
        best.update(X, search.evaluate(X, best.value))
        yield best, X
        r1 = a * (1 - search.progress(t))
        X = settle(X, oscillate(search.rng, X, best.x, r1))


def oscillate(rng: np.random.Generator, X: Floats, P: Floats, r1: float) -> Floats:
    """X + r1 sin(r2) |r3 P - X|, or the same with the cosine."""
    r2 = 2 * np.pi * rng.random(X.shape)
    r3 = 2 * rng.random(X.shape)
    r4 = rng.random(X.shape)
    phase = (r4 >= 0.5) * (np.pi / 2)  # cos(r2) = sin(r2 + π/2), which spares computing both
    return X + r1 * np.sin(r2 + phase) * np.abs(r3 * P - X)
