"""What the IHHO paper claims."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from swarmselect.analysis.claims import Claim
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import (
    AREA,
    BeatsAllFeatures,
    BeatsEachRival,
    BestExceptOn,
    BestOn,
    Finding,
    ImprovesOn,
    Measure,
    RanksFirst,
    Rule,
    Untestable,
    grade,
    statistic,
)
from swarmselect.analysis.sample import Sample, summarise
from swarmselect.analysis.statistics import Floats
from swarmselect.functions.catalogue import UNIMODAL
from swarmselect.optimizers.algorithms.hho import linear_energy
from swarmselect.optimizers.algorithms.ihho import balanced_energy
from swarmselect.papers.outline import FUNCTIONS, SELECTION
from swarmselect.problems.contender import Contender

IHHO = "ihho"


def energy_schedules(contender: Contender) -> pd.DataFrame:
    """The amplitude A of the escape energy at each iteration, for HHO and for IHHO as it was run."""
    T = contender.expected_iterations
    schedules = {
        "hho": linear_energy,
        IHHO: balanced_energy if contender.options.get("energy", True) else linear_energy,
    }
    return pd.DataFrame({name: [A(t, T) for t in range(T)] for name, A in schedules.items()})


def exploring_shares(contender: Contender) -> pd.Series:
    """The expected share of moves with |E| >= 1, where E is uniform on ±A."""
    return (1 - 1 / energy_schedules(contender)).clip(lower=0).mean()


@dataclass(frozen=True)
class BetterBalanced(Rule):
    uses_runs = False

    def __str__(self) -> str:
        return "Reproduced if IHHO's expected share of exploring moves is nearer one half than HHO's."

    def judge(self, sample: Sample) -> Finding:
        shares = self.numbers(sample).iloc[0]
        nearer = abs(shares[IHHO] - 0.5) < abs(shares["hho"] - 0.5)
        return Finding(
            grade(nearer, False), f"{shares[IHHO]:.1%} of IHHO's moves explore, and {shares['hho']:.1%} of HHO's"
        )

    def numbers(self, sample: Sample) -> pd.DataFrame:
        first_run = sample.columns.records.iloc[[sample.rows[0, self._own(sample), 0]]]
        return exploring_shares(Results(first_run).contender()).to_frame("share of exploring moves").T


def _spread_within_folds(sample: Sample) -> Floats:
    """Redrawn folds move a run's fitness more than the search does, so what all algorithms share is taken off."""
    fitness = sample.exact("best")
    return sample.snapped(summarise(fitness - np.mean(fitness, axis=1, keepdims=True), "std"))


def is_unimodal(problem: str) -> bool:
    return problem in UNIMODAL


def is_multimodal(problem: str) -> bool:
    return problem not in UNIMODAL


ERROR = statistic("mean error", "error")
ACCURACY = statistic("mean accuracy", "accuracy")
FITNESS = statistic("mean fitness", "best")
SIZE = statistic("mean subset size", "selected")
SPREAD = Measure("the Std of its fitness less the mean of all algorithms on the same folds", _spread_within_folds)

CLAIMS = (
    Claim(
        "I1", FUNCTIONS, "3.2", "IHHO balances exploration and exploitation better than HHO", "closer to balance",
        BetterBalanced(IHHO), "ihho/figure_01",
    ),
    Claim(
        "I2", FUNCTIONS, "5.1.3", "IHHO has the lowest mean error on most functions", "first on 17 of 23",
        BestOn(IHHO, 17, 23, (ERROR,)), "ihho/table_02",
    ),
    Claim(
        "I3", FUNCTIONS, "5.1.3", "IHHO is first on most unimodal functions", "first on 4 of 7",
        BestOn(IHHO, 4, 7, (ERROR,)), "ihho/table_02", about=is_unimodal,
    ),
    Claim(
        "I4", FUNCTIONS, "5.1.3", "IHHO is first on most multimodal functions", "first on 13 of 16",
        BestOn(IHHO, 13, 16, (ERROR,)), "ihho/table_02", about=is_multimodal,
    ),
    Claim(
        "I5", FUNCTIONS, "5.1.3", "IHHO has the best Friedman rank on the functions", "first of six",
        RanksFirst(IHHO, ERROR), "ihho/table_02",
    ),
    Claim(
        "I6", FUNCTIONS, "5.1.3", "IHHO differs significantly from each rival (we read: in its favour)",
        "p < 0.05 for all five",
        BeatsEachRival(IHHO, ERROR), "ihho/table_03",
        remark='The paper says "significant differences", in support of IHHO. That they favour it is our inference.',
    ),
    Claim(
        "I7", FUNCTIONS, "5.1.3", "The algorithms' time costs are very close", "very close",
        Untestable(IHHO), "ihho/table_01",
    ),
    Claim(
        "I8", FUNCTIONS, "5.1.3", "IHHO converges faster than the rivals", "faster convergence",
        RanksFirst(IHHO, AREA), "ihho/figure_04",
    ),
    Claim(
        "I9", FUNCTIONS, "5.1.3", "IHHO is the most robust on the multimodal functions", "most robust",
        RanksFirst(IHHO, statistic("the Std of error", "error", "std")), "ihho/figure_05", about=is_multimodal,
    ),
    Claim(
        "I10", SELECTION, "5.2.2", "IHHO's subsets beat all features in accuracy, size and fitness",
        "better by all three",
        BeatsAllFeatures(IHHO, (ACCURACY, SIZE, FITNESS)), "ihho/table_05", with_all_features=True,
    ),
    Claim(
        "I11", SELECTION, "5.2.2", "IHHO's subsets have the best accuracy and fitness on most data sets",
        "best on 8 of 10: all but JDT and Ionosphere",
        BestExceptOn(IHHO, 8, 10, (ACCURACY, FITNESS), ("aeeem-jdt", "ionosphere")), "ihho/table_05",
        with_all_features=True,
    ),
    Claim(
        "I12", SELECTION, "5.2.2", "IHHO is highly robust in feature selection",
        "clear advantages on eight data sets, and robust on PDE and Dermatology too",
        RanksFirst(IHHO, SPREAD), "ihho/figure_06", about=lambda problem: problem not in ("aeeem-pde", "dermatology"),
        remark="It is judged on the data sets for which the paper claims clear advantages.",
    ),
    Claim(
        "I13", FUNCTIONS, "6", "IHHO improves on HHO on the functions", "its three strategies improve HHO",
        ImprovesOn(IHHO, ERROR, "hho"), "ihho/table_03",
    ),
    Claim(
        "I14", SELECTION, "6", "IHHO improves on HHO in the fitness of its subsets", "it outperforms the other methods",
        ImprovesOn(IHHO, FITNESS, "hho"), "ihho/table_05",
    ),
)  # fmt: skip
