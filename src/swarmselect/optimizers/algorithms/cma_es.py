"""CMA-ES from Hansen's pycma, with IPOP restarts (Auger & Hansen 2005, doi:10.1109/CEC.2005.1554902)."""

import math

import numpy as np

from swarmselect.extras import optional_library
from swarmselect.optimizers.algorithms.unit_cube import UnitCube
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Search

MOST_FULL_DIMENSIONS = 250  # above it the covariance matrix is diagonal, since a full one costs D³ to decompose


def cma_es(search: Search, *, sigma: float = 0.3) -> None:
    """`sigma` is the first step size, as a share of the box. The population is 4 + 3 ln D, and doubles at a restart."""
    if sigma == 0:
        raise ValueError("Option sigma must be above 0.")
    cma = optional_library("cma")  # here, so that a study can be planned and its records read without it
    cube, dimensions = UnitCube(search), len(search.low)
    options = {
        "popsize": 4 + int(3 * math.log(dimensions)),
        "CMA_diagonal": dimensions > MOST_FULL_DIMENSIONS,
        "randn": lambda *shape: search.rng.standard_normal(shape),
        "seed": np.nan,  # leaves NumPy's global generator alone
        "verbose": -9,
        "signals_filename": "",
    }
    mean = cube.starts[0] if len(cube.starts) else search.rng.random(dimensions)
    while True:
        strategy = cma.CMAEvolutionStrategy(mean, sigma, options)
        while not strategy.stop():
            points = strategy.ask()
            values = cube.generation(mirror(np.array(points)))
            if search.evaluations >= search.allowance:
                return
            strategy.tell(points, values)
        options["popsize"] = 2 * strategy.popsize
        mean = search.rng.random(dimensions)


def mirror(points: Floats) -> Floats:
    """Reflect points at the unit cube's faces until they are inside it."""
    return 1 - abs(1 - points % 2)
