"""What the BHGSO paper claims."""

from swarmselect.analysis.claims import Claim
from swarmselect.analysis.rules import (
    AREA,
    BestOn,
    Measure,
    OwnRunTime,
    RanksFirst,
    Reaches,
    Untestable,
    WinsPairs,
    statistic,
)
from swarmselect.papers.outline import BHGSO

V, S = "bhgso-v", "bhgso-s"
BEST_FITNESS = statistic("best fitness", "best", "min")
FITNESS = statistic("mean fitness", "best")
FITNESS_STD = statistic("the Std of fitness", "best", "std")
ACCURACY = statistic("mean accuracy", "reported_accuracy")
ACCURACY_STD = statistic("the Std of accuracy", "reported_accuracy", "std")
MEDIAN_ACCURACY = statistic("median accuracy", "reported_accuracy", "median")
FRIEDMAN = Measure("the Friedman rank of accuracy", lambda sample: sample.friedman_ranks("reported_accuracy"))
SIZE = statistic("mean subset size", "selected")
SIZE_STD = statistic("the Std of subset size", "selected", "std")

ON_ACCURACY = ("B4", "B5", "B7", "B8", "B9", "B14")
# The paper makes these of "BHGSO". They are judged for V, which it puts forward, with S beside it.
OF_EITHER_VERSION = ("B7", "B13", "B14")

CLAIMS = (
    Claim(
        "B1", BHGSO, "4.3", "BHGSO-V reaches the lowest best fitness on every data set", "on all 16 data sets",
        BestOn(V, 16, 16, (BEST_FITNESS,)), "bhgso/table_03",
    ),
    Claim(
        "B2", BHGSO, "4.3", "BHGSO-V has the best mean fitness on most data sets", "on 11 of 16 data sets",
        BestOn(V, 11, 16, (FITNESS,)), "bhgso/table_04",
    ),
    Claim(
        "B3", BHGSO, "4.3", "BHGSO-V has the lowest Std of fitness", "lowest of eight",
        RanksFirst(V, FITNESS_STD), "bhgso/table_05",
    ),
    Claim(
        "B4", BHGSO, "4.3", "BHGSO-V has the best mean accuracy on nearly all data sets", "on 15 of 16 data sets",
        BestOn(V, 15, 16, (ACCURACY,)), "bhgso/table_06",
    ),
    Claim(
        "B5", BHGSO, "4.3", "BHGSO-V has the lowest Std of accuracy on most data sets", "on 12 of 16 data sets",
        BestOn(V, 12, 16, (ACCURACY_STD,)), "bhgso/table_07",
    ),
    Claim(
        "B6", BHGSO, "4.3", "BHGSO-V selects the smallest subsets on most data sets", "on 12 of 16 data sets",
        BestOn(V, 12, 16, (SIZE,)), "bhgso/table_08",
    ),
    Claim(
        "B7", BHGSO, "4.3", "BHGSO is first by Friedman rank on every data set", "on all 16 data sets",
        BestOn(V, 16, 16, (FRIEDMAN,)), "bhgso/table_10",
    ),
    Claim(
        "B8", BHGSO, "4.3", "BHGSO-V classifies significantly better than the rivals", "significantly higher",
        WinsPairs(V, "reported_accuracy", "accuracy", not_a_rival=S), "bhgso/table_11",
        remark="The grid has fewer runs than the paper, which gives each test less power.",
    ),
    Claim(
        "B9", BHGSO, "abstract, 5", "BHGSO-V averages 95% accuracy on most data sets", "on most data sets",
        Reaches(V, ACCURACY, 0.95), "bhgso/table_06",
        remark="The paper counts over 16 data sets, of which we can identify only the high-dimensional ones.",
    ),
    Claim(
        "B10", BHGSO, "abstract, 5", "A run of BHGSO-V takes a few seconds",
        "under 5 s, or 10 s on high-dimensional data",
        OwnRunTime(V), "bhgso/figure_06",
    ),
    Claim(
        "B11", BHGSO, "4.3", "Both versions run faster than the rivals on most data sets", "on more than 10 data sets",
        Untestable(V), "bhgso/figure_06",
    ),
    Claim(
        "B12", BHGSO, "4.3", "BHGSO-V converges fastest on the high-dimensional data sets", "on all six",
        BestOn(V, 6, 6, (AREA,)), "bhgso/figure_04",
    ),
    Claim(
        "B13", BHGSO, "4.3", "BHGSO has the lowest Std of subset size", "lowest",
        RanksFirst(V, SIZE_STD), "bhgso/table_09",
    ),
    Claim(
        "B14", BHGSO, "4.3", "BHGSO has the best median accuracy", "best",
        RanksFirst(V, MEDIAN_ACCURACY), "bhgso/figure_05",
    ),
)  # fmt: skip
