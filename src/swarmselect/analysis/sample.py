"""Runs as arrays of problems × algorithms × runs, which are quick to summarise and to resample."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.analysis.statistics import Floats, places, snap_rows
from swarmselect.problems.problem import Problem

Rows = NDArray[np.intp]
HIGHER_IS_BETTER = ("accuracy", "test_accuracy", "test_balanced_accuracy", "reported_accuracy", "score", "test_score")


class Columns:
    """A table of records as arrays, made when they are first needed."""

    def __init__(self, records: pd.DataFrame) -> None:
        self.records = records
        self._measures: dict[str, Floats] = {}
        self._curves: dict[str, tuple[Rows, Floats, Rows]] = {}

    def measure(self, name: str) -> Floats:
        if name not in self._measures:
            self._measures[name] = self.records[name].to_numpy(float)
        return self._measures[name]

    def curves(self, problem: str, rows: Rows) -> tuple[Rows, Floats]:
        """The iterations that any run on the problem recorded, and these runs' best values at each of them."""
        if problem not in self._curves:
            self._curves[problem] = self._aligned_curves(problem)
        iterations, curves, position = self._curves[problem]
        return iterations, curves[position[rows]]

    def _aligned_curves(self, problem: str) -> tuple[Rows, Floats, Rows]:
        """A run that stopped early keeps its last value."""
        chosen = (self.records.problem == problem) & self.records.curve.notna()
        runs = self.records[chosen]
        iterations = np.unique(np.concatenate(runs.curve_iterations.tolist())).astype(np.intp)
        curves = [
            np.asarray(curve)[np.searchsorted(recorded, iterations, side="right") - 1]
            for curve, recorded in zip(runs.curve, runs.curve_iterations, strict=True)
        ]
        return iterations, np.array(curves), chosen.to_numpy().cumsum() - 1


@dataclass(frozen=True)
class Sample:
    columns: Columns
    rows: Rows  # problems × algorithms × runs
    problems: tuple[Problem, ...]
    algorithms: tuple[str, ...]
    reported_accuracy: str = "accuracy"  # the measure on which claims about accuracy are judged
    tie_below: float = 0.0  # errors below it count as 0

    @property
    def problem_names(self) -> list[str]:
        return [problem.name for problem in self.problems]

    def only(self, problems: Iterable[str] | None = None, algorithms: Iterable[str] | None = None) -> "Sample":
        wanted_problems = set(self.problem_names if problems is None else problems)
        wanted_algorithms = set(self.algorithms if algorithms is None else algorithms)
        p = [i for i, problem in enumerate(self.problems) if problem.name in wanted_problems]
        a = [i for i, algorithm in enumerate(self.algorithms) if algorithm in wanted_algorithms]
        kept_problems, kept_algorithms = tuple(self.problems[i] for i in p), tuple(self.algorithms[i] for i in a)
        return replace(self, rows=self.rows[p][:, a], problems=kept_problems, algorithms=kept_algorithms)

    def resampled(self, rng: np.random.Generator) -> "Sample":
        """Each problem's runs drawn with replacement, the same ones for every algorithm."""
        problems, _, runs = self.rows.shape
        return replace(self, rows=np.take_along_axis(self.rows, rng.integers(runs, size=(problems, 1, runs)), axis=2))

    def exact(self, measure: str) -> Floats:
        """Problems × algorithms × runs, as recorded."""
        if measure == "reported_accuracy":
            measure = self.reported_accuracy
        values = self.columns.measure(measure)[self.rows]
        return self._tied(values) if measure == "error" else values

    def by_run(self, measure: str) -> Floats:
        """The same, with rounding noise removed."""
        return self.snapped(self.exact(measure))

    def snapped(self, values: Floats) -> Floats:
        """Without the rounding noise within each problem, which is the first axis."""
        scales = [problem.noise_scale for problem in self.problems]
        return snap_rows(values.reshape(len(values), -1), scales).reshape(values.shape)

    def summary(self, measure: str, statistic: str = "mean") -> Floats:
        """Problems × algorithms: the "mean", "std", "median", "min" or "max" over the runs."""
        return self.snapped(summarise(self.exact(measure), statistic))

    def friedman_ranks(self, measure: str) -> Floats:
        """Problems × algorithms: the ranks within each run, averaged."""
        return places(self.by_run(measure).swapaxes(1, 2), measure in HIGHER_IS_BETTER).mean(axis=1)

    def mean_curves(self, position: int) -> tuple[Rows, Floats]:
        """One problem's recorded iterations, and iterations × algorithms. With a known optimum these are errors."""
        problem = self.problems[position]
        iterations, curves = self.columns.curves(problem.name, self.rows[position])
        if np.isfinite(problem.optimum):
            curves = self._tied(np.maximum(curves - problem.optimum, 0))
        return iterations, curves.mean(axis=1).T

    def area(self) -> Floats:
        """Problems × algorithms: the mean curves' ranks, averaged over the recorded iterations."""
        areas = []
        for position, problem in enumerate(self.problems):
            _, curves = self.mean_curves(position)
            areas.append(places(snap_rows(curves, problem.noise_scale)).mean(axis=0))
        return np.array(areas)

    def frame(self, table: Floats) -> pd.DataFrame:
        return pd.DataFrame(table, self.problem_names, list(self.algorithms))

    def _tied(self, errors: Floats) -> Floats:
        return np.where(errors < self.tie_below, 0.0, errors) if self.tie_below else errors


def summarise(values: Floats, statistic: str) -> Floats:
    """Along the last axis. Std divides by runs - 1."""
    if statistic != "std":
        return np.asarray(getattr(np, statistic)(values, axis=-1))
    # Scaled first, since the squares of errors such as 1e-200 would underflow to a Std of 0.
    size = np.abs(values).max(axis=-1, keepdims=True)
    size[size == 0] = 1.0
    return np.asarray(np.std(values / size, axis=-1, ddof=1) * size[..., 0])
