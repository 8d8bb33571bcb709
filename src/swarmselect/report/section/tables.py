"""The section's tables."""

import pandas as pd

from swarmselect.analysis.comparison import MARKS, Comparison
from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import ALPHA
from swarmselect.report.table import Cell, Table, cells

TOTALS = "/".join(MARKS)


def p_text(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else f"{p:.1e}"


def p_cell(p: float) -> Cell:
    return Cell(p, p_text(p), p < ALPHA)


def totals_cell(comparison: Comparison, rival: str) -> str:
    return "/".join(map(str, comparison.totals(rival)))


def test_name(comparison: Comparison) -> str:
    return "Wilcoxon signed-rank test" if comparison.paired else "Wilcoxon rank-sum test"


def options_table(results: Results) -> Table:
    rows: list[list[object]] = []
    for algorithm in results.searching().algorithms:
        options = results.contender(algorithm).options
        if given := [f"{name} = {value}" for name, value in options.items() if value is not None]:
            rows.append([results.label(algorithm), ", ".join(given)])
    return Table("The algorithms' parameters.", ["Algorithm", "Parameters"], rows)


def mean_table(comparison: Comparison) -> Table:
    results, measure = comparison.results, comparison.measure
    deviations = comparison.statistic("std")
    best = max if measure.higher else min
    rows: list[list[object]] = []
    for problem, means in comparison.means.iterrows():
        row = []
        for algorithm, mean in zip(results.algorithms, cells(means, measure.form, best), strict=True):
            text = f"{mean.text} ± {deviations.loc[problem, algorithm]:{measure.form}}"
            if algorithm != comparison.first:
                text += " " + comparison.tests.mark[problem, algorithm]
            row.append(mean._replace(text=text))
        rows.append([results.title(problem), *row])

    caption = f"{sentence_case(measure.name)}: mean ± standard deviation over {results.runs} runs."
    if comparison.rivals:
        rows.append([TOTALS, "", *(totals_cell(comparison, rival) for rival in comparison.rivals)])
        rows.append(["Mean rank", *cells(comparison.mean_ranks, ".2f", min)])
        caption += (
            f" The best mean is bold. +, = and − mark where {results.label(comparison.first)} is significantly better "
            f"than that algorithm, not different, or significantly worse ({test_name(comparison)}, p < {ALPHA})."
        )
    if measure.floor:
        caption += f" An error below {measure.floor:g} counts as 0."
    return Table(caption + results.footnote, [results.problem().kind, *map(results.label, results.algorithms)], rows)


def effect_table(comparison: Comparison) -> Table:
    results = comparison.results
    rows = []
    for problem in results.problems:
        tests = comparison.tests.loc[problem].itertuples()
        row = [Cell(test.A, f"{test.A:.2f} ({p_text(test.p)})", test.p < ALPHA) for test in tests]
        rows.append([results.title(problem), *row])
    caption = (
        f"Effect sizes for the {comparison.measure.name}. Vargha and Delaney's A is the chance that a run of "
        f"{results.label(comparison.first)} beats a run of that algorithm; 0.5 is no difference. In brackets is p of "
        f"the {test_name(comparison)}, without correction."
    )
    return Table(caption, [results.problem().kind, *map(results.label, comparison.rivals)], rows)


def rank_table(comparison: Comparison) -> Table:
    results, first = comparison.results, comparison.results.label(comparison.first)
    ranks = dict(zip(results.algorithms, cells(comparison.mean_ranks, ".2f", min), strict=True))
    rows: list[list[object]] = [[first, ranks[comparison.first]]]
    for rival, test in comparison.across_problems.iterrows():
        p_values = map(p_cell, (test.rank_p, test.rank_holm, test.signed_p, test.signed_holm))
        rows.append([results.label(rival), ranks[rival], *p_values, Cell(test.effect, f"{test.effect:.2f}")])
    caption = (
        f"Friedman ranks of the mean {comparison.measure.name} on {len(results.problems)} problems, and two tests of "
        f"{first} against each algorithm: of the mean ranks, and Wilcoxon's signed-rank test on the means. Each p is "
        f"followed by its value after Holm's correction. r is the rank-biserial correlation, positive where {first} is "
        "better."
    )
    return Table(caption, ["Algorithm", "Mean rank", "Ranks, p", "Holm", "Wilcoxon, p", "Holm", "r"], rows)


def statistics_frame(comparison: Comparison) -> pd.DataFrame:
    """Every number behind the tables, with a row for each problem and algorithm."""
    statistics = {name: comparison.statistic(name).stack() for name in ("mean", "std", "median", "min", "max")}
    frame = pd.DataFrame(statistics).rename_axis(["problem", "algorithm"]).join(comparison.tests).reset_index()
    frame.insert(2, "measure", comparison.measure.field)
    frame["mark"] = frame.mark.map(dict(zip(MARKS, ("better", "similar", "worse"), strict=True)))
    return frame


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
