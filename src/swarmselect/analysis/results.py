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

from swarmselect.analysis.statistics import mean_ranks, snap
from swarmselect.datasets.register import register
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.studies.published import PROVENANCE, PUBLISHED
from swarmselect.studies.records import read_table
from swarmselect.studies.settings import ALL_FEATURES, Settings

CONTEXT_VARIABLE = "SWARMSELECT_NOTEBOOK_CONTEXT"
HIGHER_IS_BETTER = ("accuracy", "test_accuracy", "test_balanced_accuracy")
# The constants that these formulas add and take away again, which set the size of their rounding noise.
_CANCELLING = {"f9": 300.0, "f10": 20 + math.e, "f11": 1.0}


@dataclass(frozen=True)
class Results:
    records: pd.DataFrame
    keys: dict[str, Any] = field(default_factory=dict)  # see Study.presentation

    @property
    def on_functions(self) -> bool:
        return "error" in self.records

    @property
    def stand_ins(self) -> list[str]:
        return [problem for problem in self.keys.get("stand_ins", ()) if problem in self.problems]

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
        return Settings.from_json(records.settings.iloc[0])

    def only(self, problems: Iterable[str] | None = None, algorithms: Iterable[str] | None = None) -> "Results":
        kept = self.records.problem.isin(self.problems if problems is None else list(problems))
        kept &= self.records.algorithm.isin(self.algorithms if algorithms is None else list(algorithms))
        return replace(self, records=self.records[kept])

    def searching(self) -> "Results":
        """Without the all-features baseline."""
        return replace(self, records=self.records[self.records.algorithm != ALL_FEATURES])

    def named(self) -> "Results":
        """What the paper itself names: no stand-ins, and nothing that a user has added."""
        left_out = {*self.stand_ins, *self.keys.get("more_problems", ()), *self.keys.get("more_algorithms", ())}
        return self.only(set(self.problems) - left_out, set(self.algorithms) - left_out)

    def label(self, algorithm: str) -> str:
        default = ALGORITHMS[algorithm].label if algorithm in ALGORITHMS else algorithm
        return str(self.keys.get("labels", {}).get(algorithm, "All features" if algorithm == ALL_FEATURES else default))

    def title(self, problem: str) -> str:
        """A problem's name for print. † marks a stand-in and ‡ a sample."""
        entry = register().get(problem)
        name = entry.title + "‡" * bool(entry.note) if entry else problem
        return name + "†" * (problem in self.stand_ins)

    @property
    def footnote(self) -> str:
        notes = [
            f" ‡ {entry.title} is {entry.note}." for p in self.problems if (entry := register().get(p)) and entry.note
        ]
        return " † Our stand-in for a data set that the paper does not name." * bool(self.stand_ins) + "".join(notes)

    def noise_scale(self, problem: str) -> float:
        return _CANCELLING.get(problem, abs(FUNCTIONS[problem].optimum)) if self.on_functions else 1.0

    def summary(self, measure: str, statistic: str = "mean") -> pd.DataFrame:
        """A statistic over the runs, problems × algorithms, with rounding noise removed. Std divides by runs - 1."""
        groups = self.records.groupby(["problem", "algorithm"])[measure]
        table = groups.agg(_std if statistic == "std" else statistic).unstack().loc[self.problems, self.algorithms]
        rows = [snap(row, self.noise_scale(problem)) for problem, row in table.iterrows()]
        return pd.DataFrame(rows, table.index, table.columns)

    def by_run(self, problem: str, measure: str, exact: bool = False) -> pd.DataFrame:
        """Runs × algorithms, with rounding noise removed unless `exact`."""
        table = self.records[self.records.problem == problem].pivot(index="run", columns="algorithm", values=measure)
        table = table[self.algorithms]
        return table if exact else pd.DataFrame(snap(table, self.noise_scale(problem)), table.index, self.algorithms)

    def curves(self, problem: str) -> pd.DataFrame:
        """Mean best-so-far curves, iterations × algorithms. A function's curves are errors."""
        optimum = FUNCTIONS[problem].optimum if self.on_functions else -np.inf
        means = {}
        for algorithm, runs in self.searching().only([problem]).records.groupby("algorithm", sort=False):
            pairs = zip(runs.curve, runs.curve_iterations, strict=True)
            # A run that stopped early keeps its last value.
            each = (
                pd.concat([pd.Series(curve, np.asarray(at, int)) for curve, at in pairs], axis=1).sort_index().ffill()
            )
            means[algorithm] = ((each - optimum).clip(lower=0) if optimum > -np.inf else each).mean(axis=1)
        return pd.DataFrame(means).sort_index().ffill()

    def area(self) -> pd.DataFrame:
        """The mean curves' ranks, averaged over the recorded iterations; problems × algorithms."""
        rows = {}
        for problem in self.problems:
            curves, scale = self.curves(problem), self.noise_scale(problem)
            rows[problem] = mean_ranks(
                pd.DataFrame([snap(row, scale) for row in curves.to_numpy()], columns=curves.columns)
            )
        return pd.DataFrame(rows).T

    def friedman_ranks(self, measure: str) -> pd.DataFrame:
        """The algorithms' ranks within each run, averaged; problems × algorithms."""
        higher = measure in HIGHER_IS_BETTER
        return pd.DataFrame({problem: mean_ranks(self.by_run(problem, measure), higher) for problem in self.problems}).T


def _std(values: Any) -> float:
    """Scaled first, since the squares of errors such as 1e-200 would underflow to a Std of 0."""
    size = np.abs(values).max()
    return float(np.std(values / size, ddof=1) * size) if size else 0.0


def load_results(context: dict[str, Any]) -> dict[str, Results]:
    """`context` maps each study to its file under "records", and to its presentation under "keys"."""
    return {
        name: Results(read_table(Path(path)).to_pandas(), context["keys"][name])
        for name, path in context["records"].items()
    }


def published_results(folder: Path | None = None) -> dict[str, Results]:
    """Every published study, from the repository in or above the working folder.

    While the workflow runs a notebook, its own records take their place.
    """
    if folder is None and CONTEXT_VARIABLE in os.environ:
        return load_results(json.loads(os.environ[CONTEXT_VARIABLE]))
    candidates = [folder] if folder else [root / PUBLISHED for root in (Path.cwd(), *Path.cwd().parents)]
    for candidate in candidates:
        if (candidate / PROVENANCE).exists():
            files = json.loads((candidate / PROVENANCE).read_text())["files"]
            keys = {Path(name).stem: entry["keys"] for name, entry in files.items()}
            return load_results({"records": {Path(name).stem: candidate / name for name in files}, "keys": keys})
    raise ValueError(f"There are no published records in {candidates[0]}. Run this in the repository.")
