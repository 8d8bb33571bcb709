"""The audit's tables."""

from typing import Any

from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import ALPHA, friedman, wilcoxon
from swarmselect.papers.audit.evidence import ABLATIONS, DEFAULT, SHIFTS, STRATEGIES, Audit, functions_of, standings
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.report.table import Cell, Table, cells


def _budget(results: Results) -> str:
    return f"{results.runs} runs ({results.budget()})"


def _rows(names: Any, *columns: Any) -> list[list[Any]]:
    return [list(row) for row in zip(names, *columns, strict=True)]


def table_01(audit: Audit) -> Table:
    results, places, columns = audit.studies["bias"].named(), audit.bias_ranks(), []
    for shift in ("diagonal", "alternating"):
        ratios = audit.bias_ratios(shift)
        columns += [cells(ratios.ratio, ".2g"), [f"{row.low:.2g} to {row.high:.2g}" for row in ratios.itertuples()]]
    caption = (
        f"Bias, on {len(results.problems)} functions with {_budget(results)}. A ratio is the geometric mean of shifted "
        "over unshifted mean error, each floored at 1e-8; above 10 signals bias. Intervals are 95%, over the functions."
    )
    header = [
        "Algorithm",
        "Ratio, diagonal",
        "Interval",
        "Ratio, alternating",
        "Interval ",
        *(f"Rank, {s}" for s in SHIFTS),
    ]
    ranked = (cells(places[shift], ".2f", min) for shift in SHIFTS)
    return Table(caption, header, _rows(map(results.label, results.algorithms), *columns, *ranked))


def table_02(audit: Audit) -> Table:
    results, places = audit.studies["ablation"], audit.ablation_ranks()
    caption = (
        f"Ablation: the mean rank of each combination of IHHO's strategies. Functions: {_budget(results)}, unshifted "
        f"and under the alternating shift. Feature selection: {_budget(audit.studies['ablation-selection'])}."
    )
    ranked = (cells(places[name], ".2f", min) for name in places)
    return Table(caption, ["Strategies", *places], _rows(map(results.label, places.index), *ranked))


def table_03(audit: Audit) -> Table:
    rows = []
    for strategy, name in STRATEGIES.items():
        for setting in ABLATIONS:
            duel = audit.strategy_effect(strategy, setting)
            rows.append(
                [name, setting, *duel[:3], *cells([duel.effect], "+.2f"), Cell(duel.p, f"{duel.p:.2g}", duel.p < ALPHA)]
            )
    caption = (
        "Each strategy's effect: per problem, the four combinations with it against the four without, by Wilcoxon's "
        "test, uncorrected. The effect is the rank-biserial correlation."
    )
    return Table(caption, ["Strategy", "Measure", "Helps", "Ties", "Hurts", "Effect", "p"], rows)


def _standings_table(results: Results, caption: str) -> Table:
    table = standings(results)
    statistic, p = friedman(results.summary("test_accuracy"))
    columns = {
        "Mean rank": cells(table["rank"], ".2f", min),
        "Held-out accuracy": cells(table.accuracy, ".4f", max),
        "Gain on all features": cells(table.gain, "+.4f", max),
        "95% interval": [f"from {row.gain_low:+.3f} to {row.gain_high:+.3f}" for row in table.itertuples()],
        "Search's optimism": cells(table.optimism, "+.3f"),
        "Balanced accuracy": cells(table.balanced, ".4f", max),
        "Share kept": cells(table.share, ".1%", min),
        "Stability": cells(table.stability, ".2f"),
        "CPU seconds": cells(table.seconds, ".2f"),
    }
    caption += (
        f", with {_budget(results)} inside an outer cross-validation. Optimism is the search's accuracy less the "
        f"held-out one. Stability is Nogueira's. Friedman's χ² is {statistic:.1f}, p = {p:.2g}."
    )
    return Table(caption, ["Algorithm", *columns], _rows(map(results.label, table.index), *columns.values()))


def table_04(audit: Audit) -> Table:
    return _standings_table(audit.heldout, f"Means over all {len(audit.heldout.problems)} data sets")


