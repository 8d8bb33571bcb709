"""Convergence by evaluations, from the records' `lowest` and `lowest_evaluations`."""

import numpy as np

from swarmselect.analysis.results import Results
from swarmselect.optimizers.port import Floats

BBOB_TARGETS = 10 ** np.linspace(2, -8, 51)  # the errors that COCO counts as targets


def lowest_by(results: Results, problem: str, algorithm: str, evaluations: Floats) -> Floats:
    """Runs × evaluations: the lowest value so far, less the optimum where that is known."""
    records = results.records
    runs = records[(records.problem == problem) & (records.algorithm == algorithm)]
    curves = []
    for run, lowest, spent in zip(runs.run, runs.lowest, runs.lowest_evaluations, strict=True):
        curve = np.asarray(lowest)[np.searchsorted(spent, evaluations, side="right") - 1]
        optimum = results.problem(problem).optimum_in(run)
        curves.append(np.maximum(curve - optimum, 0) if np.isfinite(optimum) else curve)
    return np.array(curves)


def targets_reached(results: Results, algorithm: str, evaluations: Floats) -> Floats:
    """The ECDF of run times: the share of (problem, run, target) triples reached by each number of evaluations."""
    errors = np.vstack([lowest_by(results, problem, algorithm, evaluations) for problem in results.problems])
    return (errors[:, :, None] <= BBOB_TARGETS).mean(axis=(0, 2))
