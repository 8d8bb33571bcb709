"""SciPy's differential evolution, at its default strategy, as a control."""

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
