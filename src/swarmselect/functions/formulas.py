"""The 23 functions of Yao, Liu & Lin (1999, doi:10.1109/4235.771163), as plain loops for numba to compile.

A formula gets a copy of the point, which it may overwrite.
"""

from math import cos, e, exp, factorial, isfinite, pi, sin, sqrt

import numpy as np

from swarmselect.jit import inlined
from swarmselect.optimizers.port import Floats

# The Taylor series of sin(2πr) / r in r², highest power first. On |r| <= 1/4 the next term is below 2e-18.
_SINE_SERIES = tuple((-1) ** n * (2 * pi) ** (2 * n + 1) / factorial(2 * n + 1) for n in range(10, -1, -1))


@inlined
def _cos_turns(x: float) -> float:
    """cos(2πx) to rounding error, in a form that vectorises: several times as fast as the C library's cosine."""
    r = abs(x - np.rint(x)) / 2
    series = 0.0
    for coefficient in _SINE_SERIES:
        series = series * (r * r) + coefficient
    return 1 - 2 * (r * series) ** 2


@inlined
def _sum(terms: Floats) -> float:
    """In order, and so apart from the loop that makes the terms, which can then vectorise."""
    total = 0.0
    for term in terms:
        total += term
    return total


def sphere(x: Floats) -> float:
    total = 0.0
    for value in x:
        total += value * value
    return total


def schwefel_2_22(x: Floats) -> float:
    total, product = 0.0, 1.0
    for value in x:
        total += abs(value)
        product *= abs(value)
    return total + product


def schwefel_1_2(x: Floats) -> float:
    total = prefix = 0.0
    for value in x:
        prefix += value
        total += prefix * prefix
    return total


def schwefel_2_21(x: Floats) -> float:
    largest = 0.0
    for value in x:
        largest = max(largest, abs(value))
    return largest


def rosenbrock(x: Floats) -> float:
    total = 0.0
    for i in range(len(x) - 1):
        total += 100 * (x[i + 1] - x[i] ** 2) ** 2 + (x[i] - 1) ** 2
    return total


def step(x: Floats) -> float:
    total = 0.0
    for value in x:
        total += np.floor(value + 0.5) ** 2
    return total


def step_without_floor(x: Floats) -> float:
    total = 0.0
    for value in x:
        total += (value + 0.5) ** 2
    return total


