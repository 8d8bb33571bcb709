"""Probabilities and log loss from logits, in loops that the compiler can vectorise. It cannot do so with np.exp."""

import math
from functools import partial

import numpy as np

from swarmselect.datasets.splits import Rows
from swarmselect.jit import compiled, helper
from swarmselect.optimizers.port import Floats

LOWEST_EXPONENT = -700.0  # its exponential is still a normal float
# The first part ends in zero bits, so that its whole multiples are exact.
LOG_2_HIGH, LOG_2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
TAYLOR = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
EXPONENT_BIAS, MANTISSA_BITS = 1023, 52
FACTORS = 64  # in a product, which must not overflow


@partial(helper, forceinline=True, fastmath={"contract"})
def exp_of_negative(x: float) -> float:
    """exp(x) for x ≤ 0, to rounding, as a power of two times the exponential of a small rest."""
    x = LOWEST_EXPONENT if x < LOWEST_EXPONENT else x
    power = np.rint(x * (1 / LOG_2_HIGH))
    rest = (x - power * LOG_2_HIGH) - power * LOG_2_LOW
    series = 0.0
    for coefficient in TAYLOR:
        series = series * rest + coefficient
    return series * np.int64((np.int32(power) + EXPONENT_BIAS) << MANTISSA_BITS).view(np.float64)


@partial(helper, fastmath={"reassoc"})
def _sum_of_losses(totals: Floats, shortfalls: Floats) -> float:
    """The sum of log(total) + shortfall. A logarithm of a product costs less than one for each row."""
    loss = 0.0
    for start in range(0, len(totals), FACTORS):
        factors = totals[start : start + FACTORS]
        product = 1.0
        for i in range(np.uint64(len(factors))):
            product *= factors[i]
        loss += np.log(product)
    for i in range(np.uint64(len(shortfalls))):
        loss += shortfalls[i]
    return loss


@helper
def _sigmoid(logits: Floats, second_class: int, totals: Floats, shortfalls: Floats) -> None:
    for i in range(np.uint64(len(logits))):
        logit = logits[i]
        odds = exp_of_negative(-abs(logit))
        totals[i] = 1 + odds
        logits[i] = (1.0 if logit > 0 else odds) / (1 + odds)
        shortfalls[i] = (logit if logit > 0 else 0.0) - (logit if np.int64(i) >= second_class else 0.0)


@compiled
def _softmax(logits: Floats, bounds: Rows, totals: Floats, shortfalls: Floats) -> None:
    rows = np.uint64(len(totals))
    highest = np.full(len(totals), -np.inf)
    for label in range(len(logits)):
        values = logits[label]
        for i in range(rows):
            highest[i] = values[i] if values[i] > highest[i] else highest[i]
    totals[:] = 0.0
    for label in range(len(logits)):
        values = logits[label]
        for i in range(bounds[label], bounds[label + 1]):
            shortfalls[i] = highest[i] - values[i]
        for i in range(rows):
            values[i] = exp_of_negative(values[i] - highest[i])
            totals[i] += values[i]
    for label in range(len(logits)):
        values = logits[label]
        for i in range(rows):
            values[i] /= totals[i]


@compiled
def to_probabilities(logits: Floats, bounds: Rows, class_weights: Floats) -> float:
    """Overwrite classes × rows of logits, and return the weighted log loss. Two classes have the second's logits only.

    The rows are sorted by class, and `bounds` says where each class starts.
    """
    totals = np.empty(logits.shape[1])  # of a row's odds against its likeliest class
    shortfalls = np.empty(logits.shape[1])  # of the true class's logit from the highest
    if len(logits) == 1:
        _sigmoid(logits[0], bounds[1], totals, shortfalls)
    else:
        _softmax(logits, bounds, totals, shortfalls)
    loss = 0.0
    for label in range(len(class_weights)):
        start, end = bounds[label], bounds[label + 1]
        loss += class_weights[label] * _sum_of_losses(totals[start:end], shortfalls[start:end])
    return loss
