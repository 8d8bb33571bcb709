"""Equilibrium Optimizer (Faramarzi et al. 2020, doi:10.1016/j.knosys.2019.105190) on bits, as coded by Too.

A particle's position is its concentration C. One that got strictly worse first returns to where it was. Each then
draws C_eq from the equilibrium pool, which is the four leaders and their mean, and moves:

    C ← C_eq + (C - C_eq) F + G (1 - F) / λ         mass_balance
    F = a1 sign(r - ½) (exp(-λ time) - 1)           exponential_term
    G = GCP (C_eq - λ C) F                          mass_balance
    GCP = r1 / 2 if r2 ≥ GP, else 0                 generation_control
    time = (1 - τ)^(a2 τ)

The draws are uniform between 0 and 1: r1 and r2 for each particle, and the turnover rate λ and r for each coordinate.
`transfer.state_space` says how a position becomes bits.
"""

import numpy as np

from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.elites import Leaders, Retreat
from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

LEADERS = 4


def beo(
    search: Search, *, a1: float = 2.0, a2: float = 1.0, GP: float = 0.5, binarisation: Binarisation = "threshold"
) -> Steps:
    (N, D), rng = search.shape, search.rng
    C, settle = state_space(search, binarisation)
    best, memory = Best(C[0]), Retreat(C)
    leaders = Leaders(np.zeros((LEADERS, D)), np.full(LEADERS, np.inf))
    for t in search.iterations():
        values = search.evaluate(C, np.maximum(memory.beat, leaders.F[-1]))
        best.update(C, values)
        leaders.admit(C, values)
        C = memory.apply(C, values)
        yield best, C

        tau = search.progress(t)
        time = (1 - tau) ** (a2 * tau)
        pool = np.vstack([leaders.X, leaders.X.mean(axis=0)])
        C_eq = pool[rng.integers(len(pool), size=N)]
        GCP = generation_control(rng, N, GP)
        turnover = 1 - rng.random((N, D))  # λ, which is never 0
        F = exponential_term(rng, turnover, time, a1)
        C = settle(C, mass_balance(C, C_eq, F, GCP, turnover))


def generation_control(rng: np.random.Generator, N: int, GP: float) -> Floats:
    """GCP = r1 / 2 if r2 ≥ GP, else 0."""
    r1, r2 = rng.random((2, N))
    return np.where(r2 >= GP, 0.5 * r1, 0.0)


def exponential_term(rng: np.random.Generator, turnover: Floats, time: float, a1: float) -> Floats:
    """F = a1 sign(r - ½) (exp(-λ time) - 1)."""
    return a1 * np.sign(rng.random(turnover.shape) - 0.5) * (np.exp(-turnover * time) - 1)


@compiled
def mass_balance(C: Floats, C_eq: Floats, F: Floats, GCP: Floats, turnover: Floats) -> Floats:
    """C_eq + (C - C_eq) F + G (1 - F) / λ, with the generation rate G = GCP (C_eq - λ C) F."""
    Y = np.empty_like(C)
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            G = GCP[i] * (C_eq[i, j] - turnover[i, j] * C[i, j]) * F[i, j]
            Y[i, j] = C_eq[i, j] + (C[i, j] - C_eq[i, j]) * F[i, j] + G * (1 - F[i, j]) / turnover[i, j]
    return Y
