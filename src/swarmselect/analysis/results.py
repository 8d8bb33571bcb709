"""One study's records, summarised as tables of problems × algorithms."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.analysis.evidence import EVIDENCE_VARIABLE, Evidence
from swarmselect.analysis.sample import Columns, Sample
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.problems.contender import ALL_FEATURES, Contender
from swarmselect.problems.data import Shelf
from swarmselect.problems.problem import Problem
from swarmselect.studies.published import Published
from swarmselect.studies.records import read_table
from swarmselect.studies.runs import Experiment, Run


@dataclass(frozen=True)
class Results:
    records: pd.DataFrame
    keys: Mapping[str, Any] = field(default_factory=dict)  # what tables need to know beyond the records

    @cached_property
    def problems(self) -> list[str]:
        return list(self.records.problem.unique())

    @cached_property
    def algorithms(self) -> list[str]:
        return list(self.records.algorithm.unique())

    @property
    def stand_ins(self) -> list[str]:
        return [problem for problem in self.keys.get("stand_ins", ()) if problem in self.problems]

    @property
    def runs(self) -> int:
        return int(self.records.run.nunique())

    @cached_property
    def _experiments(self) -> dict[tuple[str, str], Experiment]:
        firsts = self.records.drop_duplicates(["problem", "algorithm"]).to_dict("records")
        return {(record["problem"], record["algorithm"]): Run.of(record, Shelf()).experiment for record in firsts}

    def problem(self, name: str | None = None) -> Problem:
        """By default the first."""
        return self._experiments[name or self.problems[0], self.algorithms[0]].problem

    def contender(self, name: str | None = None, problem: str | None = None) -> Contender:
        """By default the first that searches, as it ran on the first problem."""
        return self._experiments[problem or self.problems[0], name or self.searching().algorithms[0]].contender

    def has(self, measure: str) -> bool:
        return measure in self.records and bool(self.records[measure].notna().all())

    @cached_property
    def sample(self) -> Sample:
        numbered = self.records[["problem", "algorithm", "run"]].assign(row=np.arange(len(self.records)))
        every = pd.MultiIndex.from_product([self.problems, self.algorithms, sorted(numbered.run.unique())])
        rows = numbered.set_index(["problem", "algorithm", "run"]).row.reindex(every)
        if rows.isna().any():
            raise ValueError("The records lack a run: {}, {}, run {}.".format(*rows.index[rows.isna()][0]))
        shape = len(self.problems), len(self.algorithms), -1
        problems = tuple(map(self.problem, self.problems))
        sample = Sample(Columns(self.records), rows.to_numpy(np.intp).reshape(shape), problems, tuple(self.algorithms))
        return judged_by(sample, self.keys)

    def only(self, problems: Iterable[str] | None = None, algorithms: Iterable[str] | None = None) -> "Results":
        kept = self.records.problem.isin(self.problems if problems is None else list(problems))
        kept &= self.records.algorithm.isin(self.algorithms if algorithms is None else list(algorithms))
        return self if kept.all() else replace(self, records=self.records[kept])

    def in_order(self, problems: Iterable[str], algorithms: Sequence[str]) -> "Results":
        """As `only`, but with the algorithms in this order."""
        records = self.only(problems, algorithms).records
        position = records.algorithm.map(list(algorithms).index).to_numpy(int)
        return replace(self, records=records.iloc[position.argsort(kind="stable")])

    def searching(self) -> "Results":
        """Without the all-features baseline."""
        return self.only(algorithms=set(self.algorithms) - {ALL_FEATURES})

    def named(self) -> "Results":
        """What the paper itself names: no stand-ins, and nothing that a user has added."""
        problems = set(self.problems) - {*self.stand_ins, *self.keys.get("more_problems", ())}
        return self.only(problems, set(self.algorithms) - set(self.keys.get("more_algorithms", ())))

    def label(self, algorithm: str) -> str:
        return str(self.keys.get("labels", {}).get(algorithm) or default_label(algorithm))

    def title(self, name: str, long: bool = False) -> str:
        """A problem's name for print. † marks a stand-in, and ‡ one with a note."""
        title = self.problem(name).long_title if long else self.problem(name).title
        if self.problem(name).note:
            title += "‡"
        if name in self.stand_ins:
            title += "†"
        return title

    @property
    def footnote(self) -> str:
        notes = []
        if self.stand_ins:
            notes.append(" † Our stand-in for a data set that the paper does not name.")
        for problem in map(self.problem, self.problems):
            if problem.note:
                notes.append(f" ‡ {problem.title} is {problem.note}.")
        return "".join(notes)

    def budget(self) -> str:
        """What a search may spend, in words. Problems with budgets of their own are named."""
        budgets: dict[str, list[str]] = {}
        for problem in self.problems:
            budgets.setdefault(_budget(self.contender(problem=problem)), []).append(self.problem(problem).title)
        usual, *others = sorted(budgets, key=lambda budget: -len(budgets[budget]))
        return usual + "".join(f" ({', '.join(budgets[budget])}: {budget})" for budget in others)

    def summary(self, measure: str, statistic: str = "mean") -> pd.DataFrame:
        """A statistic over the runs, problems × algorithms, with rounding noise removed. Std divides by runs - 1."""
        return self.sample.frame(self.sample.summary(measure, statistic))

    def by_run(self, problem: str, measure: str, exact: bool = False) -> pd.DataFrame:
        """Runs × algorithms, with rounding noise removed unless `exact`."""
        sample = self.sample.only([problem])
        values = sample.exact(measure) if exact else sample.by_run(measure)
        return pd.DataFrame(values[0].T, columns=self.algorithms)

    def curves(self, problem: str) -> pd.DataFrame:
        """Mean best-so-far curves, iterations × algorithms. A function's curves are errors."""
        sample = self.sample.only([problem], self.searching().algorithms)
        iterations, curves = sample.mean_curves(0)
        return pd.DataFrame(curves, iterations, list(sample.algorithms))


