"""One study's records, summarised as tables of problems × algorithms."""

import json
import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.analysis.records import read_records
from swarmselect.analysis.statistics import mean_ranks, snap
from swarmselect.datasets.register import register
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.studies.config import Study
from swarmselect.studies.published import PUBLISHED
from swarmselect.studies.settings import ALL_FEATURES, Settings

RECORDS_VARIABLE = "SWARMSELECT_RECORDS"
HIGHER_IS_BETTER = ("accuracy", "test_accuracy", "test_balanced_accuracy")
# The constants that these formulas add and take away again, which set the size of their rounding noise.
_CANCELLING = {"f9": 300.0, "f10": 20 + math.e, "f11": 1.0}


@dataclass(frozen=True)
class Results:
    records: pd.DataFrame
    stand_ins: tuple[str, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def problems(self) -> list[str]:
        return list(self.records.problem.unique())

    @property
    def algorithms(self) -> list[str]:
        return list(self.records.algorithm.unique())

    @property
    def runs(self) -> int:
        return int(self.records.run.nunique())

    def settings(self, algorithm: str | None = None) -> Settings:
        """Those of the first problem."""
        records = self.only(algorithms=[algorithm or self.searching().algorithms[0]]).records
        return Settings(**json.loads(records.settings.iloc[0]))

    def only(self, problems: Iterable[str] | None = None, algorithms: Iterable[str] | None = None) -> "Results":
        kept = self.records.problem.isin(self.problems if problems is None else list(problems))
        kept &= self.records.algorithm.isin(self.algorithms if algorithms is None else list(algorithms))
        return replace(self, records=self.records[kept])

    def searching(self) -> "Results":
        """Without the all-features baseline."""
        return replace(self, records=self.records[self.records.algorithm != ALL_FEATURES])

    def named(self) -> "Results":
        """Without the stand-in data sets."""
        return self.only(problem for problem in self.problems if problem not in self.stand_ins)

    def label(self, algorithm: str) -> str:
        default = ALGORITHMS[algorithm].label if algorithm in ALGORITHMS else algorithm
        return self.labels.get(algorithm, "All features" if algorithm == ALL_FEATURES else default)

    def title(self, problem: str) -> str:
        """A problem's name for print. † marks a stand-in and ‡ a sample."""
        entry = register().get(problem)
        name = entry.title + "‡" * bool(entry.note) if entry else problem
        return name + "†" * (problem in self.stand_ins)

    @property
    def footnote(self) -> str:
        notes = [f" ‡ {entry.title} is {entry.note}." for p in self.problems if (entry := register().get(p)) and entry.note]
        marked = bool(set(self.stand_ins) & set(self.problems))
        return " † Our stand-in for a data set that the paper does not name." * marked + "".join(notes)

    def noise_scale(self, problem: str) -> float:
        return _CANCELLING.get(problem, abs(FUNCTIONS[problem].optimum)) if "error" in self.records else 1.0

    def summary(self, measure: str, statistic: str = "mean") -> pd.DataFrame:
        """A statistic over the runs, problems × algorithms, with rounding noise removed. Std divides by runs - 1."""
        groups = self.records.groupby(["problem", "algorithm"])[measure]
        table = groups.agg(_std if statistic == "std" else statistic).unstack().loc[self.problems, self.algorithms]
        rows = [snap(row, self.noise_scale(problem)) for problem, row in table.iterrows()]
        return pd.DataFrame(rows, table.index, table.columns)

    def by_run(self, problem: str, measure: str) -> pd.DataFrame:
        """Runs × algorithms, with rounding noise removed."""
        table = self.records[self.records.problem == problem].pivot(index="run", columns="algorithm", values=measure)
        return pd.DataFrame(snap(table[self.algorithms], self.noise_scale(problem)), table.index, self.algorithms)

    def curves(self, problem: str) -> pd.DataFrame:
        """Mean best-so-far curves, iterations × algorithms. A function's curves are errors."""
        optimum = FUNCTIONS[problem].optimum if "error" in self.records else -np.inf
        means = {}
        for algorithm, runs in self.searching().only([problem]).records.groupby("algorithm", sort=False):
            pairs = zip(runs.curve, runs.curve_iterations, strict=True)
            # A run that stopped early keeps its last value.
            each = pd.concat([pd.Series(curve, np.asarray(at, int)) for curve, at in pairs], axis=1).sort_index().ffill()
            means[algorithm] = ((each - optimum).clip(lower=0) if optimum > -np.inf else each).mean(axis=1)
        return pd.DataFrame(means).sort_index().ffill()

    def area(self) -> pd.DataFrame:
        """The mean curves' ranks, averaged over the recorded iterations; problems × algorithms."""
        rows = {}
        for problem in self.problems:
            curves, scale = self.curves(problem), self.noise_scale(problem)
            rows[problem] = mean_ranks(pd.DataFrame([snap(row, scale) for row in curves.to_numpy()], columns=curves.columns))
        return pd.DataFrame(rows).T

    def friedman_ranks(self, measure: str) -> pd.DataFrame:
        """The algorithms' ranks within each run, averaged; problems × algorithms."""
        higher = measure in HIGHER_IS_BETTER
        return pd.DataFrame({problem: mean_ranks(self.by_run(problem, measure), higher) for problem in self.problems}).T


def _std(values: Any) -> float:
    """Scaled first, since the squares of errors such as 1e-200 would underflow to a Std of 0."""
    size = np.abs(values).max()
    return float(np.std(values / size, ddof=1) * size) if size else 0.0


def load_results(study: Study, folder: Path | None = None) -> Results:
    """A study's records: by default the published ones, or those that SWARMSELECT_RECORDS names."""
    folder = folder or Path(os.environ.get(RECORDS_VARIABLE, PUBLISHED))
    labels = {name: entry.get("label", name) for name, entry in study.config.get("algorithms", {}).items()}
    return Results(read_records(folder / f"{study.name}.parquet"), tuple(study.keys.get("stand_ins", ())), labels)
