"""The tables that every study of feature selection shares."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from swarmselect.analysis.results import Results
from swarmselect.analysis.sample import HIGHER_IS_BETTER
from swarmselect.analysis.statistics import friedman, mean_ranks, rank_sum_p, ranks, wilcoxon
from swarmselect.report.table import Cell, Table, cells

NAMES = {
    "best": "Fitness",
    "accuracy": "Validation accuracy",
    "test_accuracy": "Test accuracy",
    "test_score": "Test score",
}
SHARED_ROWS = "The runs share rows, so a data set's p-values are too small."


class Line(NamedTuple):
    """One line of a table for each problem."""

    name: str
    measure: str
    statistic: str = "mean"
    form: str = ".4f"


def _header(results: Results, *leading: str) -> list[str]:
    return [*leading, *map(results.label, results.algorithms)]


def measure_table(results: Results, caption: str, *lines: Line) -> Table:
    """Each problem's lines, and below them how often each algorithm is best."""
    tables = [(line, results.summary(line.measure, line.statistic)) for line in lines]
    higher = {line: line.measure in HIGHER_IS_BETTER and line.statistic != "std" for line in lines}
    rows: list[list[Any]] = [
        [results.title(problem), line.name, *cells(table.loc[problem], line.form, max if higher[line] else min)]
        for problem in results.problems
        for line, table in tables
    ]
    for line, table in tables if len(results.problems) > 1 else ():
        rows.append(["Times best", line.name, *cells((ranks(table, higher[line], "min") == 1).sum(), "d", max)])
    caption += f", over {results.runs} runs. The best in each row is bold.{results.footnote}"
    return Table(caption, _header(results, "Data set", "Measure"), rows)


def dataset_table(results: Results) -> Table:
    facts = results.records.groupby("problem", sort=False)[["rows", "features", "classes"]].first().astype(int)
    rows = [[results.title(problem), *cells(row, ",d")] for problem, row in facts.iterrows()]
    return Table("The data sets." + results.footnote, ["Data set", "Rows", "Features", "Classes"], rows)


def parameter_rows(results: Results) -> list[list[Any]]:
    """Each algorithm's options, and what a run of it costs on average."""
    evaluations, seconds = results.summary("evaluations").mean(), results.summary("seconds").mean()
    rows = []
    for algorithm in results.algorithms:
        options = ", ".join(
            f"{k} = {'default' if v is None else v}" for k, v in results.contender(algorithm).options.items()
        )
        costs = [*cells([evaluations[algorithm]], ",.0f"), *cells([seconds[algorithm]], ".2f")]
        rows.append([results.label(algorithm), options or "none", *costs])
    return rows


def parameter_table(results: Results) -> Table:
    caption = (
        f"Our parameters, since the paper's table was not available to us: {results.budget()} and {results.runs} runs. "
        "The costs are a run's mean."
    )
    return Table(caption, ["Algorithm", "Options", "Evaluations", "CPU seconds"], parameter_rows(results))


def _groups(results: Results) -> list[tuple[str, Results]]:
    """The sets of problems to test across."""
    named = [("Across the named", results.only(results.named().problems))] if results.stand_ins else []
    groups = [*named, ("Across all", results)]
    return [(f"{name} {len(group.problems)}", group) for name, group in groups if len(group.problems) > 1]


def friedman_table(results: Results, measures: Sequence[str]) -> Table:
    blocks = [(results.title(p), m, results.by_run(p, m)) for p in results.problems for m in measures]
    blocks += [(name, measure, group.summary(measure)) for name, group in _groups(results) for measure in measures]
    rows = [
        [
            name,
            NAMES[measure],
            *cells(mean_ranks(block, measure in HIGHER_IS_BETTER), ".2f", min),
            *cells([friedman(block)[1]], ".2g"),
        ]
        for name, measure, block in blocks
    ]
    caption = f"Friedman's mean ranks (1 is best) and test, with the runs as blocks. {SHARED_ROWS}"
    if _groups(results):
        caption += " The last rows take the data sets' means as blocks."
    return Table(caption + results.footnote, [*_header(results, "Data set", "Measure"), "p"], rows)


def wilcoxon_table(results: Results, hero: str, measures: Sequence[str]) -> Table:
    rivals = [algorithm for algorithm in results.algorithms if algorithm != hero]

    def signed(name: str, measure: str, block: Any) -> list[Any]:
        duels = [wilcoxon(block[hero], block[rival], measure in HIGHER_IS_BETTER) for rival in rivals]
        return [name, NAMES[measure], "signed-rank", *(Cell(d.p, f"{d.p:.2g} {d.sign}", d.sign == "+") for d in duels)]

    rows = []
    for problem in results.problems:
        blocks = {measure: results.by_run(problem, measure) for measure in measures}
        rows += [signed(results.title(problem), measure, block) for measure, block in blocks.items()]
        unpaired = [rank_sum_p(blocks[measures[0]][hero], blocks[measures[0]][rival]) for rival in rivals]
        rows.append([results.title(problem), NAMES[measures[0]], "rank-sum", *cells(unpaired, ".2g")])
    rows += [signed(name, measure, group.summary(measure)) for name, group in _groups(results) for measure in measures]
    caption = (
        f"Two-sided p of Wilcoxon's tests of {results.label(hero)} against each rival. At p < 0.05, + (bold) means "
        f"that it is better and − that it is worse. {SHARED_ROWS}"
    )
    if _groups(results):
        caption += " The last rows pair the data sets' means."
    return Table(caption + results.footnote, ["Data set", "Measure", "Test", *map(results.label, rivals)], rows)
