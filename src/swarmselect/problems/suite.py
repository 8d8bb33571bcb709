"""Minimising a function of CEC 2017, CEC 2022 or BBOB."""

from dataclasses import dataclass
from functools import cache

from swarmselect.checks import whole_number
from swarmselect.functions import BenchmarkFunction, benchmark_function
from swarmselect.functions.suites import DEFAULT_DIMENSIONS, LIBRARY_SUITES, SUITE_FUNCTIONS
from swarmselect.problems.contender import Settings
from swarmselect.problems.measures import SUITE_ERROR, Measure
from swarmselect.problems.minimisation import PROTOCOL, FunctionTrial, Minimisation
from swarmselect.problems.problem import Seeds

DEFAULT_INSTANCES = tuple(range(1, 16))


@dataclass(frozen=True)
class SuiteProblem(Minimisation):
    name: str
    benchmark: str
    dimensions: int = DEFAULT_DIMENSIONS

    module = "problems.suite"

    @property
    def suite(self) -> str:
        return SUITE_FUNCTIONS[self.benchmark][0]

    def settings(self) -> Settings:
        return {"protocol": PROTOCOL, "benchmark": self.benchmark, "dimensions": self.dimensions}

    def key(self) -> Settings:
        return self.settings() | {"name": self.name}

    def describe(self) -> list[str]:
        return [self.family]

    def check(self) -> None:
        whole_number("dimensions", self.dimensions, least=2)
        self.function(0)

    def function(self, run: int) -> BenchmarkFunction:
        return _function(self.benchmark, self.dimensions, None)

    def trial(self, run: int, seeds: Seeds) -> FunctionTrial:
        f = self.function(run)
        return FunctionTrial(f, f.bounds, f.optimum)

    @property
    def seconds_per_evaluation(self) -> float:
        return 1.5e-6 + 2e-9 * self.dimensions**2

    @property
    def optimum(self) -> float:
        return self.optimum_in(0)

    def optimum_in(self, run: int) -> float:
        return self.function(run).optimum

    @property
    def objective(self) -> Measure:
        return SUITE_ERROR

    @property
    def title(self) -> str:
        return f"F{SUITE_FUNCTIONS[self.benchmark][1]}"

    @property
    def long_title(self) -> str:
        return f"{self.title} {self.function(0).title}"

    @property
    def family(self) -> str:
        return f"{LIBRARY_SUITES[self.suite].title} in {self.dimensions} dimensions"

    @property
    def setting(self) -> str:
        return "The functions are shifted and rotated as their organisers defined them, and are computed by minionpy."


@dataclass(frozen=True)
class BBOBProblem(SuiteProblem):
    """The runs take its instances in turn."""

    instances: tuple[int, ...] = DEFAULT_INSTANCES

    has_targets = True

    def settings(self) -> Settings:
        return super().settings() | {"instances": list(self.instances)}

    def check(self) -> None:
        if not self.instances:
            raise ValueError("instances must name at least one instance.")
        whole_number("dimensions", self.dimensions, least=2)
        for run, instance in enumerate(self.instances):
            whole_number("An instance", instance)
            self.function(run)

    def function(self, run: int) -> BenchmarkFunction:
        return _function(self.benchmark, self.dimensions, self.instances[run % len(self.instances)])

    @property
    def setting(self) -> str:
        listed = ", ".join(map(str, self.instances))
        return f"The functions are computed by ioh. The runs take these instances in turn: {listed}."


@cache
def _function(name: str, dimensions: int, instance: int | None) -> BenchmarkFunction:
    return benchmark_function(name, dimensions=dimensions, instance=instance)
