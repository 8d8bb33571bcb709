"""Marine Predators Algorithm (Faramarzi et al. 2020, doi:10.1016/j.eswa.2020.113377) on bits, as coded by Too."""

import numpy as np

from swarmselect.optimizers.algorithms.elites import Retreat
from swarmselect.optimizers.algorithms.levy import BETA, SIGMA
from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps


def bmpa(search: Search, *, P: float = 0.5, FADs: float = 0.2, binarisation: Binarisation = "threshold") -> Steps:
    (N, D), rng = search.shape, search.rng
    X, settle = state_space(search, binarisation)
    best, memory = Best(X[0]), Retreat(X)

    def assess(X: Floats) -> Floats:
        values = search.evaluate(X, memory.beat)
        best.update(X, values)
        return memory.apply(X, values)

    def brownian(agents: int) -> Floats:
        return rng.standard_normal((agents, D))

    def levy(agents: int) -> Floats:
        return 0.05 * SIGMA * brownian(agents) / np.abs(brownian(agents)) ** (1 / BETA)

    for t in search.iterations():
        X = assess(X)
        tau, g = search.progress(t), best.x
        CF = (1 - tau) ** (2 * tau)
        if tau <= 1 / 3:
            prey_steps, predator_steps = brownian(N), levy(0)
        elif tau <= 2 / 3:
            prey_steps, predator_steps = levy(N // 2), brownian(N - N // 2)
        else:
            prey_steps, predator_steps = brownian(0), levy(N)
        prey, predators = np.split(X, [len(prey_steps)])
        prey = prey + P * rng.random(prey.shape) * prey_steps * (g - prey_steps * prey)
        predators = g + P * CF * predator_steps * (predator_steps * g - predators)
        X = assess(settle(X, np.vstack([prey, predators])))
        yield best, X

        if rng.random() <= FADs:  # fish aggregating devices
            X = settle(X, X + CF * rng.random((N, D)) * (rng.random((N, D)) < FADs))
        else:  # eddies
            r = rng.random()
            X = settle(X, X + (FADs * (1 - r) + r) * (X[rng.permutation(N)] - X[rng.permutation(N)]))
