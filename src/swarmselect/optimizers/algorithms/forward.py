"""Sequential forward selection, as a control."""

import numpy as np

from swarmselect.optimizers.search import Best, Search, Steps


def forward(search: Search) -> Steps:
    """Each iteration sets the bit that helps most, until none helps. Bits are tried in random order, in case the
    budget ends first."""
    best = Best(np.zeros(search.shape[1]))
    for _ in search.iterations():
        base, before = best.x, best.value
        unset = search.rng.permutation(np.flatnonzero(base == 0))
        for start in range(0, len(unset), search.population):
            bits = unset[start : start + search.population]
            X = np.tile(base, (len(bits), 1))
            X[np.arange(len(bits)), bits] = 1
            best.update(X, search.evaluate(X, best.value))
        yield best, best.x[None]
        if best.value == before:
            return
