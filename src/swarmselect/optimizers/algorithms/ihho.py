"""Improved Harris Hawks Optimization (Zhang et al. 2024, doi:10.32604/cmc.2024.053892): HHO plus three strategies."""

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.hho import hunt, linear_energy
from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.port import Floats, Port, clip, evaluate
from swarmselect.optimizers.search import Best, Search, Steps

STEPS = (1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9)


def ihho(
    search: Search,
    *,
    opposition: bool = True,
    energy: bool = True,
    vns: bool = True,
    mutations: int = 10,
    both_signs: bool = True,
    replace_hawk: bool = False,
    levy_scale: float = 1.0,
    clip_dives: bool = True,
) -> Steps:
    whole_number("mutations", mutations, least=0)
    steps = np.array([sign * step for step in STEPS for sign in ((1, -1) if both_signs else (1,))])

    def refine(rabbit: Best, X: Floats, F: Floats) -> None:
        draws, y = search.rng.random((mutations, 2)), rabbit.x.copy()
        value = search_neighbourhood(search.port, y, rabbit.value, draws, steps, search.binary)
        if value < rabbit.value:
            rabbit.x, rabbit.value = y, value
            if replace_hawk:
                i = search.argmin(X, F)
                X[i], F[i] = y, value

    X, F = opposition_start(search) if opposition else (search.uniform(), None)
    amplitude = balanced_energy if energy else linear_energy
    return hunt(search, X, F, amplitude, refine if vns else None, levy_scale, clip_dives)


def opposition_start(search: Search) -> tuple[Floats, Floats]:
    """Section 3.1: the better half of N random points and their opposites."""
    X = search.uniform()
    X = np.vstack([X, search.clip(search.low + search.high - X)])
    F = search.evaluate(X)
    kept = np.argsort(F, kind="stable")[: search.population]
    return X[kept], F[kept]


def balanced_energy(t: int, T: int) -> float:
    """Section 3.2, Eq. 4."""
    power = 2.0 if t < T // 3 else 1.5 if t < T // 2 else 1.0
    return float(2 * (1 - (t / T) ** power))


@compiled
def search_neighbourhood(port: Port, y: Floats, f_b: float, draws: Floats, steps: Floats, binary: bool) -> float:
    """Section 3.3: change one coordinate of y at a time. Stop at the first value below f_b, and return it."""
    for mutation in range(len(draws)):
        j = int(draws[mutation, 0] * len(y))
        kept = y[j]
        y[j] = clip(port.low[j] + draws[mutation, 1] * (port.high[j] - port.low[j]), port.low[j], port.high[j])
        value = evaluate(port, y, f_b)
        if value < f_b:
            return value
        y[j] = kept
    for multiple in range(0, len(y) + 1, 5):  # perturb the 1st, 5th, 10th, ... coordinate
        j = max(multiple - 1, 0)
        kept = y[j]
        for step in steps:
            y[j] = clip(kept + step, port.low[j], port.high[j])
            if binary and (y[j] > THRESHOLD) == (kept > THRESHOLD):
                continue
            value = evaluate(port, y, f_b)
            if value < f_b:
                return value
        y[j] = kept
    return f_b
