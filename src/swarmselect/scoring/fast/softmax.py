"""Log loss and its derivatives from logits, in loops that the compiler can vectorise. It cannot do so with np.exp.

Odds are float32, but their totals are float64, since on separable rows all that matters is how far one is above 1.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.splits import Rows
from swarmselect.jit import helper
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.simd import Singles

LOWEST_EXPONENT = np.float32(-40)  # products with smaller odds could be slow denormal numbers
# The first part ends in zero bits, so that its whole multiples are exact.
LOG_2_HIGH, LOG_2_LOW = np.float32(0.693359375), np.float32(math.log(2) - 0.693359375)
LOG2_E = np.float32(1 / math.log(2))
TAYLOR = tuple(np.float32(1 / math.factorial(power)) for power in range(7, -1, -1))
EXPONENT_BIAS, MANTISSA_BITS = 127, 23
FACTORS = 64  # in a product, which must not overflow
ZERO = np.float32(0)


class Labels(NamedTuple):
    """Of training rows that are sorted by class, and then of padding, which has no weight."""

    classes: NDArray[np.int32]
    weights: Singles  # equal within a class
    bounds: Rows  # of each class's rows


class Terms(NamedTuple):
    """Room for a few numbers per row."""

    highest: Singles  # of its logits
    own: Singles  # the logit of its class
    totals: Floats  # of its odds against its likeliest class
    scales: Singles  # its weight over that total


@partial(helper, forceinline=True, fastmath={"contract"})
def exp_of_negative(x: np.float32) -> np.float32:
    """exp(x) for x ≤ 0, to rounding, as a power of two times the exponential of a small rest."""
    x = LOWEST_EXPONENT if x < LOWEST_EXPONENT else x
    power = np.rint(x * LOG2_E)
    rest = (x - power * LOG_2_HIGH) - power * LOG_2_LOW
    series = ZERO
    for coefficient in TAYLOR:
        series = series * rest + coefficient
    return series * np.int32((np.int32(power) + EXPONENT_BIAS) << MANTISSA_BITS).view(np.float32)


@helper
def _sigmoid_errors(logits: Singles, labels: Labels, terms: Terms) -> None:
    """The first class has the logit 0."""
    classes, weights, highest, own, totals = labels.classes, labels.weights, terms.highest, terms.own, terms.totals
    for i in range(np.uint64(len(classes))):
        highest[i] = logits[i] if logits[i] > 0 else ZERO
        own[i] = logits[i] if classes[i] else ZERO
    for i in range(np.uint64(len(classes))):
        odds = exp_of_negative(-abs(logits[i]))
        totals[i] = 1 + np.float64(odds)
        is_right = (logits[i] > 0) == (classes[i] > 0)
        miss = weights[i] * (odds if is_right else np.float32(1)) / (np.float32(1) + odds)
        logits[i] = -miss if classes[i] else miss


@helper
def _softmax_errors(logits: Singles, labels: Labels, terms: Terms) -> None:
    highest, own, totals, scales = terms
    rows = np.uint64(len(labels.classes))
    for i in range(rows):
        highest[i] = -np.inf
        totals[i] = 0.0
    for label in range(len(logits)):
        values = logits[label]
        for i in range(rows):
            highest[i] = values[i] if values[i] > highest[i] else highest[i]
        for i in range(np.uint64(labels.bounds[label]), np.uint64(labels.bounds[label + 1])):
            own[i] = values[i]
    for label in range(len(logits)):
        values = logits[label]
        for i in range(rows):
            values[i] = exp_of_negative(values[i] - highest[i])
            totals[i] += values[i]
    for i in range(rows):
        scales[i] = labels.weights[i] / np.float32(totals[i])
    for label in range(len(logits)):
        values = logits[label]
        for i in range(np.uint64(labels.bounds[label]), np.uint64(labels.bounds[label + 1])):
            values[i] -= totals[i]
        for i in range(rows):
            values[i] *= scales[i]


@partial(helper, fastmath={"reassoc"})
def _sum_of_losses(terms: Terms, start: int, end: int) -> float:
    """The sum of log(total) + highest - own. A logarithm of a product costs less than one for each row."""
    loss = 0.0
    for first in range(start, end, FACTORS):
        product = 1.0
        for i in range(np.uint64(first), np.uint64(first + FACTORS if first + FACTORS < end else end)):
            product *= terms.totals[i]
        loss += np.log(product)
    for i in range(np.uint64(start), np.uint64(end)):
        loss += terms.highest[i] - terms.own[i]
    return loss


@helper
def to_errors(logits: Singles, labels: Labels, terms: Terms) -> float:
    """Overwrite classes × rows of logits with weight × (probability - truth), and return the weighted log loss.

    Two classes have the second's logits only.
    """
    if len(logits) == 1:
        _sigmoid_errors(logits[0], labels, terms)
    else:
        _softmax_errors(logits, labels, terms)
    loss = 0.0
    for label in range(len(labels.bounds) - 1):
        start, end = labels.bounds[label], labels.bounds[label + 1]
        loss += labels.weights[start] * _sum_of_losses(terms, start, end)
    return loss
