"""Figures of the claims over the readings."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from swarmselect.analysis.rules import NOT_REPRODUCED, PARTLY, REPRODUCED
from swarmselect.analysis.verdicts import Judgement
from swarmselect.papers.claims import Judgements
from swarmselect.papers.verdicts import PAPERS, of_paper
from swarmselect.report.style import Picture, canvas, styled

SHADES = {REPRODUCED: "#0072B2", PARTLY: "#8EC7E8", NOT_REPRODUCED: "#E69F00"}
_LEGEND = [Patch(color=shade, label=result.capitalize()) for result, shade in SHADES.items()]


@styled
def overview(judgements: Judgements) -> Picture:
    papers = {paper: [j for j in of_paper(judgements, paper).values() if j.readings] for paper in PAPERS}
    counts = [len(claims) for claims in papers.values()]
    figure = canvas(0.19 * sum(counts) + 0.9)
    panels = figure.subplots(len(papers), sharex=True, height_ratios=counts)
    for axes, (paper, claims) in zip(panels, papers.items(), strict=True):
        texts, left = [f"{j.claim.text} ({j.claim.id})" for j in claims], np.zeros(len(claims))
        for result, shade in SHADES.items():
            shares = [judgement.share(result) for judgement in claims]
            axes.barh(texts, shares, 0.75, left, color=shade)
            left += shares
        axes.set(xlim=(0, 1), ylim=(len(claims) - 0.5, -0.5))
        axes.set_title(f"The {paper} paper", loc="left", fontweight="bold")
        axes.tick_params(axis="y", length=0)
        axes.spines.left.set_visible(False)
    panels[-1].xaxis.set_major_formatter(PercentFormatter(1))
    panels[-1].set_xlabel("Share of the readings")
    figure.legend(handles=_LEGEND, loc="outside upper right", ncols=3)
    caption = (
        "Each claim that our runs can test, under every reading of its paper. A reading is one way to settle the "
        "choices that the prose leaves open. A bar of one colour means that the result does not depend on the reading."
    )
    return Picture(caption, figure)


@styled
def specification_curve(judgement: Judgement) -> Picture:
    """After Simonsohn, Simmons & Nelson 2020, doi:10.1038/s41562-020-0912-z."""
    assert judgement.grid is not None
    claim, table = judgement.claim, judgement.grid.table
    direction = 1 if claim.rule.lower_score_is_better else -1
    results = [finding.verdict for finding in judgement.findings]
    scores = np.array([finding.score for finding in judgement.findings])
    order = np.lexsort((direction * scores, [[*SHADES, result].index(result) for result in results]))
    shades = np.array([SHADES.get(results[reading], "0.6") for reading in order])

    lines = int(table.nunique().sum()) + len(table.columns)
    figure = canvas(0.125 * lines + 2.1)
    curve, choices = figure.subplots(2, sharex=True, height_ratios=(1.4, 0.125 * lines))
    curve.scatter(np.arange(len(order)) + 1, scores[order], s=9, color=shades, linewidths=0)
    main = int(np.flatnonzero(order == 0)[0]) + 1
    for axes in (curve, choices):
        axes.axvline(main, color="black", linewidth=0.6, linestyle=":")
    curve.set(title=f"{claim.id}. {claim.text}", ylabel=textwrap.fill(claim.rule.score_name, 22))
    curve.locator_params(axis="y", integer=True, min_n_ticks=1)
    if claim.rule.lower_score_is_better:
        curve.invert_yaxis()
    _mark_choices(choices, {choice: table[choice].to_numpy()[order] for choice in table}, judgement, shades)
    choices.set(xlabel="Readings, from the most to the least favourable", xlim=(0, len(order) + 1))
    main_line = Line2D([], [], color="black", linewidth=0.6, linestyle=":", label="Main reading")
    figure.legend(handles=[*_LEGEND, main_line], loc="outside upper right", ncols=4)
    caption = (
        f"{claim.id} under each of {len(order)} readings. The paper reports: {claim.paper}. The "
        "lower panel marks the choices that make up each reading."
    )
    return Picture(caption, figure)


def _mark_choices(axes: Axes, values: dict[str, np.ndarray], judgement: Judgement, shades: np.ndarray) -> None:
    """A line for each value of each choice, with a mark at the readings that have it."""
    assert judgement.grid is not None
    labels, line = {}, 0.0
    for choice, chosen in values.items():
        for value in judgement.grid.table[choice].unique():
            has_it = np.flatnonzero(chosen == value)
            marks = [(position + 0.5, 1) for position in has_it]
            axes.broken_barh(marks, (line - 0.38, 0.76), color=shades[has_it], linewidth=0, antialiased=False)
            labels[line] = value
            line += 1
        axes.axhline(line - 0.2, color="0.85", linewidth=0.5)
        line += 0.6
    axes.set_yticks(list(labels), list(labels.values()))
    axes.set_ylim(line - 0.9, -0.8)
    axes.tick_params(axis="y", length=0)
