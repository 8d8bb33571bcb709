"""The one definition of "the same run"."""

import json
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from typing import Any, NamedTuple

from swarmselect.files import digest_of_json
from swarmselect.problems.build import build_problem, own_settings
from swarmselect.problems.contender import Contender
from swarmselect.problems.data import Shelf
from swarmselect.problems.problem import Problem, Record, Seeds
from swarmselect.sources import source_digest
from swarmselect.studies.formats import current_settings
from swarmselect.studies.records import RECORD_FORMAT

SECONDS_PER_RUN = 0.01  # what a run costs before its first evaluation


class RunKey(NamedTuple):
    """Two runs with equal keys give equal records, whichever study asks for them."""

    experiment: str
    number: int
    traced: bool


@dataclass(frozen=True, eq=False)
class Experiment:
    """One algorithm on one problem."""

    problem: Problem
    contender: Contender
    seeds: Seeds

    @cached_property
    def key(self) -> str:
        """A digest of all that decides the runs, but for the package's own source."""
        return digest_of_json([self.problem.key(), self.contender.key(), self.seeds.base, self.seeds.family])

    @cached_property
    def settings(self) -> str:
        seeds = {"seed": self.seeds.base, "seed_name": self.seeds.family}
        return json.dumps(self.problem.settings() | self.contender.settings() | seeds, sort_keys=True)

    @property
    def code(self) -> str:
        """A digest of the package's source that the runs use."""
        return source_digest(self.problem.module, *self.contender.modules)


@dataclass(frozen=True)
class Run:
    experiment: Experiment
    number: int
    traced: bool = False

    @classmethod
    def of(cls, record: Mapping[str, Any], shelf: Shelf) -> "Run":
        """The run that a record, or the identity at the head of one, describes."""
        settings = current_settings(record)
        experiment = _stored_experiment(record["problem"], record["algorithm"], settings, shelf)
        return cls(experiment, record["run"], record.get("trace_first") is not None)

    @property
    def key(self) -> RunKey:
        return RunKey(self.experiment.key, self.number, self.traced)

    @property
    def seed(self) -> int:
        experiment = self.experiment
        return experiment.seeds.of(experiment.problem.name, self.number, experiment.contender.name)

    @property
    def seconds(self) -> float:
        """A rough guess."""
        experiment = self.experiment
        per_evaluation = experiment.problem.seconds_per_evaluation + experiment.contender.seconds_per_evaluation
        return SECONDS_PER_RUN + per_evaluation * experiment.contender.expected_evaluations

    def identity(self, study: str) -> Record:
        """The head of its record."""
        return {
            "format": RECORD_FORMAT,
            "study": study,
            "problem": self.experiment.problem.name,
            "algorithm": self.experiment.contender.name,
            "run": self.number,
            "seed": self.seed,
            "settings": self.experiment.settings,
        }

    def perform(self, study: str) -> Record:
        contender = self.experiment.contender
        record = self.identity(study) | {"environment": environment(), "code": self.experiment.code}
        contender.warm_up()
        trial = self.experiment.problem.trial(self.number, self.experiment.seeds)
        record |= trial.search(contender, self.seed)
        if self.traced:
            record |= trial.trace(contender, self.seed, record)
        return record


@lru_cache(maxsize=2**14)
def _stored_experiment(problem: str, algorithm: str, stored: str, shelf: Shelf) -> Experiment:
    settings = json.loads(stored)
    contender = Contender(algorithm, **own_settings(Contender, settings))
    seeds = Seeds(settings["seed"], settings["seed_name"])
    return Experiment(build_problem(problem, settings, shelf), contender, seeds)


@cache
def environment() -> str:
    from llvmlite.binding import get_host_cpu_name

    versions = {package: version(package) for package in ("swarmselect", "numpy", "scipy", "numba", "llvmlite")}
    machine = {"python": platform.python_version(), "platform": f"{platform.system()} {platform.machine()}"}
    return json.dumps(versions | machine | {"processor": get_host_cpu_name()})
