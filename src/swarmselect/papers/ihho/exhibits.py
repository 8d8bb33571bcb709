"""The IHHO paper's tables and figures, under its own numbers."""

from typing import Any

import numpy as np

from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import friedman, mean_ranks, ranks, wilcoxon
from swarmselect.papers.ihho.claims import energy_schedules, exploring_shares
from swarmselect.report.flowchart import flowchart
from swarmselect.report.panels import box_grid, convergence_grid
from swarmselect.report.style import Picture, canvas, colour, styled
from swarmselect.report.summaries import Line, dataset_table, measure_table, parameter_table
from swarmselect.report.table import Cell, Table, cells
from swarmselect.words import listed


def table_01(functions: Results) -> Table:
    return parameter_table(functions)


def table_02(functions: Results) -> Table:
    means, spreads = functions.summary("error"), functions.summary("error", "std")
    places = ranks(means, method="min").astype(int)
    rows: list[list[Any]] = []
    for problem in functions.problems:
        rows.append([problem, "Mean error", *cells(means.loc[problem], ".2e", min)])
        rows.append([problem, "Std", *cells(spreads.loc[problem], ".2e", min)])
        rows.append([problem, "Rank", *cells(places.loc[problem], "d", min)])
    statistic, p = friedman(means)
    rows.append(["All", "First places", *cells((places == 1).sum(), "d", max)])
    rows.append(["All", "Mean rank", *cells(places.mean(), ".2f", min)])
    rows.append(["All", "Friedman rank", *cells(mean_ranks(means), ".2f", min)])
    rows += [["All", "Friedman χ²", *cells([statistic], ".1f")], ["All", "Friedman p", *cells([p], ".2g")]]
    caption = (
        f"Error on the benchmark functions, over {functions.runs} runs. The best in each row is bold. Tied algorithms "
        "share the best of their ranks, and in Friedman's rank the mean of them. Values that differ only by "
        "rounding noise tie, and are shown as equal."
    )
    return Table(caption, ["Function", "Measure", *map(functions.label, functions.algorithms)], rows)


def table_03(functions: Results) -> Table:
    means, rows = functions.summary("error"), []
    for rival in means.columns.drop("ihho"):
        duel = wilcoxon(means["ihho"], means[rival])
        outcome = {"+": "IHHO is better", "−": "IHHO is worse", "=": "not significant"}[duel.sign]
        p = Cell(duel.p, f"{duel.p:.2g}", duel.sign == "+")
        rows.append([functions.label(rival), *duel[:3], *cells(duel[3:5], "g"), p, outcome])
    caption = (
        f"Wilcoxon's two-sided signed-rank test of IHHO against each rival, on {len(means)} functions' mean errors."
    )
    return Table(caption, ["Rival", "Wins", "Ties", "Losses", "R+", "R−", "p", "At 0.05"], rows)


def table_04(selection: Results) -> Table:
    return dataset_table(selection)


def table_05(selection: Results) -> Table:
    lines = Line("Accuracy", "accuracy"), Line("Features", "selected", form=".1f"), Line("Fitness", "best")
    return measure_table(selection, "Mean accuracy on the search's own folds, subset size and fitness", *lines)


@styled
def figure_01(functions: Results) -> Picture:
    contender, figure = functions.contender("ihho"), canvas(2.7)
    schedules, shares = energy_schedules(contender), exploring_shares(contender)
    T = len(schedules)
    E0 = np.random.default_rng(0).uniform(-1, 1, T)
    for axes, (name, A) in zip(figure.subplots(1, 2, sharey=True), schedules.items(), strict=True):
        axes.axhspan(-1, 1, color="0.93")
        axes.plot(A * E0, ".", color=colour(name), markersize=2)
        axes.plot(np.column_stack([A, -A]), color="black", linewidth=0.8)
        axes.text(T, 1.1, "explores", ha="right", va="bottom")
        axes.text(T, 0.9, "exploits", ha="right", va="top")
        axes.set(title=f"{functions.label(name)}: {shares[name]:.1%} of moves explore", xlabel="Iteration")
    figure.supylabel("Escape energy E")
    return Picture("The prey's escape energy: its limits (Eqs. 3 and 4), and one draw per iteration.", figure)


def figure_02(_: Results) -> Picture:
    steps = [
        "Draw N random hawks",
        "Opposition start: add their N opposites,\nscore all 2N and keep the best N",
        "Score the hawks; the best so far is the rabbit",
        "Neighbourhood search around the rabbit: mutations,\nthen small steps, until one improves it",
        "Balanced escape energy E (Eq. 4)",
        "Move each hawk: perch if |E| ≥ 1 (Eq. 1), otherwise\nbesiege, softly or hard, with or without dives",
        "Last iteration?",
        "Return the rabbit",
    ]
    return flowchart("IHHO. The coloured steps are its three changes to HHO.", steps, 2, (1, 3, 4), colour("ihho"))


@styled
def figure_03(functions: Results) -> Picture:
    traced = functions.records.dropna(subset="trace_first")
    figure = canvas(1.8 * len(traced) + 0.5)
    grid = figure.subplots(len(traced), 4, squeeze=False)
    stages = {"start": ("black", 3), "a quarter of the run": ("#E6C700", 7), "end": ("#D7191C", 14)}
    for (history, first, mean, best), run in zip(grid, traced.itertuples(), strict=True):
        at = run.curve_iterations
        for (stage, (shade, size)), points in zip(
            stages.items(), np.reshape(run.trace_positions, (3, -1, 2)), strict=True
        ):
            history.scatter(*points.T, s=size, color=shade, linewidths=0, label=stage)
        history.set(ylabel=functions.title(run.problem, long=True))
        first.plot(at, run.trace_first, color=colour(run.algorithm))
        for axes, values in ((mean, run.trace_mean), (best, run.curve)):
            axes.plot(at, values, color=colour(run.algorithm))
    titles = "Search history", "First member's x1", "Population's mean fitness", "Best fitness"
    for top, bottom, title in zip(grid[0], grid[-1], titles, strict=True):
        top.set_title(title)
        bottom.set_xlabel("x1, against x2" if title == titles[0] else "Iteration")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper left", ncols=3, markerscale=1.5)
    caption = (
        f"{functions.label(traced.algorithm.iloc[0])}'s first run on {listed(traced.problem)}. Fitness is the value of "
        "the function, on a linear axis."
    )
    return Picture(caption, figure)


def figure_04(functions: Results) -> Picture:
    return convergence_grid(functions)


def figure_05(functions: Results) -> Picture:
    return box_grid(functions, "error", "Final error")


def figure_06(selection: Results) -> Picture:
    return box_grid(selection.searching(), "best", "Final fitness")
