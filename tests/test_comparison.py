"""The section's statistics, against SciPy, statsmodels and scikit-posthocs."""

import numpy as np
import pandas as pd
import pytest
import scikit_posthocs
from scipy import stats
from statsmodels.stats.multitest import multipletests

from swarmselect import Study, benchmark_function, minimize
from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.convergence import lowest_by, targets_reached
from swarmselect.analysis.posthoc import cliques, critical_difference
from swarmselect.analysis.results import Results
from swarmselect.problems.measures import ERROR
from swarmselect.problems.problem import evaluation_grid

ALGORITHMS = ["hho", "pso", "lshade", "random"]


def results_of(study):
    return Results(pd.DataFrame([run.perform("study") for run in study.runs]))


@pytest.fixture(scope="module")
def results():
    return results_of(Study(ALGORITHMS, ["cec2022"], runs=7, max_evaluations=900))


@pytest.fixture(scope="module")
def means(results):
    return results.records.pivot_table("error", "problem", "algorithm", sort=False)[ALGORITHMS]


def test_marks_and_effect_sizes(results):
    comparison = Comparison(results, ERROR)
    errors = results.records.groupby(["problem", "algorithm"]).error.apply(list)
    for (problem, rival), test in comparison.tests.iterrows():
        ours, theirs = errors[problem, "hho"], errors[problem, rival]
        expected = stats.mannwhitneyu(theirs, ours)
        assert (test.p, test.A) == pytest.approx((expected.pvalue, expected.statistic / 49))
        assert test.mark == ("=" if test.p >= 0.05 else "+" if np.median(ours) < np.median(theirs) else "−")
    assert set(comparison.tests.mark) == {"+", "=", "−"}
    assert comparison.statistic("std").loc["cec2022-f4", "hho"] == pytest.approx(
        stats.tstd(errors["cec2022-f4", "hho"])
    )


def test_friedman_and_holm(results, means):
    comparison = Comparison(results, ERROR)
    assert comparison.friedman == pytest.approx(tuple(stats.friedmanchisquare(*means.to_numpy().T)))
    assert comparison.mean_ranks.tolist() == pytest.approx(stats.rankdata(means, axis=1).mean(axis=0))
    tests = comparison.across_problems
    rank_p = scikit_posthocs.posthoc_siegel_friedman(means.to_numpy()).iloc[0, 1:]
    signed_p = [stats.wilcoxon(means.hho, means[rival]).pvalue for rival in ALGORITHMS[1:]]
    for name, p in (("rank", rank_p), ("signed", signed_p)):
        assert tests[f"{name}_p"].tolist() == pytest.approx(list(p))
        assert tests[f"{name}_holm"].tolist() == pytest.approx(multipletests(p, method="holm")[1])


def test_bars_join_the_pairs_that_nemenyis_test_cannot_tell_apart():
    assert critical_difference(4, 14) == pytest.approx(1.25, abs=0.005)  # Demšar's worked example
    for seed in range(5):
        table = np.random.default_rng(seed).normal(np.arange(6) / 2, size=(15, 6))
        ranks = stats.rankdata(table, axis=1).mean(axis=0)
        spans = cliques(pd.Series(ranks), critical_difference(6, 15))
        joined = [[any(low <= min(a, b) and max(a, b) <= high for low, high in spans) for a in ranks] for b in ranks]
        expected = scikit_posthocs.posthoc_nemenyi_friedman(table).to_numpy() >= 0.05
        assert np.array_equal(joined | np.eye(6, dtype=bool), expected) and not expected.all()


def test_runs_on_data_are_paired_and_a_higher_score_is_better(tmp_path):
    X = np.random.default_rng(0).normal(size=(90, 14))
    pd.DataFrame(X).add_prefix("x").assign(y=X[:, 0] > 0).to_csv(tmp_path / "t.csv", index=False)
    table = {"path": tmp_path / "t.csv", "target": "y"}
    results = results_of(Study(["ga", "all-features", "random"], [table], runs=10, max_evaluations=300))
    test = Comparison(results, results.problem().measures[0]).tests.loc["t", "all-features"]
    scores = results.records.pivot(index="run", columns="algorithm", values="test_accuracy")
    assert test.p == pytest.approx(stats.wilcoxon((scores.ga - scores["all-features"]).round(12)).pvalue)
    assert test.mark == "+" and test.A > 0.5


def test_convergence_and_the_ecdf_follow_the_calls_on_each_instance():
    study = Study(["de", "random"], ["bbob-f1"], dimensions=2, instances=[3, 7], runs=3, max_evaluations=700)
    results, grid = results_of(study), evaluation_grid(700)
    expected = []
    for run, instance in zip(study.runs[:3], (3, 7, 3), strict=True):
        f, values = benchmark_function("bbob-f1", dimensions=2, instance=instance), []
        minimize(lambda x, f=f, v=values: (v.append(f(x)), v[-1])[1], f.bounds, "de", max_evaluations=700, rng=run.seed)
        expected.append(np.minimum.accumulate(values)[grid.astype(int) - 1] - f.optimum)
    assert np.array_equal(lowest_by(results, "bbob-f1", "de", grid), expected)
    reached = sum(errors[-1] <= 10 ** (2 - step / 5) for errors in expected for step in range(51))
    assert targets_reached(results, "de", grid)[-1] == pytest.approx(reached / 153)
