"""`swarmselect compare`."""

import math
from dataclasses import replace
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed

from swarmselect.analysis.results import Results
from swarmselect.cli.console import prepare_output, printable, progress, tell
from swarmselect.datasets.user.table import UserTable
from swarmselect.optimizers.registry import resolve
from swarmselect.problems.heldout import SEARCH_ROWS
from swarmselect.report.comparison import write_comparison
from swarmselect.studies.protocols import divide
from swarmselect.studies.runs import Record, run_once, warm_up
from swarmselect.studies.settings import ALL_FEATURES, Settings
from swarmselect.workers import worker_count

DEFAULT_METHODS = ["sift", "ihho", "hho", "pso", "bhgso-v", "bgwo", "random"]


def run(
    file: Path, table: UserTable, methods: list[str], budget: int, runs: int, seed: int, jobs: int, out: Path
) -> None:
    methods = list(
        dict.fromkeys(method if method.endswith(".py") else method.lower() for method in methods or DEFAULT_METHODS)
    )
    labels = {method: resolve(method)[1].label for method in methods}
    prepare_output(out, file, ["tables/table_*", "records.parquet", "report.html"])
    notes = [note.replace("kept or dropped whole", "each level a feature") for note in table.notes]
    notes += [f"Each run uses a sample of {SEARCH_ROWS:,} rows."] * (len(table.y) > SEARCH_ROWS)
    data = table.arrays()
    settings = Settings("nested", "", seed, "compare", 20, max_evaluations=budget, scale=True, max_rows=SEARCH_ROWS)
    divisions = (divide(settings, "data", run, *data) for run in range(runs))
    tests_every_class = all(set(division.y[division.seen :]) == set(data[1]) for division in divisions)
    unknown = {} if tests_every_class else {"test_balanced_accuracy": math.nan}
    notes += ["Some test parts lack a class, so there is no balanced accuracy."] * bool(unknown)
    tell(notes)

    def one(method: str, run: int) -> Record:
        warm_up(method, on_data=True)
        # The file's name stays out of the seed, so that renaming it changes nothing.
        return run_once("compare", "data", method, run, replace(settings, method=method), data) | {"problem": file.name}

    tasks, records = [delayed(one)(method, run) for method in [*methods, ALL_FEATURES] for run in range(runs)], []
    with progress("Comparing", len(tasks)) as advance:
        for record in Parallel(worker_count(jobs), prefer="threads", return_as="generator")(tasks):
            records.append(record | unknown)
            advance()
    summary = write_comparison(Results(pd.DataFrame(records), {"labels": labels}), notes, out)
    print("\n".join(map(printable, summary.to_string(index=False, float_format="{:.3f}".format).splitlines())))
    tell([f"Wrote {out / 'report.html'}, with its tables, figures and records beside it."])
