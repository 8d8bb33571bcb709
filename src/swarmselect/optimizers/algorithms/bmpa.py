"""Marine Predators Algorithm (Faramarzi et al. 2020, doi:10.1016/j.eswa.2020.113377) on bits, as coded by Too.

Elite is the best position so far, and CF = (1 - τ)^(2τ). An iteration has two moves. After each, the agents are
scored, and one that got strictly worse returns to where it was. The first move is one of these:

    X ← X + P R step (Elite - step X)            move_as_prey
    X ← Elite + P CF step (step Elite - X)       move_as_predator

    τ ≤ ⅓        all move as prey, with Brownian steps
    ⅓ < τ ≤ ⅔    the first half move as prey, with Lévy steps, and the others as predators, with Brownian steps
    τ > ⅔        all move as predators, with Lévy steps

The second move is the same for all agents:

    X ← X + CF R U                               with probability FADs    fads_effect
    X ← X + (FADs (1 - r) + r) (X_r1 - X_r2)     otherwise                eddy

Each coordinate draws its step, R (uniform on [0, 1)) and U (1 with probability FADs, else 0). r is one uniform draw,
and r1 and r2 are two shuffles of the agents. `transfer.state_space` says how a position becomes bits.
"""

import numpy as np

from swarmselect.optimizers.algorithms.elites import Retreat
from swarmselect.optimizers.algorithms.levy import BETA, SIGMA
from swarmselect.optimizers.algorithms.transfer import Binarisation, state_space
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search, Steps

LEVY_SCALE = 0.05


def bmpa(search: Search, *, P: float = 0.5, FADs: float = 0.2, binarisation: Binarisation = "threshold") -> Steps:
    rng = search.rng
    X, settle = state_space(search, binarisation)
    elite, memory = Best(X[0]), Retreat(X)

    def score_and_retreat(X: Floats) -> Floats:
        values = search.evaluate(X, memory.beat)
        elite.update(X, values)
        return memory.apply(X, values)

    for t in search.iterations():
        X = score_and_retreat(X)
        tau = search.progress(t)
        CF = (1 - tau) ** (2 * tau)
        X = score_and_retreat(settle(X, hunt(rng, X, elite.x, tau, P, CF)))
        yield elite, X

        Y = fads_effect(rng, X, CF, FADs) if rng.random() <= FADs else eddy(rng, X, FADs)
        X = settle(X, Y)


def hunt(rng: np.random.Generator, X: Floats, elite: Floats, tau: float, P: float, CF: float) -> Floats:
    """The first move, in whichever of its three phases τ lies."""
    if tau <= 1 / 3:
        return move_as_prey(rng, X, elite, brownian_steps(rng, X.shape), P)
    if tau > 2 / 3:
        return move_as_predator(X, elite, levy_steps(rng, X.shape), P, CF)
    half = len(X) // 2
    prey, predators = X[:half], X[half:]
    prey_steps = levy_steps(rng, prey.shape)
    predator_steps = brownian_steps(rng, predators.shape)
    prey = move_as_prey(rng, prey, elite, prey_steps, P)
    predators = move_as_predator(predators, elite, predator_steps, P, CF)
    return np.vstack([prey, predators])


def brownian_steps(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """R_B, which is standard normal."""
    return rng.standard_normal(shape)


def levy_steps(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """R_L = 0.05 σ u / |v|^(1/β)."""
    u, v = rng.standard_normal(shape), rng.standard_normal(shape)
    return LEVY_SCALE * SIGMA * u / np.abs(v) ** (1 / BETA)


def move_as_prey(rng: np.random.Generator, X: Floats, elite: Floats, step: Floats, P: float) -> Floats:
    """X + P R step (Elite - step X)."""
    return X + P * rng.random(X.shape) * step * (elite - step * X)


def move_as_predator(X: Floats, elite: Floats, step: Floats, P: float, CF: float) -> Floats:
    """Elite + P CF step (step Elite - X)."""
    return elite + P * CF * step * (step * elite - X)


def fads_effect(rng: np.random.Generator, X: Floats, CF: float, FADs: float) -> Floats:
    """X + CF R U, the jump that fish aggregating devices cause."""
    R = rng.random(X.shape)
    U = rng.random(X.shape) < FADs
    return X + CF * R * U


def eddy(rng: np.random.Generator, X: Floats, FADs: float) -> Floats:
    """X + (FADs (1 - r) + r) (X_r1 - X_r2)."""
    r = rng.random()
    r1, r2 = rng.permutation(len(X)), rng.permutation(len(X))
    return X + (FADs * (1 - r) + r) * (X[r1] - X[r2])
