"""The checks that this field forgets: baselines, a moved optimum, equal budgets and held-out scores."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.results import Results
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.measures import SOLVED
from swarmselect.report.document import Paragraph
from swarmselect.report.section.tables import TOTALS, mean_table, test_name, totals_cell
from swarmselect.report.section.text import counted, outcomes
from swarmselect.report.table import Cell, Table
from swarmselect.words import listed

BASELINES = {"random": "random search", ALL_FEATURES: "all features"}
BIASED_RATIO = 10
UNEQUAL_BUDGETS = 1.1
Blocks = list[Paragraph | Table]


def checks(everything: Results, asked: Results) -> Blocks:
    """`asked` is one family's line-up, and `everything` also has the controls."""
    moved = {name: twin for name, twin in everything.keys["moved"].items() if name in asked.problems}
    return [
        *_baselines(everything, asked),
        *(_moved_optimum(everything, asked, moved) if moved else []),
        *_budgets(asked),
        *_optimism(asked),
    ]


def _baselines(everything: Results, asked: Results) -> Blocks:
    measure, baselines = asked.problem().measures[0], asked.problem().baselines
    named = replace(everything, keys={**everything.keys, "labels": everything.keys["labels"] | BASELINES})
    comparisons = {
        (algorithm, baseline): Comparison(named.in_order(asked.problems, [algorithm, baseline]), measure)
        for algorithm in asked.algorithms
        for baseline in baselines
        if algorithm not in baselines
    }
    if not comparisons:
        return []
    rows = [
        [asked.label(algorithm), *(totals_cell(comparisons[algorithm, baseline], baseline) for baseline in baselines)]
        for algorithm in asked.algorithms
        if algorithm not in baselines
    ]
    (first, _), comparison = next(iter(comparisons.items()))
    sentence = outcomes([(comparisons[first, baseline], baseline) for baseline in baselines])
    caption = (
        f"Each algorithm against the baselines in {measure.name}: the problems on which it is significantly better, "
        f"not different, and significantly worse ({test_name(comparison)})."
    )
    columns = ["Algorithm", *(f"{TOTALS} against {BASELINES[baseline]}" for baseline in baselines)]
    return [Paragraph(sentence), Table(caption, columns, rows)]


def _moved_optimum(everything: Results, asked: Results, moved: Mapping[str, str]) -> Blocks:
    measure = asked.problem().objective
    before, after = (
        Comparison(everything.in_order(problems, asked.algorithms), measure) for problems in (moved, moved.values())
    )
    logarithms = [np.log10(comparison.means.to_numpy().clip(SOLVED)) for comparison in (before, after)]
    ratios = dict(zip(asked.algorithms, 10 ** (logarithms[1] - logarithms[0]).mean(axis=0), strict=True))
    rows = []
    for algorithm, ratio in ratios.items():
        ranks = (comparison.mean_ranks[algorithm] for comparison in (before, after))
        rank_cells = (Cell(rank, f"{rank:.2f}") for rank in ranks)
        rows.append([asked.label(algorithm), *rank_cells, Cell(ratio, f"{ratio:.3g}", ratio > BIASED_RATIO)])

    first = asked.algorithms[0]
    sentences = [
        "A method that drifts to the centre of the box, or along its diagonal, does well on unshifted functions "
        f"without searching. The test was therefore repeated on {counted(len(moved), 'function')} with the optimum "
        "moved by 15% of the range, down and up in alternate coordinates.",
        f"The error of {asked.label(first)} is then {ratios[first]:.3g} times as large, and its mean rank goes from "
        f"{before.mean_ranks[first]:.2f} to {after.mean_ranks[first]:.2f}.",
    ]
    if ratios[first] > BIASED_RATIO:
        sentences.append("Its results on the unshifted functions owe much to where their optima are.")
    if unmoved := [asked.title(problem) for problem in asked.problems if problem not in moved]:
        sentences.append(f"That move would change the least value of {listed(unmoved)}, which it leaves out.")
    caption = (
        "The effect of moving the optimum. The ratio is the geometric mean of moved over unmoved mean error, each "
        f"taken as at least {SOLVED:g}. A ratio above {BIASED_RATIO} signals a bias."
    )
    means = mean_table(after)
    return [
        Paragraph(" ".join(sentences)),
        Table(caption, ["Algorithm", "Mean rank", "Mean rank, moved", "Error ratio"], rows),
        replace(means, caption=f"With the optimum moved. {means.caption}"),
    ]


def _budgets(asked: Results) -> Blocks:
    spent = asked.searching().summary("evaluations")
    if (spent.max(axis=1) <= UNEQUAL_BUDGETS * spent.min(axis=1)).all():
        return []
    means = listed(f"{asked.label(algorithm)} {mean:,.0f}" for algorithm, mean in spent.mean().items())
    return [Paragraph(f"The algorithms did not spend equally. The mean evaluations of a run were: {means}.")]


def _optimism(asked: Results) -> Blocks:
    problem, first = asked.problem(), asked.algorithms[0]
    measure = problem.measures[0]
    if measure == problem.objective:
        return []
    if not measure.field.startswith("test_"):
        return [
            Paragraph("These scores come from rows that the search saw, so they are higher than new data would give.")
        ]
    seen, held_out = (
        asked.summary(field)[first].mean() for field in (measure.field.removeprefix("test_"), measure.field)
    )
    return [
        Paragraph(
            f"The subsets of {asked.label(first)} score {seen:{measure.form}} on average on the rows that the search "
            f"saw, and {held_out:{measure.form}} on the held-out rows. Only the second is an estimate for new data."
        )
    ]
