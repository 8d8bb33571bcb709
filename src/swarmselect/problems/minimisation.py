"""Minimising a function on a box, wherever the function comes from."""

import math
import time
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy.optimize import OptimizeResult

from swarmselect.functions import benchmark_function
from swarmselect.optimizers.minimize import minimize
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.registry import resolve
from swarmselect.problems.contender import Contender
from swarmselect.problems.measures import ERROR, Measure
from swarmselect.problems.problem import Problem, Record, Seeds, Trial, search_measures

PROTOCOL = "function"


@dataclass(frozen=True)
class FunctionTrial(Trial):
    f: Callable[[Floats], Any]
    bounds: list[tuple[float, float]]
    optimum: float  # -inf where it is not known
    noise: float = 0.0  # the most by which two values at one point differ

    def warm_up(self) -> None:
        """Compile or load the function, so that no run's time includes that."""
        self.f(np.mean(self.bounds, axis=1))

    def search(self, contender: Contender, seed: int) -> Record:
        _warm_up_run_loop()
        self.warm_up()
        arguments = contender.arguments()
        started = time.thread_time()
        result = minimize(self.f, self.bounds, rng=seed, **arguments)
        record = search_measures(result, started, contender) | self._error(result.fun) | {"point": result.x.tolist()}
        if not contender.is_ours:
            self._check_claim(result)
        return record

    def _check_claim(self, result: OptimizeResult) -> None:
        """An algorithm does not mark its own work."""
        low, high = np.transpose(self.bounds)
        if not ((low <= result.x) & (result.x <= high)).all():
            raise ValueError("Its best point is outside the bounds. Pass points through search.clip.")
        if math.isfinite(self.noise) and not _close(self.f(result.x), result.fun, self.noise):
            raise ValueError(f"It reports {result.fun:g} for a point whose value is {self.f(result.x):g}.")

    def rescore(self, record: Mapping[str, Any]) -> dict[str, float]:
        value = self.f(np.array(record["point"]))
        if abs(value - record["best"]) < self.noise:
            value = record["best"]
        return {"best": value} | self._error(record["best"])

    def _error(self, value: float) -> dict[str, float]:
        return {"error": max(value - self.optimum, 0.0)} if math.isfinite(self.optimum) else {}


def _close(a: float, b: float, noise: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=noise)


class Minimisation(Problem):
    kind = "Function"
    score = "error"
    paired = False

    @abstractmethod
    def trial(self, run: int, seeds: Seeds) -> FunctionTrial: ...

    def accept(self, contender: Contender) -> None:
        if not contender.searches or resolve(contender.method)[1].bits_only:
            raise ValueError(f"{contender.name} searches bits, not functions.")

    def fetch(self) -> None:
        self.trial(0, Seeds(0, "")).warm_up()

    @property
    def usual_budget(self) -> int:
        return 10_000 * len(self.trial(0, Seeds(0, "")).bounds)

    @property
    def objective(self) -> Measure:
        return ERROR

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (self.objective,)

    @property
    def noise_scale(self) -> float:
        return abs(self.optimum) if math.isfinite(self.optimum) else 0.0


@cache
def _warm_up_run_loop() -> None:
    """It has compiled parts that only a compiled function reaches."""
    f = benchmark_function("f1")
    minimize(f, f.bounds, "random", iterations=1, rng=0)
