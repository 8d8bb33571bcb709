"""Harris Hawks Optimization (Heidari et al. 2019, doi:10.1016/j.future.2019.02.028), as in its authors' program.

Equation numbers are those of Zhang et al. 2024, doi:10.32604/cmc.2024.053892.
"""

from collections.abc import Callable

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.algorithms.levy import BETA, SIGMA
from swarmselect.optimizers.port import Floats, Port, beats, clip, copy
from swarmselect.optimizers.search import Best, Search, Steps


def hho(search: Search, *, levy_scale: float = 1.0, clip_dives: bool = True) -> Steps:
    return hunt(search, search.uniform(), None, linear_energy, None, levy_scale, clip_dives)


def linear_energy(t: int, T: int) -> float:
    """The amplitude A of the escape energy E = A E0 (Eq. 3)."""
    return 2 * (1 - t / T)


def hunt(
    search: Search,
    X: Floats,
    start_values: Floats | None,
    energy: Callable[[int, int], float],
    refine: Callable[[Best, Floats, Floats], None] | None,
    levy_scale: float,
    clip_dives: bool,
) -> Steps:
    """HHO's loop, open at the three places where IHHO differs: the start, the energy and refining the rabbit."""
    rabbit = Best(X[0])
    scratch = np.empty((len(X) + 3, X.shape[1]))
    for t in search.iterations(first=0):
        F = start_values if t == 0 and start_values is not None else search.evaluate(search.clip(X), rabbit.value)
        rabbit.update(X, F)
        if refine:
            refine(rabbit, X, F)
        yield rabbit, X
        sweep(search.port, search.rng, X, F, rabbit.x, energy(*search.clock(t)), levy_scale, clip_dives, scratch)


@compiled
def sweep(
    port: Port,
    rng: np.random.Generator,
    X: Floats,
    F: Floats,
    b: Floats,
    A: float,
    levy_scale: float,
    clip_dives: bool,
    scratch: Floats,
) -> None:
    """Move each hawk in turn, in place, towards or around the rabbit b."""
    N, D = X.shape
    # The live mean (Eq. 2) is (moved + waiting[i]) / N. A running sum would cancel badly as the flock converges.
    waiting, moved, y = scratch, scratch[N + 1], scratch[N + 2]
    for j in range(D):
        waiting[N, j] = moved[j] = 0.0
    for i in range(N - 1, -1, -1):
        for j in range(D):
            waiting[i, j] = waiting[i + 1, j] + X[i, j]

    for i in range(N):
        x = X[i]
        E = A * (2 * rng.random() - 1)
        heads = rng.random() < 0.5
        if abs(E) >= 1 and heads:  # Eq. 1: perch by another hawk
            k, r1, r2 = int(rng.random() * N), rng.random(), rng.random()
            for j in range(D):
                x[j] = X[k, j] - r1 * abs(X[k, j] - 2 * r2 * x[j])
        elif abs(E) >= 1:  # Eq. 1: perch at random
            r3, r4 = rng.random(), rng.random()
            for j in range(D):
                x[j] = (b[j] - (moved[j] + waiting[i, j]) / N) - r3 * (port.low[j] + r4 * (port.high[j] - port.low[j]))
        elif not heads and abs(E) >= 0.5:  # soft besiege
            J = 2 * (1 - rng.random())
            for j in range(D):
                x[j] = (b[j] - x[j]) - E * abs(J * b[j] - x[j])
        elif not heads:  # hard besiege
            for j in range(D):
                x[j] = b[j] - E * abs(b[j] - x[j])
        else:  # soft or hard besiege with rapid dives
            J = 2 * (1 - rng.random())
            for j in range(D):
                y[j] = b[j] - E * abs(J * b[j] - (x[j] if abs(E) >= 0.5 else (moved[j] + waiting[i, j]) / N))
            if not _dive(port, y, x, F[i], clip_dives):
                for j in range(D):
                    S, u, v = rng.random(), rng.standard_normal(), rng.standard_normal()
                    y[j] += S * levy_scale * SIGMA * u / abs(v) ** (1 / BETA)
                _dive(port, y, x, F[i], clip_dives)
        for j in range(D):
            moved[j] += x[j]


@inlined
def _dive(port: Port, y: Floats, x: Floats, value: float, clip_dives: bool) -> bool:
    """Move the hawk x to y if that is better."""
    if clip_dives:
        for j in range(len(y)):
            y[j] = clip(y[j], port.low[j], port.high[j])
    better = beats(port, y, x, value)
    if better:
        copy(y, x)
    return better
