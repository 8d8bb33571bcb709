"""One run of one algorithm on one problem, as a flat record. docs/records.md lists the fields."""

import json
import platform
import time
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from swarmselect.functions import BenchmarkFunction, benchmark_function
from swarmselect.optimizers.minimize import minimize, minimize_binary
from swarmselect.scoring.knn import KNNScorer, LazyFitness, knn_fitness
from swarmselect.scoring.ranking import hints
from swarmselect.studies.protocols import divide
from swarmselect.studies.settings import ALL_FEATURES, RECORD_FORMAT, Settings

Record = dict[str, Any]
CURVE_POINTS = 150


@cache
def environment() -> str:
    versions = {package: version(package) for package in ("swarmselect", "numpy", "scipy", "numba", "llvmlite")}
    from llvmlite.binding import get_host_cpu_name

    machine = {"python": platform.python_version(), "platform": f"{platform.system()} {platform.machine()}"}
    return json.dumps(versions | machine | {"processor": get_host_cpu_name()})


def run_once(
    study: str, problem: str, algorithm: str, run: int, settings: Settings, data: Any = None, traced: bool = False
) -> Record:
    """`data` is X, y and any groups. A traced run of a function also records how its population moves."""
    seed = settings.seed_for(problem, run, algorithm)
    identity = {"format": RECORD_FORMAT, "study": study, "problem": problem, "algorithm": algorithm, "run": run}
    if settings.protocol == "function":
        measures = _on_function(study_function(problem, settings), settings, seed, traced)
    else:
        measures = _on_data(data, problem, run, settings, seed)
    return identity | {"seed": seed, "settings": settings.to_json(), "environment": environment()} | measures


def study_function(problem: str, settings: Settings) -> BenchmarkFunction:
    name = "f6-no-floor" if problem == "f6" and not settings.f6_floor else problem
    span = np.ptp(benchmark_function(name).bounds, axis=1)
    shifts = {"none": 0.0, "diagonal": -0.1 * span, "alternating": 0.15 * (-1) ** np.arange(1, len(span) + 1) * span}
    return benchmark_function(name, shift=shifts[settings.shift])


def _budget(settings: Settings) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in ("population", "iterations", "max_evaluations")}


def _thinned(length: int) -> Any:
    """The iterations to record, counted from 1: the first, the last, and evenly spaced ones between."""
    step = -(-length // CURVE_POINTS)
    return np.unique([1, *range(step, length, step), length])


def _search_measures(result: Any, started: float) -> Record:
    seconds, kept = time.thread_time() - started, _thinned(result.nit)
    curve = {"curve": result.history[kept - 1].tolist(), "curve_iterations": kept.tolist()}
    return {"best": result.fun, "evaluations": result.nfev, "seconds": seconds} | curve


def _on_function(f: BenchmarkFunction, settings: Settings, seed: int, traced: bool) -> Record:
    f(f.shift)  # compiles it before the clock starts
    started = time.thread_time()
    arguments = {"method": settings.method, "rng": seed, "options": settings.options, **_budget(settings)}
    result = minimize(f, f.bounds, **arguments)
    record = _search_measures(result, started)
    record |= {"error": max(result.fun - f.optimum, 0.0), "point": result.x.tolist()}
    if traced:  # by running again, so that watching costs the timed run nothing
        kept, snapshots = set(record["curve_iterations"]), (1, max(1, result.nit // 4), result.nit)
        record |= {"trace_first": [], "trace_mean": [], "trace_positions": []}
        observed = benchmark_function(f.name, shift=f.shift, rng=seed)

        def watch(state: Any) -> None:
            if state.nit in kept:
                record["trace_first"].append(float(state.population[0, 0]))
                record["trace_mean"].append(float(observed(state.population).mean()))
            record["trace_positions"] += state.population[:, :2].ravel().tolist() * snapshots.count(state.nit)

        minimize(f, f.bounds, callback=watch, **arguments)
    return record


def _on_data(data: Any, problem: str, run: int, settings: Settings, seed: int) -> Record:
    division = divide(settings, problem, run, *data)
    X, y, k = division.X[: division.seen], division.y[: division.seen], settings.neighbors
    record: Record
    started = time.thread_time()
    fitness = knn_fitness(KNNScorer(X, y, division.splits, k), settings.size_weight)
    if settings.method == ALL_FEATURES:
        mask = np.ones(X.shape[1], bool)
        record = {"best": fitness.value(mask, np.inf), "evaluations": 1, "seconds": time.thread_time() - started}
    else:
        options = settings.options | hints(settings.method, X, y)
        result = minimize_binary(fitness, X.shape[1], settings.method, rng=seed, options=options, **_budget(settings))
        mask, record = result.x, _search_measures(result, started)
    record |= {
        "subset": np.packbits(mask).tobytes().hex(),
        "selected": int(mask.sum()),
        "features": len(mask),
        "accuracy": fitness.entry(mask).score if mask.any() else 0.0,
        "distinct_subsets": len(fitness.entries),
        "mean_subset_size": float(np.mean([entry.size for entry in fitness.entries.values()])),
        "rows": len(data[1]),
        "classes": int(data[1].max()) + 1,
    }
    if division.seen < len(division.y):
        columns = division.X[:, mask] if mask.any() else division.X
        for metric in ("accuracy", "balanced_accuracy"):
            scorer = KNNScorer(columns, division.y, division.test_split, k, metric=metric)
            record[f"test_{metric}"] = scorer.accuracy(np.full(columns.shape[1], mask.any()))
        record["test_majority_rate"] = float(np.mean(division.y[division.seen :] == np.bincount(y).argmax()))
    return record


def subset_mask(record: Any) -> Any:
    packed = np.frombuffer(bytes.fromhex(record["subset"]), np.uint8)
    return np.unpackbits(packed, count=int(record["features"])).view(bool)


@cache
def warm_up(method: str, on_data: bool) -> None:
    """Compile, or load from the disk cache, what such a run needs, so that no run's time includes it."""
    if method != ALL_FEATURES:
        minimize_binary(np.sum, 2, method, iterations=1, rng=0)
    if not on_data:
        f = benchmark_function("f1")
        minimize(f, f.bounds, "random", iterations=1, rng=0)
        return
    X = np.random.default_rng(0).integers(3, size=(20, 2))
    fitness = LazyFitness(KNNScorer(X, X[:, 0], [(np.arange(10), np.arange(10, 20))]), 0.0)
    fitness.value(np.ones(2), np.inf)
    fitness.score_all([np.ones(2, bool)])
    if method != ALL_FEATURES:
        hints(method, X.astype(float), X[:, 0])
