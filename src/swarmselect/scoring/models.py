"""The models that can be asked for by name. scikit-learn is imported only when one is built."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from swarmselect.checks import one_of

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator

MODELS = {
    "knn": "nearest neighbours",
    "linear": "a linear model",
    "svm": "a support vector machine",
    "tree": "a decision tree",
    "forest": "a random forest",
    "boosting": "gradient boosting",
}
AUTO = "auto"
AUTO_MODELS = ("knn", "linear", "boosting")  # of two that score the same, the first is taken
NEIGHBORS = 5


@dataclass(frozen=True)
class NamedModel:
    """One of `MODELS`, for classes or for a regression target. It takes numbers without missing values.

    The linear model and the SVM standardise their columns. KNN uses them as given.
    """

    name: str
    classes: bool = True
    neighbors: int = NEIGHBORS
    seed: int = 0

    def __post_init__(self) -> None:
        one_of("model", self.name, MODELS)

    @property
    def title(self) -> str:
        if self.name == "knn":
            return f"{self.neighbors} nearest neighbours"
        if self.name == "linear":
            return "logistic regression" if self.classes else "ridge regression"
        return MODELS[self.name]

    def estimator(self) -> "BaseEstimator":
        """A new, unfitted scikit-learn estimator."""
        if self.name == "knn":
            from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

            return (KNeighborsClassifier if self.classes else KNeighborsRegressor)(self.neighbors)
        if self.name in ("linear", "svm"):
            return self._standardised()
        return self._trees()

    def _standardised(self) -> "BaseEstimator":
        from sklearn.compose import TransformedTargetRegressor
        from sklearn.linear_model import LogisticRegression, Ridge
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC, SVR

        if self.name == "linear":
            model = LogisticRegression(max_iter=1000) if self.classes else Ridge()
        elif self.classes:
            model = SVC()
        else:  # SVR's margin is in the target's unit
            model = TransformedTargetRegressor(SVR(), transformer=StandardScaler())
        return make_pipeline(StandardScaler(), model)

    def _trees(self) -> "BaseEstimator":
        from sklearn import ensemble, tree

        classifier, regressor = {
            "tree": (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor),
            "forest": (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor),
            "boosting": (ensemble.HistGradientBoostingClassifier, ensemble.HistGradientBoostingRegressor),
        }[self.name]
        return (classifier if self.classes else regressor)(random_state=self.seed)


Model: TypeAlias = "NamedModel | BaseEstimator"


def estimator_of(model: Model) -> "BaseEstimator":
    return model.estimator() if isinstance(model, NamedModel) else model


def predicts_classes(model: Model) -> bool:
    if isinstance(model, NamedModel):
        return model.classes
    from sklearn.base import is_classifier

    return bool(is_classifier(model))
