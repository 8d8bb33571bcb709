"""The entries of a study's `algorithms` and `problems`, in all the forms that users may write them."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from swarmselect.checks import one_of
from swarmselect.datasets.register import register
from swarmselect.functions import SUITES
from swarmselect.functions.catalogue import FUNCTIONS, SCALABLE
from swarmselect.functions.lookup import FUNCTION_NAMES
from swarmselect.optimizers.registry import ALGORITHMS, Method, resolve
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.data import UserFile
from swarmselect.problems.minimisation import PROTOCOL
from swarmselect.problems.own_function import is_one_pair
from swarmselect.problems.supplied import Supplied

Entry = Mapping[str, Any]
GivenProblem = str | Entry | Callable[..., float]

# What a study may set for all of its problems, or for one. config/schema.yaml documents them.
BUDGET_SETTINGS = ("population", "iterations", "max_evaluations")
FUNCTION_SETTINGS = ("shift", "f6_floor", "dimensions", "instances")
DATA_SETTINGS = (
    "folds",
    "test_size",
    "same_split",
    "scale",
    "max_rows",
    "size_weight",
    "neighbors",
    "model",
    "scoring",
)
SETTINGS = (*BUDGET_SETTINGS, "protocol", *FUNCTION_SETTINGS, *DATA_SETTINGS)


def algorithm_entry(given: Method | Path | Entry) -> Entry:
    entry: dict[str, Any] = dict(given) if isinstance(given, Mapping) else {"method": given}
    for key in entry:
        one_of("key of an algorithm", key, ("method", "name", "label", "options"))
    if "method" not in entry:
        raise ValueError(f"An algorithm needs a method, but has only {', '.join(entry)}.")
    method = entry["method"] = _plain(entry["method"])
    if isinstance(method, str) and method.lower() in (*ALGORITHMS, ALL_FEATURES):
        entry["method"] = method.lower()
        return {"name": method.lower()} | entry
    label = resolve(method)[1].label
    return {"name": label, "label": entry.get("name", label)} | entry


def problem_settings(given: GivenProblem, shared: Entry, per_problem: Mapping[str, Entry]) -> Iterator[Entry]:
    """For each problem that an entry stands for, its name and the flat settings from which it is built."""
    entry = _problem_entry(given)
    name = entry["name"]
    own = {key: entry[key] for key in SETTINGS if key in entry} | dict(per_problem.get(name, {}))
    if "path" in entry:
        yield {"name": name, "protocol": "nested", **shared, **own, "file": _file_keys(entry)}
        return
    function = entry.get("function", name)
    if not isinstance(function, str) or function.endswith(".py"):
        settings = {**shared, **own, **entry, "protocol": PROTOCOL, "function": Supplied.of(function)}
        yield from _in_each_dimension(settings) if is_one_pair(entry.get("bounds")) else [settings]
    elif function in SUITES:
        for member in SUITES[function]:
            yield from problem_settings(member, {**shared, **own}, per_problem)
    elif function in FUNCTION_NAMES:
        settings = {"name": name, **shared, **own, "protocol": PROTOCOL}
        if function in FUNCTIONS and function not in SCALABLE and "dimensions" not in own:
            settings.pop("dimensions", None)
        for variant in _in_each_dimension(settings):
            yield variant if variant["name"] == function else {**variant, "benchmark": function}
    else:
        one_of("problem", function, [*SUITES, *register(), *FUNCTION_NAMES])
        yield {"name": name, "protocol": "nested", **shared, **own}


def _problem_entry(given: GivenProblem) -> Entry:
    given = _plain(given)
    if isinstance(given, str) and not given.endswith(".py"):
        if Path(given).suffix:
            raise ValueError(f"A table of your own needs its target, as in {{path: {given}, target: label}}.")
        return {"name": given}
    entry = {key: _plain(value) for key, value in given.items()} if isinstance(given, Mapping) else {"function": given}
    if "path" in entry or "target" in entry:
        if not {"path", "target"} <= set(entry):
            raise ValueError(f"A table of your own needs a path and a target, but has only {', '.join(entry)}.")
        known, name = _reading_keys(), Path(str(entry["path"])).stem
    elif "function" in entry:
        function = entry["function"]
        if not (isinstance(function, str) or callable(function)):
            raise ValueError(f"Unknown problem {function!r}. Give a name, a table or a function.")
        built_in = isinstance(function, str) and not function.endswith(".py")
        known = ["function"] if built_in else ["function", "bounds", "optimum"]
        name = Path(function).stem if isinstance(function, str) else getattr(function, "__name__", "function")
    elif "name" in entry:
        known, name = [], entry["name"]
    else:
        raise ValueError(f"A problem needs a name, a path or a function, but has only {', '.join(map(str, entry))}.")
    for key in entry:
        one_of("key of a problem", key, ["name", *known, *SETTINGS])
    return entry | {"name": str(entry.get("name", name))}


def _reading_keys() -> list[str]:
    from swarmselect.datasets.user.table import load_table  # slow to import

    return list(inspect.signature(load_table).parameters)


def _file_keys(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if key != "name" and key not in SETTINGS}


def with_file(settings: Entry, task: str | None) -> Entry:
    """With a user's table pinned by its content. `task` is the default for one that names none."""
    file = UserFile.current(**{"task": task, **settings["file"]})
    if file.arrays().classes:
        return {**settings, "data": file.settings()}
    return {"scoring": "r2", **settings, "data": file.settings(), "regression": True}


def _in_each_dimension(settings: Entry) -> list[Entry]:
    dimensions = settings.get("dimensions")
    if not isinstance(dimensions, list | tuple):
        return [settings]
    if not dimensions:
        raise ValueError("dimensions must not be an empty list.")
    return [{**settings, "name": f"{settings['name']}-d{count}", "dimensions": count} for count in dimensions]


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Path) else value


def by_name(what: str, entries: Iterable[Entry]) -> dict[str, Entry]:
    entries = list(entries)
    if not entries:
        raise ValueError(f"A study needs at least one {what}.")
    name, count = Counter(entry["name"] for entry in entries).most_common(1)[0]
    if count > 1:
        raise ValueError(f"More than one {what} is named {name!r}. Give each its own `name`.")
    return {str(entry["name"]): {key: value for key, value in entry.items() if key != "name"} for entry in entries}
