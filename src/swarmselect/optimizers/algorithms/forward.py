"""Sequential forward selection, as a control.

From no bits at all, each iteration sets the one bit that gives the lowest value, until the value stops falling. Bits
are tried in random order, in case the budget ends first.
"""

import numpy as np
from numpy.typing import NDArray

from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def forward(search: Search) -> Steps:
    best = Best(np.zeros(search.shape[1]))
    for _ in search.iterations():
        base, before = best.x, best.value
        unset = search.rng.permutation(np.flatnonzero(base == 0))
        for start in range(0, len(unset), search.population):
            X = with_each_bit(base, unset[start : start + search.population])
            best.update(X, search.evaluate(X, best.value))
        yield best, best.x[None]
        if best.value == before:
            return


def with_each_bit(base: Floats, bits: NDArray[np.intp]) -> Floats:
    """One copy of `base` for each of `bits`, with that bit set."""
    X = np.tile(base, (len(bits), 1))
    X[np.arange(len(bits)), bits] = 1
    return X
