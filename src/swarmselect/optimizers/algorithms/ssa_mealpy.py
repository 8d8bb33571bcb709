"""The Sparrow Search Algorithm as `OriginalSSA` of mealpy 3.0.3 behaves, which is `ssa` with variant="mealpy".

Sparrows are ranked k = 1..N from best to worst, and move one after another. r is uniform on [0, 1) and n is standard
normal, each one number for all coordinates. X_P is the best sparrow at that moment, and X_worst the worst.

    producers, k ≤ ⌊PD N⌋       X exp(k / (r T))     if the flock's one draw R2 < ST          search_widely
                                X + n                otherwise                                flee
    followers, k ≤ ⌊N/2⌋ + 1    X_P + mean over j of ±|X_j - X_P,j|, each sign at random      follow
    the starving                n exp((X_worst - X) / k²)                                     starve

The flock is then ranked again, with X_best first, and all but its best ⌊N/10⌋ move a second time:

    scouts                      X_best + n |X - X_best|                                       scout

Unlike in the authors' program, the producers' exponent is positive, a coordinate that leaves the box is drawn anew,
and every move is kept at once unless it is strictly worse. mealpy has the paper's second rule for scouts too, but
under a condition that never holds: that a sparrow is better than the best.
"""

import math

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.port import Floats, Port, copy, evaluate
from swarmselect.optimizers.search import Best, Search, Steps

EPSILON = 1e-9  # mealpy's guard against division by zero
LARGEST_EXPONENT = 5  # a producer's exponent above this is replaced by a uniform draw
CALM_SHARE = 0.1  # mealpy's SD, which there is the share that does not scout


def as_in_mealpy(search: Search, PD: float, ST: float, scouts: int | None) -> Steps:
    N = search.population
    n_producers = int(PD * N)
    n_calm = int(CALM_SHARE * N) if scouts is None else N - scouts
    X = search.uniform()
    F = search.evaluate(X)
    best, y = Best(X[0]), np.empty_like(X[0])
    best.update(X, F)
    for _ in search.iterations():
        X, F = _ranked(X, F)
        forage(search.port, search.rng, X, F, n_producers, ST, search.horizon, y)
        X, F = _ranked(X, F)
        scout(search.port, search.rng, X, F, n_calm, X[0].copy(), y)
        best.update(X, F)
        yield best, X


def _ranked(X: Floats, F: Floats) -> tuple[Floats, Floats]:
    order = F.argsort(kind="stable")
    return X[order], F[order]


@compiled
def forage(
    port: Port, rng: np.random.Generator, X: Floats, F: Floats, n_producers: int, ST: float, T: int, y: Floats
) -> None:
    """Move the producers, the followers and the starving of a ranked flock, in place. y is room for a candidate."""
    N = len(X)
    safe = rng.random() < ST
    leader = 0
    for i in range(N):
        if i < n_producers and safe:
            search_widely(rng, X[i], i + 1, T, y)
        elif i < n_producers:
            flee(rng, X[i], y)
        elif i <= N // 2:
            follow(rng, X[i], X[leader], y)
        else:  # no move is for the worse, so the last sparrow is the worst until its own turn
            starve(rng, X[i], X[N - 1], i + 1, y)
        F[i] = _offer(port, rng, y, X[i], F[i])
        if F[i] < F[leader]:
            leader = i


@compiled
def scout(port: Port, rng: np.random.Generator, X: Floats, F: Floats, n_calm: int, X_best: Floats, y: Floats) -> None:
    """Offer X_best + n |X - X_best| to all but the first `n_calm` of a ranked flock."""
    for i in range(n_calm, len(X)):
        n = rng.standard_normal()
        for j in range(len(y)):
            y[j] = X_best[j] + n * abs(X[i, j] - X_best[j])
        F[i] = _offer(port, rng, y, X[i], F[i])


@inlined
def search_widely(rng: np.random.Generator, x: Floats, k: int, T: int, y: Floats) -> None:
    """Y = X exp(k / (r T))."""
    exponent = k / (rng.random() * T + EPSILON)
    if exponent > LARGEST_EXPONENT:
        exponent = rng.random()
    factor = math.exp(exponent)
    for j in range(len(x)):
        y[j] = x[j] * factor


@inlined
def flee(rng: np.random.Generator, x: Floats, y: Floats) -> None:
    """Y = X + n."""
    n = rng.standard_normal()
    for j in range(len(x)):
        y[j] = x[j] + n


@inlined
def follow(rng: np.random.Generator, x: Floats, X_P: Floats, y: Floats) -> None:
    """Y = X_P + mean over j of ±|X_j - X_P,j|."""
    total = 0.0
    for j in range(len(x)):
        total += math.copysign(x[j] - X_P[j], rng.random() - 0.5)
    for j in range(len(x)):
        y[j] = X_P[j] + total / len(x)


@inlined
def starve(rng: np.random.Generator, x: Floats, X_worst: Floats, k: int, y: Floats) -> None:
    """Y = n exp((X_worst - X) / k²)."""
    n = rng.standard_normal()
    for j in range(len(x)):
        y[j] = n * np.exp((X_worst[j] - x[j]) / (k * k))


@inlined
def _offer(port: Port, rng: np.random.Generator, y: Floats, x: Floats, value: float) -> float:
    """Redraw y's stray coordinates, move the sparrow x there unless that is worse, and return its value."""
    for j in range(len(y)):
        if not port.low[j] <= y[j] <= port.high[j]:
            y[j] = min(port.low[j] + rng.random() * (port.high[j] - port.low[j]), port.high[j])
    offered = evaluate(port, y, np.nextafter(value, np.inf))  # a tie is kept, so it has to be scored in full
    if offered <= value:
        copy(y, x)
        return offered
    return value
