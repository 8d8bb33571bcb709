"""Particle swarm optimization with a falling inertia weight (Shi & Eberhart 1998, doi:10.1109/ICEC.1998.699146)."""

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
        inertia = inertia_start - (inertia_start - inertia_end) * search.progress(t)
        accelerate(v, swarm.X, swarm.p, swarm.best.x, inertia, c1, c2, V, search.rng.random(out=draws))
        swarm.attempt(slice(None), swarm.X + v)
        swarm.remember()
        yield swarm.best, swarm.X


@compiled
def accelerate(
    v: Floats, x: Floats, p: Floats, b: Floats, inertia: float, c1: float, c2: float, V: Floats, r: Floats
) -> None:
    for i in range(len(x)):
        for j in range(len(b)):
            pulled = inertia * v[i, j] + c1 * r[0, i, j] * (p[i, j] - x[i, j]) + c2 * r[1, i, j] * (b[j] - x[i, j])
            v[i, j] = clip(pulled, -V[j], V[j])
