"""Transfer functions (Mirjalili & Lewis 2013, doi:10.1016/j.swevo.2012.09.002) and the rules that make bits of them.

A transfer function turns a real y into a probability. An S-shaped one rises from 0 to 1, and is ½ at y = 0. A V-shaped
one is 0 at y = 0, and rises towards 1 on both sides.

    S1(y) = 1 / (1 + exp(-2y))       V1(y) = |erf(y √π / 2)|
    S2(y) = 1 / (1 + exp(-y))        V2(y) = |tanh y|
    S3(y) = 1 / (1 + exp(-y/2))      V3(y) = |y| / √(1 + y²)
    S4(y) = 1 / (1 + exp(-y/3))      V4(y) = |(2/π) arctan(π y / 2)|

A rule says what happens to a bit with that probability, and what happens otherwise:

    "set"     it becomes 1, and otherwise 0
    "inv"     it becomes 0, and otherwise 1
    "flip"    it becomes its complement, and otherwise stays
"""

from collections.abc import Callable
from typing import Literal

import numpy as np
from scipy.special import erf, expit

from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Search

Transfer = Literal["S1", "S2", "S3", "S4", "V1", "V2", "V3", "V4"]
Rule = Literal["set", "flip", "inv"]
Binarisation = Literal["threshold", "sig", "v-flip"]

TRANSFER: dict[str, Callable[[Floats], Floats]] = {
    "S1": lambda y: expit(2 * y),
    "S2": expit,
    "S3": lambda y: expit(y / 2),
    "S4": lambda y: expit(y / 3),
    "V1": lambda y: np.abs(erf(np.sqrt(np.pi) / 2 * y)),
    "V2": lambda y: np.abs(np.tanh(y)),
    "V3": lambda y: np.abs(y) / np.sqrt(1 + y * y),
    "V4": lambda y: np.abs(2 / np.pi * np.arctan(np.pi / 2 * y)),
}


def binarise(rng: np.random.Generator, X: Floats, Y: Floats, transfer: Transfer, rule: Rule) -> Floats:
    """The bits that follow the bits X under `rule`, with probabilities transfer(Y)."""
    drawn = rng.random(Y.shape) < TRANSFER[transfer](Y)
    if rule == "set":
        bits = drawn
    elif rule == "inv":
        bits = ~drawn
    else:
        bits = drawn != (X > THRESHOLD)
    return bits.astype(float)


def state_space(search: Search, binarisation: Binarisation) -> tuple[Floats, Callable[[Floats, Floats], Floats]]:
    """The start of a continuous algorithm on bits, and `settle(X, Y)`, which ends a move from X to the candidates Y.

    "threshold" keeps real positions and clips them; the objective reads those above 0.5 as ones. The other two keep
    bits: "sig" sets each with probability S2(y), and "v-flip" flips the bit in X with probability V2(y).
    """
    if binarisation == "threshold":
        return search.uniform(), lambda _, Y: search.clip(Y)
    if binarisation == "sig":
        return search.bits(), lambda X, Y: binarise(search.rng, X, Y, "S2", "set")
    return search.bits(), lambda X, Y: binarise(search.rng, X, Y, "V2", "flip")
