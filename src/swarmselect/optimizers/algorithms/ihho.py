"""Improved Harris Hawks Optimization (Zhang et al. 2024, doi:10.32604/cmc.2024.053892): HHO plus three strategies.

    Section 3.1   opposition_start       Start from the best N of N random points X and their opposites LB + UB - X.
    Section 3.2   balanced_energy        A = 2 (1 - (t/T)^p), with p = 2 up to T/3, 3/2 up to T/2, and then 1 (Eq. 4).
    Section 3.3   search_neighbourhood   Once the hawks are scored, change one coordinate j of X_rabbit at a time, and
                                         stop at the first change that is better:
                      mutate             X_j = LB_j + r (UB_j - LB_j), for `mutations` random j
                      perturb            X_j ± 10⁻³, 10⁻⁴, ..., 10⁻⁹, for j = 1, 5, 10, 15, ...

The hawks move as in hho.py.
"""

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.algorithms.hho import hunt, linear_energy
from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.port import Floats, Port, clip, evaluate
from swarmselect.optimizers.search import Best, Search, Steps

STEPS = (1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9)
STRIDE = 5  # between the coordinates that are perturbed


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
    """`opposition`, `energy` and `vns` switch the three strategies on.

    Without `both_signs` a perturbation only adds. With `replace_hawk` a better neighbour replaces the best hawk as
    well as the rabbit.
    """
    whole_number("mutations", mutations, least=0)
    signs = (1, -1) if both_signs else (1,)
    steps = np.array([sign * step for step in STEPS for sign in signs])

    def refine(rabbit: Best, X: Floats, F: Floats) -> None:
        draws = search.rng.random((mutations, 2))
        neighbour = rabbit.x.copy()
        value = search_neighbourhood(search.port, neighbour, rabbit.value, draws, steps, search.binary)
        if value < rabbit.value:
            rabbit.x, rabbit.value = neighbour, value
            if replace_hawk:
                i = search.argmin(X, F)
                X[i], F[i] = neighbour, value

    X, F = opposition_start(search) if opposition else (search.uniform(), None)
    amplitude = balanced_energy if energy else linear_energy
    return hunt(search, X, F, amplitude, refine if vns else None, levy_scale, clip_dives)


def opposition_start(search: Search) -> tuple[Floats, Floats]:
    """The better half of N random points and their opposites, and their values."""
    X = search.uniform()
    X = np.vstack([X, search.clip(search.low + search.high - X)])
    F = search.evaluate(X)
    kept = np.argsort(F, kind="stable")[: search.population]
    return X[kept], F[kept]


def balanced_energy(t: int, T: int) -> float:
    """The amplitude A of the escape energy E = A E0 (Eq. 4)."""
    if t < T // 3:
        power = 2.0
    elif t < T // 2:
        power = 1.5
    else:
        power = 1.0
    return float(2 * (1 - (t / T) ** power))


@compiled
def search_neighbourhood(port: Port, y: Floats, f_b: float, draws: Floats, steps: Floats, binary: bool) -> float:
    """Move y, whose value is f_b, to its first better neighbour, if it has one. Return its value."""
    value = mutate(port, y, f_b, draws)
    if value < f_b:
        return value
    return perturb(port, y, f_b, steps, binary)


@inlined
def mutate(port: Port, y: Floats, f_b: float, draws: Floats) -> float:
    """Redraw one coordinate of y for each row of `draws`, which chooses the coordinate and its place in the box."""
    for mutation in range(len(draws)):
        j = int(draws[mutation, 0] * len(y))
        low, high, kept = port.low[j], port.high[j], y[j]
        y[j] = clip(low + draws[mutation, 1] * (high - low), low, high)
        value = evaluate(port, y, f_b)
        if value < f_b:
            return value
        y[j] = kept
    return f_b


@inlined
def perturb(port: Port, y: Floats, f_b: float, steps: Floats, binary: bool) -> float:
    """Add each step to the 1st, 5th, 10th, ... coordinate of y. On bits, skip a step that changes no bit."""
    for multiple in range(0, len(y) + 1, STRIDE):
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
