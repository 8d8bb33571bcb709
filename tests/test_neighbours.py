import numpy as np
import pytest
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from swarmselect import SwarmSelector
from swarmselect.datasets.targets import holds_classes
from swarmselect.scoring.neighbours import NeighbourScorer
from swarmselect.scoring.scorer import Task

RNG = np.random.default_rng(0)
X, MASK = RNG.normal(size=(80, 6)), np.arange(6) != 2
AMOUNT = np.exp(X[:, 0] + RNG.normal(size=80))
SPLITS = list(KFold(3).split(X))
CLASSES = {
    "0 and 1": (AMOUNT > 1).astype(int),
    "1 and 2": 1 + (AMOUNT > 2),
    "text": np.where(AMOUNT > 1, "high", "low"),
    "three": np.digitize(AMOUNT, [0.5, 2]),
    "one value in a fold": (np.arange(80) % 3 == 0) & (np.arange(80) < 50),
}


def unless_refused(function):
    try:
        return function()
    except ValueError:
        return None


@pytest.mark.parametrize("scoring", get_scorer_names())
@pytest.mark.filterwarnings("ignore")
def test_every_named_scorer_equals_scikit_learns_or_is_refused_by_both(scoring):
    classes = holds_classes(AMOUNT, scoring)
    knn = (KNeighborsClassifier if classes else KNeighborsRegressor)(4)
    for y in CLASSES.values() if classes else (AMOUNT, np.rint(AMOUNT).astype(int), AMOUNT * (np.arange(80) < 50)):
        ours = unless_refused(lambda y=y: NeighbourScorer(knn, Task(X, y, SPLITS, scoring)).score(MASK))
        theirs = unless_refused(
            lambda y=y: cross_val_score(knn, X[:, MASK], y, cv=SPLITS, scoring=scoring, error_score="raise").mean()
        )
        assert ours == (theirs if theirs is None else pytest.approx(theirs, rel=1e-12, nan_ok=True))


@pytest.mark.parametrize("kind", [np.uint8, np.int8, bool])
@pytest.mark.parametrize("scoring", ["r2", "neg_mean_absolute_error"])
def test_ordinal_classes_of_a_small_type_do_not_wrap_around(kind, scoring):
    y, knn = (50 * CLASSES["three"]).astype(kind), KNeighborsClassifier()
    expected = cross_val_score(knn, X[:, MASK], y, cv=SPLITS, scoring=scoring).mean()
    assert NeighbourScorer(knn, Task(X, y, SPLITS, scoring)).score(MASK) == pytest.approx(expected)


def test_an_amount_is_not_taken_for_classes():
    with pytest.raises(ValueError, match="no classes"):
        SwarmSelector(scoring="accuracy").fit(X, AMOUNT)


@pytest.mark.parametrize("scoring", [None, "neg_mean_absolute_error"])
def test_a_compiled_regression_is_the_same_search_on_any_number_of_threads(scoring):
    class Uncompiled(KNeighborsRegressor):
        pass

    slow, *fast = (
        SwarmSelector(knn, method="pso", scoring=scoring, max_evaluations=60, n_jobs=n, random_state=0).fit(X, AMOUNT)
        for knn, n in ((Uncompiled(), 1), (KNeighborsRegressor(), 1), (KNeighborsRegressor(), 2))
    )
    for selector in fast:
        assert np.array_equal(selector.support_, slow.support_) and selector.search_score_ == slow.search_score_
        assert selector.history_ == pytest.approx(slow.history_)
