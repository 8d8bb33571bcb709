"""The real workflow, at small scale, in a copy of the repository."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter

import pandas as pd
import pytest
import yaml
from sklearn.datasets import load_wine

pytestmark = pytest.mark.xdist_group("workflow")
TINY = {
    "ihho-functions": {
        "problems": ["f1", "f9"],
        "algorithms": ["ihho", "hho", "ssa"],
        "population": 6,
        "iterations": 8,
        "runs": 2,
        "job_per": ["algorithm"],
    },
    "ihho-selection": {"problems": ["wine"], "population": 6, "iterations": 3, "runs": 2, "resamples": 9},
    "bhgso": {"problems": ["wine"], "iterations": 3, "runs": 2, "resamples": 9},
}
RECORDS = "results/records/ihho-functions.parquet"


@pytest.fixture(scope="module")
def clone(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("src", "rules", "config", "profiles", "envs", "notebooks", "tables", "figures", "data"):
        shutil.copytree(root / name, folder / name, ignore=shutil.ignore_patterns("raw"))
    shutil.copy(root / "Snakefile", folder)
    (folder / "tiny.yaml").write_text(yaml.safe_dump({"studies": TINY}))
    return folder


def start(clone, *arguments, cores=2):
    environment = os.environ | {"PYTHONPATH": str(clone / "src"), "SWARMSELECT_DATA_MIRROR": ""}
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", str(cores)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, cwd=clone, env=environment, start_new_session=True, **output)


def snakemake(clone, *arguments, status=0, **options):
    process = start(clone, *arguments, **options)
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def stored(clone, results="results"):
    """Each stored run's algorithm, by its file."""
    files = (clone / results).glob("runs/[!.]*.jsonl")
    return {file.name: [json.loads(line)["algorithm"] for line in file.read_text().splitlines()] for file in files}


def committed(clone):
    folders = ("tables", "figures", "data/published")
    return {path: path.read_bytes() for folder in folders for path in (clone / folder).rglob("*.*")}


def test_lint_is_clean(clone):
    assert "good condition" in snakemake(clone, "--lint")


def test_a_fresh_clone_plans_the_papers_runs_and_redraw_plans_none(clone):
    assert "article" in snakemake(clone, "-n")
    requests = [json.loads(path.read_text()) for path in clone.glob("results/jobs/*/request.json")]
    runs = [run["study"] for request in requests for run in request["arguments"].get("runs", ())]
    assert Counter(runs) == {"ihho-functions": 1380, "ihho-selection": 700, "bhgso": 3840}
    planned = snakemake(clone, "-n", "--workflow-profile", "redraw")
    assert "draw_bhgso" in planned and "search" not in planned and "download" not in planned


def test_a_misspelt_key_is_named_in_a_few_lines(clone):
    (clone / "typo.yaml").write_text("studies: {bhgso: {iteratons: 3}}")
    output = snakemake(clone, "-n", "--configfile", "typo.yaml", status=1)
    assert "'iteratons' was unexpected" in output and len(output.splitlines()) < 6


def test_the_demo_stays_the_demo_under_a_users_config_and_cannot_be_published(clone):
    (clone / "seed.yaml").write_text("seed: 1")
    arguments = ["--workflow-profile", "demo", "--configfile", "seed.yaml", "--config", "data=elsewhere"]
    output = snakemake(clone, "publish", *arguments, status=1)
    assert "go to results/demo/" in output and "nothing is published" in output


def test_locking_resuming_and_edits(clone):
    arguments = [RECORDS, "--configfile", "tiny.yaml"]
    process = start(clone, *arguments, cores=1)
    while len(stored(clone)) < 2:  # on one core, the first of them is then known to be finished
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGSTOP)
    assert "Another run is at work" in snakemake(clone, *arguments, status=1)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    first = min(clone.glob("results/runs/[!.]*.jsonl"), key=os.path.getmtime)
    stamp = first.stat().st_mtime_ns
    snakemake(clone, *arguments)
    assert first.stat().st_mtime_ns == stamp
    assert "Nothing to be done" in snakemake(clone, *arguments)

    before, files = pd.read_parquet(clone / RECORDS), stored(clone)
    for file, old, new in (
        ("report/panels.py", "nbins=4", "nbins=5"),
        ("optimizers/algorithms/hho.py", "return 2 * (1 - t / T)", "return 3 * (1 - t / T)"),
    ):
        path = clone / "src/swarmselect" / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    snakemake(clone, *arguments)
    assert {name for file, names in stored(clone).items() if file not in files for name in names} == {"ihho", "hho"}
    moved = (pd.read_parquet(clone / RECORDS).best != before.best).groupby(before.algorithm).any()
    assert moved.to_dict() == {"ihho": False, "hho": True, "ssa": False}


