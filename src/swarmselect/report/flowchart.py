"""Flowcharts: a column of steps with one loop."""

from collections.abc import Sequence

from swarmselect.report.style import Picture, canvas, styled


@styled
def flowchart(caption: str, steps: Sequence[str], loop_to: int, marked: Sequence[int], accent: str) -> Picture:
    """The step that ends in "?" loops back to step `loop_to`. The `marked` steps are drawn in the accent colour."""
    figure = canvas(0.58 * len(steps), 5.4)
    axes = figure.subplots()
    axes.set(xlim=(-1.05, 1.3), ylim=(len(steps) - 0.5, -0.5))
    axes.set_axis_off()
    arrow = {"arrowstyle": "-|>", "color": "0.25", "linewidth": 0.9, "shrinkA": 0, "shrinkB": 0}
    for i, step in enumerate(steps):
        edge, fill = (accent, (accent, 0.12)) if i in marked else ("0.35", "0.96")
        if step.endswith("?"):
            axes.fill([-0.55, 0, 0.55, 0], [i, i - 0.33, i, i + 0.33], facecolor="white", edgecolor=edge)
            axes.plot([0.55, 1.22, 1.22], [i, i, loop_to], color="0.25", linewidth=0.9)
            axes.annotate("", (1, loop_to), (1.22, loop_to), arrowprops=arrow)
            axes.text(0.62, i - 0.07, "no")
            axes.text(0.05, i + 0.55, "yes")
        else:
            axes.fill([-1, 1, 1, -1], [i - 0.33, i - 0.33, i + 0.33, i + 0.33], facecolor=fill, edgecolor=edge)
        axes.text(0, i, step, ha="center", va="center")
        if i:
            axes.annotate("", (0, i - 0.33), (0, i - 0.67), arrowprops=arrow)
    return Picture(caption, figure)
