"""Harris Hawks Optimization (Heidari et al. 2019, doi:10.1016/j.future.2019.02.028), as in its authors' program.

Equation numbers are those of Zhang et al. 2024, doi:10.32604/cmc.2024.053892. The hawks move one after another.
X_rabbit is the best position so far, X_m the hawks' mean at that moment (Eq. 2) and X_rand a random hawk. Each hawk
draws its escape energy E = A E0, with E0 uniform on [-1, 1) and A = 2 (1 - t/T) for t = 0..T-1 (Eq. 3). It also draws
r and r1 to r5, uniform on [0, 1), and has the jump strength J = 2 (1 - r5).

    |E| ≥ 1        r < ½   X ← X_rand - r1 |X_rand - 2 r2 X|                 perch_by_hawk (Eq. 1)
                   r ≥ ½   X ← (X_rabbit - X_m) - r3 (LB + r4 (UB - LB))     perch_at_random (Eq. 1)
    ½ ≤ |E| < 1    r ≥ ½   X ← (X_rabbit - X) - E |J X_rabbit - X|           soft_besiege
                   r < ½   dive to Y = X_rabbit - E |J X_rabbit - X|         aim_dive
    |E| < ½        r ≥ ½   X ← X_rabbit - E |X_rabbit - X|                   hard_besiege
                   r < ½   dive to Y = X_rabbit - E |J X_rabbit - X_m|       aim_dive

A diving hawk takes Y if that is better than X, or else Z = Y + S LF (levy_flight) if that is, or else stays.
"""

from collections.abc import Callable

import numpy as np

from swarmselect.jit import compiled, inlined
from swarmselect.optimizers.algorithms.levy import BETA, SIGMA
from swarmselect.optimizers.port import Floats, Port, beats, clip, copy
from swarmselect.optimizers.search import Best, Search, Steps


def hho(search: Search, *, levy_scale: float = 1.0, clip_dives: bool = True) -> Steps:
    """The paper's Lévy scale is 0.01 and the program's is 1. The program does not clip Y and Z to the box."""
    return hunt(search, search.uniform(), None, linear_energy, None, levy_scale, clip_dives)


def linear_energy(t: int, T: int) -> float:
    """The amplitude A of the escape energy E = A E0 (Eq. 3)."""
    return 2 * (1 - t / T)


def hunt(
    search: Search,
    X: Floats,
    start_values: Floats | None,
    energy: Callable[[int, int], float],
    refine: Callable[[Best, Floats, Floats], None] | None,
    levy_scale: float,
    clip_dives: bool,
) -> Steps:
    """HHO's loop, open at the three places where IHHO differs: the start, the energy and refining the rabbit."""
    N, D = X.shape
    rabbit = Best(X[0])
    waiting, moved, X_m, Y = np.empty((N + 1, D)), np.empty(D), np.empty(D), np.empty(D)
    for t in search.iterations(first=0):
        F = start_values if t == 0 and start_values is not None else search.evaluate(search.clip(X), rabbit.value)
        rabbit.update(X, F)
        if refine:
            refine(rabbit, X, F)
        yield rabbit, X
        A = energy(*search.clock(t))
        sweep(search.port, search.rng, X, F, rabbit.x, A, levy_scale, clip_dives, waiting, moved, X_m, Y)


@compiled
def sweep(
    port: Port,
    rng: np.random.Generator,
    X: Floats,
    F: Floats,
    rabbit: Floats,
    A: float,
    levy_scale: float,
    clip_dives: bool,
    waiting: Floats,
    moved: Floats,
    X_m: Floats,
    Y: Floats,
) -> None:
    """Move each hawk in turn, in place. The last four arguments are room to work in."""
    N, D = X.shape
    _start_sums(X, waiting, moved)
    for i in range(N):
        x = X[i]
        E = A * (2 * rng.random() - 1)
        r = rng.random()
        if abs(E) >= 1 and r < 0.5:
            X_rand = X[int(rng.random() * N)]
            perch_by_hawk(x, X_rand, rng.random(), rng.random())
        elif abs(E) >= 1:
            mean_position(moved, waiting[i], N, X_m)
            perch_at_random(x, rabbit, X_m, port.low, port.high, rng.random(), rng.random())
        elif r >= 0.5 and abs(E) >= 0.5:
            soft_besiege(x, rabbit, E, jump_strength(rng.random()))
        elif r >= 0.5:
            hard_besiege(x, rabbit, E)
        else:
            J = jump_strength(rng.random())
            if abs(E) >= 0.5:
                aim_dive(x, rabbit, E, J, Y)
            else:
                mean_position(moved, waiting[i], N, X_m)
                aim_dive(X_m, rabbit, E, J, Y)
            if not _dive(port, Y, x, F[i], clip_dives):
                levy_flight(rng, Y, levy_scale)
                _dive(port, Y, x, F[i], clip_dives)
        for j in range(D):
            moved[j] += x[j]


