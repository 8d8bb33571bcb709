"""Benchmark functions and suites by name."""

import numpy as np
from numpy.typing import ArrayLike

from swarmselect.checks import one_of
from swarmselect.functions.benchmark import BenchmarkFunction
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.functions.classic import ClassicFunction
from swarmselect.functions.library import BBOBFunction, CECFunction
from swarmselect.functions.suites import LIBRARY_SUITES, SUITE_FUNCTIONS

FUNCTION_NAMES = (*FUNCTIONS, *SUITE_FUNCTIONS)
SUITES = {
    "classic": tuple(f"f{number}" for number in range(1, 24)),
    **{suite: tuple(name for name in SUITE_FUNCTIONS if SUITE_FUNCTIONS[name][0] == suite) for suite in LIBRARY_SUITES},
}


def benchmark_function(
    name: str,
    *,
    dimensions: int | None = None,
    instance: int | None = None,
    shift: ArrayLike = 0.0,
    rng: int | np.random.Generator | None = None,
) -> BenchmarkFunction:
    """A benchmark function, with its `bounds`, `dimensions` and least value `optimum`.

    Parameters
    ----------
    name : str
        "f1" to "f23" or "f6-no-floor"; "cec2017-f1" and "cec2017-f3" to "cec2017-f30"; "cec2022-f1" to "cec2022-f12";
        or "bbob-f1" to "bbob-f24". The last three suites need the extra `swarmselect[suites]`.
    dimensions : int, optional
        Any number for f1 to f13, which have 30 by default. The suites have 10 by default: CEC 2017 also has 30, 50 and
        100, CEC 2022 also 20, and BBOB any from 2.
    instance : int, optional
        Which of BBOB's random translations and rotations to use; 1 by default.
    shift : float or array
        Moves the optimum of f1 to f23 within the unchanged box: the function becomes f(x - shift). A shift that would
        change the least value in the box is refused.
    rng : int or numpy.random.Generator, optional
        Seeds f7's noise in direct calls; in `minimize` the search's own seed does.
    """
    if isinstance(name, str) and name in SUITES:
        raise ValueError(f"{name} is a suite. Name one of its functions, {SUITES[name][0]} to {SUITES[name][-1]}.")
    if name == "cec2017-f2":
        raise ValueError("The organisers of CEC 2017 withdrew f2, whose values are numerically unstable.")
    one_of("function", name, FUNCTION_NAMES)
    if instance is not None and name not in SUITES["bbob"]:
        raise ValueError(f"{name} has no instances. Only BBOB's functions do.")
    if name in FUNCTIONS:
        return ClassicFunction(name, dimensions, shift, np.random.default_rng(rng))
    if np.any(shift):
        raise ValueError(f"{name} takes no shift, since its suite has moved its optimum already.")
    if name in SUITES["bbob"]:
        return BBOBFunction(name, dimensions, instance)
    return CECFunction(name, dimensions)
