"""L-SHADE (Tanabe & Fukunaga 2014, doi:10.1109/CEC.2014.6900380), from minionpy.

The library draws a coordinate that leaves the box anew, where the paper moves it halfway to the bound.
"""

import numpy as np

from swarmselect.extras import optional_library
from swarmselect.optimizers.algorithms.unit_cube import UnitCube
from swarmselect.optimizers.search import Search

LAST_POPULATION = 4
LEAST_GENERATIONS = 10  # on a small budget, 18 D points would leave nothing to evolve them with
NEVER = -1.0


def lshade(search: Search, *, population_per_dimension: float = 18.0) -> None:
    """The population shrinks linearly from 18 D, or a tenth of the budget if that is less, to 4."""
    minionpy = optional_library("minionpy")  # here, so that a study can be planned and its records read without it
    population = min(round(population_per_dimension * len(search.low)), search.allowance // LEAST_GENERATIONS)
    options = {
        "population_size": max(population, LAST_POPULATION),
        "minimum_population_size": LAST_POPULATION,
        "memory_size": 6,
        "archive_size_ratio": 2.6,
        "x_tol": NEVER,
        "f_tol": NEVER,
    }
    cube = UnitCube(search)
    raised: list[BaseException] = []

    def evaluate(points: list[list[float]]) -> list[float]:
        try:
            return cube.generation(np.array(points))
        except BaseException as error:  # the library turns it into a RuntimeError
            raised.append(error)
            raise

    bounds = [(0.0, 1.0)] * len(search.low)
    seed = int(search.rng.integers(2**31))
    solver = minionpy.LSHADE(evaluate, bounds, cube.starts.tolist(), search.allowance, seed=seed, options=options)
    try:
        solver.optimize()
    except RuntimeError:
        if not raised:
            raise
    if raised:
        raise raised[0]
