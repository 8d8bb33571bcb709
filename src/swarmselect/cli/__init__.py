"""The `swarmselect` command. Each command imports what it needs when it runs, so that help and errors come quickly."""

import io
import signal
import sys
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from swarmselect.cli.notices import show_notices
from swarmselect.garbage import collect_seldom

app = typer.Typer(
    help="Feature selection by swarm search.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

File = Annotated[
    Path, Argument(help="A CSV, TSV, xlsx, ARFF, Parquet or .mat file of up to 100 MB, or its .gz or .zip.")
]
Target = Annotated[str, Option(help="The column to predict.")]
Group = Annotated[str | None, Option(help="A column whose rows stay in one fold. By default, found from the data.")]
Ignore = Annotated[list[str] | None, Option(help="A column to leave out. May be repeated.")]
Feature = Annotated[list[str] | None, Option(help="A column that is no ID or counter. May be repeated.")]
Independent = Annotated[bool, Option("--independent", help="Use random folds, however alike some rows are.")]
Missing = Annotated[list[str] | None, Option(help="A word or number that means no value. May be repeated.")]
KeepClass = Annotated[list[str] | None, Option(help="A target value, such as NA, that is a class. May be repeated.")]
Encoding = Annotated[str | None, Option(help="A text file's encoding, such as gbk or cp1251.")]
Decimal = Annotated[Literal[".", ","] | None, Option(help="The decimal mark, where the file leaves it open.")]
Seed = Annotated[int, Option(min=0)]
Jobs = Annotated[int, Option(help="Cores to use; -1 for all. The result does not depend on it.")]


@app.command()
def select(
    file: File,
    target: Target,
    group: Group = None,
    ignore: Ignore = None,
    task: Annotated[Literal["classification", "regression"] | None, Option(help="By default, from the target.")] = None,
    scoring: Annotated[
        str | None, Option(help="A scikit-learn scorer's name. By default one that suits the target.")
    ] = None,
    model: Annotated[
        Literal["auto", "knn", "linear", "svm", "tree", "forest", "boosting"],
        Option(help="The model that the columns are for. auto takes the best of knn, linear and boosting."),
    ] = "auto",
    method: Annotated[
        str, Option(help="shortlist, sift, a paper's algorithm such as ihho, or a .py file.")
    ] = "shortlist",
    keep: Annotated[list[str] | None, Option(help="A column that is always kept. May be repeated.")] = None,
    min_features: Annotated[int | None, Option(min=1, help="The fewest columns to keep.")] = None,
    max_features: Annotated[int | None, Option(min=1, help="The most columns to keep.")] = None,
    max_evaluations: Annotated[int, Option(min=1, help="The most subsets to try in each search.")] = 1000,
    feature: Feature = None,
    independent: Independent = False,
    missing: Missing = None,
    keep_class: KeepClass = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    seed: Seed = 0,
    jobs: Jobs = -1,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
    out: Annotated[Path | None, Option(help="A folder for the reduced table, the choice and a report.")] = None,
) -> None:
    """Choose columns, and estimate on held-out rows how well they predict."""
    from swarmselect.datasets.user.table import load_table

    table = load_table(
        file,
        target,
        group,
        ignore or (),
        task,
        decimal,
        scoring,
        feature=[*(feature or ()), *(keep or ())],
        encoding=encoding,
        missing=missing or (),
        keep_class=keep_class or (),
        independent=independent,
    )
    from swarmselect.cli.select import run
    from swarmselect.selector import SwarmSelector

    selector = SwarmSelector(
        model,
        method=method,
        scoring=scoring,
        min_features=min_features,
        max_features=max_features,
        max_evaluations=max_evaluations,
        random_state=seed,
    )
    run(file, table, selector, keep or (), jobs, as_json, out)


@app.command()
def apply(
    choice: Annotated[Path, Argument(help="The folder that `select --out` wrote, or its choice.json.")],
    file: File,
    out: Annotated[Path, Option(help="The folder for the reduced table.")],
    encoding: Encoding = None,
) -> None:
    """Reduce a file of new rows to the columns that `select` chose."""
    from swarmselect.cli.apply import run

    run(choice, file, encoding, out)


@app.command()
def compare(
    file: File,
    target: Target,
    out: Annotated[Path, Option(help="The folder for the tables, the figures and the report.")],
    method: Annotated[list[str] | None, Option(help="An algorithm or a .py file. Repeat it, or use commas.")] = None,
    max_evaluations: Annotated[int, Option(min=1, help="Every search's budget.")] = 1000,
    runs: Annotated[int, Option(min=2, help="Run r holds out fold r mod 5.")] = 10,
    scoring: Annotated[
        Literal["accuracy", "balanced_accuracy", "roc_auc"] | None,
        Option(help="By default one that suits the classes."),
    ] = None,
    group: Group = None,
    ignore: Ignore = None,
    feature: Feature = None,
    independent: Independent = False,
    missing: Missing = None,
    keep_class: KeepClass = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    seed: Seed = 0,
    jobs: Jobs = -1,
) -> None:
    """Compare algorithms on a classification table, at equal evaluations and on held-out rows."""
    from swarmselect.problems.data import UserFile

    reading: dict[str, Any] = {
        "task": "classification",
        "target": target,
        "group": group,
        "ignore": ignore or (),
        "feature": feature or (),
        "independent": independent,
        "missing": missing or (),
        "keep_class": keep_class or (),
        "encoding": encoding,
        "decimal": decimal,
    }
    data = UserFile.current(file, **reading).arrays()
    from swarmselect.cli.compare import run

    methods = [name.strip() for names in method or () for name in names.split(",")]
    run(file, data, reading, methods, scoring, max_evaluations, runs, seed, jobs, out)


@app.command()
def study(
    file: Annotated[Path, Argument(help="A YAML file that names algorithms and problems.")],
    out: Annotated[Path, Option(help="The folder for the runs and the section. Runs that it holds are not redone.")],
    jobs: Jobs = -1,
) -> None:
    """Compare algorithms on suites, functions or data, and write the experiments section of a paper."""
    from swarmselect.cli.study import run

    run(file, out, jobs)


@app.command()
def verify(
    claim: Annotated[str | None, Option(help="Show and check one claim, such as I11.")] = None,
    sample: Annotated[int, Option(min=1, help="The runs to repeat per paper study; twice as many are re-scored.")] = 6,
    seed: Seed = 0,
    records: Annotated[Path | None, Option(help="A folder of records to check in place of the published ones.")] = None,
    data: Annotated[Path, Option(help="The folder of data files. The mirror is used too.")] = Path("data/raw"),
    download: Annotated[bool, Option(help="Download the data files that are missing.")] = False,
) -> None:
    """Repeat and re-score a sample of the published runs, and check that the tables follow from them."""
    from swarmselect.cli.verify import verify_all, verify_claim
    from swarmselect.problems.data import Shelf

    shelf = Shelf(data, download)
    if claim:
        raise typer.Exit(verify_claim(claim, records, shelf, sample, seed))
    raise typer.Exit(verify_all(records, shelf, sample, seed))


@app.command()
def reproduce(
    folder: Annotated[Path, Argument(file_okay=False, help="Where to work. A second run goes on from the first.")],
    more: Annotated[list[str] | None, Argument(help="After --, targets and options for Snakemake.")] = None,
    demo: Annotated[bool, Option("--demo", help="Run everything at small scale, offline, into results/demo.")] = False,
    cores: Annotated[int | None, Option(min=1, help="By default, all.")] = None,
) -> None:
    """Lay the workflow out in a folder, and rerun both papers there."""
    from swarmselect.cli.reproduce import run

    run(folder, demo, cores, more or ())


def main() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for a compiled kernel to return
    warnings.simplefilter("ignore")
    show_notices()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show must not cost the result
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (ModuleNotFoundError, OSError, ValueError) as error:
        sys.exit("Error: " + " ".join(str(error).split()))