def test_a_trial_is_drawn_from_its_own_settings_and_leaves_the_committed_files_alone(clone):
    before = committed(clone)
    studies = TINY | {
        "ihho-functions": {
            "problems": ["f5"],
            "resamples": 9,
            "algorithms": ["ssa", "ihho"],
            "population": 6,
            "runs": 2,
        },
        "bhgso": TINY["bhgso"] | {"protocol": "cross-validation", "algorithms": ["bhgso-v", "beo"]},
    }
    drawn = ["tables/claims.csv", "figures/ihho/figure_03.txt", "tables/bhgso/table_06.md"]
    for iterations, targets in ((3, drawn[:1]), (4, drawn)):
        studies["ihho-functions"]["iterations"] = iterations
        (clone / "trial.yaml").write_text(yaml.safe_dump({"studies": studies}))
        output = snakemake(clone, *(f"results/trial/{name}" for name in targets), "--configfile", "trial.yaml")
        assert f"population 6, {iterations} iterations" in (clone / "results/trial" / drawn[0]).read_text()
    assert "go to results/trial/" in output and committed(clone) == before
    assert "SSA's first run on f5" in (clone / "results/trial" / drawn[1]).read_text()
    assert "Test" not in (clone / "results/trial" / drawn[2]).read_text()


def test_a_missing_data_set_holds_back_only_what_needs_it(clone):
    register = clone / "src/swarmselect/datasets/register.yaml"
    entries = yaml.safe_load(register.read_text())
    entries["zoo"]["files"][0]["urls"] = ["file-that-is-nowhere"]
    register.write_text(yaml.safe_dump(entries))
    studies = TINY | {"bhgso": TINY["bhgso"] | {"problems": ["zoo"]}}
    (clone / "gap.yaml").write_text(yaml.safe_dump({"studies": studies, "results": "gap", "output": "gap"}))
    output = snakemake(
        clone, "gap/tables/ihho/table_05.csv", "gap/tables/bhgso/table_01.csv", "--configfile", "gap.yaml", status=1
    )
    assert output.count("Put at data/raw/zoo/zoo.data, from:\n    file-that-is-nowhere") == 1
    assert (clone / "gap/tables/ihho/table_05.csv").exists() and not (clone / "gap/tables/bhgso").exists()


def test_the_how_to_adds_to_the_published_tables_and_runs_nothing_else(root, clone):
    how_to = (root / "docs/extending.md").read_text()
    (clone / "climber.py").write_text(re.findall(r"```python\n(.*?)```", how_to, re.S)[0])
    config = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", how_to, re.S)[0])
    # No data file is at hand, so the new algorithm joins the functions, and one of them at that.
    config["studies"]["ihho-functions"] = {
        "problems": ["f1", "f16"],
        "more_algorithms": config["studies"]["bhgso"].pop("more_algorithms"),
    }
    (clone / "mine.yaml").write_text(yaml.safe_dump(config))
    load_wine(as_frame=True).frame.sample(frac=1, random_state=0).rename(columns={"target": "label"}).to_csv(
        clone / "mine.csv"
    )
    targets = "results/extended/tables/ihho/table_02.csv", "results/extended/tables/bhgso/table_06.csv"
    snakemake(clone, *targets, "--configfile", "mine.yaml")

    functions, accuracy = (pd.read_csv(clone / target) for target in targets)
    published = pd.read_csv(root / "tables/bhgso/table_06.csv")
    assert "Climber" in functions and accuracy["Data set"].tolist().count("mine") == 2
    pd.testing.assert_frame_equal(accuracy[:32], published[:32])
    assert sum(map(len, stored(clone, "results/extended").values())) == 2 * 10 + 8 * 30
    assert (clone / "tables/bhgso/table_06.csv").read_bytes() == (root / "tables/bhgso/table_06.csv").read_bytes()
