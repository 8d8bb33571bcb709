"""Checks of one record against the code: its result re-scored independently, and its search repeated."""

import json
import math
from typing import Any, NamedTuple

import numpy as np

from swarmselect.scoring.plain import plain_accuracy
from swarmselect.studies.protocols import divide
from swarmselect.studies.runs import Record, environment, run_once, study_function, subset_mask
from swarmselect.studies.settings import Settings

IDENTICAL, DIVERGED, DIFFERENT = "identical", "diverged", "DIFFERENT"


class Check(NamedTuple):
    outcome: str
    detail: str = ""


def _close(a: Any, b: Any) -> bool:
    return bool(np.allclose(a, b, rtol=1e-9, atol=1e-12))


def rescore(record: Record, data: Any) -> Check:
    """Whether the recorded numbers belong to the recorded point or subset, whatever search found it."""
    settings = Settings.from_json(record["settings"])
    if settings.protocol == "function":
        f = study_function(record["problem"], settings)
        value = f(record["point"])
        noise_explains = record["problem"] == "f7" and abs(value - record["best"]) < 1
        expected = {"best": record["best"] if noise_explains else value, "error": max(record["best"] - f.optimum, 0)}
    else:
        division = divide(settings, record["problem"], record["run"], *data)
        mask, k = subset_mask(record), settings.neighbors
        accuracy, weight = plain_accuracy(division.X, division.y, division.splits, mask, k), settings.size_weight
        fitness = (1 - weight) * (1 - accuracy) + weight * mask.mean() if mask.any() else 1.0
        expected = {"accuracy": accuracy, "selected": mask.sum(), "best": fitness}
        if division.seen < len(division.y):
            expected["test_accuracy"] = plain_accuracy(division.X, division.y, division.test_split, mask, k)
    for name, value in expected.items():
        if not _close(value, record[name]):
            return Check(
                DIFFERENT, f"false record: its {name} is {record[name]:.10g}, but re-scoring gives {value:.10g}"
            )
    return Check(IDENTICAL)


def repeat(record: Record, data: Any) -> Check:
    """Whether the same seed and settings give the same run.

    Another processor or library version may round a last digit differently, and the search then takes another path.
    That is accepted only in another environment, after the same start, and for a record that re-scores correctly.
    """
    if (rescored := rescore(record, data)).outcome == DIFFERENT:
        return rescored
    settings = Settings.from_json(record["settings"])
    again = run_once(record["study"], record["problem"], record["algorithm"], record["run"], settings, data)
    compared = [name for name in ("seed", "best", "evaluations", "subset", "point", "curve") if name in again]
    differing = [name for name in compared if not np.array_equal(again[name], record[name])]
    if not differing:
        return Check(IDENTICAL)
    pairs = zip(again.get("curve", ()), record["curve"] if "curve" in again else (), strict=False)
    same = next(
        (i for i, pair in enumerate(pairs) if not math.isclose(*pair, rel_tol=1e-9)), len(again.get("curve", ()))
    )
    detail = f"{', '.join(differing)} differ; best {again['best']:.6g} against {record['best']:.6g} recorded"
    if _arithmetic(record["environment"]) == _arithmetic(environment()):
        return Check(DIFFERENT, f"changed algorithm or record: in the same environment, {detail}")
    if same < 2 or "seed" in differing:
        return Check(DIFFERENT, f"changed algorithm or record: the runs part from the start, and {detail}")
    return Check(
        DIVERGED, f"another environment; the same up to iteration {again['curve_iterations'][same - 1]}, then {detail}"
    )


def _arithmetic(described: str) -> dict[str, str]:
    """What can change a last digit. This package's own version must not."""
    return {key: value for key, value in json.loads(described).items() if key != "swarmselect"}
