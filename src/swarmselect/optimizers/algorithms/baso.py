"""Binary Atom Search Optimization (Too & Abdullah 2020, Connection Science), as in Too's program."""

import math
from typing import Literal

import numpy as np

from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.transfer import TRANSFER, binarise
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def baso(
    search: Search,
    *,
    alpha: float = 50.0,
    beta: float = 0.2,
    max_velocity: float = 6.0,
    rule: Literal["three-way", "set"] = "three-way",
) -> Steps:
    N, rng = search.population, search.rng
    X = search.bits()
    v = max_velocity * (2 * rng.random(X.shape) - 1)
    best = Best(X[0])
    for t in search.iterations():
        F = search.evaluate(X)
        best.update(X, F)
        yield best, X

        tau, m = search.progress(t), masses(F)
        heaviest = X[np.argsort(-m, kind="stable")[: math.ceil(N - (N - 2) * math.sqrt(tau))]]
        force = beta * (best.x - X)
        interact(rng, X, heaviest, heaviest.mean(axis=0), alpha * (1 - search.progress(t - 1)) ** 3, tau, force)
        v = np.clip(rng.random(X.shape) * v + math.exp(-20 * tau) * force / m[:, None], -max_velocity, max_velocity)
        if rule == "set":
            X = binarise(rng, X, v, "S1", "set")
        else:
            p, (r1, r2) = TRANSFER["S1"](v), rng.random((2, *X.shape))
            X = (p > r1 / 3) * np.maximum(p <= (1 + r2) / 3, best.x)  # cleared, or set, or copied from the best


def masses(F: Floats) -> Floats:
    """Equal where the program divides 0 by 0; an infinite value counts as the worst."""
    with np.errstate(invalid="ignore"):
        behind = np.where(F.min() == F, 0.0, np.nan_to_num((F - F.min()) / (F.max() - F.min()), nan=1.0))
    m = np.exp(-behind)
    return m / m.sum()


@compiled
def interact(
    rng: np.random.Generator, X: Floats, heaviest: Floats, centre: Floats, depth: float, tau: float, force: Floats
) -> None:
    """Add the Lennard-Jones pull of the heaviest atoms to each atom's force. Atoms are bits."""
    h_min = 1.1 + 0.1 * math.sin(math.pi * tau / 2)
    differing = np.empty(X.shape[1] + 1, np.uint64)
    for i in range(len(X)):
        x, scale = X[i], 0.0
        for j in range(len(x)):
            scale += (x[j] - centre[j]) ** 2
        scale = math.sqrt(scale)
        for other in heaviest:
            count = 0
            for j in range(len(x)):  # without a branch, which would be a coin toss
                differing[count] = j
                count += other[j] != x[j]
            if not count:  # no direction to pull in; the program may divide 0 by 0 here
                continue
            r = math.sqrt(count)
            h = min(max(r / scale, h_min), 1.24) if scale else 1.24
            pull = depth * (6 / h**7 - 12 / h**13) / (r + 0.001)
            for j in differing[:count]:
                force[i, j] += rng.random() * pull * (other[j] - x[j])
