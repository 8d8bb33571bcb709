"""Which runs a config asks for, and where their results may go."""

import itertools
import json
import shutil
from dataclasses import replace

import pytest
import yaml
from sklearn.datasets import load_wine

from swarmselect.optimizers import registry
from swarmselect.optimizers.algorithms import hho
from swarmselect.problems import contender
from swarmselect.problems.data import Shelf
from swarmselect.studies.local import run_study
from swarmselect.studies.lock import lock_folder
from swarmselect.studies.readings import merged
from swarmselect.studies.runs import Run
from swarmselect.studies.store import Store
from swarmselect.studies.study import Study
from swarmselect.workflow.jobs import Jobs
from swarmselect.workflow.plan import Plan

CLIMBER = "from swarmselect.optimizers.algorithms.random_search import random_search as algorithm\n"
OWN = {
    "algorithms": {"own": {"method": "own.py"}, "variant": {"method": "pso", "options": {"c1": 1}}},
    "datasets": {"mine": {"path": "mine.csv", "target": "target"}},
    "studies": {
        "f": {"protocol": "function", "problems": ["f1", "f6"], "algorithms": ["hho", "variant", "own"]},
        "d": {"protocol": "nested", "problems": ["wine", "mine"], "algorithms": ["hho", "own", "all-features"]},
    },
}
OWN["studies"] = {name: keys | {"population": 4, "iterations": 2, "runs": 2} for name, keys in OWN["studies"].items()}


def write_own_files(folder):
    table = load_wine(as_frame=True).frame.sample(frac=1, random_state=0)
    table.assign(other=table.target.map({0: "a", 1: "b", 2: "b"}), batch=table.index * 7 % 40).to_csv(
        folder / "mine.csv", index=False
    )
    (folder / "own.py").write_text(CLIMBER)


