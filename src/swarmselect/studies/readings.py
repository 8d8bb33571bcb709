"""A grid of readings: one study under every combination of the choices that its paper leaves open."""

import itertools
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from swarmselect.studies.entries import SETTINGS
from swarmselect.studies.runs import Run
from swarmselect.studies.study import Study

Keys = dict[str, Any]  # of a study in the config
Choices = Mapping[str, Mapping[str, Keys]]  # each choice's values, and the keys that each value changes
Reading = dict[str, str]  # one value for each choice


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Keys:
    """Mappings are merged at every depth. Anything else is replaced."""
    result = dict(base)
    for key, value in changes.items():
        if isinstance(value, Mapping) and isinstance(result.get(key), Mapping):
            value = merged(result[key], value)
        result[key] = value
    return result


def readings_of(choices: Choices) -> list[Reading]:
    """Every combination, the main reading first."""
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


def changes_of(choices: Choices, reading: Reading) -> Keys:
    changes: Keys = {}
    for choice, value in reading.items():
        changes = merged(changes, choices[choice][value])
    return changes


class Grid:
    """The distinct runs of all the readings. A choice costs only the algorithms and problems that it touches."""

    def __init__(self, arguments: Keys, choices: Choices) -> None:
        """`arguments` are those of the main reading's `Study`."""
        self.arguments, self.choices = arguments, choices
        self.main = Study(**arguments)
        self._entries = dict(zip(self.main.algorithms, arguments["algorithms"], strict=True))
        self._parts: dict[str, Study] = {}

    def parts(self, reading: Reading) -> list[Study]:
        """A reading, as one study for each algorithm."""
        changes = changes_of(self.choices, reading)
        settings = {key: value for key, value in changes.items() if key in SETTINGS}
        options = changes.get("options", {})
        return [self._part(name, settings | {"options": {name: options.get(name, {})}}) for name in self._entries]

    def _part(self, algorithm: str, changes: Keys) -> Study:
        if repr(changes) not in self._parts:
            arguments = merged(self.arguments, changes | {"algorithms": [self._entries[algorithm]]})
            self._parts[repr(changes)] = Study(**arguments)
        return self._parts[repr(changes)]

    @cached_property
    def runs(self) -> list[Run]:
        """Problem by problem, so that a job loads few data sets."""
        parts = dict.fromkeys(part for reading in readings_of(self.choices) for part in self.parts(reading))
        distinct = {run.key: run for part in parts for run in part.runs}
        position = {name: i for i, name in enumerate(self.main.problems)}
        return sorted(distinct.values(), key=lambda run: position[run.experiment.problem.name])
