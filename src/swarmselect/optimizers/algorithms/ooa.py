"""Osprey Optimization Algorithm (Dehghani & Trojovský 2023, doi:10.3389/fmech.2022.1126450)."""

from typing import Literal

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.port import Floats, Port, clip, copy, evaluate
from swarmselect.optimizers.search import Best, Search, Steps


def ooa(search: Search, *, variant: Literal["paper", "program"] = "paper") -> Steps:
    """The authors' program shares each draw among all coordinates, and aims at a fish's first coordinate only."""
    X = search.uniform()
    F = search.evaluate(X)
    best = Best(X[0])
    choices, r = np.empty((len(X), 2)), np.empty((3, *X.shape))
    for t in search.iterations():
        best.update(X, F)
        yield best, X
        search.rng.random(out=choices)
        if variant == "paper":
            search.rng.random(out=r)
        else:
            r[:] = search.rng.random((3, len(X), 1))
        sweep(search.port, X, F, best.x, t, variant == "program", choices, r, np.empty_like(best.x))


@compiled
def sweep(
    port: Port, X: Floats, F: Floats, b: Floats, t: int, first_only: bool, choices: Floats, r: Floats, y: Floats
) -> None:
    for i in range(len(X)):
        x = X[i]
        k = -1 if choices[i, 0] < 0.5 else _better_osprey(F, F[i], choices[i, 1])
        for j in range(len(x)):  # phase 1: hunt the fish
            fish = b[j] if k < 0 else X[k, 0 if first_only else j]
            y[j] = x[j] + r[0, i, j] * (fish - (1 if r[1, i, j] < 0.5 else 2) * x[j])
        F[i] = _offer(port, y, x, F[i])
        for j in range(len(x)):  # phase 2: carry it away
            y[j] = x[j] + (port.low[j] + r[2, i, j] * (port.high[j] - port.low[j])) / t
        F[i] = _offer(port, y, x, F[i])


@inlined
def _better_osprey(F: Floats, value: float, draw: float) -> int:
    """A uniform choice among the ospreys below `value`, or -1 if there is none."""
    count = 0
    for k in range(len(F)):
        count += F[k] < value
    remaining = int(draw * count)
    for k in range(len(F)):
        remaining -= F[k] < value
        if remaining < 0:
            return k
    return -1


@inlined
def _offer(port: Port, y: Floats, x: Floats, value: float) -> float:
    """Move the osprey x to y if that is better, and return its value."""
    for j in range(len(y)):
        y[j] = clip(y[j], port.low[j], port.high[j])
    offered = evaluate(port, y, value)
    if offered < value:
        copy(y, x)
        return offered
    return value
