"""The papers' 26 claims, each with the rule that judges it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction as Share

import numpy as np
import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import AREA, COUNT, NOT_TESTABLE, RANK, Finding, count, count_firsts, grade, rank
from swarmselect.analysis.statistics import ranks, wilcoxon
from swarmselect.functions.catalogue import UNIMODAL
from swarmselect.optimizers.algorithms.hho import linear_energy
from swarmselect.optimizers.algorithms.ihho import balanced_energy
from swarmselect.studies.config import BHGSO, FUNCTIONS, SELECTION
from swarmselect.studies.settings import ALL_FEATURES

IHHO, V, EITHER = ["ihho"], ["bhgso-v"], ["bhgso-v", "bhgso-s"]
ASSUMPTIONS = {
    FUNCTIONS: "10 mutations; f6 with the floor; the rivals' settings; OOA as in its paper",
    SELECTION: "5-NN; 5 folds; no scaling; 10 mutations; Online News is a sample",
    BHGSO: "10 × 100 budget; V1 with the flip rule; rivals by threshold; no scaling; weights 0.99 and 0.01",
}


@dataclass(frozen=True)
class Claim:
    id: str
    study: str
    text: str
    paper: str
    rule: str
    evidence: str
    judge: Callable[[Results], Finding]
    on_test_accuracy: bool = False

    @property
    def leans_on_readings(self) -> bool:
        """All do but those on times, which are not judged, and the one that follows from an equation alone."""
        return self.rule != _TIMES and self.judge is not _balance

    def finding(self, results: Results) -> Finding:
        """BHGSO's verdicts rest on the data sets that its paper names."""
        return self.judge(results.named())

    def beside(self, results: Results) -> str:
        """The same rule on the stand-ins, and on validation accuracy."""
        notes = []
        if self.on_test_accuracy:
            found = self.finding(
                replace(results, records=results.records.assign(test_accuracy=results.records.accuracy))
            )
            notes.append(f"On validation accuracy: {found.verdict}; {found.ours}.")
        if results.stand_ins:
            found = self.judge(results.only(results.stand_ins, results.named().algorithms))
            notes.append(f"On the stand-ins: {found.verdict}; {found.ours}.")
        return " ".join(notes)


def exploring_shares(T: int) -> pd.Series:
    """The expected share of moves with |E| >= 1, where E is uniform on ±A."""
    schedules = {"ihho": balanced_energy, "hho": linear_energy}
    return pd.Series({name: np.mean([max(0, 1 - 1 / A(t, T)) for t in range(T)]) for name, A in schedules.items()})


def _balance(r: Results) -> Finding:
    settings = r.settings("ihho")
    shares = exploring_shares(settings.iterations or 100)
    nearer = settings.options["energy"] and abs(shares["ihho"] - 0.5) < abs(shares["hho"] - 0.5)
    ours = f"{shares['ihho']:.1%} of IHHO's moves explore, and {shares['hho']:.1%} of HHO's"
    return Finding(grade(nearer, False), ours, shares.to_frame("share of exploring moves").T)


def _multimodal(r: Results) -> Results:
    return r.only(problem for problem in r.problems if problem not in UNIMODAL)


def _significant_on_functions(r: Results) -> Finding:
    errors = r.summary("error")
    duels = {rival: wilcoxon(errors["ihho"], errors[rival]) for rival in errors.columns.drop("ihho")}
    won = [r.label(rival) for rival, duel in duels.items() if duel.sign == "+"]
    ours = f"significantly better than {len(won)} of {len(duels)}" + f" ({', '.join(won)})" * bool(won)
    numbers = pd.DataFrame({rival: duel._asdict() for rival, duel in duels.items()})
    return Finding(grade(len(won) == len(duels), 5 * len(won) >= 3 * len(duels)), ours, numbers)


def _costs(r: Results) -> Finding:
    costs = {
        "seconds": "{:.2f}",
        "evaluations": "{:,.0f}",
        "distinct_subsets": "{:,.0f}",
        "mean_subset_size": "{:,.0f}",
    }
    means = pd.DataFrame({cost: r.summary(cost).mean() for cost in costs if cost in r.records}).T
    spans = [
        f"{costs[c].format(row.min())} to {costs[c].format(row.max())} {c.replace('_', ' ')}"
        for c, row in means.iterrows()
    ]
    return Finding(NOT_TESTABLE, "per run, by algorithm: " + "; ".join(spans), means)


def _run_time(r: Results) -> Finding:
    seconds = r.only(algorithms=EITHER).summary("seconds")
    return Finding(NOT_TESTABLE, f"a run takes {seconds.min().min():.2f} to {seconds.max().max():.2f} s", seconds)


