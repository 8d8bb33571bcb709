"""SciPy's differential evolution, at its default strategy, as a control.

That strategy is best/1/bin. Each member gets a mutant X_best + F (X_r0 - X_r1), from two random others, with F drawn
from [0.5, 1) in each iteration. Its trial takes one random coordinate from the mutant, and each other one with
probability 0.7, and replaces the member unless it is worse. All members move at once, and the result is not polished.
"""

from scipy.optimize import differential_evolution

from swarmselect.optimizers.search import Best, Search, Steps


def evolve(search: Search) -> Steps:
    """SciPy owns the loop, so the history has a single entry."""
    result = differential_evolution(
        lambda points: search.evaluate(search.clip(points.T.copy())),
        list(zip(search.low, search.high, strict=True)),
        init=search.uniform(),
        maxiter=search.horizon,
        tol=0,
        polish=False,
        vectorized=True,
        updating="deferred",
        rng=search.rng,
    )
    best = Best(result.x)
    best.update(search.clip(result.population), result.population_energies)
    yield best, result.population
