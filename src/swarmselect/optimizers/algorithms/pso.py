"""Particle swarm optimization with a falling inertia weight (Shi & Eberhart 1998, doi:10.1109/ICEC.1998.699146).

A particle has a position x, a velocity v that starts at 0, and its own best position p. g is the swarm's best.

    v ← w v + c1 r1 (p - x) + c2 r2 (g - x), kept within ±V    accelerate
    x ← x + v, clipped to the box

Each coordinate draws r1 and r2, uniform on [0, 1). The inertia w falls in a straight line from `inertia_start` at
t = 0 to `inertia_end` at t = T, and V = `max_velocity` (UB - LB). Clipping x leaves v as it is.
"""

import numpy as np

from swarmselect.jit import compiled
from swarmselect.optimizers.algorithms.memory import Flock
from swarmselect.optimizers.port import Floats, clip
from swarmselect.optimizers.search import Search, Steps


def pso(
    search: Search,
    *,
    inertia_start: float = 0.9,
    inertia_end: float = 0.4,
    c1: float = 2.0,
    c2: float = 2.0,
    max_velocity: float = 0.2,
) -> Steps:
    swarm = Flock(search)
    v, draws = np.zeros(search.shape), np.empty((2, *search.shape))
    V = max_velocity * (search.high - search.low)
    for t in search.iterations():
        w = inertia_start - (inertia_start - inertia_end) * search.progress(t)
        search.rng.random(out=draws)
        accelerate(v, swarm.trials, swarm.memories, swarm.best.x, w, c1, c2, V, draws)
        swarm.attempt(slice(None), swarm.trials + v)
        swarm.remember()
        yield swarm.best, swarm.trials


@compiled
def accelerate(
    v: Floats, x: Floats, p: Floats, g: Floats, w: float, c1: float, c2: float, V: Floats, draws: Floats
) -> None:
    """v = w v + c1 r1 (p - x) + c2 r2 (g - x), kept within ±V."""
    for i in range(len(x)):
        for j in range(len(g)):
            r1, r2 = draws[0, i, j], draws[1, i, j]
            pulled = w * v[i, j] + c1 * r1 * (p[i, j] - x[i, j]) + c2 * r2 * (g[j] - x[i, j])
            v[i, j] = clip(pulled, -V[j], V[j])
