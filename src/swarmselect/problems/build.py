"""From a name and flat settings to a problem. This is the one place that tells the kinds apart."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from swarmselect.problems.data import Registered, Shelf, stored_source
from swarmselect.problems.function import PROTOCOL, FunctionProblem
from swarmselect.problems.problem import Problem
from swarmselect.problems.protocols import Protocol
from swarmselect.problems.selection import SelectionProblem


def own_settings(kind: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are fields of a dataclass."""
    return {field.name: settings[field.name] for field in fields(kind) if field.name in settings}


def build_problem(name: str, settings: Mapping[str, Any], shelf: Shelf) -> Problem:
    """The inverse of `Problem.settings`. Without `data` among them, a data set is the one registered now."""
    if settings["protocol"] == PROTOCOL:
        return FunctionProblem(name, **own_settings(FunctionProblem, settings))
    source = stored_source(name, settings["data"], shelf) if "data" in settings else Registered.current(name, shelf)
    arguments = own_settings(SelectionProblem, settings)
    arguments["protocol"] = Protocol(**own_settings(Protocol, settings))
    return SelectionProblem(name, source, **arguments)
