"""The audit's questions: bias, ablation, held-out accuracy, stalling, and a harder suite."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import Duel, mean_interval, mean_ranks, snap, stability, wilcoxon
from swarmselect.functions import SUITES
from swarmselect.papers.outline import STRATEGY_MIXES
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.measures import SUITE_ERROR
from swarmselect.problems.selection import subset_mask

ERROR_FLOOR = 1e-8  # as in Kudela (2023, arXiv:2301.01984), for whom a ratio above 10 signals bias
SHIFTS = {"unshifted": "bias", "diagonal": "bias-diagonal", "alternating": "bias-alternating"}
STRATEGIES = {"opposition": "Opposition start", "energy": "Balanced energy", "vns": "Neighbourhood search"}
ABLATIONS = {
    "Error, unshifted": ("ablation", "error"),
    "Error, shifted": ("ablation-alternating", "error"),
    "Selection fitness": ("ablation-selection", "best"),
    "Held-out accuracy": ("ablation-selection", "test_accuracy"),
}
DEFAULT = "sift"
CONTROLS = (ALL_FEATURES, "random", "forward", "filter")


@dataclass(frozen=True)
class Audit:
    studies: Mapping[str, Results]

    def bias_ratios(self, shift: str) -> pd.DataFrame:
        """Per algorithm, the geometric mean over the functions of shifted / unshifted mean error, and its interval."""
        before, after = (
            self.studies[SHIFTS[key]].named().summary("error").clip(lower=ERROR_FLOOR) for key in ("unshifted", shift)
        )
        logs = np.log10(after / before)
        return 10 ** pd.DataFrame({name: mean_interval(logs[name]) for name in logs}, ["ratio", "low", "high"]).T

    def bias_ranks(self) -> pd.DataFrame:
        return pd.DataFrame(
            {shift: mean_ranks(self.studies[name].named().summary("error")) for shift, name in SHIFTS.items()}
        )

    def ablation_ranks(self) -> pd.DataFrame:
        tables = {
            name: self.studies[study].only(algorithms=STRATEGY_MIXES).summary(measure)
            for name, (study, measure) in ABLATIONS.items()
        }
        return pd.DataFrame({name: mean_ranks(table, "accuracy" in name) for name, table in tables.items()})

    def strategy_effect(self, strategy: str, setting: str) -> Duel:
        """Per problem, the mean rank of the four combinations with the strategy against that of the four without."""
        results, measure = self.studies[ABLATIONS[setting][0]].only(algorithms=STRATEGY_MIXES), ABLATIONS[setting][1]
        places = results.summary(measure).rank(axis=1, ascending="accuracy" not in measure)
        has = np.array([results.contender(name).options.get(strategy, False) for name in results.algorithms])
        return wilcoxon(places.loc[:, has].mean(axis=1), places.loc[:, ~has].mean(axis=1))

    @property
    def heldout(self) -> Results:
        return self.studies["heldout"]

    @property
    def unseen(self) -> Results:
        """The data sets that had no part in designing the default."""
        return self.heldout.only(p for p in self.heldout.problems if p not in self.heldout.keys.get("design_half", ()))

    @property
    def paper_algorithms(self) -> list[str]:
        return [name for name in self.heldout.named().algorithms if name not in (DEFAULT, *CONTROLS)]

    @cached_property
    def holm(self) -> pd.DataFrame:
        """Holm-corrected p of the Wilcoxon tests of all pairs, on the data sets' mean held-out accuracies."""
        accuracy = self.heldout.summary("test_accuracy")
        pairs = list(combinations(accuracy.columns, 2))
        corrected = multipletests([wilcoxon(accuracy[a], accuracy[b]).p for a, b in pairs], method="holm")[1]
        matrix = pd.DataFrame(1.0, accuracy.columns, accuracy.columns)
        for (a, b), p in zip(pairs, corrected, strict=True):
            matrix.loc[a, b] = matrix.loc[b, a] = p
        return matrix

    def critical_difference(self) -> float:
        """Nemenyi's, at 0.05."""
        k, n = len(self.heldout.algorithms), len(self.heldout.problems)
        return float(stats.studentized_range.ppf(0.95, k, np.inf) * np.sqrt(k * (k + 1) / (12 * n)))

    @cached_property
    def cec(self) -> Comparison:
        return Comparison(self.studies["cec2022"], SUITE_ERROR)

    def stalling(self) -> pd.DataFrame:
        """Per data set: BHGSO-V beside random search, and the median iteration of its last gain."""
        results = self.studies["stalling"]
        runs = results.only(algorithms=["bhgso-v"]).records
        last_gains = [at[np.argmin(curve)] for curve, at in zip(runs.curve, runs.curve_iterations, strict=True)]
        fitness, size = results.summary("best"), results.summary("selected")
        duels = {name: results.by_run(name, "best") for name in results.problems}
        return pd.DataFrame(
            {
                "features": results.summary("features")["random"],
                "last_gain": runs.assign(last_gain=last_gains).groupby("problem").last_gain.median(),
                "fitness": fitness["bhgso-v"],
                "random_fitness": fitness["random"],
                "sign": {name: wilcoxon(runs["bhgso-v"], runs["random"]).sign for name, runs in duels.items()},
                "size": size["bhgso-v"],
                "random_size": size["random"],
            },
            results.problems,
        )


def functions_of(results: Results) -> str:
    """As in "the 12 functions of CEC 2022"."""
    count = len(results.problems)
    return (
        f"the {count} functions of CEC 2022" if tuple(results.problems) == SUITES["cec2022"] else f"{count} functions"
    )


def standings(results: Results) -> pd.DataFrame:
    """Per algorithm, means over the data sets, best mean rank first."""
    accuracy = results.summary("test_accuracy")
    gains = {name: mean_interval(accuracy[name] - accuracy[ALL_FEATURES]) for name in accuracy}
    runs = results.records.groupby(["algorithm", "problem"])[["subset", "features"]]
    stable = pd.Series({key: stability([subset_mask(run) for run in group.to_dict("records")]) for key, group in runs})
    measures = {
        "rank": snap(mean_ranks(accuracy, higher=True)),
        "accuracy": accuracy.mean(),
        **pd.DataFrame(gains, ["gain", "gain_low", "gain_high"]).T,
        "optimism": (results.summary("accuracy") - accuracy).mean(),
        "balanced": results.summary("test_balanced_accuracy").mean(),
        "share": (results.summary("selected") / results.summary("features")).mean(),
        "seconds": results.summary("seconds").mean(),
        "stability": stable.groupby(level=0).mean(),
    }
    return pd.DataFrame(measures, accuracy.columns).sort_values("rank", kind="stable")
