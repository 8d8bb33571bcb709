"""From a name and flat settings to a problem. This is the one place that tells the kinds apart."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from swarmselect.checks import whole_number
from swarmselect.functions import SUITES
from swarmselect.functions.suites import SUITE_FUNCTIONS
from swarmselect.problems.data import Registered, Shelf, stored_source
from swarmselect.problems.function import FunctionProblem
from swarmselect.problems.judge import Judge
from swarmselect.problems.minimisation import PROTOCOL
from swarmselect.problems.own_function import OwnFunctionProblem
from swarmselect.problems.problem import Problem
from swarmselect.problems.protocols import Protocol
from swarmselect.problems.selection import SelectionProblem
from swarmselect.problems.suite import DEFAULT_INSTANCES, BBOBProblem, SuiteProblem
from swarmselect.problems.supplied import name_or_supplied


def own_settings(kind: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are fields of a dataclass."""
    return {field.name: settings[field.name] for field in fields(kind) if field.name in settings}


def build_problem(name: str, settings: Mapping[str, Any], shelf: Shelf) -> Problem:
    """The inverse of `Problem.settings`. Without `data` among them, a data set is the one registered now."""
    if settings["protocol"] != PROTOCOL:
        return _selection(name, settings, shelf)
    if "function" in settings:
        return OwnFunctionProblem.of(name, settings)
    benchmark = settings.get("benchmark", name)
    if benchmark not in SUITE_FUNCTIONS:
        return FunctionProblem(name, **own_settings(FunctionProblem, settings))
    arguments = own_settings(SuiteProblem, settings) | {"benchmark": benchmark}
    if benchmark in SUITES["bbob"]:
        return BBOBProblem(name, **arguments, instances=_instances(settings.get("instances", DEFAULT_INSTANCES)))
    return SuiteProblem(name, **arguments)


def _instances(given: int | Sequence[int]) -> tuple[int, ...]:
    """A number stands for the first so many."""
    if isinstance(given, list | tuple | range):
        return tuple(given)
    return tuple(range(1, whole_number("instances", given) + 1))


def _selection(name: str, settings: Mapping[str, Any], shelf: Shelf) -> SelectionProblem:
    source = stored_source(name, settings["data"], shelf) if "data" in settings else Registered.current(name, shelf)
    judge = own_settings(Judge, settings)
    judge |= {key: name_or_supplied(judge[key]) for key in ("model", "scoring") if key in judge}
    arguments = own_settings(SelectionProblem, settings)
    arguments["protocol"] = Protocol(**own_settings(Protocol, settings))
    return SelectionProblem(name, source, judge=Judge(**judge), **arguments)
