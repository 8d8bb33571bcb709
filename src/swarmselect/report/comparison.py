"""What `swarmselect compare` writes: the papers' tables and figures for one data set."""

from pathlib import Path

import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.report.document import Bullets, Document, Image, Section
from swarmselect.report.panels import box_grid, convergence_grid, time_chart
from swarmselect.report.summaries import Line, friedman_table, measure_table, wilcoxon_table

LINES = (
    Line("Held-out accuracy", "test_accuracy"),
    Line("Std of held-out accuracy", "test_accuracy", "std"),
    Line("Held-out balanced accuracy", "test_balanced_accuracy"),
    Line("Search's accuracy (optimistic)", "accuracy"),
    Line("Fitness", "best"),
    Line("Features", "selected", form=".1f"),
)


def write_comparison(results: Results, notes: list[str], folder: Path) -> pd.DataFrame:
    """Write the files, and return the headline means. The rank tests take the first algorithm against the others."""
    tested = ("test_accuracy", "best")
    tables = [
        measure_table(results, f"Means at up to {results.contender().max_evaluations:,} evaluations", *LINES),
        friedman_table(results, tested),
        wilcoxon_table(results, results.algorithms[0], tested),
    ]
    boxes = box_grid(results, "test_accuracy", "Held-out accuracy", beside="accuracy")
    pictures = [boxes, convergence_grid(results), time_chart(results.searching())]
    for number, (table, picture) in enumerate(zip(tables, pictures, strict=True), start=1):
        table.save(folder / "tables" / f"table_{number:02}")
        picture.save(folder / "figures" / f"figure_{number:02}")
    results.records.to_parquet(folder / "records.parquet")
    sections = [
        Section("Tables", tables),
        Section("Figures", list(map(Image.of, pictures))),
        Section("How the file was read", [Bullets(notes)]),
    ]
    Document(f"Algorithms compared on {results.problems[0]}", sections).save(folder / "report.html")
    means = {line.name: results.summary(line.measure).iloc[0] for line in (LINES[0], LINES[3], LINES[5])}
    return pd.DataFrame({"Algorithm": {name: results.label(name) for name in results.algorithms}} | means)
