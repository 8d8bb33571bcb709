"""Sparrow Search Algorithm (Xue & Shen 2020, doi:10.1080/21642583.2019.1708830), as in its authors' program.

Each sparrow makes a trial from X, the best position that it remembers, whose value f gives it the rank i = 1..N.
X_best is the best memory and f_g its value. f_w is the worst memory's value, and X_worst that sparrow's last trial.
X_P is the best trial once the producers have made theirs. The flock draws one alarm value R2, uniform on [0, 1).

    producers, i ≤ PD N   X exp(-i / (α T))                        if R2 < ST    search_widely
                          X + Q                                    otherwise     flee
    followers, i ≤ N/2    X_P + mean over j of A_j |X_j - X_P,j|                 follow
    the starving          Q exp((X_worst - X) / i²)                              starve
    scouts, at random     X_best + β |X - X_best|                  if f > f_g    scout
                          X + K |X - X_worst| / (f - f_w + ε)      otherwise     scout

Each sparrow draws α (uniform on (0, 1]), K (uniform on [-1, 1)) and Q (standard normal). Each coordinate draws A (±1)
and β (standard normal). A scout's trial replaces its first one, even a better one, before the memories are updated.
"""

import math
from typing import Literal

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.memory import Flock
from swarmselect.optimizers.algorithms.ssa_mealpy import as_in_mealpy
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Search, Steps

PROGRAM_SCOUTS = 20
EPSILON = 1e-50


def ssa(
    search: Search,
    *,
    producers: float = 0.2,
    safety: float = 0.8,
    scouts: int | None = None,
    variant: Literal["program", "mealpy"] = "program",
) -> Steps:
    """`producers` is the share PD, and `safety` the threshold ST. ssa_mealpy.py describes the other variant.

    The program always has 20 scouts. The default here is a fifth of the flock, up to 20.
    """
    N = search.population
    if scouts is not None:
        scouts = whole_number("scouts", scouts, least=0)
    if (scouts or 0) > N or not 0 <= producers <= 1:
        raise ValueError(f"SSA needs at most {N} scouts (the population) and a share of producers from 0 to 1.")
    if variant == "mealpy":
        return as_in_mealpy(search, producers, safety, scouts)
    return as_in_program(search, producers, safety, scouts)


def as_in_program(search: Search, PD: float, ST: float, scouts: int | None) -> Steps:
    N, rng = search.population, search.rng
    if scouts is None:
        scouts = min(PROGRAM_SCOUTS, math.ceil(N / 5))
    n_producers = math.floor(PD * N + 0.5)
    n_fed = max(n_producers, N // 2)  # the producers and their followers
    ranks = np.arange(1.0, N + 1)[:, None]
    flock = Flock(search)
    X, f = flock.memories, flock.memory_values
    for _ in search.iterations():
        ranked = f.argsort(kind="stable")
        producers, followers, starving = ranked[:n_producers], ranked[n_producers:n_fed], ranked[n_fed:]
        worst = f.argmax()
        X_worst, f_w = flock.trials[worst].copy(), f[worst]

        if rng.random() < ST:
            flock.attempt(producers, search_widely(rng, X[producers], ranks[:n_producers], search.horizon))
        else:
            flock.attempt(producers, flee(rng, X[producers]))

        following = follow(rng, X[followers], flock.best_trial())
        leaving = starve(rng, X[starving], ranks[n_fed:], X_worst)
        flock.attempt(ranked[n_producers:], np.concatenate([following, leaving]))

        alert = rng.permutation(N)[:scouts]
        flock.attempt(alert, scout(rng, X[alert], f[alert, None], flock.best.x, flock.best.value, X_worst, f_w))

        flock.remember()
        yield flock.best, flock.trials


@compiled
def _exp(X: Floats) -> Floats:
    """The C library's. NumPy's has other last digits with AVX-512, and SSA's runs would depend on the processor."""
    Y = np.empty(X.shape)
    for i in range(X.shape[0]):
        for j in range(X.shape[1]):
            Y[i, j] = math.exp(X[i, j])
    return Y


def search_widely(rng: np.random.Generator, X: Floats, i: Floats, T: int) -> Floats:
    """X exp(-i / (α T))."""
    alpha = 1 - rng.random((len(X), 1))
    return X * _exp(-i / (alpha * T))


def flee(rng: np.random.Generator, X: Floats) -> Floats:
    """X + Q."""
    return X + rng.standard_normal((len(X), 1))


def follow(rng: np.random.Generator, X: Floats, X_P: Floats) -> Floats:
    """X_P + mean over j of A_j |X_j - X_P,j|, which the paper writes as X_P + |X - X_P| A⁺ L."""
    signed_distances = np.copysign(X - X_P, rng.random(X.shape) - 0.5)
    return X_P + signed_distances.sum(axis=1, keepdims=True) / len(X_P)


@np.errstate(all="ignore")  # an overflow is clipped to a bound
def starve(rng: np.random.Generator, X: Floats, i: Floats, X_worst: Floats) -> Floats:
    """Q exp((X_worst - X) / i²)."""
    Q = rng.standard_normal((len(X), 1))
    return Q * _exp((X_worst - X) / i**2)


@np.errstate(all="ignore")
def scout(
    rng: np.random.Generator, X: Floats, f: Floats, X_best: Floats, f_g: float, X_worst: Floats, f_w: float
) -> Floats:
    """X_best + β |X - X_best| at the flock's edge (f > f_g), and X + K |X - X_worst| / (f - f_w + ε) in its middle."""
    beta = rng.standard_normal(X.shape)
    K = 2 * rng.random((len(X), 1)) - 1
    from_edge = X_best + beta * np.abs(X - X_best)
    from_middle = X + K * np.abs(X - X_worst) / (f - f_w + EPSILON)
    return np.where(f > f_g, from_edge, from_middle)
