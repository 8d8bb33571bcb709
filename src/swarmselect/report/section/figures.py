"""The section's figures. An algorithm has one look in all of them."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import EngFormatter

from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.convergence import BBOB_TARGETS, lowest_by, targets_reached
from swarmselect.analysis.posthoc import cliques, critical_difference
from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import ALPHA
from swarmselect.problems.problem import evaluation_grid
from swarmselect.report.fonts import with_fallback_fonts
from swarmselect.report.panels import log_heights
from swarmselect.report.section.tables import sentence_case
from swarmselect.report.style import DASHES, Picture, canvas, styled

# Okabe & Ito's colours, then some of Tol's. The first algorithm takes the strongest.
PALETTE = (
    "#D55E00",
    "#0072B2",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#000000",
    "#999933",
    "#332288",
    "#882255",
    "#8A8A8A",
)
COLUMNS = 4
MOST_PANELS = 20  # what fits on a page
LONGEST_LABEL = 28  # characters on a line
LONGEST_TITLE = 22
LOG_NOTE = " The axes are logarithmic, with an error of 0 drawn below the dotted line."


def _line(position: int) -> dict[str, Any]:
    colour, dashes = PALETTE[position % len(PALETTE)], DASHES[position % len(DASHES)]
    return {"color": colour, "linestyle": dashes, "linewidth": 1.1 if position else 1.7}


def _wrapped(text: str, width: int = LONGEST_LABEL) -> str:
    return textwrap.fill(text, width, max_lines=2, placeholder="…")


def _legend(figure: Figure, results: Results, handles: Sequence[Line2D | Patch]) -> None:
    labels = [_wrapped(results.label(algorithm)) for algorithm in results.algorithms]
    longest = min(max(map(len, labels)), LONGEST_LABEL)
    columns = 110 // (longest + 8)
    figure.set_figheight(figure.get_figheight() + 0.2 * (math.ceil(len(labels) / columns) - 1))
    legend = figure.legend(handles, [""] * len(labels), loc="outside upper center", ncols=columns)
    for text, label in zip(legend.get_texts(), labels, strict=True):  # matplotlib would hide a label that begins with _
        text.set_text(label)


def _grids(results: Results, draw: Callable[[Axes, str], None]) -> list[Figure]:
    """A panel for each problem, on as many pages as that takes."""
    pages = math.ceil(len(results.problems) / MOST_PANELS)
    per_page = COLUMNS * math.ceil(len(results.problems) / pages / COLUMNS)
    columns = min(len(results.problems), COLUMNS)
    figures = []
    for start in range(0, len(results.problems), per_page):
        problems = results.problems[start : start + per_page]
        rows = math.ceil(len(problems) / columns)
        figure = canvas(max(1.45 * rows + 0.7, 2.6))
        for position, problem in enumerate(problems, start=1):
            axes = figure.add_subplot(rows, columns, position)
            axes.set_title(_wrapped(results.title(problem, long=True), LONGEST_TITLE))
            axes.locator_params(nbins=4)
            draw(axes, problem)
        figures.append(figure)
    return figures


def _pictures(figures: Sequence[Figure], caption: str) -> list[Picture]:
    captions = [caption] + [caption.partition(":")[0] + ", continued."] * (len(figures) - 1)
    return [Picture(text, with_fallback_fonts(figure)) for text, figure in zip(captions, figures, strict=True)]


@styled
def convergence_pictures(results: Results) -> list[Picture]:
    results = results.searching()
    measure = results.problem().objective
    logarithmic = measure.field == "error"

    def draw(axes: Axes, problem: str) -> None:
        grid = evaluation_grid(results.only([problem]).records.evaluations.max())
        grid = grid[grid >= grid[-1] / 100]  # the first few random points would take up the whole axis
        medians = np.array([np.median(lowest_by(results, problem, name, grid), axis=0) for name in results.algorithms])
        medians[np.abs(medians) < measure.floor] = 0
        for position, heights in enumerate(log_heights(axes, medians) if logarithmic else medians):
            axes.plot(grid, heights, **_line(position))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))

    figures = _grids(results, draw)
    for figure in figures:
        _legend(figure, results, [Line2D([], [], **_line(position)) for position in range(len(results.algorithms))])
        figure.supxlabel("Evaluations")
        figure.supylabel(f"Median {measure.name}")
    caption = f"Convergence: the {measure.name} reached so far, as the median of {results.runs} runs."
    if not results.has("lowest"):
        caption += " A run's iterations are spread evenly over the evaluations that it spent."
    return _pictures(figures, caption + LOG_NOTE if logarithmic else caption)


@styled
def box_pictures(comparison: Comparison) -> list[Picture]:
    results, name = comparison.results, sentence_case(comparison.measure.name)
    logarithmic = comparison.measure.field == "error"
    colours = [_line(position)["color"] for position in range(len(results.algorithms))]

    def draw(axes: Axes, problem: str) -> None:
        values = comparison.runs[problem].to_numpy()
        heights = log_heights(axes, values) if logarithmic else values
        for position, (column, colour) in enumerate(zip(heights.T, colours, strict=True)):
            axes.boxplot(
                column[np.isfinite(column)],
                positions=[position],
                widths=0.65,
                patch_artist=True,
                manage_ticks=False,
                showcaps=False,
                boxprops={"facecolor": (colour, 0.35), "edgecolor": colour},
                whiskerprops={"color": colour},
                medianprops={"color": colour, "linewidth": 1.6},
                flierprops={"markersize": 2.5, "markeredgewidth": 0, "markerfacecolor": colour},
            )
        axes.set(xlim=(-0.7, len(colours) - 0.3), xticks=[])

    figures = _grids(results, draw)
    for figure in figures:
        _legend(figure, results, [Patch(facecolor=(colour, 0.35), edgecolor=colour) for colour in colours])
        figure.supylabel(name)
    caption = f"{name}: box plots of {results.runs} runs, in the legend's order from left to right."
    return _pictures(figures, caption + LOG_NOTE if logarithmic else caption)


@styled
def critical_difference_picture(comparison: Comparison) -> Picture:
    ranks = comparison.mean_ranks.sort_values(kind="stable")
    count, problems = len(ranks), len(comparison.means)
    difference = critical_difference(count, problems)
    spans = cliques(ranks, difference)
    half = math.ceil(count / 2)
    top = 1 + 0.45 * len(spans)  # the depth of the first label, below the bars

    figure = canvas(0.75 + 0.22 * (top + half))
    axes = figure.subplots()
    for place, (algorithm, rank) in enumerate(ranks.items()):
        on_left = place < half
        depth = top + (place if on_left else count - 1 - place)
        edge = 1 - 0.03 * count if on_left else 1.03 * count
        colour = _line(comparison.results.algorithms.index(algorithm))["color"]
        axes.plot([rank, rank, edge], [0, depth, depth], color=colour, clip_on=False)
        label = textwrap.fill(comparison.results.label(algorithm), LONGEST_LABEL, max_lines=1, placeholder="…")
        axes.text(edge, depth, f" {label} ({rank:.2f}) ", ha="right" if on_left else "left", va="center")
    for level, span in enumerate(spans, start=1):
        axes.plot(span, [0.45 * level] * 2, color="black", linewidth=3, solid_capstyle="round", clip_on=False)
    axes.set(xlim=(1, count), ylim=(top + half - 0.5, 0), xticks=range(1, count + 1), yticks=[])
    axes.set_title(f"Mean rank (critical difference {difference:.2f})")
    axes.xaxis.tick_top()
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    caption = (
        f"Critical-difference diagram for the {comparison.measure.name} on {problems} problems. A bar joins algorithms "
        f"whose mean ranks do not differ significantly (Nemenyi's test, p < {ALPHA})."
    )
    return Picture(caption, with_fallback_fonts(figure))


@styled
def ecdf_picture(results: Results) -> Picture:
    dimensions = len(results.records.point.iloc[0])
    grid = evaluation_grid(results.records.evaluations.max())
    figure = canvas(3.0)
    axes = figure.subplots()
    lines = []
    for position, algorithm in enumerate(results.algorithms):
        lines += axes.step(
            grid / dimensions, targets_reached(results, algorithm, grid), where="post", **_line(position)
        )
    axes.set(xscale="log", xlabel="Evaluations per dimension", ylabel="Share of targets reached", ylim=(0, 1))
    axes.xaxis.set_major_formatter("{x:,g}")
    _legend(figure, results, lines)
    caption = (
        f"The empirical distribution of run times, over {len(results.problems)} functions, {results.runs} runs and "
        f"{len(BBOB_TARGETS)} target errors from 100 down to 1e-8."
    )
    return Picture(caption, with_fallback_fonts(figure))
