"""`Study` and `swarmselect study`: what runs, what is refused, and what is written."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import get_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from typer.testing import CliRunner

from swarmselect import Study
from swarmselect.cli import app
from swarmselect.fingerprint import fingerprint
from swarmselect.problems.data import Shelf
from swarmselect.problems.selection import subset_mask
from swarmselect.studies.local import run_study
from swarmselect.studies.runs import Run
from swarmselect.studies.verify import IDENTICAL, repeat
from swarmselect.workflow.plan import Plan

ALGORITHM = """
from swarmselect.optimizers.search import Best

def algorithm(search, *, step: float = 0.1):
    X = search.uniform()
    best = Best(X[0])
    for t in search.iterations():
        best.update(X, search.evaluate(X))
        yield best, X
        X = search.clip(best.x + step * (search.high - search.low) * search.rng.standard_normal(search.shape))
"""
CLASSES = {"path": "table.csv", "target": "label", "ignore": ["amount"]}
AMOUNTS = {"name": "amounts", "path": "table.csv", "target": "amount", "ignore": ["label"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(ALGORITHM)
    Path("bowl.py").write_text("def function(x):\n    return float(((x - 1) ** 2).sum())\n")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 6))
    targets = {"label": np.digitize(X[:, 0] + X[:, 1], [-0.6, 0.6]), "amount": 50 * X[:, 2] + rng.normal(size=100)}
    pd.DataFrame(X).add_prefix("x").assign(**targets).to_csv("table.csv", index=False)


def records_of(study, jobs=1):
    return pd.DataFrame(run_study(study, Path("runs"), jobs))


def stored_runs():
    return sum(len(file.read_text().splitlines()) for file in Path("runs").glob("*.jsonl"))


def test_the_command_writes_a_section_that_compiles_and_keeps_names_as_text():
    names = ["鹰 <b>_50% & \\input{x}", "Рой", "β-" + "long" * 20]
    algorithms = [{"method": "mine.py", "name": names[0]}, {"method": "pso", "label": names[1]}]
    algorithms += [{"method": "hho", "label": names[2]}, "ihho", "hgs", "ssa", "ooa", "dbo", "de"]
    study = {"algorithms": algorithms, "problems": ["f1", "f8"], "dimensions": 4, "runs": 4, "max_evaluations": 1500}
    Path("study.yaml").write_text(yaml.safe_dump(study))
    command = ["study", "study.yaml", "--out", "out", "--jobs", "1"]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0 and "left" in result.stderr

    records = pd.read_parquet("out/records.parquet")
    assert set(records.problem) == {"f1", "f1-moved", "f8"} and len(records) == 3 * 10 * 4
    assert records.evaluations.max() == 1500
    page, latex = (Path("out", name).read_text("utf-8") for name in ("report.html", "section.tex"))
    assert "<b>" not in page and "&lt;b&gt;" in page and "\\input{" not in latex
    for text in (page, latex):
        assert "than random search" in text and "With the optimum moved" in text and "least value of f8" in text
    statistics = pd.read_csv("out/tables/statistics.csv").set_index(["problem", "algorithm"])
    mean = records.query("problem == 'f8' and algorithm == 'pso'").error.mean()
    assert statistics["mean"]["f8", "pso"] == pytest.approx(mean) and f"{mean:.2e}" in latex
    assert all(Path("out", name).is_file() for name in re.findall(r"\{(figures/.*?)\}", latex))

    for engine in filter(shutil.which, ("pdflatex", "xelatex")):
        subprocess.run([engine, "-halt-on-error", "section.tex"], cwd="out", capture_output=True, check=True)
        assert "Overfull" not in Path("out/section.log").read_text(errors="replace")

    Path("out/section.tex").write_text("my own edits")
    with pytest.raises(ValueError, match="was edited"):
        CliRunner().invoke(app, command, catch_exceptions=False)


def test_one_algorithm_on_tables_and_functions_of_ones_own():
    bowl = {"function": "bowl.py", "bounds": [[-2, 2]] * 3}
    results = Study(["pso"], [bowl, AMOUNTS], runs=2, iterations=3, protocol="cross-validation").run("out", jobs=1)
    assert results.algorithms == ["pso"] and results.problems == ["bowl", "amounts"]
    page = Path("out/report.html").read_text("utf-8")
    assert "from rows that the search saw" in page and "all features" in page


def test_only_what_is_new_is_run():
    def run(algorithms, runs):
        return records_of(Study(algorithms, ["cec2022-f1"], runs=runs, max_evaluations=90))

    first = run(["mine.py"], 2)
    assert stored_runs() == 4  # with random search
    second = run(["pso", "mine.py"], 3)
    assert stored_runs() == 9 and set(first.seconds) < set(second.seconds)
    Path("mine.py").write_text(ALGORITHM.replace("0.1", "0.2"))
    run(["pso", "mine.py"], 3)
    assert stored_runs() == 12


def test_an_error_names_its_line_and_loses_no_other_runs(monkeypatch):
    monkeypatch.setattr("swarmselect.studies.local.WORKER_START_SECONDS", 0)
    Path("bad.py").write_text(ALGORITHM.replace("yield best, X", "yield best, X[1 // (t - 2)]"))
    with pytest.raises(ValueError, match=r"bad failed on .*ZeroDivisionError.*bad\.py, line 9"):
        records_of(Study(["bad.py", "pso"], ["cec2022-f1"], runs=3, max_evaluations=90), jobs=2)
    assert stored_runs() == 6


@pytest.mark.parametrize(
    ("change", "problem", "message"),
    [
        (("yield", "best.value -= 1; yield"), "cec2022-f1", "It reports"),
        (("yield", "best.value -= 1; yield"), CLASSES, "It reports"),
        (("search.clip(best.x", "(best.x * 30"), "f8", "outside the bounds"),
    ],
)
def test_an_algorithm_does_not_mark_its_own_work(change, problem, message):
    Path("cheat.py").write_text(ALGORITHM.replace(*change))
    with pytest.raises(ValueError, match=message):
        records_of(Study(["cheat.py"], [problem], runs=2, iterations=4))


FRAGILE = """
from sklearn.naive_bayes import GaussianNB

