"""Functions that libraries compute: CEC's by minionpy, and BBOB's by ioh."""

import threading
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.extras import optional_library
from swarmselect.functions.benchmark import BenchmarkFunction
from swarmselect.functions.suites import DEFAULT_DIMENSIONS, LIBRARY_SUITES, SUITE_FUNCTIONS
from swarmselect.optimizers.objective import Objective
from swarmselect.optimizers.port import Floats

Batch = Callable[[list[list[float]]], list[float]]  # both libraries read lists faster than arrays


class LibraryFunction(BenchmarkFunction, Objective):
    def __init__(self, name: str, dimensions: int | None) -> None:
        self.name = name
        self.suite, self.number = SUITE_FUNCTIONS[name]
        suite = LIBRARY_SUITES[self.suite]
        self.title = suite.titles[self.number]
        self.dimensions = DEFAULT_DIMENSIONS if dimensions is None else whole_number("dimensions", dimensions, 2)
        if suite.dimensions and self.dimensions not in suite.dimensions:
            choices = ", ".join(map(str, suite.dimensions))
            raise ValueError(f"{suite.title} is not defined in {dimensions} dimensions. Choose from: {choices}.")
        self.bounds = [(-suite.bound, suite.bound)] * self.dimensions
        self.shift = np.zeros(self.dimensions)

    @abstractmethod
    def _load(self) -> Batch: ...

    @cached_property
    def _batch(self) -> Batch:
        return self._load()

    def __getstate__(self) -> dict[str, object]:
        """The libraries' objects cannot be pickled."""
        return {name: value for name, value in vars(self).items() if name != "_batch"}

    def _at(self, points: Floats) -> list[float]:
        return self._batch(points.tolist())

    def value(self, x: Floats, beat: float) -> float:
        return self._batch([x.tolist()])[0]

    def values(self, points: Floats, beat: Floats) -> list[float]:
        return self._at(points)


class CECFunction(LibraryFunction):
    """minionpy keeps the last function's data, and knows them by number and dimension but not by year.

    After another year's function, it would give wrong values or crash. A function that we never use makes it reload.
    """

    _lock = threading.Lock()
    _last_caller: tuple[str, int] | None = None  # the suite and the thread

    def __init__(self, name: str, dimensions: int | None) -> None:
        super().__init__(name, dimensions)
        self.optimum = LIBRARY_SUITES[self.suite].optima[self.number]

    def _load(self) -> Batch:
        minionpy = optional_library("minionpy")
        function = getattr(minionpy, f"{self.suite.upper()}Functions")(self.number, self.dimensions)

        def batch(points: list[list[float]]) -> list[float]:
            caller = (self.suite, threading.get_ident())
            with CECFunction._lock:
                if caller != CECFunction._last_caller:
                    minionpy.CEC2022Functions(1, 2)([[0.0, 0.0]])
                    CECFunction._last_caller = caller
                return function(points)

        return batch


class BBOBFunction(LibraryFunction):
    MOST_INSTANCES = 100_000  # the suite seeds an instance with 10,000 times its number, in 32 bits

    def __init__(self, name: str, dimensions: int | None, instance: int | None) -> None:
        super().__init__(name, dimensions)
        self.instance = 1 if instance is None else whole_number("instance", instance)
        if self.instance > self.MOST_INSTANCES:
            raise ValueError(f"instance must be at most {self.MOST_INSTANCES}, not {instance}.")
        self.optimum = self._batch.optimum.y  # type: ignore[attr-defined]

    def _load(self) -> Batch:
        ioh = optional_library("ioh")
        return ioh.get_problem(self.number, self.instance, self.dimensions, ioh.ProblemClass.BBOB)