def _beats_all_features(r: Results) -> Finding:
    means = {measure: r.summary(measure) for measure in ("accuracy", "selected", "best")}
    gains = pd.DataFrame({measure: table["ihho"] - table[ALL_FEATURES] for measure, table in means.items()})
    held = int(((gains.accuracy > 0) & (gains.selected < 0) & (gains.best < 0)).sum())
    return Finding(
        grade(held == len(gains), 2 * held >= len(gains)), f"all three hold on {held} of {len(gains)}", gains
    )


def _best_on_both(r: Results) -> Finding:
    accuracy, fitness = r.summary("accuracy"), r.summary("best")
    first = (ranks(accuracy, True, "min") == 1) & (ranks(fitness, False, "min") == 1)
    return count_firsts(first, IHHO, Share(8, 10), pd.concat({"accuracy": accuracy, "fitness": fitness}))


def _robust_in_selection(r: Results) -> Finding:
    named = r.searching().only(problem for problem in r.problems if problem not in ("aeeem-pde", "dermatology"))
    return rank(r, named.summary("best", "std"), IHHO)


def _significant_on_data(r: Results) -> Finding:
    runs = {problem: r.by_run(problem, "test_accuracy") for problem in r.problems}
    rivals = [algorithm for algorithm in r.algorithms if algorithm not in EITHER]
    signs = pd.DataFrame({a: {p: wilcoxon(t["bhgso-v"], t[a], True).sign for p, t in runs.items()} for a in rivals})
    won, lost = int((signs == "+").sum().sum()), int((signs == "−").sum().sum())
    ours = f"significantly better in {won} of {signs.size} pairs, and worse in {lost}"
    return Finding(grade(5 * won >= 4 * signs.size, 2 * won >= signs.size), ours, signs)


def _reaches_95(r: Results) -> Finding:
    accuracy = r.summary("test_accuracy")[V]
    reached, n = int((accuracy["bhgso-v"] >= 0.95 - 1e-12).sum()), len(accuracy)
    return Finding(grade(2 * reached > n, 4 * reached >= n), f"95% or more on {reached} of {n}", accuracy)


