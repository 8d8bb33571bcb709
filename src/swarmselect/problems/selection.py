"""Selecting the features of a data set."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.register import register
from swarmselect.datasets.splits import Splits
from swarmselect.optimizers.minimize import minimize_binary
from swarmselect.problems.contender import ALL_FEATURES, Contender, Settings
from swarmselect.problems.data import Arrays, Source
from swarmselect.problems.judge import Judge
from swarmselect.problems.measures import FITNESS, SELECTED, Measure
from swarmselect.problems.problem import Problem, Record, Seeds, Trial, search_measures
from swarmselect.problems.protocols import Division, Protocol
from swarmselect.scoring.fitness import SubsetFitness
from swarmselect.scoring.models import estimator_of
from swarmselect.scoring.plain import plain_accuracy
from swarmselect.scoring.ranking import hints
from swarmselect.scoring.scorer import Scorer, Scoring, Task, scorer_for
from swarmselect.user_code import described

Mask = NDArray[np.bool_]
_warmed_up: set[str] = set()  # the checksums of the data whose compiled code this process has loaded


@dataclass(frozen=True)
class SelectionProblem(Problem):
    name: str
    source: Source
    protocol: Protocol
    size_weight: float = 0.01
    judge: Judge = field(default_factory=Judge)

    module = "problems.selection"
    kind = "Data set"
    score = "best"
    paired = True
    usual_budget = 1000
    objective = FITNESS
    baselines = ("random", ALL_FEATURES)

    def settings(self) -> Settings:
        return {"data": self.source.settings(), **self._shared_settings(), **self.judge.settings()}

    def key(self) -> Settings:
        return {"name": self.name, "data": self.source.checksum, **self._shared_settings(), **self.judge.key()}

    def _shared_settings(self) -> Settings:
        return self.protocol.settings() | {"size_weight": float(self.size_weight)}

    def describe(self) -> list[str]:
        return [self.judge.model_title, *self.protocol.describe(), f"size weight {self.size_weight:g}"]

    def check(self) -> None:
        self.protocol.check()
        self.judge.check()
        if not (isinstance(self.size_weight, int | float) and 0 <= self.size_weight < 1):
            raise ValueError(f"size_weight must be at least 0 and below 1, not {self.size_weight!r}.")
        training_rows = self.protocol.fewest_training_rows(self.source.shape[0])
        if training_rows < max(self.judge.neighbors, self.protocol.folds):
            raise ValueError(
                f"{self.name} has too few rows for {self.protocol.folds} folds and {self.judge.neighbors} neighbours."
            )
        if not self.source.registered:  # a user's table may have too few groups
            self.trial(0, Seeds(0, ""))

    def accept(self, contender: Contender) -> None:
        """Every algorithm can search subsets."""

    def fetch(self) -> None:
        self.source.fetch()

    def reading_notes(self) -> tuple[str, ...]:
        notes = () if self.source.registered else self.source.arrays().notes
        # They speak of the options of `select`, which are keys here.
        return tuple(re.sub(r"--([a-z-]+)", lambda option: "the key " + option[1].replace("-", "_"), n) for n in notes)

    def rehearse(self) -> None:
        """A scorer may not suit the target, such as f1 for three classes."""
        if self.judge.is_the_papers:
            return
        trial = self.trial(0, Seeds(0, ""))
        failure = f"{self.name} cannot be scored by the {self.judge.score_title} of {self.judge.model_title}"
        try:
            score = trial.score(np.ones(self.source.shape[1], bool), trial.division.splits, self.judge.scorer)
        except Exception as error:
            raise ValueError(f"{failure}: {described(error)}") from error
        if not np.isfinite(score):
            raise ValueError(f"{failure}: on all features it is {score}.")

    def trial(self, run: int, seeds: Seeds) -> "SelectionTrial":
        data = self.source.arrays()
        return SelectionTrial(self, data, self.protocol.divide(data, self.name, run, seeds))

    @cached_property
    def seconds_per_evaluation(self) -> float:
        rows, features = self.source.shape
        rows = min(rows, self.protocol.max_rows or rows)
        return self.judge.fit_seconds + 3e-5 + 2e-8 * features + 6e-13 * rows**2 * features

    @property
    def noise_scale(self) -> float:
        return 1.0

    @property
    def is_ours(self) -> bool:
        return self.judge.is_the_papers

    @property
    def measures(self) -> tuple[Measure, ...]:
        field = "accuracy" if self.judge.scoring == "accuracy" else "score"
        form = ".4g" if self.judge.regression and self.judge.scoring != "r2" else ".3f"
        if self.protocol.has_test_part:
            headline = Measure(f"test_{field}", f"held-out {self.judge.score_title}", True, form)
        else:
            headline = Measure(field, f"{self.judge.score_title} in the search", True, form)
        return headline, SELECTED, FITNESS

    @property
    def family(self) -> str:
        return f"Feature selection for {self.judge.model_title}, by {self.measures[0].name}"

    @property
    def setting(self) -> str:
        weight, score = self.size_weight, self.judge.score_title
        if self.judge.scoring != "accuracy" and self.judge.scoring != "r2":
            score += " (on a scale where 1 is perfect)"
        fitness = f"A search minimises {1 - weight:g} (1 − s) + {weight:g} n, where s is the {score} of its subset"
        return f"{fitness} and n the share of the features that it keeps. {self.protocol.setting()}"

    @property
    def title(self) -> str:
        entry = register().get(self.source.registered or "")
        return entry.title if entry else self.name

    @property
    def note(self) -> str:
        entry = register().get(self.source.registered or "")
        return entry.note if entry else ""

    @property
    def downloads(self) -> tuple[str, ...]:
        return (self.source.registered,) if self.source.registered else ()


@dataclass(frozen=True)
class SelectionTrial(Trial):
    problem: SelectionProblem
    data: Arrays
    division: Division

    def search(self, contender: Contender, seed: int) -> Record:
        self._warm_up()
        X, y = self._seen()
        started = time.thread_time()
        scorer = self._scorer()
        fitness = scorer.fitness(self.problem.size_weight)
        if contender.searches:
            arguments = contender.arguments()
            given = {name: value for name, value in contender.options.items() if value is not None}
            arguments["options"] |= hints(contender.method, X, y, self.data.classes) | given
            result = minimize_binary(fitness, X.shape[1], rng=seed, **arguments)
            _check_any_scored(fitness, scorer)
            mask = result.x
            record = search_measures(result, started, contender)
            if not contender.is_ours and result.fun != fitness.value(mask.astype(float), np.inf):
                raise ValueError(f"It reports a fitness of {result.fun:g}, which is not that of its subset.")
        else:
            mask = np.ones(X.shape[1], bool)
            best = fitness.value(mask.astype(float), np.inf)
            _check_any_scored(fitness, scorer)
            record = {"best": best, "evaluations": 1, "seconds": time.thread_time() - started}
        record |= self._subset_measures(mask, fitness)
        if self.problem.protocol.has_test_part:
            record |= self._test_measures(mask)
        return record

    def rescore(self, record: Mapping[str, Any]) -> dict[str, float]:
        mask, weight = subset_mask(record), self.problem.size_weight
        if not self.problem.judge.is_the_papers:
            return self._rescore_by_scikit_learn(mask)
        accuracy = self._plain_accuracy(mask, self.division.splits)
        fitness = (1 - weight) * (1 - accuracy) + weight * mask.mean() if mask.any() else 1.0
        measures = {"accuracy": accuracy, "selected": mask.sum(), "best": fitness}
        if self.problem.protocol.has_test_part:
            measures["test_accuracy"] = self._plain_accuracy(mask, self.division.test_split)
        return measures

    def _seen(self) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        return self.division.X[: self.division.seen], self.division.y[: self.division.seen]

    def _scorer(self) -> Scorer:
        task = Task(*self._seen(), self.division.splits, self.problem.judge.scorer)
        return scorer_for(self.problem.judge.estimator, task)

    def _warm_up(self) -> None:
        """Compile the scorer, or load it from the disk cache, so that no run's time includes that."""
        if self.problem.source.checksum not in _warmed_up:
            fitness = self._scorer().fitness(self.problem.size_weight)
            fitness.value(np.ones(self.division.X.shape[1]), np.inf)
            _warmed_up.add(self.problem.source.checksum)

    def score(self, mask: Mask, splits: Splits, scoring: Scoring) -> float:
        return self.problem.judge.score(Task(self.division.X, self.division.y, splits, scoring), mask)

    def _held_out_score(self, mask: Mask, scoring: Scoring) -> float:
        try:
            score = self.score(mask, self.division.test_split, scoring)
        except Exception as error:
            raise ValueError(f"The held-out part cannot be scored: {described(error)}") from error
        if not np.isfinite(score):
            raise ValueError(f"The score of the held-out part is {score}. It may have too few rows, or lack a class.")
        return score

    def _subset_measures(self, mask: Mask, fitness: SubsetFitness) -> Record:
        judge, splits = self.problem.judge, self.division.splits
        measures: Record = {"subset": np.packbits(mask).tobytes().hex(), "selected": int(mask.sum())}
        measures["features"] = len(mask)
        if judge.is_the_papers:
            measures["accuracy"] = fitness.entry(mask.astype(float)).score if mask.any() else 0.0
        elif self.data.classes:
            measures["accuracy"] = self.score(mask, splits, "accuracy")
        if judge.scoring != "accuracy":
            measures["score"] = self.score(mask, splits, judge.scorer)
        measures["distinct_subsets"] = len(fitness.entries)
        measures["mean_subset_size"] = float(np.mean([entry.size for entry in fitness.entries.values()]))
        measures["rows"] = len(self.data.y)
        if self.data.classes:
            measures["classes"] = int(self.data.y.max()) + 1
        return measures

    def _test_measures(self, mask: Mask) -> Record:
        """The subset is scored once on the private test part, by a model that holds all the other rows."""
        division, judge = self.division, self.problem.judge
        measures = {}
        if judge.scoring != "accuracy":
            measures["test_score"] = self._held_out_score(mask, judge.scorer)
        if self.data.classes:
            for metric in ("accuracy", "balanced_accuracy"):
                measures[f"test_{metric}"] = self._held_out_score(mask, metric)
            commonest = np.bincount(self._seen()[1]).argmax()
            measures["test_majority_rate"] = float(np.mean(division.y[division.seen :] == commonest))
        return measures

    def _rescore_by_scikit_learn(self, mask: Mask) -> dict[str, float]:
        from sklearn.model_selection import cross_val_score

        division, judge = self.division, self.problem.judge
        field = "accuracy" if judge.scoring == "accuracy" else "score"
        parts = {field: division.splits}
        if self.problem.protocol.has_test_part:
            parts[f"test_{field}"] = division.test_split
        measures = {"selected": float(mask.sum())}
        for name, splits in parts.items() if mask.any() else ():
            model, X = estimator_of(judge.estimator), division.X[:, mask]
            measures[name] = cross_val_score(model, X, division.y, cv=splits, scoring=judge.scorer).mean()
        return measures

    def _plain_accuracy(self, mask: Mask, splits: Splits) -> float:
        return plain_accuracy(self.division.X, self.division.y, splits, mask, self.problem.judge.neighbors)


def _check_any_scored(fitness: SubsetFitness, scorer: Scorer) -> None:
    """If all failed, the search's result is arbitrary, or is the empty subset, which needs no model."""
    tried = [entry for entry in fitness.entries.values() if entry.size]
    if not tried or any(entry.low < np.inf for entry in tried):
        return
    if scorer.failures:
        first = scorer.failures[0]
        raise ValueError(f"No subset that it tried could be scored: {described(first)}") from first
    raise ValueError("No subset that it tried has a finite score. A fold may have too few rows, or lack a class.")


def subset_mask(record: Mapping[str, Any]) -> Mask:
    packed = np.frombuffer(bytes.fromhex(record["subset"]), np.uint8)
    return np.unpackbits(packed, count=int(record["features"])).view(bool)