def default_label(algorithm: str) -> str:
    if algorithm == ALL_FEATURES:
        return "All features"
    return ALGORITHMS[algorithm].label if algorithm in ALGORITHMS else algorithm


def judged_by(sample: Sample, keys: Mapping[str, Any]) -> Sample:
    """With a study's keys on how its claims are judged."""
    records = sample.columns.records
    has_test_part = "test_accuracy" in records and not np.isnan(sample.exact("test_accuracy")).any()
    on_test_rows = has_test_part and keys.get("reported_accuracy", "test") == "test"
    accuracy = "test_accuracy" if on_test_rows else "accuracy"
    return replace(sample, reported_accuracy=accuracy, tie_below=keys.get("tie_below", 0.0))


def _budget(contender: Contender) -> str:
    limits = [f"population {contender.population}"]
    if contender.iterations or not contender.max_evaluations:
        limits.append(f"{contender.expected_iterations:,} iterations")
    if contender.max_evaluations:
        limits.append(f"up to {contender.max_evaluations:,} evaluations")
    return ", ".join(limits)


def load_results(evidence: Evidence) -> dict[str, Results]:
    return {name: _read(Path(study["file"]), study["keys"]) for name, study in evidence.items()}


def _read(file: Path, keys: Mapping[str, Any]) -> Results:
    return Results(read_table(file).to_pandas(), keys)


class PublishedResults(Mapping[str, Results]):
    """Each study is checked and read when it is first asked for."""

    def __init__(self, published: Published) -> None:
        self.published = published
        self._read: dict[str, Results] = {}

    def __getitem__(self, name: str) -> Results:
        if name not in self.published.studies:
            raise KeyError(name)
        if name not in self._read:
            self._read[name] = _read(self.published.file(name), self.published.presentation(name))
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.published.studies

    def __iter__(self) -> Iterator[str]:
        return iter(self.published.studies)

    def __len__(self) -> int:
        return len(self.published.studies)


def published_results(folder: Path | None = None) -> Mapping[str, Results]:
    """Every published study. While the workflow runs a notebook, its own records take their place."""
    if folder is None and EVIDENCE_VARIABLE in os.environ:
        return load_results(json.loads(Path(os.environ[EVIDENCE_VARIABLE]).read_text("utf-8")))
    return PublishedResults(Published(folder))
