"""The real workflow, at small scale, in a copy of the repository."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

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
    },
    "ihho-selection": {"problems": ["wine"], "population": 6, "iterations": 3, "runs": 2, "job_per": []},
    "bhgso": {"problems": ["wine"], "iterations": 3, "runs": 2, "job_per": []},
}
RECORDS = "results/records/ihho-functions.parquet"


@pytest.fixture(scope="module")
def clone(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("src", "rules", "config", "profiles", "envs", "notebooks", "tables", "figures", "data/published"):
        shutil.copytree(root / name, folder / name)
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


def run_times(clone):
    return {
        path.parent.name: path.stat().st_mtime_ns
        for path in (clone / "results/runs/ihho-functions").glob("*/*/_.jsonl")
    }


def test_lint_is_clean(clone):
    assert "good condition" in snakemake(clone, "--lint")


def test_a_fresh_clone_plans_every_search_and_redraw_plans_none(clone):
    assert "search 330" in " ".join(snakemake(clone, "-n").split())
    planned = snakemake(clone, "-n", "--workflow-profile", "redraw")
    assert "draw_bhgso" in planned and "search" not in planned and "download" not in planned


def test_a_misspelt_key_is_named(clone):
    (clone / "typo.yaml").write_text("studies: {bhgso: {iteratons: 3}}")
    assert "'iteratons' was unexpected" in snakemake(clone, "-n", "--configfile", "typo.yaml", status=1)


def test_resuming_cores_and_edits(clone):
    arguments = [RECORDS, "--configfile", "tiny.yaml"]
    process = start(clone, *arguments, cores=1)
    while len(run_times(clone)) < 2:  # on one core, the first of them is then known to be finished
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    first = min(run_times(clone).items(), key=lambda item: item[1])
    snakemake(clone, *arguments, cores=1)
    assert first in run_times(clone).items()

    on_one_core = pd.read_parquet(clone / RECORDS).drop(columns="seconds")
    snakemake(clone, *arguments, "--forcerun", "search")
    pd.testing.assert_frame_equal(
        on_one_core, pd.read_parquet(clone / RECORDS).drop(columns="seconds"), check_exact=True
    )

    before = run_times(clone)
    for file, old, new in (
        ("report/panels.py", "nbins=4", "nbins=5"),
        ("optimizers/algorithms/hho.py", "J = 2 * (1", "J = 3 * (1"),
    ):
        path = clone / "src/swarmselect" / file
        path.write_text(path.read_text().replace(old, new))
    snakemake(clone, *arguments)
    assert {name for name, stamp in run_times(clone).items() if stamp != before[name]} == {"ihho", "hho"}
    moved = (pd.read_parquet(clone / RECORDS).best != on_one_core.best).groupby(on_one_core.algorithm).any()
    assert moved.to_dict() == {"ihho": True, "hho": True, "ssa": False}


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
    load_wine(as_frame=True).frame.rename(columns={"target": "label"}).to_csv(clone / "mine.csv")
    targets = "results/extended/tables/ihho/table_02.csv", "results/extended/tables/bhgso/table_06.csv"
    snakemake(clone, *targets, "--configfile", "mine.yaml")

    functions, accuracy = (pd.read_csv(clone / target) for target in targets)
    published = pd.read_csv(root / "tables/bhgso/table_06.csv")
    assert "Climber" in functions and accuracy["Data set"].tolist().count("mine") == 2
    pd.testing.assert_frame_equal(accuracy[:32], published[:32])
    assert all({"mine", "climber"} & set(path.parts) for path in clone.glob("results/extended/runs/**/*.jsonl"))
    assert (clone / "tables/bhgso/table_06.csv").read_bytes() == (root / "tables/bhgso/table_06.csv").read_bytes()


def test_changed_settings_redo_the_runs(clone):
    for iterations, runs in ((3, 2), (4, 2), (4, 3)):
        study = TINY["ihho-functions"] | {"algorithms": ["ssa"], "iterations": iterations, "runs": runs}
        (clone / "again.yaml").write_text(yaml.safe_dump({"studies": {"ihho-functions": study}, "results": "again"}))
        snakemake(clone, "again/records/ihho-functions.parquet", "--configfile", "again.yaml")
        records = pd.read_parquet(clone / "again/records/ihho-functions.parquet")
        assert set(records.curve.map(len)) == {iterations} and records.run.nunique() == runs
