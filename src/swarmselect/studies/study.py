"""A study: which algorithms run on which problems, and how often."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from swarmselect.checks import one_of, whole_number
from swarmselect.datasets.register import register
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.registry import ALGORITHMS, Method, resolve
from swarmselect.problems.build import build_problem, own_settings
from swarmselect.problems.contender import ALL_FEATURES, Contender
from swarmselect.problems.data import DATA_FOLDER, Shelf, UserFile
from swarmselect.problems.function import PROTOCOL
from swarmselect.problems.problem import Problem, Seeds
from swarmselect.studies.runs import Experiment, Run

Entry = Mapping[str, Any]
# What a study may set for all of its problems or, in `per_problem`, for one. config/schema.yaml documents them.
SETTINGS = (
    *("population", "iterations", "max_evaluations"),
    *("protocol", "shift", "f6_floor"),
    *("folds", "same_split", "scale", "max_rows", "size_weight", "neighbors"),
)


class Study:
    """Algorithms on problems. Every name and setting is checked here, before any search.

    Parameters
    ----------
    algorithms : list
        Each is a registered name, the path of a .py file that defines `algorithm`, or a dict of `method` and any of
        `name`, `label` and `options`.
    problems : list
        Each is the name of a function or a registered data set, or a dict of `path`, `target` and any of `name`,
        `group` and `ignore`.
    runs : int
    seed : int
        The base seed.
    options : dict, optional
        Each algorithm's own options, by its name.
    **settings
        The budget and the protocol, as in the workflow's config.
    """

    def __init__(
        self,
        algorithms: Sequence[Method | Entry],
        problems: Sequence[str | Entry],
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
        self.seeds = Seeds(seed, seed_name or name)
        self.shelf = Shelf(Path(data))
        self.traced = set(traced)
        self._algorithms = _by_name("algorithm", map(_algorithm_entry, algorithms))
        self._options = options or {}

        self.experiments: list[Experiment] = []
        for problem_name, entry in _by_name("problem", map(_problem_entry, problems)).items():
            own = {"population": 30} | settings | dict((per_problem or {}).get(problem_name, {}))
            problem = self._problem(problem_name, entry, own)
            for algorithm in self._algorithms:
                contender = self._contender(algorithm, own)
                problem.accept(contender)
                self.experiments.append(Experiment(problem, contender, self.seeds))

    def _problem(self, name: str, entry: Entry, settings: Entry) -> Problem:
        if "path" in entry:
            given = {"protocol": "nested", "data": UserFile.current(**entry).settings()}
        elif "protocol" in settings:
            given = {}
        else:
            one_of("problem", name, [*FUNCTIONS, *register()])
            given = {"protocol": PROTOCOL if name in FUNCTIONS else "nested"}
        problem = build_problem(name, given | dict(settings), self.shelf)
        problem.check()
        if name in self.traced and not problem.can_trace:
            raise ValueError(f"Only functions can be traced, and {name} is none.")
        return problem

    def _contender(self, name: str, settings: Entry) -> Contender:
        entry = self._algorithms[name]
        options = {**entry.get("options", {}), **self._options.get(name, {})}
        return Contender(name, entry["method"], options=options, **own_settings(Contender, settings)).checked()

    @property
    def algorithms(self) -> list[str]:
        return list(self._algorithms)

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(experiment.problem.name for experiment in self.experiments))

    @property
    def labels(self) -> dict[str, str]:
        """For the algorithms that are not registered under their names."""
        return {name: entry["label"] for name, entry in self._algorithms.items() if "label" in entry}

    @cached_property
    def runs(self) -> list[Run]:
        """In the order of its records. On the `traced` problems, the first algorithm's first run is traced."""
        runs = []
        for experiment in self.experiments:
            watched = experiment.problem.name in self.traced and experiment.contender.name == self.algorithms[0]
            runs += [Run(experiment, number, watched and number == 0) for number in range(self.run_count)]
        return runs


def _algorithm_entry(given: Method | Entry) -> Entry:
    entry: dict[str, Any] = dict(given) if isinstance(given, Mapping) else {"method": given}
    method = entry["method"]
    if isinstance(method, str) and method.lower() in (*ALGORITHMS, ALL_FEATURES):
        entry["method"] = method.lower()
        return {"name": method.lower()} | entry
    label = resolve(method)[1].label
    return {"name": label, "label": entry.get("name", label)} | entry


def _problem_entry(given: str | Entry) -> Entry:
    if isinstance(given, str):
        return {"name": given}
    if not {"path", "target"} <= set(given):
        raise ValueError(f"A table of your own needs a path and a target, but has only {', '.join(given)}.")
    return {"name": Path(given["path"]).stem} | dict(given)


def _by_name(what: str, entries: Iterable[Entry]) -> dict[str, Entry]:
    entries = list(entries)
    if not entries:
        raise ValueError(f"A study needs at least one {what}.")
    name, count = Counter(entry["name"] for entry in entries).most_common(1)[0]
    if count > 1:
        raise ValueError(f"More than one {what} is named {name!r}. Give each its own `name`.")
    return {entry["name"]: {key: value for key, value in entry.items() if key != "name"} for entry in entries}
