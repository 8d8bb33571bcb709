"""The kinds of model for which the shortlist method can leave out some of its work."""

from enum import Enum, auto

from sklearn.pipeline import Pipeline

from swarmselect.scoring.accuracy import is_plain_knn
from swarmselect.scoring.models import Model, estimator_of

LINEAR_MODULES = ("sklearn.linear_model", "sklearn.cross_decomposition")


class Family(Enum):
    KNN = auto()  # a search for it compiles nothing but the KNN engine
    LINEAR = auto()  # it has no use for the columns that only trees find
    OTHER = auto()


def family_of(model: Model) -> Family:
    if is_plain_knn(model):
        return Family.KNN
    estimator = estimator_of(model)
    kind = type(estimator.steps[-1][1] if isinstance(estimator, Pipeline) else estimator)
    modules = [base.__module__ for base in kind.__mro__]
    if any(module.startswith(LINEAR_MODULES) for module in modules):
        return Family.LINEAR
    return Family.OTHER
