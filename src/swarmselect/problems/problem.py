"""What every kind of problem offers to a study."""

import hashlib
import json
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy.optimize import OptimizeResult

from swarmselect.optimizers.port import Floats
from swarmselect.problems.contender import Contender, Settings
from swarmselect.problems.measures import Measure

Record = dict[str, Any]  # docs/records.md lists the fields
CURVE_POINTS = 150


@dataclass(frozen=True)
class Seeds:
    base: int
    family: str  # studies of one family share their splits and their searches' seeds

    def of(self, *names: object) -> int:
        """A seed that depends on these names and nothing else, so that adding a run changes no other."""
        hashed = hashlib.sha256(json.dumps([self.base, self.family, *names]).encode()).digest()
        return int.from_bytes(hashed[:6], "big")


class Trial(ABC):
    """One run's instance of a problem, which is the same for every algorithm."""

    @abstractmethod
    def search(self, contender: Contender, seed: int) -> Record:
        """Run the search, and measure its result."""

    @abstractmethod
    def rescore(self, record: Mapping[str, Any]) -> dict[str, float]:
        """The measures that belong to a record's point or subset, by an oracle that the search does not use."""

    def trace(self, contender: Contender, seed: int, record: Mapping[str, Any]) -> Record:
        """How the population moved in that search."""
        raise NotImplementedError


class Problem(ABC):
    """A function or a selection task. Building one reads no data, so that records can be analysed without it."""

    name: str
    module: ClassVar[str]  # whose source, with all that it imports, decides the runs
    kind: ClassVar[str]  # as a table's heading
    score: ClassVar[str]  # the measure that its curves follow
    paired: ClassVar[bool]  # whether run r of every algorithm shares a split, so that tests compare run with run
    can_trace: ClassVar[bool] = False
    has_targets: ClassVar[bool] = False  # whether its suite is judged by the share of target errors that runs reach

    @abstractmethod
    def settings(self) -> Settings:
        """What a record stores, from which the problem can be built again."""

    @abstractmethod
    def key(self) -> Settings:
        """All that decides its runs, and nothing else."""

    @abstractmethod
    def describe(self) -> list[str]:
        """Its settings in words."""

    @abstractmethod
    def check(self) -> None:
        """Refuse, before any search, settings under which it cannot run."""

    @abstractmethod
    def accept(self, contender: Contender) -> None:
        """Refuse an algorithm that cannot run on it."""

    @abstractmethod
    def trial(self, run: int, seeds: Seeds) -> Trial: ...

    @abstractmethod
    def fetch(self) -> None:
        """Get the data or the library that its trials need, or raise the reason why not."""

    @property
    @abstractmethod
    def seconds_per_evaluation(self) -> float:
        """A rough guess, by which runs are cut into jobs."""

    @property
    @abstractmethod
    def noise_scale(self) -> float:
        """The size of the terms behind a result, which sets the size of its rounding noise."""

    @property
    def optimum(self) -> float:
        """The least value, where it is known."""
        return -math.inf

    def optimum_in(self, run: int) -> float:
        """The same, for a problem whose runs take different instances."""
        return self.optimum

    def rehearse(self) -> None:  # noqa: B027
        """Refuse what shows only once its data are at hand."""

    def reading_notes(self) -> tuple[str, ...]:
        """What was assumed or left out in reading a user's file."""
        return ()

    def moved(self) -> "Problem | None":
        """A twin with its optimum elsewhere, if a method could profit from where the optimum is."""
        return None

    @property
    def baselines(self) -> tuple[str, ...]:
        """The methods that any algorithm has to beat."""
        return ("random",)

    @property
    def is_ours(self) -> bool:
        """Whether it runs only our own code, whose cost can be guessed."""
        return True

    @property
    @abstractmethod
    def usual_budget(self) -> int:
        """The evaluations of a search in a study that sets no limit."""

    @property
    @abstractmethod
    def objective(self) -> Measure:
        """What its searches minimise."""

    @property
    @abstractmethod
    def measures(self) -> tuple[Measure, ...]:
        """What a report compares, the headline first."""

    @property
    @abstractmethod
    def family(self) -> str:
        """The heading under which it is reported. The problems of one family share their measures and tables."""

    @property
    def setting(self) -> str:
        """How it is set up, in sentences for a paper."""
        return ""

    @property
    def title(self) -> str:
        return self.name

    @property
    def long_title(self) -> str:
        return self.title

    @property
    def note(self) -> str:
        """What a reader has to know wherever it appears."""
        return ""

    @property
    def downloads(self) -> tuple[str, ...]:
        """The registered data sets that it needs."""
        return ()


def without_none(**settings: object) -> Settings:
    return {name: value for name, value in settings.items() if value is not None}


def evaluation_grid(evaluations: int) -> Floats:
    """The numbers of evaluations at which a record knows the lowest value exactly. They suit linear and log axes."""
    return np.union1d(np.geomspace(1, evaluations, 100), np.linspace(1, evaluations, 50))


def _lowest_values(result: OptimizeResult, budget: int) -> Record:
    """The last improvement before each point of the grid."""
    spent, lowest = result.improvements.T
    kept = np.unique(np.searchsorted(spent, evaluation_grid(budget), side="right") - 1)
    return {"lowest": lowest[kept].tolist(), "lowest_evaluations": spent[kept].astype(int).tolist()}


def search_measures(result: OptimizeResult, started: float, contender: Contender) -> Record:
    """What every search records. `started` is the thread's CPU time at its start."""
    seconds = time.thread_time() - started
    if not result.nfev:
        raise ValueError("It evaluated nothing. Points must go through search.evaluate.")
    step = math.ceil(result.nit / CURVE_POINTS)
    kept = np.unique([1, *range(step, result.nit, step), result.nit])  # iterations count from 1
    return {
        "best": result.fun,
        "evaluations": result.nfev,
        "seconds": seconds,
        "curve": result.history[kept - 1].tolist(),
        "curve_iterations": kept.tolist(),
        **(_lowest_values(result, contender.max_evaluations) if contender.max_evaluations else {}),
    }
