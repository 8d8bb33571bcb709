"""A generational genetic algorithm on bits, as a baseline: tournaments of two, uniform crossover and one elite."""

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def genetic(search: Search, *, crossover: float = 0.9, flips: float = 1.0) -> Steps:
    """`crossover` is the chance that a child has two parents, and `flips` the mean number of its bits that mutate."""
    rng = search.rng
    X = search.bits()
    F = search.evaluate(X)
    best = Best(X[0])
    best.update(X, F)
    for _ in search.iterations():
        mothers, fathers = X[tournaments(rng, F)], X[tournaments(rng, F)]
        crossed = rng.random((len(X), 1)) < crossover
        children = np.where(crossed & (rng.random(X.shape) < 0.5), fathers, mothers)
        X = np.where(rng.random(X.shape) < flips / X.shape[1], 1 - children, children)
        F = search.evaluate(X)
        if not best.update(X, F):  # the elite takes the worst child's place
            worst = F.argmax()
            X[worst], F[worst] = best.x, best.value
        yield best, X


def tournaments(rng: np.random.Generator, F: Floats) -> np.ndarray:
    """For each place in the population, the better of two members drawn at random."""
    first, second = rng.integers(len(F), size=(2, len(F)))
    return np.where(F[first] <= F[second], first, second)
