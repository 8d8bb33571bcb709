"""Each kind of rule and verdict, on constructed runs."""

import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from swarmselect.analysis import rules
from swarmselect.analysis.claims import Claim
from swarmselect.analysis.readings import Readings
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import NOT_REPRODUCED as NO
from swarmselect.analysis.rules import NOT_TESTABLE, PARTLY
from swarmselect.analysis.rules import REPRODUCED as YES
from swarmselect.analysis.verdicts import DEPENDS, Judgement, deciding_sentence, settled_sentence, verdict_over
from swarmselect.papers.cells import compare_cells
from swarmselect.papers.claims import CLAIMS, assumptions
from swarmselect.papers.ihho.claims import SPREAD, exploring_shares
from swarmselect.papers.likeness import count_difference, order_agreement
from swarmselect.papers.reported import Statement
from swarmselect.problems.contender import Contender
from swarmselect.studies.readings import Grid
from swarmselect.studies.study import Study

BEST = rules.statistic("mean fitness", "best")
DATA = ["zoo", "glass", "sonar", "spect", "libras", "colon", "orl", "lsvt", "musk1", "wine"]


def results(values, problems=DATA, measures=("best", "accuracy", "selected"), **settings):
    """`values` has, for each algorithm, a number for each problem, or a list of its runs."""
    arrays = {name: np.array(own, float).reshape(len(own), -1) for name, own in values.items()}
    count, runs = len(next(iter(arrays.values()))), max(2, *(own.shape[1] for own in arrays.values()))
    study, records = Study(list(values), problems[:count], runs=runs, **settings), []
    for run in study.runs:
        record = run.identity("test")
        own = np.broadcast_to(arrays[record["algorithm"]], (count, runs))
        value = own[problems.index(record["problem"]), run.number]
        records.append(record | dict.fromkeys(measures, value) | {"curve": [9, value], "curve_iterations": [1, 2]})
    return Results(pd.DataFrame(records))


@pytest.mark.parametrize(
    ("wins", "paper", "verdict"), [(8, 16, PARTLY), (10, 16, YES), (4, 16, NO), (4, 8, YES), (3, 8, PARTLY), (2, 8, NO)]
)
def test_best_on(wins, paper, verdict):
    sample = results({"ihho": [0] + [1] * (wins - 1) + [2] * (10 - wins), "hho": [1] * 10}).sample
    assert rules.BestOn("ihho", paper, 16, (BEST,)).judge(sample) == (
        verdict,
        f"best on {wins} of 10 (1 outright)",
        wins,
    )


def test_best_by_two_measures_needs_both_and_the_share_follows_the_exceptions():
    sample = results({"ihho": [0, 0, 2, 2], "hho": [1] * 4}).sample
    assert rules.BestOn("ihho", 1, 2, (BEST, rules.statistic("", "accuracy"))).judge(sample).score == 0
    assert rules.BestExceptOn("ihho", 8, 10, (BEST,), ("sonar", "spect")).judge(sample).verdict == YES
    assert rules.BestExceptOn("ihho", 8, 10, (BEST,), ("sonar", "wine")).judge(sample).verdict == PARTLY


@pytest.mark.parametrize(("hero", "verdict"), [("ihho", YES), ("hho", PARTLY), ("pso", PARTLY), ("ssa", NO)])
@pytest.mark.parametrize("measure", [BEST, rules.AREA])
def test_ranks_first(hero, verdict, measure):
    sample = results({"ihho": [1, 1], "hho": [2, 3], "pso": [3, 2], "ssa": [4, 4]}).sample
    assert rules.RanksFirst(hero, measure).judge(sample).verdict == verdict


@pytest.mark.parametrize(("beaten", "verdict"), [(5, YES), (3, PARTLY), (2, NO)])
def test_a_difference_counts_only_in_the_heros_favour(beaten, verdict):
    rivals = {name: [2 if i < beaten else 0] * 7 for i, name in enumerate(["hho", "pso", "ssa", "ooa", "dbo"])}
    finding = rules.BeatsEachRival("ihho", BEST).judge(results({"ihho": [1] * 7, **rivals}).sample)
    assert finding[:2] == (verdict, f"significantly better than {beaten} of 5, and significantly different from 5")


