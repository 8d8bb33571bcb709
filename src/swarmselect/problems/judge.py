"""The model and the score by which a subset is judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from swarmselect.checks import one_of, whole_number
from swarmselect.problems.contender import Settings
from swarmselect.problems.supplied import Supplied
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import MODELS, Model, NamedModel, predicts_classes
from swarmselect.scoring.scorer import Scoring, Task, scorer_for

# Rough seconds to cross-validate a small table, beyond what the compiled KNN takes.
_FIT_SECONDS = {"knn": 0.0, "linear": 3e-4, "forest": 0.5, "boosting": 0.5}
_OTHER_FIT_SECONDS = 0.01


@dataclass(frozen=True)
class Judge:
    neighbors: int = 5
    model: str | Supplied = "knn"
    scoring: str | Supplied = "accuracy"
    regression: bool = False

    def settings(self) -> Settings:
        return self._changed(lambda supplied: supplied.settings())

    def key(self) -> Settings:
        return self._changed(lambda supplied: supplied.checksum)

    def _changed(self, as_json: Callable[[Supplied], object]) -> Settings:
        """The papers' KNN and accuracy go without saying."""
        changed: Settings = {"neighbors": self.neighbors}
        for name in ("model", "scoring", "regression"):
            value = getattr(self, name)
            if value != getattr(Judge, name):
                changed[name] = as_json(value) if isinstance(value, Supplied) else value
        return changed

    @property
    def is_the_papers(self) -> bool:
        return self == Judge(self.neighbors)

    @property
    def model_title(self) -> str:
        if isinstance(self.model, Supplied):
            return self.model.label
        return NamedModel(self.model, not self.regression, self.neighbors).title

    @property
    def score_title(self) -> str:
        if isinstance(self.scoring, Supplied):
            return self.scoring.label
        return "R²" if self.scoring == "r2" else self.scoring.replace("neg_", "negative ").replace("_", " ")

    @property
    def fit_seconds(self) -> float:
        return _FIT_SECONDS.get(str(self.model), _OTHER_FIT_SECONDS)

    @cached_property
    def estimator(self) -> Model:
        if isinstance(self.model, str):
            return NamedModel(self.model, not self.regression, self.neighbors)
        from sklearn.base import clone

        estimator = self.model.load("model")
        if isinstance(estimator, type) or not hasattr(estimator, "fit"):
            raise ValueError(f"model must be a name or a scikit-learn estimator, such as SVC(), not {estimator!r}.")
        parameters = estimator.get_params()
        unseeded = [name for name, value in parameters.items() if name.endswith("random_state") and value is None]
        return clone(estimator).set_params(**dict.fromkeys(unseeded, 0))

    @property
    def scorer(self) -> Scoring:
        return self.scoring if isinstance(self.scoring, str) else self.scoring.load("scoring")

    def check(self) -> None:
        whole_number("neighbors", self.neighbors)
        if isinstance(self.model, str):
            one_of("model", self.model, MODELS)
        if predicts_classes(self.estimator) == self.regression:
            task = "regression" if self.regression else "classification"
            raise ValueError(f"The model {self.model_title} is not for {task}.")
        if isinstance(self.scoring, str) and self.scoring != "accuracy":
            from sklearn.metrics import get_scorer_names

            one_of("scoring", self.scoring, get_scorer_names())

    def score(self, task: Task, mask: Mask) -> float:
        """A subset's score. The empty one has an accuracy of 0, and otherwise the score of a constant prediction."""
        if mask.any():
            chosen = Task(task.X[:, mask], task.y, task.splits, task.scoring)
            return scorer_for(self.estimator, chosen).score(np.ones(chosen.n_features, bool))
        if task.scoring in ("accuracy", "balanced_accuracy"):
            return 0.0
        from sklearn.dummy import DummyClassifier, DummyRegressor

        constant = DummyRegressor() if self.regression else DummyClassifier()
        return scorer_for(constant, task).score(np.ones(task.n_features, bool))
