"""Filling, scaling and one-hot encoding, and samples of rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import sample_rows, shuffled_folds
from swarmselect.datasets.targets import default_scoring

X = np.random.default_rng(0).normal(size=(200, 4))


def test_the_plain_encoder_is_median_filling_and_min_max_scaling():
    gappy = np.where(X > 1.5, np.nan, X)
    reference = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()).fit(gappy[:50])
    assert Encoder(gappy[:50], robust=False).transform(gappy) == pytest.approx(reference.transform(gappy))


@pytest.mark.parametrize("unit", [1, 1e-17, 1e40])
def test_ordinary_columns_are_min_max_scaled_in_any_unit(unit):
    assert Encoder(X * unit).transform(X * unit) == pytest.approx(MinMaxScaler().fit_transform(X))


@pytest.mark.parametrize("rows", [1, 3, 60])
def test_wild_values_do_not_set_the_range(rows):
    wild = X.copy()
    wild[:rows, :2] = -9999, 1e6
    scaled = Encoder(wild).transform(wild)[:, :2]
    assert scaled[rows:] == pytest.approx(MinMaxScaler().fit_transform(X[rows:, :2]))
    assert -1 < scaled[0, 0] < -0.9 and 1.9 < scaled[0, 1] < 2


def test_a_missing_value_differs_from_its_filling():
    flag = np.array([[1.0], [np.nan], [1.0]])
    encoder = Encoder(flag)
    encoded = encoder.transform(flag).tolist()
    assert encoded[0] == encoded[2] != encoded[1] and set(encoder.feature_of) == {0}


def test_the_column_types_of_pandas():
    days = pd.to_datetime(["2020-01-01", None, "2020-01-05"])
    frame = pd.DataFrame(
        {
            "flag": [False, True, True],
            "count": pd.array([1, None, 3], "Int64"),
            "day": days.tz_localize("UTC"),
            "wait": days - days[0],
            "kind": pd.Categorical([7, 8, 7]),
        }
    )
    encoder = Encoder(frame)
    encoded = encoder.transform(frame)
    assert encoded[:, :4].T.tolist() == [[0, 1, 1], *[[0, 0.5, 1]] * 3]
    assert (encoded[:, encoder.feature_of == 4] > 0).tolist() == [[True, False], [False, True], [True, False]]


def test_a_sample_keeps_the_shares_of_classes_and_all_of_a_rare_one():
    y = np.repeat([0, 1, 2], [30_000, 10_000, 40])
    rows = sample_rows(y, True, 4040, np.random.default_rng(0))
    assert np.bincount(y[rows]).tolist() == [3000, 1000, 40] and len(set(rows)) == 4040


@pytest.mark.parametrize("count", [3, 5, 40])
def test_shuffled_folds_test_each_row_once_and_keep_groups_whole(count):
    groups, y = np.arange(200) % count, np.arange(200) // 100
    folds = shuffled_folds(5, y, True, groups, np.random.default_rng(0))
    assert len(folds) == min(5, count)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(200))
    assert not any(set(groups[train]) & set(groups[test]) for train, test in folds)


@pytest.mark.parametrize(
    ("counts", "scoring"),
    [
        ([60, 40], "accuracy"),
        ([90, 10], "balanced_accuracy"),
        ([990, 10], "roc_auc"),
        ([97, 3], "balanced_accuracy"),
        ([60, 40, 1], "accuracy"),
    ],
)
def test_the_default_score_suits_the_balance(counts, scoring):
    assert default_scoring(np.repeat(range(len(counts)), counts), True) == scoring
