"""Selecting the features of a data set."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.checks import one_of, whole_number
from swarmselect.datasets.register import register
from swarmselect.datasets.splits import Splits
from swarmselect.optimizers.minimize import minimize_binary
from swarmselect.problems.contender import Contender, Settings
from swarmselect.problems.data import Arrays, Source
from swarmselect.problems.problem import Problem, Record, Seeds, Trial, search_measures
from swarmselect.problems.protocols import PROTOCOLS, Division, Protocol
from swarmselect.scoring.fitness import SubsetFitness
from swarmselect.scoring.models import NamedModel
from swarmselect.scoring.plain import plain_accuracy
from swarmselect.scoring.ranking import hints
from swarmselect.scoring.scorer import Task, scorer_for

Mask = NDArray[np.bool_]
_warmed_up: set[str] = set()  # the checksums of the data whose compiled code this process has loaded


@dataclass(frozen=True)
class SelectionProblem(Problem):
    name: str
    source: Source
    protocol: Protocol
    size_weight: float = 0.01
    neighbors: int = 5

    module = "problems.selection"
    kind = "Data set"
    score = "best"

    def settings(self) -> Settings:
        scoring = {"size_weight": float(self.size_weight), "neighbors": self.neighbors}
        return {"data": self.source.settings(), **asdict(self.protocol), **scoring}

    def key(self) -> Settings:
        return self.settings() | {"name": self.name, "data": self.source.checksum}

    def describe(self) -> list[str]:
        return [self.model.title, *self.protocol.describe(), f"size weight {self.size_weight:g}"]

    @property
    def model(self) -> NamedModel:
        return NamedModel("knn", classes=True, neighbors=self.neighbors)

    def check(self) -> None:
        one_of("protocol", self.protocol.protocol, PROTOCOLS)
        whole_number("folds", self.protocol.folds, least=3)
        whole_number("neighbors", self.neighbors)
        if not 0 <= self.size_weight < 1:
            raise ValueError(f"size_weight must be at least 0 and below 1, not {self.size_weight!r}.")
        training_rows = self.protocol.fewest_training_rows(self.source.shape[0])
        if training_rows < max(self.neighbors, self.protocol.folds):
            raise ValueError(
                f"{self.name} has too few rows for {self.protocol.folds} folds and {self.neighbors} neighbours."
            )
        if not self.source.registered:  # a user's table may have too few groups
            self.trial(0, Seeds(0, ""))

    def accept(self, contender: Contender) -> None:
        """Every algorithm can search subsets."""

    def fetch(self) -> None:
        self.source.fetch()

    def trial(self, run: int, seeds: Seeds) -> "SelectionTrial":
        data = self.source.arrays()
        return SelectionTrial(self, data, self.protocol.divide(data, self.name, run, seeds))

    @cached_property
    def seconds_per_evaluation(self) -> float:
        rows, features = self.source.shape
        rows = min(rows, self.protocol.max_rows or rows)
        return 3e-5 + 2e-8 * features + 6e-13 * rows**2 * features

    @property
    def noise_scale(self) -> float:
        return 1.0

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
        fitness = self._fitness()
        if contender.searches:
            arguments = contender.arguments()
            given = {name: value for name, value in contender.options.items() if value is not None}
            arguments["options"] |= hints(contender.method, X, y) | given
            result = minimize_binary(fitness, X.shape[1], rng=seed, **arguments)
            mask = result.x
            record = search_measures(result, started)
        else:
            mask = np.ones(X.shape[1], bool)
            best = fitness.value(mask.astype(float), np.inf)
            record = {"best": best, "evaluations": 1, "seconds": time.thread_time() - started}
        record |= self._subset_measures(mask, fitness)
        if self.problem.protocol.has_test_part:
            record |= self._test_measures(mask)
        return record

    def rescore(self, record: Mapping[str, Any]) -> dict[str, float]:
        mask, weight = subset_mask(record), self.problem.size_weight
        accuracy = self._plain_accuracy(mask, self.division.splits)
        fitness = (1 - weight) * (1 - accuracy) + weight * mask.mean() if mask.any() else 1.0
        measures = {"accuracy": accuracy, "selected": mask.sum(), "best": fitness}
        if self.problem.protocol.has_test_part:
            measures["test_accuracy"] = self._plain_accuracy(mask, self.division.test_split)
        return measures

    def _seen(self) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        return self.division.X[: self.division.seen], self.division.y[: self.division.seen]

    def _fitness(self) -> SubsetFitness:
        task = Task(*self._seen(), self.division.splits, "accuracy")
        return scorer_for(self.problem.model, task).fitness(self.problem.size_weight)

    def _warm_up(self) -> None:
        """Compile the scorer, or load it from the disk cache, so that no run's time includes that."""
        if self.problem.source.checksum not in _warmed_up:
            self._fitness().value(np.ones(self.division.X.shape[1]), np.inf)
            _warmed_up.add(self.problem.source.checksum)

    def _subset_measures(self, mask: Mask, fitness: SubsetFitness) -> Record:
        return {
            "subset": np.packbits(mask).tobytes().hex(),
            "selected": int(mask.sum()),
            "features": len(mask),
            "accuracy": fitness.entry(mask.astype(float)).score if mask.any() else 0.0,
            "distinct_subsets": len(fitness.entries),
            "mean_subset_size": float(np.mean([entry.size for entry in fitness.entries.values()])),
            "rows": len(self.data.y),
            "classes": int(self.data.y.max()) + 1,
        }

    def _test_measures(self, mask: Mask) -> Record:
        """The subset is scored once on the private test part, by a model that holds all the other rows."""
        division = self.division
        measures = {"test_accuracy": 0.0, "test_balanced_accuracy": 0.0}
        if mask.any():
            for metric in ("accuracy", "balanced_accuracy"):
                task = Task(division.X[:, mask], division.y, division.test_split, metric)
                measures[f"test_{metric}"] = scorer_for(self.problem.model, task).score(np.ones(task.n_features, bool))
        commonest = np.bincount(self._seen()[1]).argmax()
        measures["test_majority_rate"] = float(np.mean(division.y[division.seen :] == commonest))
        return measures

    def _plain_accuracy(self, mask: Mask, splits: Splits) -> float:
        return plain_accuracy(self.division.X, self.division.y, splits, mask, self.problem.neighbors)


def subset_mask(record: Mapping[str, Any]) -> Mask:
    packed = np.frombuffer(bytes.fromhex(record["subset"]), np.uint8)
    return np.unpackbits(packed, count=int(record["features"])).view(bool)
