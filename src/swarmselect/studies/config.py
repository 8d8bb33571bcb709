"""The workflow's config as studies, and a study as jobs."""

import itertools
from dataclasses import dataclass, fields
from typing import Any

from swarmselect.checks import one_of
from swarmselect.datasets.register import register
from swarmselect.functions import catalogue
from swarmselect.optimizers.registry import ALGORITHMS, full_options, resolve
from swarmselect.studies.settings import ALL_FEATURES, Settings

Config = dict[str, Any]
FUNCTIONS, SELECTION, BHGSO = PAPER_STUDIES = ("ihho-functions", "ihho-selection", "bhgso")
EVERY = "_"  # in a job's name: all the problems, algorithms or runs


@dataclass(frozen=True)
class Job:
    study: str
    name: str  # problem/algorithm/run
    problems: list[str]
    algorithms: list[str]
    runs: list[int]


class Study:
    """One entry of the config's `studies`, with what it inherits filled in and every name checked."""

    def __init__(self, config: Config, name: str) -> None:
        self.name, self.config, own = name, config, config["studies"][name]
        self.like: str = own.get("like", name)
        one_of(f"study (in {name}.like)", self.like, config["studies"])
        self.keys = config["studies"][self.like] | own
        for key in ("protocol", "problems", "algorithms", "population", "runs"):
            if key not in self.keys:
                raise ValueError(f"Study {name} has no {key}.")
        self.problems: list[str] = [*self.keys["problems"], *own.get("more_problems", [])]
        self.algorithms: list[str] = [*self.keys["algorithms"], *own.get("more_algorithms", [])]
        self.runs: int = self.keys["runs"]
        self.on_data = self.keys["protocol"] != "function"
        problems = [*register(), *config.get("datasets", {})] if self.on_data else list(catalogue.FUNCTIONS)
        for problem in (*self.problems, *self.keys.get("per_problem", {})):
            one_of(f"{'data set' if self.on_data else 'function'} (in {name})", problem, problems)
        algorithms = [*ALGORITHMS, *config.get("algorithms", {}), *[ALL_FEATURES] * self.on_data]
        for algorithm in (*self.algorithms, *self.keys.get("options", {})):
            one_of(f"algorithm (in {name})", algorithm, algorithms)
        self._options = {algorithm: self._full_options(algorithm) for algorithm in self.algorithms}

    def presentation(self) -> Config:
        """What tables and figures need to know beyond the records."""
        own = self.config["studies"][self.name]
        labels = {name: entry.get("label", name) for name, entry in self.config.get("algorithms", {}).items()}
        shown = {key: self.keys[key] for key in ("stand_ins", "design_half", "like", "reading") if key in self.keys}
        added = {key: own[key] for key in ("more_problems", "more_algorithms") if key in own}
        return shown | added | {"labels": {name: labels[name] for name in self.algorithms if name in labels}}

    def method(self, algorithm: str) -> str:
        return str(self.config.get("algorithms", {}).get(algorithm, {}).get("method", algorithm))

    def _full_options(self, algorithm: str) -> dict[str, Any]:
        if algorithm == ALL_FEATURES:
            return {}
        function, entry = resolve(self.method(algorithm))
        if entry.bits_only and not self.on_data:
            raise ValueError(f"{algorithm} (in {self.name}) searches bits, not functions.")
        variant = self.config.get("algorithms", {}).get(algorithm, {}).get("options", {})
        inherited = self.config["studies"][self.like].get("options", {}).get(algorithm, {})
        return full_options(function, variant | inherited | self.keys.get("options", {}).get(algorithm, {}))

    def _keys_for(self, problem: str) -> Config:
        return dict(self.keys | self.keys.get("per_problem", {}).get(problem, {}))

    def settings(self, problem: str, algorithm: str) -> Settings:
        keys = self._keys_for(problem)
        chosen = {field.name: keys[field.name] for field in fields(Settings) if field.name in keys}
        own: Config = {"method": self.method(algorithm), "options": self._options[algorithm]}
        return Settings(**chosen | own, seed=self.config["seed"], seed_name=self.like)

    def jobs(self) -> list[Job]:
        """A job starts a process, which takes about a second, so `job_per` sets how finely the work is cut."""
        jobs = []
        for problem in self.problems if "problem" in self.keys["job_per"] else [EVERY]:
            per = self._keys_for(problem)["job_per"]
            algorithms = self.algorithms if "algorithm" in per else [EVERY]
            runs: list[Any] = list(range(self.runs)) if "run" in per else [EVERY]
            for algorithm, run in itertools.product(algorithms, runs):
                parts = zip((problem, algorithm, run), (self.problems, self.algorithms, range(self.runs)), strict=True)
                chosen: list[Any] = [list(every) if one == EVERY else [one] for one, every in parts]
                jobs.append(Job(self.name, f"{problem}/{algorithm}/{run}", *chosen))
        return jobs


def studies(config: Config) -> dict[str, Study]:
    return {name: Study(config, name) for name in config["studies"]}