def planned(plan, *studies):
    batches = [batch for name in studies for batch in plan.sources(name)[1]]
    return [
        (batch.study, run.identity("")["problem"], run.identity("")["algorithm"], run.number)
        for batch in batches
        for run in batch.runs
    ]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A folder in which OWN has been run."""
    folder = tmp_path_factory.mktemp("finished")
    write_own_files(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        plan = Plan(OWN)
        for name in OWN["studies"]:
            for batch in plan.sources(name)[1]:
                batch.perform()
        return folder, planned(Plan(OWN | {"results": "empty"}), "f", "d")


def both(**keys):
    return {"studies": {"f": keys, "d": keys}}


def nothing(study, problem, algorithm):
    return False


def searches(study, problem, algorithm):
    return algorithm != "all-features"


def on_data(study, problem, algorithm):
    return study == "d"


def on_mine(study, problem, algorithm):
    return problem == "mine"


def on_f6(study, problem, algorithm):
    return problem in ("f6", "f6-moved")


CHANGES = {
    "seed": ({"seed": 1}, lambda *_: True),
    "data": ({"data": "elsewhere"}, nothing),
    "output": ({"output": "elsewhere"}, nothing),
    "reuse_published": ({"reuse_published": True}, nothing),
    "with_audit": ({"with_audit": True}, nothing),
    "with_readings": ({"with_readings": True}, nothing),
    "target": ({"datasets": {"mine": {"target": "other"}}}, on_mine),
    "group": ({"datasets": {"mine": {"group": "batch"}}}, on_mine),
    "ignore": ({"datasets": {"mine": {"ignore": ["ash"]}}}, on_mine),
    "method": ({"algorithms": {"own": {"method": "dbo"}}}, lambda s, p, a: a == "own"),
    "label": ({"algorithms": {"own": {"label": "Mine"}}}, nothing),
    "a variant's options": ({"algorithms": {"variant": {"options": {"c1": 3}}}}, lambda s, p, a: a == "variant"),
    "options": (both(options={"hho": {"levy_scale": 0.5}}), lambda s, p, a: a == "hho"),
    "an option at its default": (both(options={"hho": {"levy_scale": 1}}), nothing),
    "population": (both(population=5), searches),
    "iterations": (both(iterations=3), searches),
    "max_evaluations": (both(max_evaluations=5), searches),
    "protocol": ({"studies": {"d": {"protocol": "holdout"}}}, on_data),
    "like": ({"studies": {"d": {"like": "f"}}}, on_data),
    "shift": (both(shift="diagonal"), lambda s, p, a: p in ("f1", "f6")),
    "f6_floor": (both(f6_floor=False), on_f6),
    "size_weight": (both(size_weight=0.2), on_data),
    "neighbors": (both(neighbors=3), on_data),
    "folds": (both(folds=4), on_data),
    "same_split": (both(same_split=True), on_data),
    "scale": (both(scale=False), on_data),
    "model": (both(model="svm"), on_data),
    "scoring": (both(scoring="balanced_accuracy"), on_data),
    "test_size": (both(test_size=0.3), on_data),
    "dimensions": (both(dimensions=5), lambda s, p, a: s == "f"),
    "instances": (both(instances=2), nothing),
    "max_rows": (both(max_rows=100), on_data),
    "per_problem": (both(per_problem={"f6": {"iterations": 9}}), on_f6),
    "job_per": (both(job_per=["run"]), nothing),
    "reading": (both(reading="a remark"), nothing),
    "stand_ins": (both(stand_ins=["wine"]), nothing),
    "design_half": (both(design_half=["wine"]), nothing),
    "reported_accuracy": (both(reported_accuracy="search"), nothing),
    "resamples": (both(resamples=9), nothing),
    "tie_below": (both(tie_below=1), nothing),
    "problems": ({"studies": {"f": {"problems": ["f6"]}}}, nothing),
    "algorithms": ({"studies": {"f": {"algorithms": ["own", "hho"]}}}, nothing),
}


def with_moved(problem, algorithms, runs):
    return list(itertools.product([problem, f"{problem}-moved"], algorithms, runs))


ADDITIONS = {
    "runs": ({"runs": 3, "problems": ["f1"], "algorithms": ["hho"]}, with_moved("f1", ["hho", "random"], [2])),
    "traced": ({"traced": ["f6"]}, [("f6", "hho", 0)]),
    "more_algorithms": ({"more_algorithms": ["dbo"], "problems": ["f1"]}, with_moved("f1", ["dbo"], [0, 1])),
    "more_problems": ({"more_problems": ["f2"], "algorithms": ["hho"]}, with_moved("f2", ["hho", "random"], [0, 1])),
}


@pytest.mark.parametrize("key", CHANGES)
def test_a_changed_key_redoes_exactly_the_runs_that_it_affects(finished, monkeypatch, key):
    (folder, every), (change, affects) = finished, CHANGES[key]
    monkeypatch.chdir(folder)
    assert sorted(planned(Plan(merged(OWN, change)), "f", "d")) == sorted(run for run in every if affects(*run[:3]))


@pytest.mark.parametrize("key", ADDITIONS)
def test_an_addition_runs_only_what_is_new(finished, monkeypatch, key):
    change, new = ADDITIONS[key]
    monkeypatch.chdir(finished[0])
    assert planned(Plan(merged(OWN, {"studies": {"f": change}})), "f", "d") == [("f", *run) for run in new]


def test_every_key_of_the_config_is_tried(root):
    schema = yaml.safe_load((root / "config/schema.yaml").read_text())
    keys = {*schema["properties"], *schema["$defs"]["study"]["properties"]}
    containers, of_grids = {"results", "datasets", "studies"}, {"choices", "vary"}  # see test_verdicts.py for grids
    assert keys - {*CHANGES, *ADDITIONS} == containers | of_grids


@pytest.mark.parametrize(("file", "name"), [("own.py", "own"), ("mine.csv", "mine")])
def test_a_users_file_counts_by_its_content(finished, tmp_path, monkeypatch, file, name):
    shutil.copytree(finished[0], tmp_path / "moved")
    monkeypatch.chdir(tmp_path / "moved")
    assert planned(Plan(OWN), "f", "d") == []
    with open(file, "a") as opened:
        opened.write("\n")
    assert sorted(planned(Plan(OWN), "f", "d")) == sorted(run for run in finished[1] if name in run)


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_own_files(tmp_path)
    return tmp_path


def test_a_users_table_gets_no_published_runs_for_its_name(elsewhere):
    plan = Plan({"reuse_published": True, "datasets": {"zoo": OWN["datasets"]["mine"]}})
    assert {run[1] for run in planned(plan, "bhgso")} == {"zoo"} and plan.output == "results/trial/"


def test_one_more_algorithm_costs_only_its_own_runs(elsewhere):
    assert len(planned(Plan({"studies": {"heldout": {"more_algorithms": ["hgs"]}}}), "heldout")) == 240


def test_a_new_option_with_a_default_invalidates_nothing(elsewhere, monkeypatch):
    def with_new_option(search, *, levy_scale: float = 1.0, clip_dives: bool = True, new: float = 0.5): ...

    monkeypatch.setattr(hho, "hho", with_new_option)
    monkeypatch.setattr(contender, "_default_options", contender._default_options.__wrapped__)
    assert "new" in registry.full_options(registry.resolve("hho")[0], None)
    plan = Plan({}, ["redraw"])
    assert (plan.departure, planned(plan, "ihho-functions", "ablation")) == ("", [])


@pytest.mark.parametrize(
    ("overrides", "overlays", "output"),
    [
        ({}, [], ""),
        ({}, ["redraw"], ""),
        ({"studies": {"bhgso": {"job_per": ["run"], "iterations": 100}}}, [], ""),
        ({"seed": 1}, [], "results/trial/"),
        ({"seed": 1, "output": "./results/.."}, [], "results/trial/"),
        ({"seed": 1, "output": "mine"}, [], "mine/"),
        ({"studies": {"bhgso": {"runs": 29}}}, ["redraw"], "results/trial/"),
        ({"studies": {"bhgso": {"stand_ins": []}}}, [], "results/trial/"),
        ({"studies": {"readings-bhgso": {"vary": ["scaling"]}}}, [], "results/trial/"),
        ({"studies": {"new": {"like": "bhgso"}}}, [], "results/extended/"),
        ({"seed": 1}, ["demo"], "results/demo/"),
        ({"output": "."}, ["demo"], "results/trial/"),
    ],
)
def test_only_the_replication_writes_or_publishes_the_committed_outputs(elsewhere, overrides, overlays, output):
    plan = Plan(overrides, overlays)
    assert plan.output == output
    if output:
        assert output in plan.notice()
        with pytest.raises(ValueError, match="nothing is published"):
            Jobs(plan).publish()


def test_an_edit_of_the_config_files_is_a_trial_too(root, elsewhere):
    shutil.copytree(root / "config", "config")
    path = elsewhere / "config/bhgso.yaml"
    path.write_text(path.read_text().replace("iterations: 100", "iterations: 5"))
    assert Plan({}).output == "results/trial/"


@pytest.mark.parametrize(
    ("study", "change", "message"),
    [
        ("bhgso", {"algorithms": ["bhgso-v", "bgwoo"]}, "Did you mean 'bgwo'"),
        ("bhgso", {"problems": ["leukaemia"]}, "Did you mean 'leukemia'"),
        ("bhgso", {"options": {"beo": {"binarization": "sig"}}}, "Did you mean 'binarisation'"),
        ("bhgso", {"iteratons": 3}, "'iteratons' was unexpected"),
        ("bhgso", {"neighbors": 50}, "too few rows"),
        ("bhgso", {"population": 2}, "at least 3"),
        ("bhgso", {"algorithms": ["bhgso-v"]}, "at least two"),
        ("ihho-functions", {"algorithms": ["hho", "pso"]}, "about ihho"),
        ("ihho-functions", {"algorithms": ["ihho", "beo"]}, "searches bits"),
        ("ihho-functions", {"population": 10, "options": {"dbo": {"groups": "fixed"}}}, "at least 19"),
        ("heldout", {"protocol": "cross-validation"}, "need the protocol holdout or nested"),
        ("bias-diagonal", {"problems": ["f1"]}, "the same problems"),
        ("new", {"problems": ["f1"]}, "no algorithms"),
    ],
)
def test_a_config_that_cannot_work_is_refused_at_once(elsewhere, study, change, message):
    with pytest.raises(ValueError, match=message) as refusal:
        Plan({"studies": {study: change}})
    assert len(str(refusal.value)) < 250


def test_a_config_of_format_1_opens_whole(root, elsewhere):
    stored = yaml.safe_load((root / "tests/format-1/config.yaml").read_text())
    plan = Plan(stored)
    assert set(stored["studies"]) <= set(plan.studies)
    study = plan.studies["v2-bhgso"].study
    assert (study.run_count, study.experiments[0].contender.options["transfer"]) == (3, "V2")


def test_a_run_is_rebuilt_from_its_record(elsewhere):
    plan = Plan(OWN)
    for run in plan.studies["f"].runs + plan.studies["d"].runs:
        assert Run.of(json.loads(json.dumps(run.identity("test"))), Shelf()).key == run.key


@pytest.mark.parametrize("kept", [0, 100])
def test_a_damaged_file_is_named(tmp_path, kept):
    study = Study(["pso"], ["f1"], runs=2, iterations=1)
    run_study(study, tmp_path)
    (file,) = tmp_path.glob("*.jsonl")
    file.write_text(file.read_text()[:kept])
    with pytest.raises(ValueError, match=f"{file.name} is damaged"):
        run_study(study, tmp_path)


def test_runs_of_edited_source_code_are_not_served(tmp_path):
    study = Study(["pso"], ["f1"], runs=2, iterations=1)
    first, second = run_study(study, tmp_path)
    (file,) = tmp_path.glob("*.jsonl")
    file.write_text(f"{json.dumps(first)}\n{json.dumps(second | {'code': 'older'})}\n")
    assert list(Store(tmp_path).index("study")) == [study.runs[0].key]


def test_a_file_that_changes_after_planning_is_not_run_under_its_old_key(elsewhere):
    run = Study(["own.py"], ["f1"]).runs[0]
    (elsewhere / "own.py").write_text(CLIMBER + "\n")
    with pytest.raises(ValueError, match="has changed"):
        replace(run, number=1).perform("test")


def test_a_folder_holds_one_run_at_a_time(tmp_path):
    with lock_folder(tmp_path), pytest.raises(ValueError, match="Another run"):
        run_study(Study(["pso"], ["f1"]), tmp_path)