@pytest.mark.parametrize(("wins", "verdict"), [(8, YES), (5, PARTLY), (4, NO)])
def test_improves_on(wins, verdict):
    sample = results({"ihho": [0] * wins + [2] * (8 - wins), "hho": [1] * 8}).sample
    assert rules.ImprovesOn("ihho", BEST, "hho").judge(sample).verdict == verdict


@pytest.mark.parametrize(("wins", "verdict"), [(8, YES), (5, PARTLY), (4, NO)])
def test_wins_pairs(wins, verdict):
    own = [[2] * 6] * wins + [[1] * 6] * (10 - wins)
    sample = results({"bhgso-v": own, "bhgso-s": [3] * 10, "beo": [1] * 10}).sample
    assert rules.WinsPairs("bhgso-v", "accuracy", "", "bhgso-s").judge(sample).verdict == verdict


@pytest.mark.parametrize(("reached", "verdict"), [(5, YES), (4, PARTLY), (2, PARTLY), (1, NO)])
def test_reaches(reached, verdict):
    sample = results({"bhgso-v": [0.95] * reached + [0.949] * (8 - reached)}).sample
    assert CLAIMS["B9"].finding(sample).verdict == verdict


@pytest.mark.parametrize(("better", "verdict"), [(4, YES), (2, PARTLY), (1, NO)])
def test_beats_all_features(better, verdict):
    sample = results({"ihho": [0] * better + [1] * (4 - better), "all-features": [1] * 4}).sample
    assert rules.BeatsAllFeatures("ihho", (BEST, rules.statistic("", "selected"))).judge(sample).verdict == verdict
    assert CLAIMS["I10"].finding(sample).verdict == NO  # its accuracy is lower here


def test_balance_follows_from_the_schedule_that_was_run():
    assert exploring_shares(Contender("ihho", "ihho", 9, 1500)).tolist() == pytest.approx([0.154, 0.212], abs=5e-4)
    for energy, verdict in ((True, YES), (False, NO)):
        sample = results({"ihho": [1]}, ["f1"], options={"ihho": {"energy": energy}}).sample
        assert CLAIMS["I1"].finding(sample).verdict == verdict


def test_times_and_claims_without_their_runs_are_not_testable():
    sample = results({"ihho": [1], "pso": [2]}, ["f1"], ("error", "seconds")).sample
    assert [CLAIMS[name].finding(sample).verdict for name in ("I7", "I4", "I13")] == [NOT_TESTABLE] * 3


def test_robustness_is_net_of_what_the_folds_do_to_every_algorithm():
    sample = results({"ihho": [[0, 10, 20]], "hho": [[1, 11, 21]], "pso": [[8, 12, 16]]}).sample
    assert SPREAD.of(sample)[0] == pytest.approx([2, 2, 4])


@pytest.mark.parametrize(
    ("full", "part", "verdict"),
    [(80, 0, YES), (79, 1, PARTLY), (0, 80, PARTLY), (79, 0, DEPENDS), (3, 3, DEPENDS), (2, 3, NO), (0, 0, NO)],
)
def test_the_thresholds_over_readings(full, part, verdict):
    assert verdict_over([YES] * full + [PARTLY] * part + [NO] * (100 - full - part)) == verdict


def test_the_deciding_choices_are_found():
    table = pd.DataFrame(itertools.product(["a0", "a1"], ["b0", "b1"], ["c0", "c1"]), columns=["A", "B", "C"])
    one, two = (table.B == "b1").astype(int), ((table.A == "a1") & (table.C == "c0")).astype(int)
    assert (
        deciding_sentence(table, one)
        == "Depends most on B. Of 4 readings each, it holds in 0 with b0 and in 4 with b1."
    )
    assert (
        "on A and on C. It holds in 2 of the 2 readings with a1 and c0, and never with a0 or with c1."
        in deciding_sentence(table, two)
    )
    assert settled_sentence(table, two) == "It holds in 2 of 8 readings. The 2 exceptions all have a1 and c0."


