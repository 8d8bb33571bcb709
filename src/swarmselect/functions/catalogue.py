"""Each function's box, dimension and least value."""

from math import pi
from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    formula: str  # its name in formulas.py
    low: float | tuple[float, ...]
    high: float | tuple[float, ...]
    dimensions: int = 30
    optimum: float = 0.0
    noisy: bool = False


FUNCTIONS = {
    "f1": Entry("Sphere", "sphere", -100, 100),
    "f2": Entry("Schwefel 2.22", "schwefel_2_22", -10, 10),
    "f3": Entry("Schwefel 1.2", "schwefel_1_2", -100, 100),
    "f4": Entry("Schwefel 2.21", "schwefel_2_21", -100, 100),
    "f5": Entry("Rosenbrock", "rosenbrock", -30, 30),
    "f6": Entry("Step", "step", -100, 100),
    "f6-no-floor": Entry("Step, no floor", "step_without_floor", -100, 100),
    "f7": Entry("Noisy quartic", "quartic", -1.28, 1.28, noisy=True),
    "f8": Entry("Schwefel 2.26", "schwefel_2_26", -500, 500, optimum=-12569.48661817301),
    "f9": Entry("Rastrigin", "rastrigin", -5.12, 5.12),
    "f10": Entry("Ackley", "ackley", -32, 32),
    "f11": Entry("Griewank", "griewank", -600, 600),
    "f12": Entry("Penalized 1", "penalized_1", -50, 50),
    "f13": Entry("Penalized 2", "penalized_2", -50, 50),
    "f14": Entry("Foxholes", "foxholes", -65.536, 65.536, 2, 0.9980038377944502),
    "f15": Entry("Kowalik", "kowalik", -5, 5, 4, 0.00030748598780560606),
    "f16": Entry("Six-hump camel", "six_hump_camel", -5, 5, 2, -1.0316284534898774),
    "f17": Entry("Branin", "branin", (-5, 0), (10, 15), 2, 5 / (4 * pi)),
    "f18": Entry("Goldstein–Price", "goldstein_price", -2, 2, 2, 3.0),
    "f19": Entry("Hartmann 3", "hartmann_3", 0, 1, 3, -3.8627821478207554),
    "f20": Entry("Hartmann 6", "hartmann_6", 0, 1, 6, -3.321995171584242),
    "f21": Entry("Shekel 5", "shekel_5", 0, 10, 4, -10.153199679058227),
    "f22": Entry("Shekel 7", "shekel_7", 0, 10, 4, -10.40294056681866),
    "f23": Entry("Shekel 10", "shekel_10", 0, 10, 4, -10.536409816692043),
}
UNIMODAL = ("f1", "f2", "f3", "f4", "f5", "f6", "f6-no-floor", "f7")
