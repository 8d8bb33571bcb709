"""Dung Beetle Optimizer (Xue & Shen 2023, doi:10.1007/s11227-022-04959-6), as in its authors' program."""

import math
from typing import Literal

import numpy as np

from swarmselect.optimizers.algorithms.memory import Flock
from swarmselect.optimizers.search import Search, Steps


def dbo(search: Search, *, groups: Literal["scaled", "fixed"] = "scaled") -> Steps:
    (N, D), rng = search.shape, search.rng
    n1, n2, n3 = (math.floor(N * thirtieths / 30 + 0.5) for thirtieths in (6, 12, 19))
    if groups == "fixed":
        if N < 19:
            raise ValueError('DBO with groups="fixed" needs a population of at least 19.')
        n2, n3 = 12, 19
    rollers, brood, foragers, thieves = slice(n1), slice(n1, n2), slice(n2, n3), slice(n3, N)
    beetles = Flock(search)
    p, q = beetles.p, beetles.p.copy()
    for t in search.iterations():
        R, b = 1 - search.progress(t), beetles.best.x

        if rng.random() < 0.9:  # roll, away from the worst trial
            w = beetles.X[search.argmax(beetles.X, beetles.F)]
            alpha = np.where(rng.random((n1, 1)) < 0.9, 1.0, -1.0)
            beetles.attempt(rollers, p[rollers] + 0.3 * np.abs(p[rollers] - w) + 0.1 * alpha * q[rollers])
        else:  # dance
            theta = np.radians(rng.integers(1, 181, (n1, 1)))
            beetles.attempt(rollers, p[rollers] + np.tan(theta) * np.abs(p[rollers] - q[rollers]))

        c = beetles.best_trial()
        c_low, c_high, b_low, b_high = search.clip(np.array([(1 - R) * c, (1 + R) * c, (1 - R) * b, (1 + R) * b]))

        r1, r2 = rng.random((2, *p[brood].shape))
        balls = c + r1 * (p[brood] - c_low) + r2 * (p[brood] - c_high)
        # Where c is negative the limits are reversed, and the program leaves them so.
        beetles.attempt(brood, np.minimum(np.maximum(balls, c_low), c_high))

        n, r = rng.standard_normal((n3 - n2, 1)), rng.random((n3 - n2, D))
        beetles.attempt(foragers, p[foragers] + n * (p[foragers] - b_low) + r * (p[foragers] - b_high))

        n = rng.standard_normal((N - n3, D))
        beetles.attempt(thieves, b + 0.5 * n * (np.abs(p[thieves] - c) + np.abs(p[thieves] - b)))

        q = p.copy()
        beetles.remember()
        yield beetles.best, beetles.X
