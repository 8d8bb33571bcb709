from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine

from swarmselect.problems.contender import Contender
from swarmselect.problems.data import Arrays, Registered, Shelf
from swarmselect.problems.problem import Seeds
from swarmselect.problems.protocols import PROTOCOLS, Protocol, deal_folds
from swarmselect.problems.selection import SelectionProblem, SelectionTrial
from swarmselect.studies.study import Study
from swarmselect.studies.verify import IDENTICAL, rescore

X, y = load_wine(return_X_y=True)
X[::9, 2] = np.nan
SEEDS = Seeds(0, "test")


def original_rows(protocol, run, groups=None):
    numbered = Arrays(np.arange(len(y), dtype=float)[:, None], y, groups)
    division = replace(protocol, scale=False).divide(numbered, "wine", run, SEEDS)
    return division.X[:, 0].astype(int), division


@given(st.lists(st.integers(0, 5), min_size=5), st.integers(3, 5))
def test_folds_are_even_and_stratified(labels, folds):
    labels = np.array(labels)
    fold = deal_folds(labels, folds)
    assert all(
        np.ptp(np.bincount(part, minlength=folds)) <= 1 for part in (fold, *(fold[labels == c] for c in range(6)))
    )


def test_thousands_of_groups_stay_whole_in_even_folds():
    groups = np.random.default_rng(0).integers(3000, size=6000)
    fold = deal_folds(groups % 2, 5, groups)
    assert len(set(zip(groups, fold, strict=True))) == len(set(groups)) and np.ptp(np.bincount(fold)) < 60


def test_groups_are_stratified_by_all_of_their_rows():
    groups = np.repeat(np.arange(40), 10)
    labels = ((groups < 5) & (np.arange(400) % 10 > 7)).astype(int)
    assert np.bincount(deal_folds(labels, 5, groups), labels).tolist() == [2] * 5


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_no_split_parts_a_group(protocol):
    groups = np.random.default_rng(0).integers(30, size=len(y))
    rows, division = original_rows(Protocol(protocol), 1, groups)
    assert all(len(test) for _, test in division.splits)
    for train, test in division.splits + division.test_split:
        assert set(groups[rows[train]]).isdisjoint(groups[rows[test]])


def test_each_fold_of_a_repeat_tests_once_and_then_the_next_validates():
    tests, validations = [], []
    for run in range(5, 10):
        rows, division = original_rows(Protocol("holdout"), run)
        ((train, validation),) = division.splits
        assert sorted([*train, *validation]) == list(range(division.seen))
        tests.append(sorted(rows[division.seen :]))
        validations.append(sorted(rows[validation]))
    assert sorted(np.concatenate(tests)) == list(range(len(y))) and validations == tests[1:] + tests[:1]


def test_with_two_parts_the_search_sees_each_fifth_in_turn_or_always_the_first():
    def searched(run, **settings):
        rows, division = original_rows(Protocol("two-part", **settings), run)
        ((train, validation),) = division.splits
        assert len(train) + len(validation) == division.seen == len(y)
        return sorted(rows[validation])

    assert sorted(row for run in range(5) for row in searched(run)) == list(range(len(y)))
    assert searched(7, same_split=True) == searched(0) != searched(7)


@pytest.mark.parametrize("protocol", ["holdout", "nested"])
@pytest.mark.parametrize("method", ["bhgso-v", "sift"])
def test_the_test_part_is_private(protocol, method):
    protocol, rng = Protocol(protocol, scale=True), np.random.default_rng(0)
    problem = SelectionProblem("wine", Registered.current("wine", Shelf()), protocol)
    rows, division = original_rows(protocol, 2)
    private = rows[division.seen :]

    def search(X, scramble_labels):
        division = protocol.divide(Arrays(X, y), "wine", 2, SEEDS)
        if scramble_labels:  # after the split, which is stratified by them
            division.y[division.seen :] = rng.integers(3, size=len(private))
        return SelectionTrial(problem, Arrays(X, y), division).search(Contender(method, method, 10, 8), seed=0)

    altered = X.copy()
    altered[private] = rng.normal(0, 1e4, (len(private), X.shape[1]))
    before, after = search(X, False), search(altered, True)
    assert all(before[key] == after[key] for key in ("subset", "curve", "accuracy", "evaluations", "distinct_subsets"))
    assert after["test_accuracy"] < 0.6 < before["test_accuracy"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("method", ["dbo", "all-features"])
def test_records_agree_with_a_plain_knn(protocol, method):
    run = Study([method], ["wine"], protocol=protocol, population=10, iterations=8, scale=True).runs[7]
    assert rescore(run.perform("test"), Shelf()).outcome == IDENTICAL


def test_long_curves_are_thinned_and_keep_both_ends():
    record = Study(["pso"], ["f1"], population=5, iterations=1501, traced=["f1"]).runs[0].perform("test")
    at = record["curve_iterations"]
    assert (at[0], at[-1]) == (1, 1501) and len(at) == len(record["trace_mean"]) <= 152
    assert record["curve"][-1] == record["best"] and len(record["trace_positions"]) == 3 * 5 * 2


def test_an_algorithms_own_options_are_not_taken_for_hints(tmp_path):
    (tmp_path / "own.py").write_text(
        "from swarmselect.optimizers.algorithms.random_search import random_search\n"
        "def algorithm(search, *, rows=3, ranking=None):\n"
        "    assert (rows, ranking) == (4, None)\n"
        "    return random_search(search)\n"
    )
    study = Study([str(tmp_path / "own.py")], ["wine"], options={"own": {"rows": 4}}, iterations=1)
    assert study.runs[0].perform("test")["evaluations"] == 30
