"""The audit's figures."""

import numpy as np
from scikit_posthocs import critical_difference_diagram

from swarmselect.papers.audit.evidence import Audit, standings
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.report.style import Picture, canvas, colour, styled


@styled
def figure_01(audit: Audit) -> Picture:
    results, figure = audit.studies["bias"].named(), canvas(2.9)
    titles = {"diagonal": "Optimum moved along the diagonal", "alternating": "Optimum moved off the diagonal"}
    for axes, (shift, title) in zip(figure.subplots(1, 2, sharex=True, sharey=True), titles.items(), strict=True):
        axes.axvline(1, color="0.6", linewidth=0.7)
        axes.axvline(10, color="0.3", linewidth=0.7, linestyle=":")
        for i, (name, row) in enumerate(audit.bias_ratios(shift).iterrows()):
            axes.plot([row.low, row.ratio, row.high], [i] * 3, "o-", markevery=[1], color=colour(name))
        axes.set(
            title=title, xscale="log", yticks=range(len(results.algorithms)), ylim=(len(results.algorithms) - 0.5, -0.5)
        )
        axes.set_yticklabels(map(results.label, results.algorithms))
        axes.xaxis.set_major_formatter(lambda x, _: f"1e{np.log10(x):.0f}" if x != 1 else "1")
        axes.xaxis.set_minor_formatter("")
    figure.supxlabel("Error after the shift, over error before it")
    caption = (
        "How much worse each algorithm gets when the optimum leaves the centre, with 95% intervals. An unbiased one "
        "stays near 1, left of the dotted line."
    )
    return Picture(caption, figure)


@styled
def figure_02(audit: Audit) -> Picture:
    results, places, figure = audit.studies["ablation"], audit.ablation_ranks(), canvas(2.6)
    with_vns = [results.contender(name).options.get("vns") for name in places.index]
    for axes, setting in zip(figure.subplots(1, places.shape[1], sharex=True, sharey=True), places, strict=True):
        axes.axvline((len(places) + 1) / 2, color="0.7", linewidth=0.7)
        shades = [colour("ihho" if vns else "hho") for vns in with_vns]
        axes.scatter(places[setting], list(map(results.label, places.index)), color=shades, zorder=2)
        axes.set(title=setting, xlim=(0.7, len(places) + 0.3), ylim=(len(places) - 0.5, -0.5))
        axes.grid(axis="y", color="0.92")
    figure.supxlabel("Mean rank (1 is best)")
    return Picture(
        "The eight combinations of IHHO's strategies. Orange ones have the neighbourhood search (VNS).", figure
    )


@styled
def figure_03(audit: Audit) -> Picture:
    results, figure = audit.heldout, canvas(3.6)
    drawn = critical_difference_diagram(
        standings(results)["rank"].rename(results.label),
        audit.holm.rename(index=results.label, columns=results.label),
        ax=figure.subplots(),
        label_fmt_left="{label} ({rank:.1f})",
        label_fmt_right="({rank:.1f}) {label}",
        text_h_margin=0.08,
        crossbar_props={"color": "0.2", "linewidth": 2},
        color_palette={results.label(name): colour(name) for name in results.algorithms},
    )
    for label in drawn["labels"]:  # the paler colours are hard to read as text
        label.set_color("black")
    caption = (
        "Mean ranks by held-out accuracy on all data sets. A bar joins algorithms that Holm-corrected Wilcoxon "
        f"tests do not tell apart. Nemenyi's critical difference is {audit.critical_difference():.1f}."
    )
    return Picture(caption, figure)


@styled
def figure_04(audit: Audit) -> Picture:
    results, table, figure = audit.unseen, standings(audit.unseen), canvas(4.2)
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(2.2, 1))
    names, shades = list(map(results.label, table.index)), list(map(colour, table.index))
    left.axvline(100 * table.accuracy[ALL_FEATURES], color="0.6", linewidth=0.7)
    left.hlines(names, 100 * table.accuracy, 100 * (table.accuracy + table.optimism), color=shades, linewidth=0.8)
    left.scatter(100 * table.accuracy, names, color=shades, zorder=2)
    left.scatter(100 * (table.accuracy + table.optimism), names, facecolor="white", edgecolor=shades, zorder=2)
    left.set(xlabel="Accuracy, %: held out (filled) and as the search saw it (open)", ylim=(len(table) - 0.4, -0.6))
    right.barh(names, 100 * table.share, 0.6, color=shades)
    right.set(xlabel="Features kept, %")
    caption = (
        f"Means on the {len(results.problems)} data sets that had no part in designing Sift, in order of mean rank. "
        "The line is the held-out accuracy of all features."
    )
    return Picture(caption, figure)
