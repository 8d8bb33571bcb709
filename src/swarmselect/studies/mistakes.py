"""Settings that would be ignored, which their author cannot have meant."""

from collections.abc import Mapping

from swarmselect.checks import one_of
from swarmselect.functions import SUITES
from swarmselect.problems.minimisation import PROTOCOL
from swarmselect.studies.controlled import ControlledStudy
from swarmselect.studies.entries import DATA_SETTINGS, SETTINGS, Entry


def refuse_unused(study: ControlledStudy, settings: Entry, options: Entry, per_problem: Mapping[str, Entry]) -> None:
    stored = {problem.name: problem.settings() for problem in study.asked_problems}
    for name in options:
        one_of("algorithm in options", name, study.algorithms)

    names = {*stored, *(own["benchmark"] for own in stored.values() if "benchmark" in own)}
    suites = [suite for suite, members in SUITES.items() if names.issuperset(members)]
    for name, own in per_problem.items():
        one_of("problem in per_problem", name, [*suites, *sorted(names)])
        for key in own:
            one_of("setting", key, SETTINGS)

    used = {key for own in stored.values() for key in own}
    if "data" in used:
        used.update(DATA_SETTINGS)
    elif settings.get("protocol", PROTOCOL) != PROTOCOL:
        used.remove("protocol")
    if "bounds" in used:
        used.add("dimensions")
    for key in settings.keys() - used - {"population", "iterations", "max_evaluations"}:
        raise ValueError(f"The setting {key} applies to none of the problems.")
