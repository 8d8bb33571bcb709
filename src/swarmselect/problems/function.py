"""Minimising a benchmark function."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy.optimize import OptimizeResult

from swarmselect.checks import one_of
from swarmselect.functions import BenchmarkFunction, benchmark_function
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.minimize import minimize
from swarmselect.optimizers.registry import resolve
from swarmselect.problems.contender import Contender, Settings
from swarmselect.problems.problem import Problem, Record, Seeds, Trial, search_measures

PROTOCOL = "function"
SHIFTS = ("none", "diagonal", "alternating")
# The constants that these formulas add and take away again.
_CANCELLING = {"f9": 300.0, "f10": 20 + math.e, "f11": 1.0}


@dataclass(frozen=True)
class FunctionProblem(Problem):
    name: str
    shift: str = "none"
    f6_floor: bool = True

    module = "problems.function"
    kind = "Function"
    score = "error"
    can_trace = True

    @property
    def formula(self) -> str:
        return "f6-no-floor" if self.name == "f6" and not self.f6_floor else self.name

    def settings(self) -> Settings:
        return {"protocol": PROTOCOL, "shift": self.shift, "f6_floor": self.f6_floor}

    def key(self) -> Settings:
        return {"name": self.name, "formula": self.formula, "shift": self.shift}

    def describe(self) -> list[str]:
        floor = "f6 with the floor" if self.f6_floor else "f6 without the floor"
        return [floor] if self.shift == "none" else [floor, f"the {self.shift} shift"]

    def check(self) -> None:
        one_of("function", self.name, FUNCTIONS)
        one_of("shift", self.shift, SHIFTS)
        self.function()

    def accept(self, contender: Contender) -> None:
        if not contender.searches or resolve(contender.method)[1].bits_only:
            raise ValueError(f"{contender.name} searches bits, not functions.")

    def function(self) -> BenchmarkFunction:
        span = np.ptp(benchmark_function(self.formula).bounds, axis=1)
        signs = (-1) ** np.arange(1, len(span) + 1)
        shifts = {"none": 0.0, "diagonal": -0.1 * span, "alternating": 0.15 * signs * span}
        return benchmark_function(self.formula, shift=shifts[self.shift])

    def fetch(self) -> None:
        f = self.function()
        f(np.mean(f.bounds, axis=1))

    def trial(self, run: int, seeds: Seeds) -> Trial:
        return FunctionTrial(self.function(), FUNCTIONS[self.formula].noisy)

    @property
    def seconds_per_evaluation(self) -> float:
        return 5e-7

    @property
    def noise_scale(self) -> float:
        return _CANCELLING.get(self.name, abs(self.optimum))

    @property
    def optimum(self) -> float:
        return FUNCTIONS[self.formula].optimum

    @property
    def long_title(self) -> str:
        return f"{self.name} {FUNCTIONS[self.formula].title}"


@dataclass(frozen=True)
class FunctionTrial(Trial):
    f: BenchmarkFunction
    noisy: bool  # whether a uniform draw from 0 to 1 is added to each value

    def search(self, contender: Contender, seed: int) -> Record:
        _warm_up()
        self.f(np.mean(self.f.bounds, axis=1))  # compiles it before the clock starts
        arguments = contender.arguments()
        started = time.thread_time()
        result = minimize(self.f, self.f.bounds, rng=seed, **arguments)
        return search_measures(result, started) | {"error": self._error(result.fun), "point": result.x.tolist()}

    def trace(self, contender: Contender, seed: int, record: Mapping[str, Any]) -> Record:
        """By running again, so that watching costs the timed run nothing."""
        recorded = set(record["curve_iterations"])
        last = max(recorded)
        snapshots = (1, max(1, last // 4), last)
        observed = benchmark_function(self.f.name, shift=self.f.shift, rng=seed)
        first, mean, positions = [], [], []

        def watch(state: OptimizeResult) -> None:
            if state.nit in recorded:
                first.append(float(state.population[0, 0]))
                mean.append(float(observed(state.population).mean()))
            for _ in range(snapshots.count(state.nit)):
                positions.extend(state.population[:, :2].ravel().tolist())

        minimize(self.f, self.f.bounds, rng=seed, callback=watch, **contender.arguments())
        return {"trace_first": first, "trace_mean": mean, "trace_positions": positions}

    def rescore(self, record: Mapping[str, Any]) -> dict[str, float]:
        value = self.f(record["point"])
        if self.noisy and abs(value - record["best"]) < 1:
            value = record["best"]
        return {"best": value, "error": self._error(record["best"])}

    def _error(self, value: float) -> float:
        return max(value - self.f.optimum, 0.0)


@cache
def _warm_up() -> None:
    """The run loop has compiled parts that only a compiled function reaches."""
    f = benchmark_function("f1")
    minimize(f, f.bounds, "random", iterations=1, rng=0)
