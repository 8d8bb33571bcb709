"""The BHGSO paper's tables and figures, under its own numbers."""

from dataclasses import replace

import numpy as np

from swarmselect.analysis.results import Results
from swarmselect.optimizers.algorithms.transfer import TRANSFER
from swarmselect.problems.selection import SelectionProblem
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


def _tested(results: Results) -> list[str]:
    return [measure for measure in ("test_accuracy", "accuracy", "best") if results.has(measure)]


def _accuracy_lines(results: Results, statistic: str) -> list[Line]:
    lines = Line("Test", "test_accuracy", statistic), Line("Validation", "accuracy", statistic)
    return [line for line in lines if results.has(line.measure)]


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
    caption = "Mean accuracy on the validation part that the search optimised"
    if results.has("test_accuracy"):
        caption += ", and on the private test part"
    return measure_table(results, caption, *_accuracy_lines(results, "mean"))


def table_07(results: Results) -> Table:
    return measure_table(results, "Std of accuracy", *_accuracy_lines(results, "std"))


def table_08(results: Results) -> Table:
    shares = replace(results, records=results.records.assign(share=results.records.selected / results.records.features))
    lines = Line("Features", "selected", form=".1f"), Line("Share", "share", form=".2%")
    return measure_table(shares, "Mean subset size", *lines)


def table_09(results: Results) -> Table:
    return measure_table(results, "Std of the subset size", Line("Std", "selected", "std", ".1f"))


def table_10(results: Results) -> Table:
    return friedman_table(results, _tested(results))


def table_11(results: Results) -> Table:
    return wilcoxon_table(results, "bhgso-v", _tested(results))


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
    versions = [name for name in ("bhgso-s", "bhgso-v") if name in results.algorithms]
    user_of = {results.contender(name).checked().options.get("transfer"): name for name in versions}
    for axes, family in zip(figure.subplots(1, 2, sharey=True), "SV", strict=True):
        for number in range(1, 5):
            name = f"{family}{number}"
            if name in user_of:
                label = f"{name} ({results.label(user_of[name])})"
                axes.plot(y, TRANSFER[name](y), label=label, color=colour(user_of[name]), linewidth=2)
            else:
                axes.plot(y, TRANSFER[name](y), label=name, color="0.4", linestyle=DASHES[number])
        axes.set(title=f"{family}-shaped", xlabel="Candidate value y")
        axes.legend(loc="lower right", fontsize=7)
    figure.supylabel("Probability")
    return Picture("The transfer functions: the chance that a bit is set (S) or flipped (V).", figure)


def _bit_rule(results: Results, algorithm: str) -> str:
    options = results.contender(algorithm).checked().options
    verb = {"set": "set", "flip": "flip", "inv": "clear"}[options["rule"]]
    argument = {"position": "y", "step": "y − x", "real": "real position"}[options["argument"]]
    return f"{results.label(algorithm)}: {verb} a bit with probability {options['transfer']}({argument})"


def figure_03(results: Results) -> Picture:
    problem = results.problem()
    assert isinstance(problem, SelectionProblem)
    weight, has_test_part = problem.size_weight, problem.protocol.has_test_part
    versions = [name for name in ("bhgso-s", "bhgso-v") if name in results.algorithms]
    steps = [
        "Split the rows: training, validation, private test"
        if has_test_part
        else "Split the rows: training, validation",
        "Draw N random subsets, as bits",
        f"Score each by {problem.judge.model_title} on the validation rows:\n"
        f"{1 - weight:g} × error + {weight:g} × share of features (Eq. 15)",
        "The hunger-games move gives real candidates y",
        "\n".join(_bit_rule(results, name) for name in versions),
        "Last iteration?",
        "Score the best subset once on the test part" if has_test_part else "Return the best subset",
    ]
    caption = "BHGSO for feature selection. The coloured step makes it binary (Eqs. 10 to 14)."
    return flowchart(caption, steps, 2, (4,), colour("bhgso-v"))


def figure_04(results: Results) -> Picture:
    return convergence_grid(results)


def figure_05(results: Results) -> Picture:
    if not results.has("test_accuracy"):
        return box_grid(results, "accuracy", "Validation accuracy")
    return box_grid(results, "test_accuracy", "Test accuracy", beside="accuracy")


def figure_06(results: Results) -> Picture:
    return time_chart(results)
