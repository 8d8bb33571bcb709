"""The audit's four questions: bias, ablation, held-out accuracy and sensitivity."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from swarmselect.analysis.claims import CLAIMS
from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import Duel, mean_interval, mean_ranks, snap, stability, wilcoxon
from swarmselect.studies.records import KEY
from swarmselect.studies.runs import subset_mask
from swarmselect.studies.settings import ALL_FEATURES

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
    studies: dict[str, Results]

    def bias_ratios(self, shift: str) -> pd.DataFrame:
        """Per algorithm, the geometric mean over the functions of shifted / unshifted mean error, and its interval."""
        before, after = (
            self.studies[SHIFTS[key]].summary("error").clip(lower=ERROR_FLOOR) for key in ("unshifted", shift)
        )
        logs = np.log10(after / before)
        return 10 ** pd.DataFrame({name: mean_interval(logs[name]) for name in logs}, ["ratio", "low", "high"]).T

    def bias_ranks(self) -> pd.DataFrame:
        return pd.DataFrame({shift: mean_ranks(self.studies[name].summary("error")) for shift, name in SHIFTS.items()})

    def ablation_ranks(self) -> pd.DataFrame:
        tables = {name: self.studies[study].summary(measure) for name, (study, measure) in ABLATIONS.items()}
        return pd.DataFrame({name: mean_ranks(table, "accuracy" in name) for name, table in tables.items()})

    def strategy_effect(self, strategy: str, setting: str) -> Duel:
        """Per problem, the mean rank of the four combinations with the strategy against that of the four without."""
        results, measure = self.studies[ABLATIONS[setting][0]], ABLATIONS[setting][1]
        places = results.summary(measure).rank(axis=1, ascending="accuracy" not in measure)
        has = np.array([results.settings(name).options.get(strategy, False) for name in results.algorithms])
        return wilcoxon(places.loc[:, has].mean(axis=1), places.loc[:, ~has].mean(axis=1))

    @property
    def heldout(self) -> Results:
        return self.studies["heldout"]

    @property
    def unseen(self) -> Results:
        """The data sets that had no part in designing the default."""
        return self.heldout.only(p for p in self.heldout.problems if p not in self.heldout.keys["design_half"])

    @property
    def paper_algorithms(self) -> list[str]:
        return [name for name in self.heldout.algorithms if name not in (DEFAULT, *CONTROLS)]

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
    def sensitivity(self) -> pd.DataFrame:
        """Each claim's verdict under each other reading, and under the default on the same problems and runs."""
        rows = []
        for other in (results for results in self.studies.values() if "reading" in results.keys):
            base = self.studies[other.keys["like"]]
            base = replace(base, records=base.records[base.records.run < other.runs])
            base = base if base.on_functions else base.only(other.problems)
            merged = (
                pd.concat([base.records, other.records]).drop_duplicates(KEY, keep="last").set_index(KEY, drop=False)
            )
            changed = replace(base, records=merged.loc[base.records.set_index(KEY).index].reset_index(drop=True))
            for claim in (claim for claim in CLAIMS if claim.study == other.keys["like"] and claim.leans_on_readings):
                verdicts = {"default": claim.finding(base).verdict, "other": claim.finding(changed).verdict}
                rows.append({"id": claim.id, "reading": other.keys["reading"]} | verdicts)
        return pd.DataFrame(rows)

    def robustness(self) -> pd.Series:
        moved = (self.sensitivity.default != self.sensitivity.other).groupby(self.sensitivity.id).any()
        marks = moved.map({True: "sensitive", False: "robust"})
        return marks.reindex([claim.id for claim in CLAIMS], fill_value="not examined")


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