_TIMES = "Times belong to an implementation, so ours are reported and not judged."
_ERROR = COUNT.format("mean error")
# fmt: off
CLAIMS = (
    Claim("I1", FUNCTIONS, "IHHO balances exploration and exploitation better than HHO", "closer to balance",
          "Reproduced if its expected share of exploring moves is nearer one half.", "ihho/figure_01", _balance),
    Claim("I2", FUNCTIONS, "IHHO has the lowest mean error on most functions", "17 of 23", _ERROR, "ihho/table_02",
          lambda r: count(r.summary("error"), IHHO, Share(17, 23))),
    Claim("I3", FUNCTIONS, "IHHO is first on most unimodal functions", "4 of 7", _ERROR, "ihho/table_02",
          lambda r: count(r.only(UNIMODAL).summary("error"), IHHO, Share(4, 7))),
    Claim("I4", FUNCTIONS, "IHHO is first on most multimodal functions", "13 of 16", _ERROR, "ihho/table_02",
          lambda r: count(_multimodal(r).summary("error"), IHHO, Share(13, 16))),
    Claim("I5", FUNCTIONS, "IHHO has the best Friedman rank", "first", RANK.format("mean error"), "ihho/table_02",
          lambda r: rank(r, r.summary("error"), IHHO)),
    Claim("I6", FUNCTIONS, "IHHO differs significantly from each rival", "p < 0.05 for all 5",
          "Wilcoxon signed-rank tests on the mean errors. Reproduced if all five favour IHHO at p < 0.05, partly if "
          "three or four do.", "ihho/table_03", _significant_on_functions),
    Claim("I7", FUNCTIONS, "The algorithms' time costs are very close", "very close", _TIMES, "ihho/table_01", _costs),
    Claim("I8", FUNCTIONS, "IHHO converges faster than the rivals", "fastest", RANK.format(AREA), "ihho/figure_04",
          lambda r: rank(r, r.area(), IHHO)),
    Claim("I9", FUNCTIONS, "IHHO is the most robust on the multimodal functions", "most robust",
          RANK.format("the Std of error, on f8 to f23"), "ihho/figure_05",
          lambda r: rank(r, _multimodal(r).summary("error", "std"), IHHO)),
    Claim("I10", SELECTION, "IHHO-FS beats all features in accuracy, subset size and fitness", "on all 10",
          "Reproduced if all three means are better on every data set, partly on half of them.", "ihho/table_05",
          _beats_all_features),
    Claim("I11", SELECTION, "IHHO-FS has the best accuracy and fitness", "8 of 10",
          COUNT.format("both mean accuracy and mean fitness"), "ihho/table_05", _best_on_both),
    Claim("I12", SELECTION, "IHHO-FS is highly robust on all data sets but PDE and Dermatology", "highly robust",
          RANK.format("the Std of fitness, on those eight"), "ihho/figure_06", _robust_in_selection),
    Claim("B1", BHGSO, "BHGSO-V reaches the lowest best fitness", "all 16", COUNT.format("best fitness"),
          "bhgso/table_03", lambda r: count(r.summary("best", "min"), V, Share(1))),
    Claim("B2", BHGSO, "BHGSO-V has the best mean fitness", "11 of 16", COUNT.format("mean fitness"),
          "bhgso/table_04", lambda r: count(r.summary("best"), V, Share(11, 16))),
    Claim("B3", BHGSO, "BHGSO-V has the lowest Std of fitness", "lowest", RANK.format("the Std of fitness"),
          "bhgso/table_05", lambda r: rank(r, r.summary("best", "std"), V)),
    Claim("B4", BHGSO, "BHGSO-V has the best mean accuracy", "15 of 16", COUNT.format("mean test accuracy"),
          "bhgso/table_06", lambda r: count(r.summary("test_accuracy"), V, Share(15, 16), higher=True), True),
    Claim("B5", BHGSO, "BHGSO-V has the lowest Std of accuracy", "12 of 16", COUNT.format("the Std of test accuracy"),
          "bhgso/table_07", lambda r: count(r.summary("test_accuracy", "std"), V, Share(12, 16)), True),
    Claim("B6", BHGSO, "BHGSO-V selects the smallest subsets", "12 of 16", COUNT.format("mean subset size"),
          "bhgso/table_08", lambda r: count(r.summary("selected"), V, Share(12, 16))),
    Claim("B7", BHGSO, "BHGSO is first by Friedman rank on every data set", "all 16",
          COUNT.format("the Friedman rank of test accuracy, in either version"), "bhgso/table_10",
          lambda r: count(r.friedman_ranks("test_accuracy"), EITHER, Share(1)), True),
    Claim("B8", BHGSO, "BHGSO-V classifies significantly better than the rivals", "significantly better",
          "Wilcoxon signed-rank tests on test accuracy, per data set and rival other than BHGSO-S. Reproduced if 80% "
          "favour BHGSO-V at p < 0.05, partly if half do.", "bhgso/table_11", _significant_on_data, True),
    Claim("B9", BHGSO, "BHGSO-V averages 95% accuracy on most data sets", "most",
          "Reproduced if mean test accuracy is 0.95 or more on over half of the data sets, partly on a quarter.",
          "bhgso/table_06", _reaches_95, True),
    Claim("B10", BHGSO, "A run takes a few seconds", "under 5 s, or 10 s on wide data", _TIMES, "bhgso/figure_06",
          _run_time),
    Claim("B11", BHGSO, "Both versions run faster than the rivals", "on more than 10", _TIMES, "bhgso/figure_06",
          _costs),
    Claim("B12", BHGSO, "BHGSO-V converges fastest on the high-dimensional data sets", "all 6", COUNT.format(AREA),
          "bhgso/figure_04", lambda r: count(r.area(), V, Share(1))),
    Claim("B13", BHGSO, "BHGSO has the lowest Std of subset size", "lowest",
          RANK.format("the Std of subset size, in either version"), "bhgso/table_09",
          lambda r: rank(r, r.summary("selected", "std"), EITHER)),
    Claim("B14", BHGSO, "BHGSO has the best median accuracy", "best",
          RANK.format("median test accuracy, in either version"), "bhgso/figure_05",
          lambda r: rank(r, r.summary("test_accuracy", "median"), EITHER, higher=True), True),
)
# fmt: on


def verdicts(results: Mapping[str, Results]) -> pd.DataFrame:
    """A row for each claim about these studies."""
    rows = []
    for claim in (claim for claim in CLAIMS if claim.study in results):
        found = claim.finding(results[claim.study])
        evidence = ("tables/{}.md" if "table" in claim.evidence else "figures/{}.png").format(claim.evidence)
        stated = {
            "id": claim.id,
            "claim": claim.text,
            "paper": claim.paper,
            "ours": found.ours,
            "verdict": found.verdict,
        }
        assumptions = ASSUMPTIONS[claim.study] if claim.leans_on_readings else ""
        context = {"evidence": evidence, "beside": claim.beside(results[claim.study])}
        rows.append(stated | context | {"assumptions": assumptions})
    return pd.DataFrame(rows)
