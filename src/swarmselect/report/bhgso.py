"""The BHGSO paper's tables and figures, under its own numbers."""

from dataclasses import replace

import numpy as np

from swarmselect.analysis.results import Results
from swarmselect.optimizers.algorithms.transfer import TRANSFER
from swarmselect.report.flowchart import flowchart
from swarmselect.report.panels import box_grid, convergence_grid, time_chart
from swarmselect.report.style import DASHES, Picture, canvas, colour, styled
from swarmselect.report.summaries import (
    Line,
    dataset_table,
    friedman_table,
    measure_table,
    parameter_table,
    wilcoxon_table,
)
from swarmselect.report.table import Table

TESTED = ("test_accuracy", "accuracy", "best")


def table_01(results: Results) -> Table:
    return dataset_table(results)


def table_02(results: Results) -> Table:
    return parameter_table(results)


def table_03(results: Results) -> Table:
    return measure_table(results, "Best fitness", Line("Best", "best", "min", ".3g"))


def table_04(results: Results) -> Table:
    return measure_table(results, "Mean and worst fitness", Line("Mean", "best"), Line("Worst", "best", "max"))


def table_05(results: Results) -> Table:
    return measure_table(results, "Std of fitness", Line("Std", "best", "std"))


def table_06(results: Results) -> Table:
    caption = "Mean accuracy on the private test part and on the validation part that the search optimised"
    return measure_table(results, caption, Line("Test", "test_accuracy"), Line("Validation", "accuracy"))


def table_07(results: Results) -> Table:
    lines = Line("Test", "test_accuracy", "std"), Line("Validation", "accuracy", "std")
    return measure_table(results, "Std of accuracy", *lines)


def table_08(results: Results) -> Table:
    shares = replace(results, records=results.records.assign(share=results.records.selected / results.records.features))
    lines = Line("Features", "selected", form=".1f"), Line("Share", "share", form=".2%")
    return measure_table(shares, "Mean subset size", *lines)


def table_09(results: Results) -> Table:
    return measure_table(results, "Std of the subset size", Line("Std", "selected", "std", ".1f"))


def table_10(results: Results) -> Table:
    return friedman_table(results, TESTED)


def table_11(results: Results) -> Table:
    return wilcoxon_table(results, "bhgso-v", TESTED)


def figure_01(_: Results) -> Picture:
    steps = [
        "Draw N random agents, with no hunger",
        "Score the agents; update the best, the worst\nand the list of positions that tie with the best",
        "Hunger: none for those that tie with the best,\nand more for all others (Eqs. 7 to 9)",
        "Weights W1 and W2 from hunger (Eqs. 5 and 6)",
        "Variation E (Eq. 2) and range R (Eqs. 3 and 4)",
        "Move each agent: at random with probability l,\notherwise around a best position (Eq. 1)",
        "Last iteration?",
        "Return the best position",
    ]
    return flowchart("Hunger Games Search. The coloured steps are the role of hunger.", steps, 1, (2, 3), colour("hgs"))


@styled
def figure_02(results: Results) -> Picture:
    figure, y = canvas(2.7), np.linspace(-6, 6, 601)
    for axes, family in zip(figure.subplots(1, 2, sharey=True), "SV", strict=True):
        algorithm = f"bhgso-{family.lower()}"
        used = results.settings(algorithm).options["transfer"]
        for number in range(1, 5):
            name = f"{family}{number}"
            look = (
                {"color": colour(algorithm), "linewidth": 2} if name == used else {"color": "0.4", "ls": DASHES[number]}
            )
            axes.plot(y, TRANSFER[name](y), label=name + f" ({results.label(algorithm)})" * (name == used), **look)
        axes.set(title=f"{family}-shaped", xlabel="Candidate value y")
        axes.legend(loc="lower right", fontsize=7)
    figure.supylabel("Probability")
    return Picture("The transfer functions: the chance that a bit is set (S) or flipped (V).", figure)


def figure_03(results: Results) -> Picture:
    settings = results.settings()
    weight, k = settings.size_weight, settings.neighbors
    steps = [
        "Split the rows: training, validation, private test",
        "Draw N random subsets, as bits",
        f"Score each by {k}-NN on the validation part:\n"
        f"{1 - weight:g} × error + {weight:g} × share of features (Eq. 15)",
        "The hunger-games move gives real candidates y",
        "BHGSO-S: set a bit with probability S(y) (Eqs. 10, 11)\n"
        "BHGSO-V: flip it with probability V(y) (Eqs. 12 to 14)",
        "Last iteration?",
        "Score the best subset once on the test part",
    ]
    caption = "BHGSO for feature selection. The coloured step makes it binary."
    return flowchart(caption, steps, 2, (4,), colour("bhgso-v"))


def figure_04(results: Results) -> Picture:
    return convergence_grid(results)


def figure_05(results: Results) -> Picture:
    return box_grid(results, "test_accuracy", "Test accuracy", beside="accuracy")


def figure_06(results: Results) -> Picture:
    return time_chart(results)