class Fragile(GaussianNB):
    def predict(self, X):
        if {fails}:
            raise RuntimeError("out of order")
        return super().predict(X)

model = Fragile()
"""
SINGLE_FEATURES = """
import numpy as np
from swarmselect.optimizers.search import Best

def algorithm(search):
    X = np.eye({points}, 6)  # a seventh point is the empty subset
    best = Best(X[0])
    best.update(X, search.evaluate(X))
    yield best, X
"""


@pytest.mark.parametrize("failure", ["error", "nan"])
@pytest.mark.parametrize(
    ("fails", "points", "message"),
    [
        ("X.shape[1] < 6", 6, "No subset that it tried"),
        ("X.shape[1] < 6", 7, "No subset that it tried"),
        ("len(X) == 30", 6, "held-out part"),
    ],
)
def test_a_failing_model_ends_the_study_and_leaves_no_score(failure, fails, points, message):
    Path("single.py").write_text(SINGLE_FEATURES.format(points=points))
    if failure == "error":
        Path("fragile.py").write_text(FRAGILE.format(fails=fails))
        judge = {"model": "fragile.py"}
        message += ".*out of order"
    else:
        Path("undefined.py").write_text(f"def scoring(model, X, y):\n    return float('nan') if {fails} else 0.5\n")
        judge = {"model": "tree", "scoring": "undefined.py"}
    with pytest.raises(ValueError, match=message):
        records_of(Study(["single.py"], [CLASSES], runs=2, iterations=1, test_size=0.3, **judge))
    stored = "".join(file.read_text() for file in Path("runs").glob("*.jsonl"))
    assert "single" not in {json.loads(line)["algorithm"] for line in stored.splitlines()}
    assert "NaN" not in stored


def test_python_objects_count_by_their_content():
    def defined(source):
        names = {"__name__": "__main__"}
        exec(source, names)
        return fingerprint(names["f"])

    source = "import math\nK = 2\ndef g(x): return x + 1\nclass C:\n def m(s): return 5\ndef f(x, a=3): return K*g(f)+C"
    edits = [source.replace(old, "9") for old in "2153"]
    assert defined(source) == defined("\n\n" + source) and len({*map(defined, [source, *edits])}) == 5
    assert fingerprint(SVC()) == fingerprint(SVC()) != fingerprint(SVC(C=2))

    for scale in (1, 1, 2):
        problem = {"function": lambda x, scale=scale: scale * (x**2).sum(), "bounds": [-1, 1], "optimum": 0}
        records_of(Study(["random"], [problem], dimensions=2, runs=2, max_evaluations=9))
    assert stored_runs() == 4


@pytest.mark.parametrize(
    ("settings", "reference"),
    [
        ({"model": "svm", "scoring": "f1_macro"}, make_pipeline(StandardScaler(), SVC())),
        ({"model": DecisionTreeClassifier(max_depth=2)}, DecisionTreeClassifier(max_depth=2, random_state=0)),
    ],
)
def test_the_held_out_score_is_the_models_own(settings, reference):
    study = Study(["ga"], [CLASSES], runs=2, max_evaluations=8, population=4, test_size=0.3, **settings)
    run = study.runs[1]
    record, division = run.perform("study"), run.experiment.problem.trial(1, study.seeds).division
    assert division.seen == 70
    X, y = division.X[:, subset_mask(record)], division.y
    expected = get_scorer(settings.get("scoring", "accuracy"))(reference.fit(X[:70], y[:70]), X[70:], y[70:])
    assert record[run.experiment.problem.measures[0].field] == pytest.approx(expected)


@pytest.mark.parametrize("protocol", ["nested", "holdout", "two-part"])
@pytest.mark.parametrize("grouped", [False, True])
def test_parts_of_a_given_size_share_no_row_or_group(protocol, grouped):
    pd.read_csv("table.csv").assign(site=np.arange(100) // 5).to_csv("table.csv", index=False)
    table = CLASSES | ({"group": "site"} if grouped else {"ignore": ["amount", "site"], "independent": True})
    problem = Study(["ga"], [table], protocol=protocol, test_size=0.25, scale=False).asked_problems[0]
    data, held = problem.source.arrays(), set()
    for run in range(3):
        division = problem.trial(run, Study(["pso"], ["f1"]).seeds).division
        rows = np.array([np.flatnonzero(data.X[:, 0] == x).item() for x in division.X[:, 0]])
        units = rows // 5 if grouped else rows
        outer = division.test_split if protocol != "two-part" else division.splits
        assert len(outer[0][1]) == 25 and sorted(rows) == list(range(100))
        assert all(not set(units[train]) & set(units[test]) for train, test in outer + division.splits)
        held.add(frozenset(rows[outer[0][1]]))
    assert len(held) == 3


def test_every_kind_of_record_can_be_repeated_from_itself():
    Path("tree.py").write_text("from sklearn.tree import DecisionTreeClassifier\nmodel = DecisionTreeClassifier()")
    problems = [
        {"name": "f9", "dimensions": [3, 5]},
        "f16",
        {"name": "bbob-f3", "instances": 2},
        {"function": "bowl.py", "bounds": [-2, 2], "optimum": 0},
        CLASSES | {"model": "tree.py"},
        AMOUNTS | {"scoring": "neg_mean_absolute_error"},
    ]
    study = Study(["mine.py"], problems, dimensions=4, runs=2, population=3, max_evaluations=6)
    lengths = {}
    for run in (run for run in study.runs if run.number == 1 and run.experiment.contender.name == "mine"):
        record = json.loads(json.dumps(run.perform("study")))
        assert Run.of(record, Shelf()).key == run.key and repeat(record, Shelf()).outcome == IDENTICAL
        lengths[record["problem"]] = len(record.get("point", ()))
    assert [lengths[name] for name in ("f9-d3", "f9-d5-moved", "f16", "bbob-f3", "bowl")] == [3, 5, 2, 4, 4]


def test_the_workflow_plans_the_same_runs():
    keys = {"algorithms": ["mine.py", "lshade"], "problems": ["cec2022", "f1", CLASSES], "model": "svm", "runs": 2}
    planned = Plan({"studies": {"study": keys}}).studies["study"].runs
    assert [run.key for run in planned] == [run.key for run in Study(**keys).runs]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"problems": ["cec2021"]}, "Did you mean 'cec2022'"),
        ({"problems": ["table.csv"]}, "needs its target"),
        ({"problems": ["bowl.py"]}, "needs bounds"),
        ({"problems": [{"function": "mine.py", "bounds": [[0, 1]]}]}, "must define function"),
        ({"problems": [{"function": lambda x: x[5], "bounds": [[0, 1]]}]}, "IndexError"),
        ({"problems": [CLASSES | {"tagret": "x"}]}, "Did you mean 'target'"),
        ({"problems": ["cec2022"], "dimensions": 30}, "not defined in 30"),
        ({"problems": ["cec2022"], "shift": "diagonal"}, "shift applies to none"),
        ({"problems": ["f8"], "shift": "alternating"}, "least value"),
        ({"problems": ["f1", "f1"]}, "More than one"),
        ({"problems": [CLASSES], "model": "svn"}, "Did you mean 'svm'"),
        ({"problems": [CLASSES], "scoring": "f1"}, "cannot be scored"),
        ({"problems": [CLASSES], "test_size": 20}, "a share"),
        ({"problems": [AMOUNTS], "model": SVC()}, "not for regression"),
        ({"algorithms": ["mine.py", "bgwo"]}, "searches bits"),
        ({"algorithms": ["absent.py"]}, "absent.py"),
        ({"algorithms": [{"name": "x"}]}, "needs a method"),
        ({"algorithms": []}, "at least one"),
        ({"options": {"pso": {"c1": 1}}}, "algorithm in options"),
        ({"options": {"mine": {"stpe": 1}}}, "Did you mean 'step'"),
        ({"per_problem": {"f2": {"population": 5}}}, "problem in per_problem"),
        ({"model": "svm"}, "model applies to none"),
        ({"max_evaluation": 5}, "Did you mean 'max_evaluations'"),
        ({"max_evaluations": "2e5"}, "whole number"),
    ],
)
def test_a_mistake_is_refused_before_any_search(arguments, message):
    with pytest.raises(ValueError, match=message):
        Study(**{"algorithms": ["mine.py"], "problems": ["f1"]} | arguments).run("out")
    assert not Path("out").exists()
