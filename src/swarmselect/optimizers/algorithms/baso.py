"""Binary Atom Search Optimization (Too & Abdullah 2020, Connection Science), as in Too's program.

Atom i has bits x_i, a value f_i and a velocity v_i, which starts uniform within ±`max_velocity` and stays within it.
Kbest is the K = ⌈N - (N - 2) √τ⌉ heaviest atoms, and x_best the best position so far.

    m_i = M_i / Σ M,  M_i = exp(-(f_i - f_min) / (f_max - f_min))        masses
    F_i = Σ over j in Kbest of rand F_ij (x_j - x_i) / (r_ij + 0.001)    add_interaction_force
    F_ij = η (6 h^-7 - 12 h^-13),  η = α (1 - (t - 1)/T)³                lennard_jones
    h = r_ij / σ_i, kept from 1.1 + 0.1 sin(πτ/2) to 1.24                scaled_distance
    G_i = β (x_best - x_i)
    v_i ← rand v_i + exp(-20 τ) (F_i + G_i) / m_i                        accelerate

r_ij is the distance between atoms i and j, and σ_i that from atom i to the mean of Kbest. Each rand is a new uniform
draw for each coordinate. With p = S1(v), a bit is then cleared if p ≤ rand / 3, or else set if p ≤ (1 + rand) / 3, or
else copied from x_best (three_way).
"""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.algorithms.transfer import TRANSFER, binarise
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

H_MAX = 1.24
DISTANCE_GUARD = 0.001  # the program's, against division by zero


def baso(
    search: Search,
    *,
    alpha: float = 50.0,
    beta: float = 0.2,
    max_velocity: float = 6.0,
    rule: Literal["three-way", "set"] = "three-way",
) -> Steps:
    """With rule="set", a bit is 1 with probability S1(v), and otherwise 0."""
    N, rng = search.population, search.rng
    X = search.bits()
    v = max_velocity * (2 * rng.random(X.shape) - 1)
    best = Best(X[0])
    for t in search.iterations():
        f = search.evaluate(X)
        best.update(X, f)
        yield best, X

        tau = search.progress(t)
        m = masses(f)
        K = math.ceil(N - (N - 2) * math.sqrt(tau))
        Kbest = X[np.argsort(-m, kind="stable")[:K]]
        eta = alpha * (1 - search.progress(t - 1)) ** 3
        h_min = 1.1 + 0.1 * math.sin(math.pi * tau / 2)
        force = beta * (best.x - X)  # G, the constraint force
        add_interaction_force(rng, X, Kbest, Kbest.mean(axis=0), eta, h_min, force)
        v = np.clip(accelerate(rng, v, force, m, tau), -max_velocity, max_velocity)
        X = binarise(rng, X, v, "S1", "set") if rule == "set" else three_way(rng, v, best.x)


def masses(f: Floats) -> Floats:
    """m = M / Σ M. They are equal where the program divides 0 by 0, and an infinite value counts as the worst."""
    f_min, f_max = f.min(), f.max()
    with np.errstate(invalid="ignore"):
        behind = np.nan_to_num((f - f_min) / (f_max - f_min), nan=1.0)
    behind[f == f_min] = 0.0
    M = np.exp(-behind)
    return M / M.sum()


def accelerate(rng: np.random.Generator, v: Floats, force: Floats, m: Floats, tau: float) -> Floats:
    """rand v + exp(-20 τ) (F + G) / m."""
    return rng.random(v.shape) * v + math.exp(-20 * tau) * force / m[:, None]


def three_way(rng: np.random.Generator, v: Floats, x_best: Floats) -> Floats:
    """0 if p ≤ rand / 3, or else 1 if p ≤ (1 + rand) / 3, or else x_best's bit, where p = S1(v)."""
    p = TRANSFER["S1"](v)
    is_cleared = p <= rng.random(v.shape) / 3
    is_set = p <= (1 + rng.random(v.shape)) / 3
    return (~is_cleared & (is_set | (x_best == 1))).astype(float)


@compiled
def add_interaction_force(
    rng: np.random.Generator, X: Floats, Kbest: Floats, centre: Floats, eta: float, h_min: float, force: Floats
) -> None:
    """Add F_i to force[i]. Only the bits in which two atoms differ contribute, so only those get a draw."""
    differing = np.empty(X.shape[1], np.uint64)
    for i in range(len(X)):
        x = X[i]
        sigma = _distance(x, centre)
        for other in Kbest:
            count = _list_differing_bits(x, other, differing)
            r = math.sqrt(count)
            pull = lennard_jones(eta, scaled_distance(r, sigma, h_min)) / (r + DISTANCE_GUARD)
            for d in differing[:count]:
                force[i, d] += rng.random() * pull * (other[d] - x[d])


@inlined
def scaled_distance(r: float, sigma: float, h_min: float) -> float:
    """h = r / σ, kept from h_min to H_MAX."""
    if sigma == 0:
        return H_MAX
    return min(max(r / sigma, h_min), H_MAX)


@inlined
def lennard_jones(eta: float, h: float) -> float:
    """F_ij = η (6 h^-7 - 12 h^-13), which repels below h = 1.12 and attracts above it."""
    return eta * (6 / h**7 - 12 / h**13)


@inlined
def _distance(x: Floats, y: Floats) -> float:
    total = 0.0
    for d in range(len(x)):
        total += (x[d] - y[d]) ** 2
    return math.sqrt(total)


@inlined
def _list_differing_bits(x: Floats, y: Floats, differing: NDArray[np.uint64]) -> int:
    """Write the places where x and y differ to the start of `differing`, and return their number."""
    count = 0
    for d in range(len(x)):  # without a branch, which the processor could not predict
        differing[count] = d
        count += x[d] != y[d]
    return count
