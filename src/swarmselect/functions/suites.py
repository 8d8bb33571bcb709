"""The suites that libraries compute: each one's functions, box, dimensions and least values."""

from typing import NamedTuple


class Suite(NamedTuple):
    title: str
    titles: dict[int, str]  # by the function's number
    bound: float  # the box is -bound to bound in each coordinate
    dimensions: tuple[int, ...] | None  # None for any from 2
    optima: dict[int, float]  # empty where they depend on the instance


DEFAULT_DIMENSIONS = 10


def _numbered(kind: str, first: int, last: int) -> dict[int, str]:
    return {number: f"{kind} {number - first + 1}" for number in range(first, last + 1)}


# The organisers withdrew f2, whose values are numerically unstable.
_CEC_2017 = {
    1: "Bent cigar",
    3: "Zakharov",
    4: "Rosenbrock",
    5: "Rastrigin",
    6: "Expanded Schaffer",
    7: "Lunacek bi-Rastrigin",
    8: "Non-continuous Rastrigin",
    9: "Levy",
    10: "Schwefel",
    **_numbered("Hybrid", 11, 20),
    **_numbered("Composition", 21, 30),
}
_CEC_2022 = {
    1: "Zakharov",
    2: "Rosenbrock",
    3: "Expanded Schaffer",
    4: "Non-continuous Rastrigin",
    5: "Levy",
    **_numbered("Hybrid", 6, 8),
    **_numbered("Composition", 9, 12),
}
_CEC_2022_OPTIMA = (300.0, 400.0, 600.0, 800.0, 900.0, 1800.0, 2000.0, 2200.0, 2300.0, 2400.0, 2600.0, 2700.0)
_BBOB = (
    "Sphere",
    "Separable ellipsoid",
    "Separable Rastrigin",
    "Büche–Rastrigin",
    "Linear slope",
    "Attractive sector",
    "Step ellipsoid",
    "Rosenbrock",
    "Rotated Rosenbrock",
    "Ellipsoid",
    "Discus",
    "Bent cigar",
    "Sharp ridge",
    "Different powers",
    "Rastrigin",
    "Weierstrass",
    "Schaffer F7",
    "Ill-conditioned Schaffer F7",
    "Griewank–Rosenbrock",
    "Schwefel",
    "Gallagher, 101 peaks",
    "Gallagher, 21 peaks",
    "Katsuura",
    "Lunacek bi-Rastrigin",
)

LIBRARY_SUITES = {
    "cec2017": Suite("CEC 2017", _CEC_2017, 100.0, (10, 30, 50, 100), {number: 100.0 * number for number in _CEC_2017}),
    "cec2022": Suite("CEC 2022", _CEC_2022, 100.0, (10, 20), dict(enumerate(_CEC_2022_OPTIMA, 1))),
    "bbob": Suite("BBOB", dict(enumerate(_BBOB, 1)), 5.0, None, {}),
}
# "cec2022-f3": ("cec2022", 3)
SUITE_FUNCTIONS = {
    f"{name}-f{number}": (name, number) for name, suite in LIBRARY_SUITES.items() for number in suite.titles
}
