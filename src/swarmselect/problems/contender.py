"""An algorithm as a study runs it: under a name, with its options and its budget."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from swarmselect.checks import whole_number
from swarmselect.files import digest
from swarmselect.fingerprint import fingerprint
from swarmselect.optimizers.minimize import DEFAULT_ITERATIONS, minimize_binary
from swarmselect.optimizers.registry import ALGORITHMS, Method, full_options, resolve

ALL_FEATURES = "all-features"  # scored like an algorithm, but searches nothing
# Rough seconds that an algorithm spends on each evaluation, where that is not next to nothing.
_OVERHEAD = {"cma-es": 1.2e-5}
_OTHERS_OVERHEAD = 1e-5
Settings = dict[str, Any]  # plain JSON


@dataclass(frozen=True)
class Contender:
    name: str
    method: Method
    population: int
    iterations: int | None = None
    max_evaluations: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    method_checksum: str | None = None  # of a user's own method

    def checked(self) -> "Contender":
        """With every option spelt out, and a user's own method pinned by its content."""
        if not self.searches:
            return self
        function, entry = resolve(self.method)
        whole_number(f"The population of {self.name}", self.population, entry.least_population)
        for name, limit in (("iterations", self.iterations), ("max_evaluations", self.max_evaluations)):
            if limit is not None:
                whole_number(name, limit)
        checksum = fingerprint(self.method) if callable(self.method) else self._file_checksum()
        return replace(self, options=full_options(function, self.options), method_checksum=checksum)

    @property
    def searches(self) -> bool:
        return self.method != ALL_FEATURES

    @property
    def is_ours(self) -> bool:
        return not self.searches or self.method in ALGORITHMS

    @property
    def modules(self) -> tuple[str, ...]:
        """The package's modules that hold the algorithm."""
        if not isinstance(self.method, str) or self.method not in ALGORITHMS:
            return ()
        return ("optimizers.algorithms." + ALGORITHMS[self.method].entry.partition(".")[0],)

    @property
    def expected_iterations(self) -> int:
        """Under a budget alone, those that it buys at one evaluation per member."""
        if self.iterations is None and self.max_evaluations:
            return math.ceil(self.max_evaluations / self.population)
        return self.iterations or DEFAULT_ITERATIONS

    @property
    def expected_evaluations(self) -> int:
        if not self.searches:
            return 1
        return self.max_evaluations or self.population * self.expected_iterations

    @property
    def seconds_per_evaluation(self) -> float:
        return _OVERHEAD.get(str(self.method), 0.0) if self.is_ours else _OTHERS_OVERHEAD

    def settings(self) -> Settings:
        """What a record stores."""
        method = self.method if isinstance(self.method, str) else f"<{self.name}>"
        return {"method": method, "method_checksum": self.method_checksum, **self._search_settings()}

    def key(self) -> Settings:
        """All that decides its runs. An option at its default is left out, so that adding one invalidates nothing."""
        if not self.searches:
            return {"name": self.name, "method": self.method}
        key = {"name": self.name, "method": self.method_checksum or self.method, **self._search_settings()}
        if self.is_ours:
            defaults = _default_options(self.method)
            key["options"] = {name: value for name, value in self.options.items() if (name, value) not in defaults}
        return key

    def arguments(self) -> Settings:
        """Those of `minimize` and `minimize_binary`."""
        if self._file_checksum() not in (None, self.method_checksum):
            raise ValueError(f"{self.method} has changed since these runs were planned.")
        return {"method": self.method, **self._search_settings()}

    def probe(self) -> None:
        """Start one of our algorithms, since some refuse a combination of options only then."""
        if self.modules and self.key()["options"]:
            minimize_binary(np.sum, 2, **replace(self, max_evaluations=1).arguments())

    def warm_up(self) -> None:
        """Compile the algorithm, or load it from the disk cache, so that no run's time includes that."""
        if self.modules:
            _warm_up(self.method)

    def _search_settings(self) -> Settings:
        return {
            "population": self.population,
            "iterations": self.iterations,
            "max_evaluations": self.max_evaluations,
            "options": dict(self.options),
        }

    def _file_checksum(self) -> str | None:
        if isinstance(self.method, str) and self.method.endswith(".py"):
            return digest(Path(self.method).read_bytes())
        return None


@cache
def _default_options(method: str) -> list[tuple[str, object]]:
    return list(full_options(resolve(method)[0], None).items())


@cache
def _warm_up(method: str) -> None:
    minimize_binary(np.sum, 2, method, iterations=2, rng=0)
