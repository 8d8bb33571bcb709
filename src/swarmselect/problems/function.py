"""Minimising one of f1 to f23."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.optimize import OptimizeResult

from swarmselect.checks import one_of
from swarmselect.functions import BenchmarkFunction, benchmark_function
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.minimize import minimize
from swarmselect.problems.contender import Contender, Settings
from swarmselect.problems.minimisation import PROTOCOL, FunctionTrial, Minimisation
from swarmselect.problems.problem import Record, Seeds, without_none

SHIFTS = ("none", "diagonal", "alternating")
# The constants that these formulas add and take away again, in 30 dimensions.
_CANCELLING = {"f9": 300.0, "f10": 20 + math.e, "f11": 1.0}


@dataclass(frozen=True)
class FunctionProblem(Minimisation):
    name: str
    shift: str = "none"
    f6_floor: bool = True
    dimensions: int | None = None
    benchmark: str | None = None  # the function's name, where the problem has another

    module = "problems.function"
    can_trace = True
    seconds_per_evaluation = 5e-7

    @property
    def formula(self) -> str:
        return "f6-no-floor" if self.title == "f6" and not self.f6_floor else self.title

    def settings(self) -> Settings:
        optional = without_none(dimensions=self.dimensions, benchmark=self.benchmark)
        return {"protocol": PROTOCOL, "shift": self.shift, "f6_floor": self.f6_floor, **optional}

    def key(self) -> Settings:
        optional = without_none(dimensions=self.dimensions)
        return {"name": self.name, "formula": self.formula, "shift": self.shift, **optional}

    def describe(self) -> list[str]:
        floor = "f6 with the floor" if self.f6_floor else "f6 without the floor"
        return [floor] if self.shift == "none" else [floor, f"the {self.shift} shift"]

    def check(self) -> None:
        one_of("function", self.title, FUNCTIONS)
        one_of("shift", self.shift, SHIFTS)
        self.function()

    def function(self, rng: int | None = None) -> BenchmarkFunction:
        span = np.ptp(benchmark_function(self.formula, dimensions=self.dimensions).bounds, axis=1)
        signs = (-1) ** np.arange(1, len(span) + 1)
        shifts = {"none": 0.0, "diagonal": -0.1 * span, "alternating": 0.15 * signs * span}
        return benchmark_function(self.formula, dimensions=self.dimensions, shift=shifts[self.shift], rng=rng)

    def trial(self, run: int, seeds: Seeds) -> FunctionTrial:
        f = self.function()
        return TracedTrial(f, f.bounds, f.optimum, noise=float(FUNCTIONS[self.formula].noisy), problem=self)

    def moved(self) -> "FunctionProblem | None":
        if self.shift != "none":
            return None
        twin = replace(self, name=f"{self.name}-moved", benchmark=self.title, shift="alternating")
        try:
            twin.check()
        except ValueError:  # its least value would change
            return None
        return twin

    @property
    def noise_scale(self) -> float:
        return _CANCELLING.get(self.title, abs(self.optimum))

    @cached_property
    def optimum(self) -> float:
        return benchmark_function(self.formula, dimensions=self.dimensions).optimum

    @property
    def title(self) -> str:
        return self.benchmark or self.name

    @property
    def long_title(self) -> str:
        return f"{self.title} {FUNCTIONS[self.formula].title}"

    @property
    def family(self) -> str:
        family = "Classic functions"
        if self.dimensions:
            family += f" in {self.dimensions} dimensions"
        return family if self.shift == "none" else f"{family}, {self.shift} shift"

    @property
    def setting(self) -> str:
        sentences = ["The functions are those of Yao, Liu and Lin (1999)."]
        if self.dimensions is None:
            sentences.append("f1 to f13 have 30 dimensions, and f14 to f23 have 2 to 6.")
        if self.shift == "diagonal":
            sentences.append("Each optimum is moved by −10% of the range in every coordinate.")
        if self.shift == "alternating":
            sentences.append("Each optimum is moved by 15% of the range, down and up in alternate coordinates.")
        return " ".join(sentences)


@dataclass(frozen=True, kw_only=True)
class TracedTrial(FunctionTrial):
    problem: FunctionProblem

    def trace(self, contender: Contender, seed: int, record: Mapping[str, Any]) -> Record:
        """By running again, so that watching costs the timed run nothing."""
        recorded = set(record["curve_iterations"])
        last = max(recorded)
        snapshots = (1, max(1, last // 4), last)
        observed = self.problem.function(rng=seed)
        first, mean, positions = [], [], []

        def watch(state: OptimizeResult) -> None:
            if state.nit in recorded:
                first.append(float(state.population[0, 0]))
                mean.append(float(observed(state.population).mean()))
            for _ in range(snapshots.count(state.nit)):
                positions.extend(state.population[:, :2].ravel().tolist())

        minimize(self.f, self.bounds, rng=seed, callback=watch, **contender.arguments())
        return {"trace_first": first, "trace_mean": mean, "trace_positions": positions}
