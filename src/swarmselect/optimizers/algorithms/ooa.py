"""Osprey Optimization Algorithm (Dehghani & Trojovský 2023, doi:10.3389/fmech.2022.1126450).

The ospreys move one after another. Each is offered two positions, and takes each one that is better:

    phase 1   X + r (SF - I X)                hunt_fish
    phase 2   X + (LB + r (UB - LB)) / t      carry_fish

r is uniform on [0, 1), and I is 1 or 2, each drawn for every coordinate. The selected fish SF is the best position so
far half of the time, and otherwise a random osprey that is better than this one, if there is any.
"""

from typing import Literal

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.port import Floats, Port, clip, copy, evaluate
from swarmselect.optimizers.search import Best, Search, Steps

NO_OSPREY = -1


def ooa(search: Search, *, variant: Literal["paper", "program"] = "paper") -> Steps:
    """The authors' program shares each draw among all coordinates, and aims at an osprey's first coordinate only."""
    N, D = search.shape
    X = search.uniform()
    F = search.evaluate(X)
    best = Best(X[0])
    choices, draws, y = np.empty((N, 2)), np.empty((3, N, D)), np.empty(D)
    for t in search.iterations():
        best.update(X, F)
        yield best, X
        search.rng.random(out=choices)
        if variant == "paper":
            search.rng.random(out=draws)
        else:
            draws[:] = search.rng.random((3, N, 1))
        sweep(search.port, X, F, best.x, t, variant == "program", choices, draws, y)


@compiled
def sweep(
    port: Port, X: Floats, F: Floats, best: Floats, t: int, first_only: bool, choices: Floats, draws: Floats, y: Floats
) -> None:
    """Move each osprey in turn, in place. `choices` select the fish; `draws` are phase 1's r and I, and phase 2's r."""
    for i in range(len(X)):
        x = X[i]
        k = NO_OSPREY if choices[i, 0] < 0.5 else _better_osprey(F, F[i], choices[i, 1])
        SF = best if k == NO_OSPREY else X[k]
        hunt_fish(x, SF, first_only and k != NO_OSPREY, draws[0, i], draws[1, i], y)
        F[i] = _offer(port, y, x, F[i])
        carry_fish(x, port.low, port.high, t, draws[2, i], y)
        F[i] = _offer(port, y, x, F[i])


@inlined
def hunt_fish(x: Floats, SF: Floats, first_only: bool, r: Floats, coins: Floats, y: Floats) -> None:
    """Y = X + r (SF - I X), where a coin makes I 1 or 2."""
    for j in range(len(x)):
        fish = SF[0 if first_only else j]
        y[j] = x[j] + r[j] * (fish - (1 if coins[j] < 0.5 else 2) * x[j])


@inlined
def carry_fish(x: Floats, LB: Floats, UB: Floats, t: int, r: Floats, y: Floats) -> None:
    """Y = X + (LB + r (UB - LB)) / t."""
    for j in range(len(x)):
        y[j] = x[j] + (LB[j] + r[j] * (UB[j] - LB[j])) / t


@inlined
def _better_osprey(F: Floats, value: float, draw: float) -> int:
    """A uniform choice among the ospreys below `value`, or NO_OSPREY if there is none."""
    count = 0
    for k in range(len(F)):
        count += F[k] < value
    remaining = int(draw * count)
    for k in range(len(F)):
        remaining -= F[k] < value
        if remaining < 0:
            return k
    return NO_OSPREY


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
