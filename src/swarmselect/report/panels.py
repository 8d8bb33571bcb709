"""Grids with one panel per problem: convergence curves and box plots."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.results import Results
from swarmselect.report.style import DASHES, WIDTH, Picture, canvas, colour, styled

ZERO_NOTE = " The axes are logarithmic, with an error of exactly 0 drawn below the dotted line."


def log_heights(axes: Any, values: Any) -> Any:
    """The heights at which to draw values on a log axis that also has a place for 0. Sets up the axis."""
    values = np.asarray(values, dtype=float)
    powers = np.log10(np.where((values > 0) & np.isfinite(values), values, np.nan))
    low, high = (np.floor(np.nanmin(powers)), np.ceil(np.nanmax(powers))) if np.isfinite(powers).any() else (0, 0)
    span = max(high - low, 1)
    ticks = [tick for tick in MaxNLocator(4, integer=True).tick_values(low, low + span) if low <= tick <= low + span]
    marks = {tick: f"1e{tick:.0f}" if tick else "1" for tick in ticks if np.isfinite(powers).any()}
    zero = low - 0.2 * span
    if has_zero := (values == 0).any():
        marks[zero] = "0"
        axes.axhline(low - 0.1 * span, color="0.5", linewidth=0.5, linestyle=":")
    axes.set_yticks(list(marks), list(marks.values()))
    axes.set_ylim((zero if has_zero else low) - 0.06 * span, low + 1.04 * span)
    return np.where(values == 0, zero, powers)


def _panels(results: Results, figure: Any) -> Iterator[tuple[str, Any]]:
    count = len(results.problems)
    columns = min(count, 4)
    rows = -(-count // columns)
    figure.set_size_inches(WIDTH, 1.5 * rows + 0.8 if rows > 1 else 3.2)
    for position, problem in enumerate(results.problems, start=1):
        axes = figure.add_subplot(rows, columns, position)
        axes.set_title(results.title(problem, long=True))
        axes.locator_params(nbins=4)
        yield problem, axes


def _legend(figure: Any, results: Results, handles: list[Any]) -> None:
    labels = list(map(results.label, results.algorithms))
    figure.legend(
        handles, labels, loc="outside upper center", ncols=min(len(labels), 8), columnspacing=1, handletextpad=0.5
    )


@styled
def convergence_grid(results: Results) -> Picture:
    results, figure = results.searching(), canvas(1)
    errors = results.problem().score == "error"
    looks: list[dict[str, Any]] = [
        {"color": colour(algorithm), "linestyle": DASHES[i % len(DASHES)], "linewidth": 1.1 if i else 1.6}
        for i, algorithm in enumerate(results.algorithms)
    ]
    budget = results.contender().max_evaluations
    for problem, axes in _panels(results, figure):
        curves = results.curves(problem)
        heights = log_heights(axes, curves) if errors else curves.to_numpy()
        for algorithm, look, curve in zip(results.algorithms, looks, heights.T, strict=True):
            at = curves.index
            if budget:  # iterations differ in cost, so spread each algorithm's over the evaluations that it spent
                runs = results.only([problem], [algorithm]).records
                at = np.minimum(at / runs.curve_iterations.map(max).max(), 1) * runs.evaluations.max()
            axes.plot(at, curve, **look)
    _legend(figure, results, [Line2D([], [], **look) for look in looks])
    figure.supxlabel("Evaluations" if budget else "Iteration")
    figure.supylabel("Mean error" if errors else "Mean best fitness")
    caption = f"Convergence: the best value so far, averaged over {results.runs} runs."
    if errors:
        caption += ZERO_NOTE
    return Picture(caption + results.footnote, figure)


@styled
def box_grid(results: Results, measure: str, name: str, beside: str | None = None) -> Picture:
    """Box plots of a measure. The median of the measure `beside` it is marked by a cross."""
    figure, errors = canvas(1), measure == "error"
    for problem, axes in _panels(results, figure):
        values = results.by_run(problem, measure, exact=True).to_numpy()
        heights = log_heights(axes, values) if errors else values
        for position, algorithm in enumerate(results.algorithms):
            line = {"color": colour(algorithm), "linewidth": 0.9}
            axes.boxplot(
                heights[:, position],
                positions=[position],
                widths=0.7,
                patch_artist=True,
                manage_ticks=False,
                showcaps=False,
                boxprops={"facecolor": colour(algorithm), "edgecolor": colour(algorithm), "linewidth": 2},
                whiskerprops=line,
                medianprops={"color": "black" if sum(to_rgb(colour(algorithm))) > 1.1 else "white", "linewidth": 0.6},
                flierprops={"markersize": 2.5, "markeredgewidth": 0, "markerfacecolor": colour(algorithm)},
            )
        if beside:
            axes.plot(results.by_run(problem, beside).median().to_numpy(), "kx", markersize=3.5, markeredgewidth=0.7)
        axes.set(xlim=(-0.7, len(results.algorithms) - 0.3), xticks=[])
    _legend(figure, results, [Patch(color=colour(algorithm)) for algorithm in results.algorithms])
    figure.supylabel(name)
    caption = f"{name} over {results.runs} runs, in the legend's order from left to right."
    if beside:
        caption += " A cross marks the median accuracy that the search itself saw."
    if errors:
        caption += ZERO_NOTE
    return Picture(caption + results.footnote, figure)


@styled
def time_chart(results: Results) -> Picture:
    seconds, figure = results.summary("seconds"), canvas(3.4)
    axes, width = figure.subplots(), 0.84 / len(results.algorithms)
    centres = np.arange(len(seconds))
    for i, algorithm in enumerate(results.algorithms):
        axes.bar(centres - 0.42 + (i + 0.5) * width, seconds[algorithm], width, color=colour(algorithm))
    axes.set(yscale="log", ylabel="CPU seconds per run", xlim=(-0.6, len(seconds) - 0.4))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.set_xticks(centres, map(results.title, results.problems), rotation=40, ha="right", rotation_mode="anchor")
    _legend(figure, results, [Patch(color=colour(algorithm)) for algorithm in results.algorithms])
    return Picture("Mean run time in this implementation, on a log axis." + results.footnote, figure)