@inlined
def _start_sums(X: Floats, waiting: Floats, moved: Floats) -> None:
    """Set waiting[i] to the sum of the hawks from i on, and `moved`, the sum of those that have moved, to 0.

    A single running sum would have to subtract old positions, which cancels badly as the hawks converge.
    """
    N, D = X.shape
    for j in range(D):
        waiting[N, j] = moved[j] = 0.0
    for i in range(N - 1, -1, -1):
        for j in range(D):
            waiting[i, j] = waiting[i + 1, j] + X[i, j]


@inlined
def mean_position(moved: Floats, waiting: Floats, N: int, X_m: Floats) -> None:
    """X_m (Eq. 2), from the sums of the hawks that have moved and of those that have not."""
    for j in range(len(X_m)):
        X_m[j] = (moved[j] + waiting[j]) / N


@inlined
def jump_strength(r5: float) -> float:
    """J = 2 (1 - r5)."""
    return 2 * (1 - r5)


@inlined
def perch_by_hawk(x: Floats, X_rand: Floats, r1: float, r2: float) -> None:
    """X = X_rand - r1 |X_rand - 2 r2 X|."""
    for j in range(len(x)):
        x[j] = X_rand[j] - r1 * abs(X_rand[j] - 2 * r2 * x[j])


@inlined
def perch_at_random(x: Floats, rabbit: Floats, X_m: Floats, LB: Floats, UB: Floats, r3: float, r4: float) -> None:
    """X = (X_rabbit - X_m) - r3 (LB + r4 (UB - LB))."""
    for j in range(len(x)):
        x[j] = (rabbit[j] - X_m[j]) - r3 * (LB[j] + r4 * (UB[j] - LB[j]))


@inlined
def soft_besiege(x: Floats, rabbit: Floats, E: float, J: float) -> None:
    """X = (X_rabbit - X) - E |J X_rabbit - X|."""
    for j in range(len(x)):
        x[j] = (rabbit[j] - x[j]) - E * abs(J * rabbit[j] - x[j])


@inlined
def hard_besiege(x: Floats, rabbit: Floats, E: float) -> None:
    """X = X_rabbit - E |X_rabbit - X|."""
    for j in range(len(x)):
        x[j] = rabbit[j] - E * abs(rabbit[j] - x[j])


@inlined
def aim_dive(origin: Floats, rabbit: Floats, E: float, J: float, Y: Floats) -> None:
    """Y = X_rabbit - E |J X_rabbit - origin|, where the origin is X in a soft besiege and X_m in a hard one."""
    for j in range(len(Y)):
        Y[j] = rabbit[j] - E * abs(J * rabbit[j] - origin[j])


@inlined
def levy_flight(rng: np.random.Generator, Y: Floats, scale: float) -> None:
    """Turn Y into Z = Y + S LF, with LF = scale σ u / |v|^(1/β). Each coordinate has its own S, u and v."""
    for j in range(len(Y)):
        S, u, v = rng.random(), rng.standard_normal(), rng.standard_normal()
        Y[j] += S * scale * SIGMA * u / abs(v) ** (1 / BETA)


@inlined
def _dive(port: Port, Y: Floats, x: Floats, value: float, clip_dives: bool) -> bool:
    """Move the hawk x to Y if that is better."""
    if clip_dives:
        for j in range(len(Y)):
            Y[j] = clip(Y[j], port.low[j], port.high[j])
    better = beats(port, Y, x, value)
    if better:
        copy(Y, x)
    return better
