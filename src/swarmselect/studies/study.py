"""A study: which algorithms run on which problems, and how often."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from swarmselect.checks import one_of, whole_number
from swarmselect.optimizers.registry import Method
from swarmselect.problems.build import build_problem, own_settings
from swarmselect.problems.contender import Contender
from swarmselect.problems.data import DATA_FOLDER, Shelf
from swarmselect.problems.problem import Problem, Seeds
from swarmselect.studies.entries import (
    SETTINGS,
    Entry,
    GivenProblem,
    algorithm_entry,
    by_name,
    problem_settings,
    with_file,
)
from swarmselect.studies.runs import Experiment, Run


class Study:
    """Algorithms on problems. Every name and setting is checked here, before any search.

    `swarmselect.Study` documents the arguments. This one has the papers' defaults, and runs no controls.
    """

    default_task: str | None = None  # of a user's table

    def __init__(
        self,
        algorithms: Sequence[Method | Entry],
        problems: Sequence[GivenProblem],
        *,
        runs: int = 30,
        seed: int = 0,
        options: Mapping[str, Entry] | None = None,
        name: str = "study",
        seed_name: str | None = None,
        traced: Sequence[str] = (),
        per_problem: Mapping[str, Entry] | None = None,
        data: str | Path = DATA_FOLDER,
        **settings: Any,
    ) -> None:
        for key in settings:
            one_of("setting", key, SETTINGS)
        self.name = name
        self.run_count = whole_number("runs", runs, least=2)
        self.seeds = Seeds(whole_number("seed", seed, least=0), seed_name or name)
        self.shelf = Shelf(Path(data))
        self.traced = set(traced)
        self._algorithms = by_name("algorithm", map(algorithm_entry, _listed("algorithms", algorithms)))
        self._options = options or {}

        entries = _listed("problems", problems)
        shared = {"population": 30} | settings
        expanded = (own for entry in entries for own in problem_settings(entry, shared, per_problem or {}))
        self.experiments: list[Experiment] = []
        for problem_name, own in by_name("problem", expanded).items():
            problem = self._problem(problem_name, own)
            self.experiments += self._experiments_on(problem, own)

    def _experiments_on(self, problem: Problem, settings: Entry) -> list[Experiment]:
        contenders = [self._contender(algorithm, settings) for algorithm in self._algorithms]
        for contender in contenders:
            problem.accept(contender)
        return [Experiment(problem, contender, self.seeds) for contender in contenders]

    def _problem(self, name: str, settings: Entry) -> Problem:
        if "file" in settings:
            settings = with_file(settings, self.default_task)
        problem = build_problem(name, settings, self.shelf)
        problem.check()
        if name in self.traced and not problem.can_trace:
            raise ValueError(f"Only functions can be traced, and {name} is none.")
        return problem

    def _contender(self, name: str, settings: Entry) -> Contender:
        entry = self._algorithms[name]
        options = {**entry.get("options", {}), **self._options.get(name, {})}
        return Contender(name, entry["method"], options=options, **own_settings(Contender, settings)).checked()

    def probe(self) -> None:
        """The checks that need compiled code, and so are not made for every study that is merely listed."""
        for contender in {repr(experiment.contender): experiment.contender for experiment in self.experiments}.values():
            contender.probe()

    @property
    def algorithms(self) -> list[str]:
        return list(self._algorithms)

    @cached_property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(experiment.problem.name for experiment in self.experiments))

    @property
    def labels(self) -> dict[str, str]:
        """For the algorithms that are not registered under their names."""
        return {name: entry["label"] for name, entry in self._algorithms.items() if "label" in entry}

    @property
    def presentation(self) -> dict[str, Any]:
        """What a report needs to know beyond the records."""
        return {"labels": self.labels}

    @cached_property
    def runs(self) -> list[Run]:
        """In the order of its records. On the `traced` problems, the first algorithm's first run is traced."""
        runs = []
        for experiment in self.experiments:
            watched = experiment.problem.name in self.traced and experiment.contender.name == self.algorithms[0]
            runs += [Run(experiment, number, watched and number == 0) for number in range(self.run_count)]
        return runs


def _listed(what: str, given: Any) -> Sequence[Any]:
    if isinstance(given, str):
        return [given]
    if not isinstance(given, Sequence):
        raise ValueError(f"{what} must be a list, not {given!r}.")
    return given
