"""The default search, and what a selector offers under any search."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.exceptions import FitFailedWarning
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, ShuffleSplit, cross_val_score
from sklearn.preprocessing import minmax_scale

from swarmselect import SwarmSelector
from swarmselect.scoring.fast.boosting import BoostingStandIn
from swarmselect.scoring.scorer import Task
from swarmselect.selection import inputs, rankings

RNG = np.random.default_rng(0)
X = RNG.normal(size=(150, 12))
NUMBER = 3 * X[:, 7] + 2 * X[:, 2] + X[:, 9] + 0.3 * RNG.normal(size=150)
LABEL = X[:, 7] + X[:, 2] > 0
both_searches = pytest.mark.parametrize("method", ["shortlist", "sift"])


def chosen(selector):
    return selector.get_support(indices=True).tolist()


def test_the_features_come_by_importance_with_a_curve_that_bends_at_their_number():
    selector = SwarmSelector("linear", cv=5, random_state=0).fit(pd.DataFrame(X).add_prefix("c"), NUMBER)
    assert selector.selected_.index.tolist() == ["c7", "c2", "c9"] and (selector.selected_.frequency == 1).all()
    curve = selector.tradeoff_.set_index("size")
    folds = cross_val_score(Ridge(), X[:, [2, 7]], NUMBER)
    assert curve.loc[2].tolist() == pytest.approx([folds.mean(), folds.std(ddof=1)], abs=1e-3)
    assert selector.plot_tradeoff().lines[0].get_ydata().tolist() == curve.score.tolist()


def test_an_optimizers_curve_has_its_subsets_score():
    selector = SwarmSelector(Ridge(), method="pso", max_evaluations=200, random_state=0).fit(X, NUMBER)
    curve = selector.tradeoff_.set_index("size").score
    assert len(curve) > 3 and curve[selector.support_.sum()] == pytest.approx(selector.search_score_)


@pytest.mark.parametrize("model", ["knn", "linear", "boosting"])
def test_on_pure_noise_even_the_curve_is_at_chance(model):
    noise = np.random.default_rng(1).normal(size=(160, 200))
    selector = SwarmSelector(model, cv=3, max_features=8, random_state=0).choose(noise, np.arange(160) % 2)
    assert selector.tradeoff_.score.mean() == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("model", "target"),
    [
        ("linear", lambda X: X.sum(axis=1)),
        ("knn", lambda X: np.sin(2.5 * (X[:, 0] + X[:, 1])) + 0.01),
        ("boosting", lambda X: (X[:, :5] > 0.3) @ [2.1, -2, 2, -2, 2]),
    ],
)
def test_auto_takes_the_model_that_suits_the_target(model, target):
    X = np.random.default_rng(2).normal(size=(400, 8))
    assert SwarmSelector("auto", cv=3, random_state=0).choose(X, target(X)).model_ == model


def test_features_that_matter_only_together_are_found():
    X = np.random.default_rng(3).uniform(-1, 1, size=(300, 40))
    assert chosen(SwarmSelector(random_state=0).fit(X, X[:, 11] * X[:, 30] > 0)) == [11, 30]


@pytest.mark.parametrize("classes", [True, False])
def test_wide_data_keeps_about_the_planted_number_at_every_seed(classes):
    X = np.random.default_rng(5).normal(size=(100, 300))
    total = X[:, :3].sum(axis=1)
    for seed in range(2):
        found = chosen(SwarmSelector("linear", random_state=seed).choose(X, total > 0 if classes else total))
        assert found[:3] == [0, 1, 2] and len(found) <= (6 if classes else 3)


@pytest.mark.parametrize("model", ["knn", "linear", "boosting"])
def test_a_column_that_settles_the_target_is_kept_alone(model):
    y = np.arange(120) % 2
    X = np.random.default_rng(6).normal(size=(120, 200))
    X[:, 17] += 12 * y
    for cv in (None, ShuffleSplit(1, random_state=0)):
        assert chosen(SwarmSelector(model, cv=cv, random_state=0).choose(X, y)) == [17]


@pytest.mark.parametrize("least", [6, 70])
def test_a_lower_limit_that_binds_is_the_size(least):
    noisy = np.column_stack([X, np.random.default_rng(9).normal(size=(150, 100))])
    assert len(chosen(SwarmSelector("linear", min_features=least, random_state=0).choose(noisy, LABEL))) == least


def test_failures_below_the_lower_limit_are_not_reported(recwarn):
    assert chosen(SwarmSelector(PLSRegression(3), min_features=3, random_state=0).fit(X, NUMBER)) == [2, 7, 9]
    assert not recwarn.list


@pytest.mark.parametrize("rows", [4, 7, 9])
def test_regression_on_a_handful_of_rows(rows):
    assert np.isfinite(SwarmSelector("linear", random_state=0).fit(X[:rows], NUMBER[:rows]).search_score_)


def test_many_weak_columns_give_a_steady_size():
    y = np.arange(70) % 2
    X = np.random.default_rng(7).normal(size=(70, 600))
    X[:, :60] += 0.9 * y[:, None]
    sizes = [len(chosen(SwarmSelector(random_state=seed).choose(X, y))) for seed in range(4)]
    assert 10 < min(sizes) <= max(sizes) < 3 * min(sizes)


def test_boosting_gets_a_curve_on_a_table_that_is_just_large_enough_for_a_split():
    """Its leaves have 20 rows, which 44 rows allow and a fold's 35 do not."""
    y = np.arange(44) % 2
    X = np.random.default_rng(8).normal(size=(44, 10))
    X[:, 3] += 5 * y
    assert SwarmSelector("boosting", random_state=0).choose(X, y).tradeoff_.score.min() > 0.85


