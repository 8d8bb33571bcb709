"""The workflow's config, read, checked and turned into studies. config/schema.yaml documents its keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from swarmselect.checks import one_of
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.papers.outline import BIAS_STUDIES, FUNCTIONS, GRIDS, NEEDS
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.studies.controlled import ControlledStudy
from swarmselect.studies.entries import SETTINGS
from swarmselect.studies.readings import Grid, Keys, merged
from swarmselect.studies.runs import Run
from swarmselect.studies.study import Study

Config = dict[str, Any]
BASE_FILES = ("workflow", "ihho", "bhgso", "audit", "readings")
_NOT_INHERITED = ("traced", "more_problems", "more_algorithms", "choices", "vary")
_PRESENTED = (
    "stand_ins",
    "design_half",
    "more_problems",
    "more_algorithms",
    "reported_accuracy",
    "tie_below",
    "resamples",
)


def load_config(folder: Path, overlays: Iterable[str] = (), overrides: Mapping[str, Any] | None = None) -> Config:
    """The base files in `folder`, then the named overlays there, then the user's own keys."""
    config: Config = {}
    for name in (*BASE_FILES, *overlays):
        config = merged(config, _read(folder / f"{name}.yaml"))
    config = merged(config, overrides or {})
    errors = jsonschema.Draft202012Validator(_read(folder / "schema.yaml")).iter_errors(config)
    if error := jsonschema.exceptions.best_match(errors):
        raise ValueError(f"In the config, at {error.json_path.removeprefix('$.')}: {error.message}.")
    return _migrated(config, folder)


def _read(path: Path) -> Config:
    return dict(yaml.load(path.read_text("utf-8"), yaml.CSafeLoader))


def _migrated(config: Config, folder: Path) -> Config:
    """A config of format 1 may change a few keys of a study that only that format defined."""
    known = _read(folder / "format-1.yaml")["studies"]
    return merged({"studies": {name: known[name] for name in known if name in config["studies"]}}, config)


@dataclass(frozen=True)
class Declared:
    """One entry of the config's `studies`, with what it inherits filled in."""

    name: str
    keys: Keys
    arguments: Keys
    study: Study  # built from those arguments; of a grid, the main reading

    @property
    def choices(self) -> Keys:
        choices = self.keys.get("choices", {})
        varied = self.keys.get("vary", list(choices))
        for name in varied:
            one_of("choice", name, choices)
        return {name: values for name, values in choices.items() if name in varied}

    @cached_property
    def runs(self) -> list[Run]:
        return Grid(self.arguments, self.choices).runs if self.choices else self.study.runs

    @property
    def presentation(self) -> Keys:
        """What tables and figures need to know beyond the records."""
        shown = {key: self.keys[key] for key in _PRESENTED if key in self.keys}
        if self.choices:
            arguments = {key: value for key, value in self.arguments.items() if key != "data"}
            shown["grid"] = {"arguments": arguments, "choices": self.choices}
        return shown | self.study.presentation

    def job_per(self, problem: str) -> list[str]:
        own = self.keys.get("per_problem", {}).get(problem, {})
        return list(own.get("job_per", self.keys.get("job_per", [])))


def declared_studies(config: Config) -> dict[str, Declared]:
    """Refuses whatever could not be run and drawn."""
    studies = {}
    for name in config["studies"]:
        try:
            studies[name] = _declare(config, name)
            _check(studies[name], config.get("algorithms", {}))
        except ValueError as error:
            raise ValueError(f"In the study {name}: {error}") from None
    for key in ("problems", "algorithms"):
        if len({tuple(studies[name].keys[key]) for name in BIAS_STUDIES}) > 1:
            raise ValueError(f"The studies {', '.join(BIAS_STUDIES)} are compared, so they need the same {key}.")
    return studies


def _declare(config: Config, name: str) -> Declared:
    own = config["studies"][name]
    like = own.get("like", name)
    one_of("study", like, config["studies"])
    inherited = {key: value for key, value in config["studies"][like].items() if key not in _NOT_INHERITED}
    keys = inherited | own | {"options": merged(inherited.get("options", {}), own.get("options", {}))}
    for key in ("problems", "algorithms"):
        if key not in keys:
            raise ValueError(f"It has no {key}.")

    own_algorithms, own_data = config.get("algorithms", {}), config.get("datasets", {})
    algorithms = [*keys["algorithms"], *keys.get("more_algorithms", [])]
    problems = [*keys["problems"], *keys.get("more_problems", [])]
    traced = [problem for problem in keys.get("traced", []) if problem in problems]
    if name == FUNCTIONS and not traced:  # its Figure 3 needs one
        traced = problems[:1]
    arguments = {
        "name": name,
        "algorithms": [_entry(algorithm, own_algorithms) for algorithm in algorithms],
        "problems": [_entry(problem, own_data) for problem in problems],
        "seed": config["seed"],
        "seed_name": like,
        "traced": traced,
        "data": config["data"],
    }
    arguments |= {key: keys[key] for key in (*SETTINGS, "runs", "options", "per_problem") if key in keys}
    if name in NEEDS:
        return Declared(name, keys, arguments, Study(**arguments))
    if like in NEEDS:  # so that it shares that study's runs
        arguments.setdefault("scale", False)
    return Declared(name, keys, arguments, ControlledStudy(**arguments))


def _entry(given: str | Keys, own: Mapping[str, Keys]) -> str | Keys:
    return {"name": given} | own[given] if isinstance(given, str) and given in own else given


def _check(declared: Declared, own_algorithms: Iterable[str]) -> None:
    keys = declared.keys
    for algorithm in keys["options"]:
        one_of("algorithm", algorithm, [*ALGORITHMS, ALL_FEATURES, *own_algorithms, *declared.study.algorithms])
    if declared.choices and declared.name not in GRIDS:
        raise ValueError(f"Only {', '.join(GRIDS)} may have choices.")
    if declared.name not in NEEDS:
        return
    needs = NEEDS[declared.name]
    if keys["protocol"] not in needs.protocols:
        raise ValueError(f"Its tables need the protocol {' or '.join(needs.protocols)}, not {keys['protocol']}.")
    if len({experiment.problem.kind for experiment in declared.study.experiments}) > 1:
        raise ValueError("Its tables cannot mix functions and data sets.")
    if missing := [name for name in needs.algorithms if name not in keys["algorithms"]]:
        raise ValueError(f"Its tables are about {missing[0]}. To leave that out, give the study another name.")
    if needs.needs_rival and len(set(keys["algorithms"]) - {ALL_FEATURES}) < 2:
        raise ValueError("Its tables compare algorithms, so it needs at least two that search.")
    if needs.problem_outside and set(keys["problems"]) <= set(keys.get(needs.problem_outside, ())):
        raise ValueError(f"All of its problems are in {needs.problem_outside}. Its tables need one that is not.")