def test_resamples_are_paired_and_show_a_close_call():
    claim = Claim("X", "test", "", "", "", rules.RanksFirst("ihho", BEST), "")
    always_ahead = Judgement(claim, results({"ihho": [[0, 50, 100]], "hho": [[1, 51, 101]]}), None)
    close = Judgement(claim, results({"ihho": [[0, 0, 2.9]], "hho": [[1, 1, 1]]}), None)
    assert always_ahead.bootstrap_share == 1
    assert close.bootstrap_share == pytest.approx(20 / 27, abs=0.04)  # the chance of at most one bad run in three


def test_a_grid_shares_runs_and_gives_each_reading_its_own():
    choices = {
        "mutations": {"10": {}, "99": {"options": {"ihho": {"mutations": 99}}}},
        "f6": {"floor": {}, "none": {"f6_floor": False}},
        "ties": {"exact": {}, "loose": {"tie_below": 50}},
    }
    grid = {"arguments": {"algorithms": ["ihho", "hho"], "problems": ["f1", "f6"], "runs": 2}, "choices": choices}
    runs = Grid(**grid).runs
    assert len(runs) == 3 * 3 * 2

    def error(experiment):
        return experiment.contender.options.get("mutations", 60) + 1000 * (experiment.problem.formula == "f6-no-floor")

    records = pd.DataFrame([run.identity("test") | {"error": error(run.experiment)} for run in runs])
    readings = Readings(Results(records, {"grid": grid}))
    means = [sample.summary("error").ravel().tolist() for sample in readings.samples]
    assert (means[0], means[1], means[6]) == ([10, 60, 10, 60], [0, 60, 0, 60], [99, 60, 1099, 1060])
    claim = replace(CLAIMS["I13"], study="test")
    judgement = Judgement(claim, results({"ihho": [1], "hho": [1]}, ["f1"], ["error"]), readings)
    assert (judgement.verdict, judgement.share(PARTLY)) == (DEPENDS, 0.5) and "on mutations" in judgement.decided_by


def test_assumptions_follow_from_the_settings():
    text = assumptions(results({"bhgso-v": [1]}, population=7, iterations=20, scale=True))
    assert "population 7, 20 iterations" in text and "min-max scaling" in text and "rule = flip" in text


def test_fit_to_the_rivals_numbers():
    sample = results({"ihho": [0, 5], "pso": [0, 1], "ssa": [2, 2], "ooa": [3, 3]}, ["f1", "f9"], ["error"]).sample
    counts = Statement("", "", "first places", "mean error", "unimodal", 7, {"ihho": 4, "pso": 3, "ssa": 1})
    order = Statement("", "", "place", "mean error", "all", 4, {"ihho": 1, "ssa": 2, "pso": 3, "ooa": 4})
    assert count_difference([counts], sample) == 2 + 1
    assert order_agreement([order], sample) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("study,problem,measure,statistic,beo\nbhgso,zoo,accuracy,mean,0.90\n", (0.9, True)),
        ("\ufeffStudy;Problem;Measure;Statistic;BEO\r\n;;;;\r\nbhgso;Zoo;accuracy;Mean;90,0%\r\n", (0.9, False)),
        ("study,problem,measure,statistic,beo\nbhgso,zoo,accuracy,mean,90.0\n", "write 90.0%"),
        ("study,problem,measure,statistic,beo\nbhgso,zo,accuracy,mean,0.9\n", "Did you mean 'zoo'"),
        ("study,problem,measure,statistic,beo\nbhgso,zoo,accuracy,mean,0.9x\n", "typed.csv: '0.9x' is not a number"),
    ],
)
def test_typed_cells_are_compared_to_their_printed_digits(tmp_path, typed, expected):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/typed.csv").write_text(typed, "utf-8")
    studies = {"bhgso": results({"beo": [0.904]})}
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=expected):
            compare_cells(studies, tmp_path)
    else:
        (row,) = compare_cells(studies, tmp_path).itertuples()
        assert (float(row.value), row.agrees) == expected
