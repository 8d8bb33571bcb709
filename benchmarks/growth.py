"""Each feature on a small input and on one ten times as large, through the library, the command and the workflow."""

import sys
import tempfile
import time
import warnings
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from sklearn.datasets import make_classification
from sklearn.linear_model import Ridge

from benchmarks.common import HERE
from benchmarks.processes import SWARMSELECT, run
from swarmselect import Study, SwarmSelector

SNAKEMAKE = Path(sys.executable).with_name("snakemake"), "--snakefile", HERE.absolute().parent / "Snakefile"
ALGORITHMS = ["hho", "pso", "ssa"]


def table(rows=500, columns=30, classes=2):
    """Numbers, among them one column with missing values, and one column of text."""
    X, y = make_classification(rows, columns, n_informative=8, n_classes=classes, class_sep=1.5, random_state=1)
    frame = pd.DataFrame(X.round(4)).add_prefix("x")
    frame["x0"] = frame.x0.mask(frame.x1 > 2)
    frame["x2"] = pd.qcut(frame.x2, 4, ["north", "east", "south", "west"]).astype(str)
    return frame.assign(y=[f"class {label}" for label in y])


def subjects(rows):
    """Five shuffled visits of each subject."""
    rng = np.random.default_rng(1)
    frame = table(rows // 5).rename_axis("subject").reset_index().sample(frac=5, replace=True, random_state=1)
    numbers = frame.select_dtypes(float).columns
    frame[numbers] += rng.normal(0, 0.1, (len(frame), len(numbers))).round(4)
    return frame


def seconds(function, *arguments, **keywords):
    started = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - started


def fit(frame, model, **settings):
    return seconds(SwarmSelector(model, random_state=0, **settings).fit, frame.drop(columns="y"), frame.y)


def fit_ridge(rows):
    X = np.random.default_rng(1).normal(size=(rows, 30))
    return seconds(SwarmSelector(Ridge(), method="hho", random_state=0).fit, X, X[:, :5].sum(axis=1))


def saved(frame, suffix="csv"):
    write = {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet}[suffix]
    write(f"table.{suffix}", index=False)
    return f"table.{suffix}"


def select(frame, *options, suffix="csv"):
    return run(SWARMSELECT, "select", saved(frame, suffix), "--target", "y", *options).wall


def select_with_report(suffix, rows):
    return select(table(rows), "--model", "knn", "--out", "chosen", suffix=suffix)


def apply(rows):
    select(table(), "--model", "knn", "--out", "chosen")
    return run(SWARMSELECT, "apply", "chosen", saved(table(rows)), "--out", "reduced").wall


def compare(frame, *options):
    return run(SWARMSELECT, "compare", saved(frame), "--target", "y", "--out", "out", *options).wall


def settings(runs=5, problems=2, rows=None):
    functions = [f"f{number}" for number in range(1, problems + 1)]
    chosen = [{"path": saved(table(rows)), "target": "y"}] if rows else functions
    return {"algorithms": ALGORITHMS, "problems": chosen, "runs": runs, "max_evaluations": 300 if rows else 10_000}


def study_in_python(**sizes):
    return seconds(lambda: Study(**settings(**sizes)).run("out", progress=False))


def study_by_command(**sizes):
    Path("study.yaml").write_text(yaml.safe_dump(settings(**sizes)))
    return run(SWARMSELECT, "study", "study.yaml", "--out", "out").wall


def study_in_workflow(**sizes):
    Path("mine.yaml").write_text(yaml.safe_dump({"studies": {"mine": settings(**sizes)}}))
    target = "results/extended/studies/mine/report.html"
    return run(*SNAKEMAKE, "--cores", "all", "--configfile", "mine.yaml", "--", target).wall


def verify(sample):
    data = HERE.absolute().parent / "data/raw"
    return run(SWARMSELECT, "verify", "--sample", sample, "--data", data).wall


def selector_cases():
    for model in ("knn", "linear", "boosting"):
        yield f"SwarmSelector, {model}", "rows", 1000, lambda n, model=model: fit(table(n), model)
        yield f"SwarmSelector, {model}", "columns", 800, lambda n, model=model: fit(table(120, n), model)
    yield "SwarmSelector, auto", "classes", 3, lambda n: fit(table(600, classes=n), "auto")
    yield "SwarmSelector, dependent rows", "rows", 1000, lambda n: fit(subjects(n), "knn")
    yield "SwarmSelector, HHO for ridge", "rows", 1000, fit_ridge


def command_cases():
    yield "select", "rows", 2000, lambda n: select(table(n))
    yield "select", "columns", 800, lambda n: select(table(120, n))
    yield "select", "classes", 3, lambda n: select(table(600, classes=n))
    yield "select, dependent rows", "rows", 2000, lambda n: select(subjects(n), "--model", "knn")
    for suffix in ("xlsx", "parquet"):
        yield f"select --out, {suffix}", "rows", 2000, partial(select_with_report, suffix)
    yield "apply", "rows", 10_000, apply
    yield "compare", "rows", 300, lambda n: compare(table(n))
    yield "compare", "runs", 5, lambda n: compare(table(), "--runs", n)
    yield "verify", "sampled runs", 1, verify


def study_cases():
    interfaces = {"Study": study_in_python, "study": study_by_command, "snakemake, own study": study_in_workflow}
    for title, study in interfaces.items():
        for size, small in (("runs", 5), ("problems", 2), ("rows", 300)):
            yield title, size, small, lambda n, study=study, size=size: study(**{size: n})


def in_new_folder(case, size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return case(size)


def rows(cases):
    for title, size, small, case in cases:
        in_new_folder(case, small)  # compiles, if nothing has yet
        first, second = in_new_folder(case, small), in_new_folder(case, 10 * small)
        yield title, f"{small:,} to {10 * small:,} {size}", f"{first:.2f}", f"{second:.2f}", f"{second / first:.1f}×"


def tables():
    warnings.simplefilter("ignore")
    measured = rows([*selector_cases(), *command_cases(), *study_cases()])
    columns = ["Feature", "Input", "Small, s", "Large, s", "Growth"]
    yield "Wall clock on an input ten times as large", pd.DataFrame(measured, columns=columns)