def test_the_stand_in_scores_about_as_boosting_does():
    X = np.random.default_rng(4).normal(size=(400, 4))
    y, model = np.abs(X[:, 0]) + (X[:, 1] > 0) * X[:, 2], HistGradientBoostingRegressor()
    splits = list(KFold(2).split(X))
    ours = BoostingStandIn(model, Task(X, y, splits)).score(np.ones(4, bool))
    assert ours == pytest.approx(cross_val_score(model, X, y, cv=splits).mean(), abs=0.05)


def test_forward_ridge_equals_a_plain_forward_selection():
    Z, Y = rankings.standardised(X + X[:, [0]]), rankings.goals(np.digitize(NUMBER, [-2, 1]), True)

    def loss(columns):
        fit = Ridge(rankings.FORWARD_PENALTY).fit(Z[:, columns], Y)
        return np.square(Y - fit.predict(Z[:, columns])).sum() + rankings.FORWARD_PENALTY * np.square(fit.coef_).sum()

    order = []
    for _ in range(6):
        order.append(min(set(range(12)) - set(order), key=lambda column: loss([*order, column])))
    assert rankings.by_forward_ridge(Z, Y)[:6].tolist() == order


@both_searches
def test_limits_and_kept_columns(method):
    frame = pd.DataFrame(X).add_prefix("c")
    selector = SwarmSelector(Ridge(), method=method, random_state=0)
    assert chosen(selector.set_params(always_keep=["c0", 5], max_features=3).fit(frame, NUMBER)) == [0, 5, 7]
    wide = chosen(selector.set_params(always_keep=None, min_features=9, max_features=None).fit(frame, NUMBER))
    assert len(wide) >= 9 and {2, 7, 9} < set(wide)


