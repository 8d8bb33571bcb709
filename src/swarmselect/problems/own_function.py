"""Minimising a user's own function."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.optimizers.minimize import box_of, minimize
from swarmselect.problems.contender import Contender, Settings
from swarmselect.problems.measures import BEST_VALUE, ERROR, Measure
from swarmselect.problems.minimisation import PROTOCOL, FunctionTrial, Minimisation
from swarmselect.problems.problem import Record, Seeds
from swarmselect.problems.supplied import Supplied
from swarmselect.user_code import described


@dataclass(frozen=True)
class OwnFunctionProblem(Minimisation):
    name: str
    function: Supplied
    bounds: tuple[tuple[float, float], ...]
    least_value: float | None

    module = "problems.own_function"
    is_ours = False
    seconds_per_evaluation = 2e-5

    @classmethod
    def of(cls, name: str, settings: Mapping[str, Any]) -> "OwnFunctionProblem":
        """`bounds` is a pair for each dimension, or one pair for all of the `dimensions`."""
        function = Supplied.of(settings["function"])
        bounds = settings.get("bounds", getattr(function.value, "bounds", None))
        optimum = settings.get("optimum", getattr(function.value, "optimum", None))
        if bounds is None:
            raise ValueError(
                f"The function {name} needs bounds, as in {{function: mine.py, bounds: [[0, 1], [0, 5]]}}."
            )
        if is_one_pair(bounds):
            bounds = [bounds] * whole_number(
                f"With one pair of bounds for {name}, dimensions", settings.get("dimensions")
            )
        if optimum is not None and not (isinstance(optimum, Real) and math.isfinite(optimum)):
            raise ValueError(f"The optimum of {name} must be a finite number, not {optimum!r}.")
        low, high = box_of(bounds)
        pairs = tuple(zip(low.tolist(), high.tolist(), strict=True))
        return cls(name, function, pairs, None if optimum is None else float(optimum))

    def settings(self) -> Settings:
        function = self.function.settings()
        return {"protocol": PROTOCOL, "function": function, "bounds": self.bounds, "optimum": self.least_value}

    def key(self) -> Settings:
        return self.settings() | {"name": self.name, "function": self.function.checksum}

    def describe(self) -> list[str]:
        return [f"{len(self.bounds)} dimensions"]

    def check(self) -> None:
        f = self.function.load("function")
        try:
            minimize(f, self.bounds, "random", max_evaluations=1, rng=0)
        except Exception as error:
            raise ValueError(f"The function {self.name} failed with {described(error)}") from error

    def trial(self, run: int, seeds: Seeds) -> FunctionTrial:
        return OwnFunctionTrial(self.function.load("function"), list(self.bounds), self.optimum, noise=math.inf)

    @property
    def optimum(self) -> float:
        return -math.inf if self.least_value is None else self.least_value

    @property
    def objective(self) -> Measure:
        return BEST_VALUE if self.least_value is None else ERROR

    @property
    def family(self) -> str:
        return "Other functions" if self.least_value is None else "Other functions with a known optimum"


def is_one_pair(bounds: object) -> bool:
    return isinstance(bounds, list | tuple | np.ndarray) and len(bounds) == 2 and np.isscalar(bounds[0])


class OwnFunctionTrial(FunctionTrial):
    def warm_up(self) -> None:
        """A call may be dear, and the function need not be defined at the box's centre."""

    def search(self, contender: Contender, seed: int) -> Record:
        record = super().search(contender, seed)
        if record["best"] < self.optimum - 1e-6 * max(abs(self.optimum), 1):
            raise ValueError(f"It found {record['best']:.10g}, below the stated optimum of {self.optimum:.10g}.")
        return record
