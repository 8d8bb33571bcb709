"""What `swarmselect compare` writes: the papers' tables and figures for one data set."""

from pathlib import Path

import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.report.document import Bullets, Document, Image, Section
from swarmselect.report.panels import box_grid, convergence_grid, time_chart
from swarmselect.report.summaries import Line, friedman_table, measure_table, wilcoxon_table

SCORE_NAMES = {"accuracy": "accuracy", "balanced_accuracy": "balanced accuracy", "roc_auc": "ROC AUC"}


def write_comparison(results: Results, scoring: str, notes: list[str], folder: Path) -> pd.DataFrame:
    """Write the files, and return the headline means. The rank tests take the first algorithm against the others."""
    name, field = SCORE_NAMES[scoring], "accuracy" if scoring == "accuracy" else "score"
    held_out = Line(f"Held-out {name}", f"test_{field}")
    searched = Line(f"Search's {name} (optimistic)", field)
    features = Line("Features", "selected", form=".1f")
    others = [
        Line(f"Held-out {SCORE_NAMES[key]}", f"test_{key}")
        for key in ("accuracy", "balanced_accuracy")
        if key != scoring
    ]
    spread = Line(f"Std of held-out {name}", held_out.measure, "std")
    lines = [held_out, spread, *others, searched, Line("Fitness", "best"), features]

    constant = _constant_guess(results.records, scoring)
    caption = f"A constant guess has a held-out {name} of {constant:.4f}. "
    caption += f"Means at up to {results.contender().max_evaluations:,} evaluations"
    tested = (held_out.measure, "best")
    tables = [
        measure_table(results, caption, *lines),
        friedman_table(results, tested),
        wilcoxon_table(results, results.algorithms[0], tested),
    ]
    boxes = box_grid(results, held_out.measure, held_out.name, beside=field)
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
    means = {line.name: results.summary(line.measure).iloc[0] for line in (held_out, searched, features)}
    summary = pd.DataFrame({"Algorithm": {key: results.label(key) for key in results.algorithms}} | means)
    guess = pd.DataFrame([{"Algorithm": "A constant guess", held_out.name: constant}])
    return pd.concat([summary, guess])


def _constant_guess(records: pd.DataFrame, scoring: str) -> float:
    """The held-out score of always predicting the commonest class."""
    if scoring == "accuracy":
        return records.test_majority_rate.mean()
    return 1 / records.classes.iloc[0]  # one class is always right and the others never; an AUC has two classes
