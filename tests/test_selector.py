import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.datasets import load_wine, make_regression
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import minmax_scale
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from swarmselect import SwarmSelector
from swarmselect.optimizers.registry import ALGORITHMS

WINE, CULTIVAR = load_wine(return_X_y=True, as_frame=True)


def planted(rows=300, features=40):
    X = np.random.default_rng(0).normal(size=(rows, features))
    return X, np.where(X[:, [3, 17, 29]].sum(axis=1) > 0, "yes", "no")


@parametrize_with_checks(
    [SwarmSelector(), SwarmSelector(DecisionTreeClassifier(), method="ihho", cv=2, max_evaluations=4)]
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("method", ALGORITHMS)
def test_the_score_is_the_subsets_own_and_the_cap_holds(method):
    X, y = planted(80)
    selector = SwarmSelector(method=method, cv=5, max_features=4, max_evaluations=150, random_state=0).fit(X, y)
    assert 1 <= selector.support_.sum() <= 4 and selector.n_evaluations_ <= 150
    assert (
        selector.search_score_
        == cross_val_score(KNeighborsClassifier(), minmax_scale(X)[:, selector.support_], y).mean()
    )


def test_planted_features_are_found():
    assert SwarmSelector(random_state=0).fit(*planted()).get_support(indices=True).tolist() == [3, 17, 29]


@pytest.mark.parametrize("method", ["sift", "bhgso-s", "pso"])
def test_the_cap_still_guides_among_thousands_of_columns(method):
    selector = SwarmSelector(method=method, max_features=3, max_evaluations=600, random_state=0).fit(
        *planted(200, 3000)
    )
    assert selector.support_[[3, 17, 29]].sum() >= 2


def test_pure_noise_is_at_chance_when_held_out():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 300)), np.arange(200) % 2
    pipeline = make_pipeline(SwarmSelector(random_state=0, max_evaluations=200), KNeighborsClassifier())
    assert cross_val_score(pipeline, X, y).mean() == pytest.approx(0.5, abs=0.1)


def test_a_plain_knn_is_compiled_and_gives_the_same_search(monkeypatch):
    class Uncompiled(KNeighborsClassifier):
        pass

    X, y = planted(60)
    slow = SwarmSelector(Uncompiled(3), method="ooa", max_evaluations=50, random_state=0).fit(X, y)
    fits, fit = [], KNeighborsClassifier.fit
    monkeypatch.setattr(KNeighborsClassifier, "fit", lambda self, X, y: fits.append(1) or fit(self, X, y))
    fast = clone(slow).set_params(estimator=KNeighborsClassifier(3)).fit(X, y)
    assert np.array_equal(fast.support_, slow.support_) and fast.search_score_ == slow.search_score_ and len(fits) == 5


@pytest.mark.parametrize("scoring", ["neg_mean_squared_error", "neg_mean_absolute_error", "r2"])
def test_the_targets_unit_does_not_change_the_subset(scoring):
    X, y, weights = make_regression(80, 8, n_informative=3, noise=1, coef=True, random_state=1)
    for unit in (1e-6, 1e6):
        selector = SwarmSelector(Ridge(), scoring=scoring, cv=3, max_evaluations=60, random_state=0).fit(X, y * unit)
        assert np.array_equal(selector.support_, weights != 0)
        assert (
            selector.search_score_
            == cross_val_score(Ridge(), X[:, weights != 0], y * unit, cv=3, scoring=scoring).mean()
        )


def test_frames_with_text_and_gaps_keep_their_names():
    X = WINE.assign(
        region=CULTIVAR.map({0: "north", 1: "south", 2: None}), alcohol=WINE.alcohol.mask(WINE.index % 5 == 0)
    )
    selector = pickle.loads(pickle.dumps(SwarmSelector(random_state=0).set_output(transform="pandas").fit(X, CULTIVAR)))
    pd.testing.assert_frame_equal(selector.transform(X), X[["region"]])
    assert selector.plot_convergence().lines[0].get_ydata().tolist() == selector.history_.tolist()


def test_nan_goes_wherever_the_estimator_takes_it():
    X = WINE.to_numpy().copy()
    X[::7, 0] = np.nan
    assert (
        SwarmSelector(HistGradientBoostingClassifier(max_iter=2), cv=2, max_evaluations=3)
        .fit(X, CULTIVAR)
        .support_.any()
    )
    with pytest.raises(ValueError, match="NaN"):
        SwarmSelector(KNeighborsClassifier()).fit(X, CULTIVAR)


def test_groups_are_never_parted_even_by_an_int_cv():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(60), 6)
    X, y = rng.normal(size=(60, 3))[groups], rng.integers(2, size=60)[groups]
    order = rng.permutation(len(y))
    scores = [
        SwarmSelector(cv=5, random_state=0).fit(X[order], y[order], g).search_score_ for g in (None, groups[order])
    ]
    assert scores[0] > 0.9 and scores[1] < 0.75


def test_routed_groups_in_a_grid_search_and_a_one_shot_cv():
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(SwarmSelector(cv=GroupKFold(3), random_state=0), KNeighborsClassifier())
        grid = GridSearchCV(pipeline, {"swarmselector__max_features": [1, 2]}, cv=GroupKFold(2), error_score="raise")
        assert grid.fit(WINE, CULTIVAR, groups=np.arange(len(WINE)) % 8).best_score_ > 0.6
    once, listed = (SwarmSelector(cv=cv, random_state=0).fit(WINE, CULTIVAR) for cv in (KFold(4).split(WINE), KFold(4)))
    assert once.search_score_ == listed.search_score_


@pytest.mark.parametrize("estimator", [None, DecisionTreeClassifier(max_features=1, max_depth=2)])
def test_quiet_and_the_same_on_any_number_of_cores(estimator, capfd):
    X, y = planted(700)
    state, budget = np.random.get_state()[1].copy(), 400 if estimator is None else 40
    one, two = (
        SwarmSelector(estimator, method="pso", max_evaluations=budget, n_jobs=n, random_state=0).fit(X, y)
        for n in (1, 2)
    )
    assert np.array_equal(one.support_, two.support_) and np.array_equal(one.history_, two.history_)
    assert capfd.readouterr() == ("", "") and np.array_equal(state, np.random.get_state()[1])


def test_a_progress_bar_on_request(capsys):
    SwarmSelector(verbose=1).fit(WINE, CULTIVAR)
    assert "100%" in capsys.readouterr().err
