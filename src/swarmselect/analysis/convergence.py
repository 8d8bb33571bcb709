"""Convergence by evaluations."""

import numpy as np

from swarmselect.analysis.results import Results
from swarmselect.optimizers.port import Floats
from swarmselect.problems.problem import Record

BBOB_TARGETS = 10 ** np.linspace(2, -8, 51)  # the errors that COCO counts as targets


def lowest_by(results: Results, problem: str, algorithm: str, evaluations: Floats) -> Floats:
    """Runs × evaluations: the lowest value so far, less the optimum where that is known."""
    records = results.records
    runs = records[(records.problem == problem) & (records.algorithm == algorithm)]
    curves = []
    for record in runs.to_dict("records"):
        spent, lowest = _steps(record)
        curve = lowest[np.maximum(np.searchsorted(spent, evaluations, side="right") - 1, 0)]
        optimum = results.problem(problem).optimum_in(record["run"])
        curves.append(np.maximum(curve - optimum, 0) if np.isfinite(optimum) else curve)
    return np.array(curves)


def _steps(record: Record) -> tuple[Floats, Floats]:
    """A run without `max_evaluations` has a curve by iterations, which are taken to cost the same."""
    if record.get("lowest") is not None:
        return np.asarray(record["lowest_evaluations"]), np.asarray(record["lowest"])
    iterations = np.asarray(record["curve_iterations"])
    return iterations / iterations[-1] * record["evaluations"], np.asarray(record["curve"])


def targets_reached(results: Results, algorithm: str, evaluations: Floats) -> Floats:
    """The ECDF of run times: the share of (problem, run, target) triples reached by each number of evaluations."""
    errors = np.vstack([lowest_by(results, problem, algorithm, evaluations) for problem in results.problems])
    return (errors[:, :, None] <= BBOB_TARGETS).mean(axis=(0, 2))