def quartic(x: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += (i + 1) * x[i] ** 4
    return total


def schwefel_2_26(x: Floats) -> float:
    total = 0.0
    for value in x:
        total -= value * sin(sqrt(abs(value)))
    return total


def rastrigin(x: Floats) -> float:
    for i in range(len(x)):
        x[i] = x[i] * x[i] - 10 * _cos_turns(x[i])
    return _sum(x) + 10 * len(x)


def ackley(x: Floats) -> float:
    squares = 0.0
    for value in x:
        squares += value * value
    for i in range(len(x)):
        x[i] = _cos_turns(x[i])
    return -20 * exp(-0.2 * sqrt(squares / len(x))) - exp(_sum(x) / len(x)) + 20 + e


def griewank(x: Floats) -> float:
    squares, product = 0.0, 1.0
    for i in range(len(x)):
        squares += x[i] * x[i]
        product *= cos(x[i] / sqrt(i + 1))
    return squares / 4000 - product + 1


@inlined
def _penalty(x: Floats, limit: float) -> float:
    total = 0.0
    for i in range(len(x)):
        total += max(abs(x[i]) - limit, 0.0) ** 4
    return 100 * total


def penalized_1(x: Floats) -> float:
    y = 1 + (x[0] + 1) / 4
    total = 10 * sin(pi * y) ** 2
    for i in range(1, len(x)):
        previous, y = y, 1 + (x[i] + 1) / 4
        total += (previous - 1) ** 2 * (1 + 10 * sin(pi * y) ** 2)
    return pi / len(x) * (total + (y - 1) ** 2) + _penalty(x, 10.0)


def penalized_2(x: Floats) -> float:
    total = sin(3 * pi * x[0]) ** 2
    for i in range(len(x) - 1):
        total += (x[i] - 1) ** 2 * (1 + sin(3 * pi * x[i + 1]) ** 2)
    return 0.1 * (total + (x[-1] - 1) ** 2 * (1 + sin(2 * pi * x[-1]) ** 2)) + _penalty(x, 5.0)


def foxholes(x: Floats) -> float:
    total = 0.0
    for j in range(25):
        total += 1 / (j + 1 + (x[0] - (-32 + 16 * (j % 5))) ** 6 + (x[1] - (-32 + 16 * (j // 5))) ** 6)
    return 1 / (1 / 500 + total)


_KOWALIK_A = np.array([0.1957, 0.1947, 0.1735, 0.16, 0.0844, 0.0627, 0.0456, 0.0342, 0.0323, 0.0235, 0.0246])
_KOWALIK_B = 1 / np.array([0.25, 0.5, 1, 2, 4, 6, 8, 10, 12, 14, 16])


def kowalik(x: Floats) -> float:
    total = 0.0
    for k in range(11):
        b = _KOWALIK_B[k]
        total += (_KOWALIK_A[k] - x[0] * (b * b + b * x[1]) / (b * b + b * x[2] + x[3])) ** 2
    return total if isfinite(total) else np.inf  # the denominator has zeros inside the box


def six_hump_camel(x: Floats) -> float:
    a, b = x[0], x[1]
    return 4 * a**2 - 2.1 * a**4 + a**6 / 3 + a * b - 4 * b**2 + 4 * b**4


def branin(x: Floats) -> float:
    a, b = x[0], x[1]
    return (b - 5.1 * a**2 / (4 * pi**2) + 5 * a / pi - 6) ** 2 + 10 * (1 - 1 / (8 * pi)) * cos(a) + 10


def goldstein_price(x: Floats) -> float:
    a, b = x[0], x[1]
    first = 1 + (a + b + 1) ** 2 * (19 - 14 * a + 3 * a**2 - 14 * b + 6 * a * b + 3 * b**2)
    return first * (30 + (2 * a - 3 * b) ** 2 * (18 - 32 * a + 12 * a**2 + 48 * b - 36 * a * b + 27 * b**2))


_HARTMANN_C = np.array([1, 1.2, 3, 3.2])
_HARTMANN_3_A = np.array([[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]])
_HARTMANN_3_P = np.array(
    [[0.3689, 0.117, 0.2673], [0.4699, 0.4387, 0.747], [0.1091, 0.8732, 0.5547], [0.03815, 0.5743, 0.8828]]
)
_HARTMANN_6_A = np.array(
    [[10, 3, 17, 3.5, 1.7, 8], [0.05, 10, 17, 0.1, 8, 14], [3, 3.5, 1.7, 10, 17, 8], [17, 8, 0.05, 10, 0.1, 14]]
)
_HARTMANN_6_P = np.array(
    [
        [0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886],
        [0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991],
        [0.2348, 0.1415, 0.3522, 0.2883, 0.3047, 0.6650],
        [0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381],
    ]
)


@inlined
def _hartmann(x: Floats, a: Floats, p: Floats) -> float:
    total = 0.0
    for k in range(4):
        exponent = 0.0
        for j in range(len(x)):
            exponent += a[k, j] * (x[j] - p[k, j]) ** 2
        total -= _HARTMANN_C[k] * exp(-exponent)
    return total


def hartmann_3(x: Floats) -> float:
    return _hartmann(x, _HARTMANN_3_A, _HARTMANN_3_P)


def hartmann_6(x: Floats) -> float:
    return _hartmann(x, _HARTMANN_6_A, _HARTMANN_6_P)


# Each centre repeats its pair of coordinates, but for the seventh.
_SHEKEL_A = np.tile([[4, 4], [1, 1], [8, 8], [6, 6], [3, 7], [2, 9], [5, 5], [8, 1], [6, 2], [7, 3.6]], 2)
_SHEKEL_A[6] = 5, 5, 3, 3
_SHEKEL_C = np.array([0.1, 0.2, 0.2, 0.4, 0.4, 0.6, 0.3, 0.7, 0.5, 0.5])


@inlined
def _shekel(x: Floats, wells: int) -> float:
    total = 0.0
    for k in range(wells):
        distance = 0.0
        for j in range(4):
            distance += (x[j] - _SHEKEL_A[k, j]) ** 2
        total -= 1 / (distance + _SHEKEL_C[k])
    return total


def shekel_5(x: Floats) -> float:
    return _shekel(x, 5)


def shekel_7(x: Floats) -> float:
    return _shekel(x, 7)


def shekel_10(x: Floats) -> float:
    return _shekel(x, 10)
