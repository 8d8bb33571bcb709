"""Runs in a peer's environment, or in ours. Prints microseconds per evaluation, in all and outside the objective."""

import importlib
import json
import sys
import time

import numpy as np

POPULATION, DIMENSIONS = 200, 30
OBJECTIVES = {
    "sphere": (lambda x: (x * x).sum(axis=-1), 100.0),
    "rastrigin": (lambda x: (x * x - 10 * np.cos(2 * np.pi * x)).sum(axis=-1) + 10 * DIMENSIONS, 5.12),
}


def swarmselect(method, fun, bound, iterations, vectorized=False):
    from swarmselect import minimize, minimize_binary
    from swarmselect.optimizers.registry import ALGORITHMS

    settings = {"population": POPULATION, "iterations": iterations, "rng": 0, "vectorized": vectorized}
    if ALGORITHMS[method].bits_only:
        return minimize_binary(fun, DIMENSIONS, method, **settings).nfev
    return minimize(fun, [(-bound, bound)] * DIMENSIONS, method, **settings).nfev


def mealpy(method, fun, bound, iterations):
    import mealpy

    model = getattr(getattr(mealpy, method), f"Original{method}")(epoch=iterations, pop_size=POPULATION)
    bounds = mealpy.FloatVar(lb=[-bound] * DIMENSIONS, ub=[bound] * DIMENSIONS)
    model.solve({"obj_func": fun, "bounds": bounds, "minmax": "min", "log_to": None}, seed=0)


def evolopy(method, fun, bound, iterations):
    optimizer = getattr(importlib.import_module(f"EvoloPy.optimizers.{method}"), method)
    optimizer(fun, -bound, bound, DIMENSIONS, POPULATION, iterations)


def pyswarms(method, fun, bound, iterations, vectorized):
    from pyswarms.single import GlobalBestPSO

    limits = np.full(DIMENSIONS, bound)
    swarm = GlobalBestPSO(
        POPULATION, DIMENSIONS, {"c1": 2, "c2": 2, "w": 0.7}, (-limits, limits), bh_strategy="nearest"
    )
    swarm.optimize(fun, iterations, verbose=False)


def pygmo(method, fun, bound, iterations):
    import pygmo

    class Problem:
        def fitness(self, x):
            return [fun(x)]

        def get_bounds(self):
            return [-bound] * DIMENSIONS, [bound] * DIMENSIONS

    population = pygmo.population(Problem() if fun else pygmo.rastrigin(DIMENSIONS), POPULATION, seed=0)
    return pygmo.algorithm(pygmo.pso(gen=iterations, seed=0)).evolve(population).problem.get_fevals()


def seconds(function, *arguments, **keywords):
    started = time.process_time()
    function(*arguments, **keywords)
    return time.process_time() - started


def measure(peer, method, objective, iterations, built_in=False, **extra):
    run, (fun, bound) = globals()[peer], OBJECTIVES[objective]
    seen = []
    if built_in:
        fun = None
        if peer == "swarmselect":
            fun = importlib.import_module("swarmselect").benchmark_function("f1" if objective == "sphere" else "f9")
        count = run(method, fun, bound, iterations)
    else:
        run(method, lambda x: (seen.append(x.copy()), fun(x))[1], bound, iterations, **extra)
        count = sum(len(np.atleast_2d(x)) for x in seen)
    total = min(seconds(run, method, fun, bound, iterations, **extra) for _ in range(3))
    inside = min(seconds(lambda: [fun(x) for x in seen]) for _ in range(3))
    return {"total": 1e6 * total / count, "outside": 1e6 * (total - inside) / count}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], **json.loads(sys.argv[2]))))
