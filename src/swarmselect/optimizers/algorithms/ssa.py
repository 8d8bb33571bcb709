"""Sparrow Search Algorithm (Xue & Shen 2020, doi:10.1080/21642583.2019.1708830), as in its authors' program."""

import math
from typing import Literal

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.optimizers.algorithms.memory import Flock
from swarmselect.optimizers.algorithms.ssa_mealpy import as_in_mealpy
from swarmselect.optimizers.search import Search, Steps


def ssa(
    search: Search,
    *,
    producers: float = 0.2,
    safety: float = 0.8,
    scouts: int | None = None,
    variant: Literal["program", "mealpy"] = "program",
) -> Steps:
    N = search.population
    if scouts is not None:
        scouts = whole_number("scouts", scouts, least=0)
    if (scouts or 0) > N or not 0 <= producers <= 1:
        raise ValueError(f"SSA needs at most {N} scouts (the population) and a share of producers from 0 to 1.")
    if variant == "mealpy":
        return as_in_mealpy(search, producers, safety, scouts)
    return as_in_program(search, producers, safety, scouts)


def as_in_program(search: Search, producers: float, safety: float, scouts: int | None) -> Steps:
    (N, D), rng = search.shape, search.rng
    S = min(20, math.ceil(N / 5)) if scouts is None else scouts
    n_p = math.floor(producers * N + 0.5)
    half = max(n_p, N // 2)
    k = np.arange(1.0, N + 1)[:, None]
    flock = Flock(search)
    p, P = flock.p, flock.P
    for _ in search.iterations():
        ranked = np.argsort(P, kind="stable")
        f_w, w = P.max(), flock.X[P.argmax()].copy()

        leaders = ranked[:n_p]
        if rng.random() < safety:
            flock.attempt(leaders, p[leaders] * np.exp(-k[:n_p] / ((1 - rng.random((n_p, 1))) * search.horizon)))
        else:
            flock.attempt(leaders, p[leaders] + rng.standard_normal((n_p, 1)))

        c = flock.best_trial()
        signs = np.where(rng.random((half - n_p, D)) < 0.5, -1.0, 1.0)
        near = c + (signs * np.abs(p[ranked[n_p:half]] - c)).mean(axis=1, keepdims=True)
        with np.errstate(all="ignore"):  # an overflow is clipped to a bound
            starving = rng.standard_normal((N - half, 1)) * np.exp((w - p[ranked[half:]]) / k[half:] ** 2)
        flock.attempt(ranked[n_p:], np.vstack([near, starving]))

        # A scout's move discards its trial from above, even a better one.
        alert, b = rng.permutation(N)[:S], flock.best.x
        to_safety = b + rng.standard_normal((S, D)) * np.abs(p[alert] - b)
        with np.errstate(all="ignore"):
            away = p[alert] + (2 * rng.random((S, 1)) - 1) * np.abs(p[alert] - w) / (P[alert, None] - f_w + 1e-50)
        flock.attempt(alert, np.where(P[alert, None] > flock.best.value, to_safety, away))

        flock.remember()
        yield flock.best, flock.X
