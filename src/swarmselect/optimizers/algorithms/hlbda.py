"""Hyper Learning Binary Dragonfly Algorithm (Too & Mirjalili 2021, doi:10.1016/j.knosys.2020.106553).

A dragonfly has bits X, a step ΔX that starts at 0, and its own best and worst positions Xpb and Xpw. The food Xf and
the enemy Xe are the swarm's best and worst so far. Sums and means are over the N - 1 other dragonflies j.

    ΔX ← s S + a A + c C + f F + e E + w ΔX, kept within ±`max_step`

    S = Σ (X_j - X)              separation
    A = mean of ΔX_j             alignment, which sees the new steps of the dragonflies before this one
    C = mean of X_j - X          cohesion
    F = (Xpb + Xf) / 2 - X       attraction to food
    E = (Xpw + Xe) / 2 + X       distraction from the enemy

The swarm shares its weights: w = 0.9 - τ/2, e = max(0, 0.1 - τ/5), f is uniform on [0, 2), and s, a and c are uniform
on [0, 2e). Then each bit draws r, uniform on [0, 1), and learns (hyper_learning):

    r < pl         it flips with probability V3(ΔX)
    pl ≤ r < gl    it is copied from Xpb
    gl ≤ r         it is copied from Xf
"""

import numpy as np

from swarmselect.optimizers.algorithms.transfer import binarise
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def hlbda(search: Search, *, pl: float = 0.4, gl: float = 0.7, max_step: float = 6.0) -> Steps:
    X, step = search.bits(), np.zeros(search.shape)
    food, own_best = Best(X[0]), PersonalBests(X)
    enemy, own_worst = Best(X[0]), PersonalBests(X)  # the worst are the best by the negated values
    for t in search.iterations():
        values = search.evaluate(X)
        food.update(X, values)
        own_best.update(X, values)
        enemy.update(X, -values)
        own_worst.update(X, -values)
        yield food, X

        F = attraction(X, own_best.X, food.x)
        E = distraction(X, own_worst.X, enemy.x)
        update_steps(search.rng, step, X, F, E, search.progress(t), max_step)
        X = hyper_learning(search.rng, X, step, own_best.X, food.x, pl, gl)


class PersonalBests:
    """Each member's best position so far."""

    def __init__(self, X: Floats) -> None:
        self.X = X.copy()
        self.values = np.full(len(X), np.inf)

    def update(self, X: Floats, values: Floats) -> None:
        better = values < self.values
        self.X[better] = X[better]
        self.values[better] = values[better]


def separation(X: Floats) -> Floats:
    """S = Σ (X_j - X)."""
    return X.sum(axis=0) - len(X) * X


def attraction(X: Floats, Xpb: Floats, Xf: Floats) -> Floats:
    """F = (Xpb + Xf) / 2 - X."""
    return (Xpb + Xf) / 2 - X


def distraction(X: Floats, Xpw: Floats, Xe: Floats) -> Floats:
    """E = (Xpw + Xe) / 2 + X."""
    return (Xpw + Xe) / 2 + X


def update_steps(
    rng: np.random.Generator, step: Floats, X: Floats, F: Floats, E: Floats, tau: float, max_step: float
) -> None:
    """ΔX ← s S + a A + c C + f F + e E + w ΔX, in place."""
    n_others = len(X) - 1
    w = 0.9 - 0.5 * tau
    e = max(0.0, 0.1 - 0.2 * tau)
    s, a, c, f = rng.random(4) * (2 * e, 2 * e, 2 * e, 2)
    S = separation(X)
    C = S / n_others
    unaligned = s * S + c * C + f * F + e * E + w * step

    total = step.sum(axis=0)
    for i in range(len(X)):
        others = total - step[i]  # A is others / n_others
        aligned = unaligned[i] + a * others / n_others
        step[i] = np.minimum(np.maximum(aligned, -max_step), max_step)
        total = others + step[i]


def hyper_learning(
    rng: np.random.Generator, X: Floats, step: Floats, Xpb: Floats, Xf: Floats, pl: float, gl: float
) -> Floats:
    """Each bit follows its step (r < pl), its dragonfly's own best (pl ≤ r < gl) or the food (gl ≤ r)."""
    r = rng.random(X.shape)
    stepped = binarise(rng, X, step, "V3", "flip")
    learned = np.where(r < gl, Xpb, Xf)
    return np.where(r < pl, stepped, learned)
