"""Each function's box, dimension and least value."""

from math import inf, pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Entry(NamedTuple):
    title: str
    formula: str  # its name in formulas.py
    low: float | tuple[float, ...]
    high: float | tuple[float, ...]
    dimensions: int = 30
    optimum: float = 0.0
    minimiser: float | tuple[float, ...] = 0.0
    noisy: bool = False
    domain: tuple[float, float] = (-inf, inf)  # outside it, the formula has values below `optimum`

    def shift_limits(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The least and greatest shifts that keep the minimiser in the box, and the box in the domain."""
        low, high = np.array(self.low, float), np.array(self.high, float)
        least = np.maximum(low - self.minimiser, high - self.domain[1])
        most = np.minimum(high - self.minimiser, low - self.domain[0])
        return least, most


_HARTMANN_6_MINIMISER = (0.201708, 0.146781, 0.476745, 0.275342, 0.311652, 0.657275)
FUNCTIONS = {
    "f1": Entry("Sphere", "sphere", -100, 100),
    "f2": Entry("Schwefel 2.22", "schwefel_2_22", -10, 10),
    "f3": Entry("Schwefel 1.2", "schwefel_1_2", -100, 100),
    "f4": Entry("Schwefel 2.21", "schwefel_2_21", -100, 100),
    "f5": Entry("Rosenbrock", "rosenbrock", -30, 30, minimiser=1),
    "f6": Entry("Step", "step", -100, 100),
    "f6-no-floor": Entry("Step, no floor", "step_without_floor", -100, 100, minimiser=-0.5),
    "f7": Entry("Noisy quartic", "quartic", -1.28, 1.28, noisy=True),
    "f8": Entry(
        "Schwefel 2.26",
        "schwefel_2_26",
        -500,
        500,
        optimum=-12569.48661817301,
        minimiser=420.968746,
        domain=(-525, 666),
    ),
    "f9": Entry("Rastrigin", "rastrigin", -5.12, 5.12),
    "f10": Entry("Ackley", "ackley", -32, 32),
    "f11": Entry("Griewank", "griewank", -600, 600),
    "f12": Entry("Penalized 1", "penalized_1", -50, 50, minimiser=-1),
    "f13": Entry("Penalized 2", "penalized_2", -50, 50, minimiser=1),
    "f14": Entry("Foxholes", "foxholes", -65.536, 65.536, 2, 0.9980038377944502, -31.978335),
    "f15": Entry("Kowalik", "kowalik", -5, 5, 4, 0.00030748598780560606, (0.192833, 0.190836, 0.123117, 0.135766)),
    "f16": Entry("Six-hump camel", "six_hump_camel", -5, 5, 2, -1.0316284534898774, (0.089842, -0.712656)),
    "f17": Entry("Branin", "branin", (-5, 0), (10, 15), 2, 5 / (4 * pi), (pi, 2.275)),
    "f18": Entry("Goldstein–Price", "goldstein_price", -2, 2, 2, 3.0, (0, -1)),
    "f19": Entry("Hartmann 3", "hartmann_3", 0, 1, 3, -3.8627821478207554, (0.114614, 0.555649, 0.852547)),
    "f20": Entry("Hartmann 6", "hartmann_6", 0, 1, 6, -3.321995171584242, _HARTMANN_6_MINIMISER),
    "f21": Entry("Shekel 5", "shekel_5", 0, 10, 4, -10.153199679058227, (4.000037, 4.000133) * 2),
    "f22": Entry("Shekel 7", "shekel_7", 0, 10, 4, -10.40294056681866, (4.000573, 4.000689, 3.99949, 3.999606)),
    "f23": Entry("Shekel 10", "shekel_10", 0, 10, 4, -10.536409816692043, (4.000747, 4.000593, 3.999663, 3.99951)),
}
UNIMODAL = ("f1", "f2", "f3", "f4", "f5", "f6", "f6-no-floor", "f7")
SCALABLE = (*UNIMODAL, "f8", "f9", "f10", "f11", "f12", "f13")
