from dataclasses import replace

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine
from swarmselect.studies.config import studies
from swarmselect.studies.protocols import deal_folds, divide
from swarmselect.studies.settings import Settings

from swarmselect.studies.runs import run_once
from swarmselect.studies.verify import IDENTICAL, rescore

X, y = load_wine(return_X_y=True)
X[::9, 2] = np.nan
SETTINGS = Settings("holdout", "bgwo", 0, "test", 10, iterations=8, scale=True)


def original_rows(settings, run, groups=None):
    division = divide(replace(settings, scale=False), "wine", run, np.arange(len(y), dtype=float)[:, None], y, groups)
    return division.X[:, 0].astype(int), division


@given(st.lists(st.integers(0, 5), min_size=5), st.integers(3, 5))
def test_folds_are_even_and_stratified(labels, folds):
    labels = np.array(labels)
    fold = deal_folds(labels, folds)
    assert all(
        np.ptp(np.bincount(part, minlength=folds)) <= 1 for part in (fold, *(fold[labels == c] for c in range(6)))
    )


@pytest.mark.parametrize("protocol", ["cross-validation", "holdout", "nested"])
def test_no_split_parts_a_group(protocol):
    groups = np.random.default_rng(0).integers(30, size=len(y))
    rows, division = original_rows(replace(SETTINGS, protocol=protocol), 1, groups)
    assert all(len(test) for _, test in division.splits)
    for train, test in division.splits + division.test_split:
        assert set(groups[rows[train]]).isdisjoint(groups[rows[test]])


def test_thousands_of_groups_stay_whole_in_even_folds():
    groups = np.random.default_rng(0).integers(3000, size=6000)
    fold = deal_folds(groups % 2, 5, groups)
    assert len(set(zip(groups, fold, strict=True))) == len(set(groups)) and np.ptp(np.bincount(fold)) < 60


def test_groups_are_stratified_by_all_of_their_rows():
    groups = np.repeat(np.arange(40), 10)
    labels = ((groups < 5) & (np.arange(400) % 10 > 7)).astype(int)
    assert np.bincount(deal_folds(labels, 5, groups), labels).tolist() == [2] * 5


def test_each_fold_of_a_repeat_tests_once_and_then_the_next_validates():
    tests, validations = [], []
    for run in range(5, 10):
        rows, division = original_rows(SETTINGS, run)
        ((train, validation),) = division.splits
        assert sorted([*train, *validation]) == list(range(division.seen))
        tests.append(sorted(rows[division.seen :]))
        validations.append(sorted(rows[validation]))
    assert sorted(np.concatenate(tests)) == list(range(len(y))) and validations == tests[1:] + tests[:1]


@pytest.mark.parametrize("protocol", ["holdout", "nested"])
@pytest.mark.parametrize("method", ["bhgso-v", "sift"])
def test_the_test_part_is_private(protocol, method, monkeypatch):
    settings = replace(SETTINGS, protocol=protocol, method=method)
    rows, division = original_rows(settings, 2)
    altered = X.copy()
    altered[rows[division.seen :]] = np.random.default_rng(0).normal(0, 1e4, (len(y) - division.seen, X.shape[1]))

    def with_other_labels(*arguments):  # after the split, which is stratified by them
        division = divide(*arguments)
        division.y[division.seen :] = np.random.default_rng(0).integers(3, size=len(y) - division.seen)
        return division

    before = run_once("test", "wine", method, 2, settings, (X, y))
    monkeypatch.setattr("swarmselect.studies.runs.divide", with_other_labels)
    after = run_once("test", "wine", method, 2, settings, (altered, y))
    assert all(before[key] == after[key] for key in ("subset", "curve", "accuracy", "evaluations", "distinct_subsets"))
    assert after["test_accuracy"] < 0.6 < before["test_accuracy"]


@pytest.mark.parametrize("protocol", ["cross-validation", "holdout", "nested"])
@pytest.mark.parametrize("method", ["dbo", "all-features"])
def test_records_agree_with_a_plain_knn(protocol, method):
    record = run_once("test", "wine", method, 7, replace(SETTINGS, protocol=protocol, method=method), (X, y))
    assert rescore(record, (X, y)).outcome == IDENTICAL


def test_long_curves_are_thinned_and_keep_both_ends():
    record = run_once("test", "f1", "pso", 0, Settings("function", "pso", 0, "test", 5, iterations=1501), traced=True)
    at = record["curve_iterations"]
    assert (at[0], at[-1]) == (1, 1501) and len(at) == len(record["trace_mean"]) <= 152
    assert record["curve"][-1] == record["best"] and len(record["trace_positions"]) == 3 * 5 * 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"algorithms": ["bgwoo"]}, "Did you mean 'bgwo'"),
        ({"problems": ["leukaemia"]}, "Did you mean 'leukemia'"),
        ({"options": {"beo": {"binarization": "sig"}}}, "Did you mean 'binarisation'"),
    ],
)
def test_a_misspelt_name_is_found_at_once(root, change, message):
    study = yaml.safe_load((root / "config/bhgso.yaml").read_text())["studies"]["bhgso"]
    with pytest.raises(ValueError, match=message):
        studies({"seed": 0, "studies": {"bhgso": study | change}})
