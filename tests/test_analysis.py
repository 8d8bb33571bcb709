import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from swarmselect.analysis.sample import summarise
from swarmselect.analysis.statistics import friedman, places, rank_sum_p, snap, stability, wilcoxon
from swarmselect.report.table import Table, cells


def test_only_rounding_noise_ties():
    assert snap([0.1 + 0.2, 0.3, 0.3 + 1e-9]).tolist() == [0.3, 0.3, 0.3 + 1e-9]
    assert snap([1e-200, 0, np.inf, np.inf]).tolist() == [1e-200, 0, np.inf, np.inf]
    assert snap([4e-16, 0], scale=3).tolist() == [0, 0]
    assert len(set(snap(1 + 6e-13 * np.arange(100)))) == 50


PAIR = st.tuples(st.integers(0, 6), st.integers(0, 6))


@given(st.lists(PAIR, min_size=1, max_size=8) | st.lists(PAIR.filter(lambda p: p[0] != p[1]), min_size=14, max_size=30))
def test_wilcoxon_on_fractions_equals_scipy_on_whole_numbers(pairs):
    a, b = np.transpose(pairs)
    duel, unequal = wilcoxon(a / 14, b / 14, higher=True), (a - b)[a != b]
    assert duel[:3] == ((a > b).sum(), (a == b).sum(), (a < b).sum())
    assert duel.p == pytest.approx(stats.wilcoxon(unequal).pvalue if len(unequal) > 1 else 1)
    assert duel.effect == -wilcoxon(a / 14, b / 14).effect


def test_all_equal_samples_are_no_evidence():
    assert friedman(pd.DataFrame(np.ones((5, 3)))) == (0, 1)
    assert wilcoxon([1, 1], [1, 1]).p == rank_sum_p([1, 1], [1, 1]) == 1


def test_friedman_under_ties():
    # Rank sums 4.5, 8 and 11.5 give 6.125, and two tied pairs divide that by 1 - 12/96.
    assert friedman(pd.DataFrame([[1, 2, 3], [1, 1, 3], [1, 2, 2], [1, 2, 3]]))[0] == pytest.approx(7)


def test_stability_runs_from_chance_to_one():
    assert stability([[1, 0, 1]] * 4) == 1
    assert stability(np.random.default_rng(0).random((30, 500)) < 0.2) == pytest.approx(0, abs=0.01)


def test_std_of_tiny_errors_does_not_underflow():
    assert summarise(np.array([1e-200, 3e-200]), "std") == pytest.approx(2**0.5 * 1e-200, abs=0)


@pytest.mark.parametrize("pairs", [5, 13, 14, 50, 51, 200])
def test_wilcoxon_equals_scipy_without_ties(pairs):
    a, b = np.random.default_rng(pairs).normal([[0.3], [0]], size=(2, pairs))
    assert wilcoxon(a, b).p == pytest.approx(stats.wilcoxon(a, b).pvalue)


def test_a_missing_value_is_no_evidence_and_equal_infinities_tie():
    for pairs in (6, 30):
        duel = wilcoxon([np.nan, *range(pairs)], np.full(pairs + 1, 100))
        assert np.isnan(duel.p) and duel.sign == "="
    assert wilcoxon([np.inf, 1, 1], [np.inf, np.inf, 2])[:3] == (2, 1, 0)


@given(st.lists(st.integers(0, 4), min_size=1, max_size=9), st.sampled_from(["average", "min"]))
def test_places_equal_scipys_ranks(values, method):
    assert places(np.array(values, float), method=method).tolist() == stats.rankdata(values, method).tolist()


def test_tables_bold_every_tie_and_keep_text_as_text():
    table = Table("100% <b>", ["=A1", "x", "y", "z"], [["@sum|\\input{a}_", *cells([1, 1, -2], "d", max)]])
    assert table.markdown().splitlines()[-1] == r"| @sum\|\\input{a}\_ | **1** | **1** | -2 |"
    assert table.csv() == "'=A1,x,y,z\n'@sum|\\input{a}_,1,1,-2\n"
    assert r"@sum$|$\textbackslash{}input\{a\}\_ & \textbf{1} & \textbf{1} & -2" in table.latex()
    assert r"\caption{100\% $<$b$>$}" in table.latex()