@pytest.mark.parametrize("budget", [1, 2, 7, 30])
def test_the_budget_holds(budget):
    selector = SwarmSelector(Ridge(), max_evaluations=budget, max_features=5, random_state=0).fit(X, NUMBER)
    assert selector.n_evaluations_ <= budget and 7 in chosen(selector) and len(chosen(selector)) <= 5


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_features": 13}, "only 12 features"),
        ({"min_features": 3, "max_features": 2}, "more than max_features"),
        ({"always_keep": [0, 1], "max_features": 1}, "always kept"),
        ({"always_keep": [12]}, "only 12 features"),
        ({"always_keep": ["a"]}, "no column names"),
        ({"estimator": "bosting"}, "Did you mean 'boosting'"),
        ({"method": "shortlst"}, "Did you mean 'shortlist'"),
        ({"options": {"rows": 3}}, "takes no options"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        SwarmSelector(**settings).fit(X, LABEL)


@both_searches
@pytest.mark.parametrize("heavy", [3, 7.5])
def test_the_weights_decide_which_rows_count(method, heavy):
    first = np.arange(150) % 2 == 0
    y = np.where(first, X[:, 1], X[:, 4])
    light = 0 if heavy == 3 else 0.1
    for rows, column in ((first, 1), (~first, 4)):
        weights = np.where(rows, heavy, light)
        selector = SwarmSelector(Ridge(), method=method, cv=KFold(3), max_features=1, random_state=0)
        assert chosen(selector.fit(X, y, sample_weight=weights)) == [column]
        scores = [
            Ridge().fit(X[a][:, [column]], y[a], weights[a]).score(X[b][:, [column]], y[b], weights[b])
            for a, b in KFold(3).split(X)
        ]
        assert selector.search_score_ == pytest.approx(np.mean(scores))


@pytest.mark.parametrize("stays_sparse", [False, True])
def test_sparse_input_with_the_default_model(stays_sparse, monkeypatch):
    if stays_sparse:
        monkeypatch.setattr(inputs, "MOST_DENSE_CELLS", 0)
    sparse = csr_array(np.maximum(X, 0))
    selector = SwarmSelector(cv=2, max_features=2, random_state=0).fit(sparse, (X[:, 3] > 0.5) | (X[:, 8] > 0.5))
    assert chosen(selector) == [3, 8] and selector.transform(sparse).format == "csr"


@both_searches
def test_a_search_survives_subsets_on_which_the_model_fails(method):
    with pytest.warns(FitFailedWarning, match="n_components"):
        selector = SwarmSelector(PLSRegression(3), method=method, cv=2, random_state=0).fit(X, NUMBER)
    assert {2, 7, 9} <= set(chosen(selector))


@pytest.mark.parametrize("poisoned", [7, 2])
def test_a_column_on_which_the_model_fails_is_left_out(poisoned):
    class Fussy(Ridge):
        def fit(self, X, y):
            if X.min() < -50:
                raise ArithmeticError("too low")
            return super().fit(X, y)

    shifted = X - 100 * (np.arange(12) == poisoned)
    with pytest.warns(FitFailedWarning):
        selector = SwarmSelector(Fussy(), cv=2, random_state=0).fit(shifted, NUMBER)
    assert {2, 7} & set(chosen(selector)) and poisoned not in chosen(selector)
    with pytest.raises(ArithmeticError, match="too low"):
        SwarmSelector(Fussy(), cv=2).fit(X - 100, NUMBER)


@pytest.mark.parametrize(("method", "fits"), [("shortlist", 1), ("shortlist", 12), ("pso", 50)])
def test_ctrl_c_keeps_the_best_subset_so_far(method, fits):
    calls = []

    class Interrupted(Ridge):
        def fit(self, X, y):
            calls.append(1)
            if len(calls) == fits:
                raise KeyboardInterrupt  # not by a signal, which a background job ignores
            return super().fit(X, y)

    with pytest.warns(UserWarning, match="best so far"):
        selector = SwarmSelector(Interrupted(), method=method, cv=2, random_state=0).fit(X, NUMBER)
    assert selector.interrupted_ and len(calls) == fits + 2 and {2, 7} <= set(chosen(selector))


def test_the_frames_that_pandas_makes_and_a_y_of_one_column(recwarn):
    frame = pd.DataFrame(
        {
            "kind": pd.Categorical(np.where(X[:, 0] > 0, "a", "b")),
            "flag": X[:, 1] > 0,
            "count": pd.array(np.where(X[:, 3] > 1, None, (X[:, 3] * 3).astype(int)), "Int64"),
            "day": pd.Timestamp("2020-01-01", tz="UTC") + pd.to_timedelta(minmax_scale(X[:, 4]) * 300, "D"),
            "note": pd.array(np.where(X[:, 5] > 0, "x", None), "string"),
        }
    )
    y = pd.DataFrame({"y": pd.Categorical(np.where((X[:, 0] > 0) & (X[:, 4] > 0), "yes", "no"))})
    selector = SwarmSelector(random_state=0).fit(frame, y)
    assert selector.transform(frame).tolist() == frame[["kind", "day"]].to_numpy().tolist()
    pd.testing.assert_frame_equal(selector.set_output(transform="pandas").transform(frame), frame[["kind", "day"]])
    assert not recwarn.list
