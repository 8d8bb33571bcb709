"""Checks of one record against the code: its result re-scored independently, and its search repeated."""

import json
import math
from typing import NamedTuple

import numpy as np

from swarmselect.problems.data import Shelf
from swarmselect.problems.problem import Record
from swarmselect.studies.runs import Run, environment

IDENTICAL, DIVERGED, DIFFERENT = "identical", "diverged", "DIFFERENT"
_PATH = ("seed", "best", "evaluations", "subset", "point", "curve")  # what shows which way a search went
SAME_START = 2  # iterations. By the tenth, a last digit has sent some runs of SSA and CMA-ES elsewhere
_NOT_RESULTS = ("format", "settings", "environment", "code", "seconds")


class Check(NamedTuple):
    outcome: str
    detail: str = ""


def _close(a: object, b: object) -> bool:
    return bool(np.allclose(np.asarray(a), np.asarray(b), rtol=1e-9, atol=1e-12))


def rescore(record: Record, shelf: Shelf) -> Check:
    """Whether the recorded numbers belong to the recorded point or subset, whatever search found it."""
    experiment = Run.of(record, shelf).experiment
    for name, value in experiment.problem.trial(record["run"], experiment.seeds).rescore(record).items():
        if not _close(value, record[name]):
            detail = f"false record: its {name} is {record[name]:.10g}, but re-scoring gives {value:.10g}"
            return Check(DIFFERENT, detail)
    return Check(IDENTICAL)


def repeat(record: Record, shelf: Shelf) -> Check:
    """Whether the same seed and settings give the same run.

    Another processor or library version may round a last digit differently, and the search then takes another path.
    That is accepted only in another environment, after the same start, and for a record that re-scores correctly.
    """
    rescored = rescore(record, shelf)
    if rescored.outcome == DIFFERENT:
        return rescored
    again = Run.of(record, shelf).perform(record["study"])
    differing = [name for name in _PATH if name in again and not np.array_equal(again[name], record[name])]
    if not differing:
        return _other_measures(again, record)

    detail = f"{', '.join(differing)} differ; best {again['best']:.6g} against {record['best']:.6g} recorded"
    if _arithmetic(record["environment"]) == _arithmetic(environment()):
        return Check(DIFFERENT, f"changed algorithm or record: in the same environment, {detail}")
    shared = _shared_start(again, record)
    start = sum(iteration <= SAME_START for iteration in again.get("curve_iterations", [1]))
    if shared < start or "seed" in differing:
        return Check(DIFFERENT, f"changed algorithm or record: the runs part from the start, and {detail}")
    iteration = again["curve_iterations"][shared - 1]
    return Check(DIVERGED, f"another environment; the same up to iteration {iteration}, then {detail}")


def _other_measures(again: Record, record: Record) -> Check:
    """The same path has to give the same measures."""
    for name, value in again.items():
        is_result = name not in _NOT_RESULTS and isinstance(value, int | float)
        if is_result and record.get(name) is not None and not _close(value, record[name]):
            return Check(DIFFERENT, f"false record: its {name} is {record[name]:.10g}, but repeats as {value:.10g}")
    return Check(IDENTICAL)


def _shared_start(again: Record, record: Record) -> int:
    """The number of points for which the two curves agree."""
    if "curve" not in again:
        return 0
    for position, (ours, theirs) in enumerate(zip(again["curve"], record["curve"], strict=False)):
        if not math.isclose(ours, theirs, rel_tol=1e-9):
            return position
    return min(len(again["curve"]), len(record["curve"]))


def _arithmetic(described: str) -> dict[str, str]:
    """What can change a last digit. This package's own version must not."""
    return {key: value for key, value in json.loads(described).items() if key != "swarmselect"}