def table_05(audit: Audit) -> Table:
    caption = f"Means over the {len(audit.unseen.problems)} data sets that had no part in designing Sift"
    return _standings_table(audit.unseen, caption)


def _per_dataset(results: Results, measure: str, caption: str, baseline: str, values: Any) -> Table:
    means = results.summary(measure)
    rows = [[results.title(p), *cells([values[p]], ".3f"), *cells(means.loc[p], ".3f", max)] for p in results.problems]
    return Table(caption + results.footnote, ["Data set", baseline, *map(results.label, results.algorithms)], rows)


def table_06(audit: Audit) -> Table:
    majority = audit.heldout.summary("test_majority_rate")[ALL_FEATURES]
    caption = "Held-out accuracy, beside that of always guessing the commonest class."
    return _per_dataset(audit.heldout, "test_accuracy", caption, "Majority rate", majority)


def table_07(audit: Audit) -> Table:
    chance = 1 / audit.heldout.summary("classes")[ALL_FEATURES]
    caption = "Held-out balanced accuracy over the classes in each test part, beside one over the number of classes."
    return _per_dataset(audit.heldout, "test_balanced_accuracy", caption, "Chance", chance)


def table_08(audit: Audit) -> Table:
    results, accuracy = audit.heldout, audit.heldout.summary("test_accuracy")
    rivals = DEFAULT, ALL_FEATURES, "random"
    rows: list[list[Any]] = []
    for name in standings(results).index:
        rows.append([results.label(name)])
        for rival in rivals:
            effect, p = wilcoxon(accuracy[name], accuracy[rival], higher=True).effect, audit.holm.loc[name, rival]
            rows[-1] += ["", ""] if name == rival else [*cells([effect], "+.2f"), Cell(p, f"{p:.2g}", p < ALPHA)]
    pairs = len(accuracy.columns) * (len(accuracy.columns) - 1) // 2
    caption = (
        f"Pairwise Wilcoxon tests of held-out accuracy across all data sets, Holm-corrected over all {pairs} pairs. "
        "The effect is the rank-biserial correlation, and is positive where the row is better."
    )
    return Table(
        caption, ["Algorithm", *(f"{c} against {results.label(r)}" for r in rivals for c in ("Effect", "p"))], rows
    )


def table_09(audit: Audit) -> Table:
    results, table = audit.studies["stalling"], audit.stalling()
    rows = [
        [
            results.title(str(row.Index)),
            *cells([row.features], ",.0f"),
            *cells([row.last_gain], "g"),
            *cells([row.fitness, row.random_fitness], ".4f", min),
            {"+": "better", "−": "worse", "=": "not significant"}[row.sign],
            *cells([row.size, row.random_size], ",.1f"),
        ]
        for row in table.itertuples()
    ]
    caption = (
        f"BHGSO-V under the main reading, beside random search, in {_budget(results)}. The last gain is the median "
        "iteration at which its fitness last improved. The test is Wilcoxon's signed-rank test of fitness, at 0.05."
    )
    header = ["Data set", "Features", "Last gain", "Fitness", "Random's fitness", "Test", "Subset", "Random's subset"]
    return Table(caption + results.footnote, header, rows)


def table_10(audit: Audit) -> Table:
    cec = audit.cec
    results = cec.results
    rows = [[results.title(name, long=True), *cells(means, ".3g", min)] for name, means in cec.means.iterrows()]
    rows.append(["Mean rank", *cells(cec.mean_ranks, ".2f", min)])
    totals = ("{} / {} / {}".format(*cec.totals(rival)) for rival in cec.rivals)
    rows.append([f"{results.label(cec.first)} is better / no different / worse", "", *totals])
    caption = (
        f"Mean error on {functions_of(results)}, in {_budget(results)}. CMA-ES and L-SHADE size their own populations. "
        "Errors below 1e-8 count as 0. The last row counts rank-sum tests at 0.05."
    )
    return Table(caption, ["Function", *map(results.label, results.algorithms)], rows)
