"""An installed package, used from an empty folder with its environment not activated.

By default the wheel is built from the sdist, and installed at the pinned versions with only the extra `workflow`.
SWARMSELECT_TEST_ENVIRONMENT names a virtual environment to test in its place.
"""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_wine

from swarmselect.datasets.download import MIRROR_VARIABLE
from swarmselect.papers import outline

pytestmark = pytest.mark.xdist_group("wheel")


def scripts(environment):
    return Path(sysconfig.get_path("scripts", "venv", {"base": environment}))


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def environment(root, tmp_path_factory):
    if given := os.environ.get("SWARMSELECT_TEST_ENVIRONMENT"):
        return Path(given).resolve()
    built, environment = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("environment")
    uv("build", root, "--python", sys.executable, "--out-dir", built)
    uv("venv", environment, "--python", sys.executable)
    (wheel,) = built.glob("*.whl")
    uv("pip", "install", "--python", environment, "-c", root / "envs/requirements.txt", f"{wheel}[workflow]")
    return environment


@pytest.fixture(scope="module")
def run(environment, tmp_path_factory):
    """Runs one of the environment's commands, for a user whose own `python3` kernel must not be used."""
    jupyter = tmp_path_factory.mktemp("jupyter")
    (jupyter / "kernels/python3").mkdir(parents=True)
    decoy = {"argv": [sys.executable, "-c", "exit(1)"], "display_name": "Decoy", "language": "python"}
    (jupyter / "kernels/python3/kernel.json").write_text(json.dumps(decoy))
    # Without bytecode, each of the demo's jobs would compile the libraries anew.
    dropped = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", MIRROR_VARIABLE)
    variables = {name: value for name, value in os.environ.items() if name not in dropped}
    variables |= {"PATH": os.defpath, "JUPYTER_PATH": str(jupyter), "JUPYTER_DATA_DIR": str(jupyter)}

    def run(folder, command, status=0):
        program, *arguments = command.split()
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run([scripts(environment) / program, *arguments], cwd=folder, env=variables, **output)
        assert done.returncode == status, done.stdout
        return done.stdout

    return run


def test_the_demo_makes_everything_once(run, tmp_path):
    here = tmp_path / "my work"
    here.mkdir()
    run(here, "swarmselect reproduce papers --demo")
    made = [file for sheet in (*outline.PAPER_SHEETS, outline.AUDIT_SHEET) for file in sheet.files]
    made += [*outline.CLAIM_TABLES, *outline.READING_FILES, "docs/report.html", "docs/article.pdf"]
    made += [f"notebooks/{name}.ipynb" for name, studies in outline.NOTEBOOKS.items() if studies]
    assert [name for name in made if not (here / "papers/results/demo" / name).stat().st_size] == []
    assert [path.name for path in here.iterdir()] == ["papers"]
    assert "Nothing to be done" in run(here / "papers", "swarmselect reproduce . --demo")


def test_the_full_run_is_planned_and_a_mistake_in_config_is_refused(run, tmp_path):
    planned = run(tmp_path, "swarmselect reproduce papers -- --dry-run")
    assert "search" in planned and "tables and figures go to" not in planned
    with (tmp_path / "papers/config/workflow.yaml").open("a") as config:
        config.write("sead: 1\n")
    refusal = run(tmp_path, "swarmselect reproduce papers", status=1)
    assert "'sead' was unexpected" in refusal and len(refusal.splitlines()) < 8


def test_verify_uses_the_packaged_results_unless_the_folder_has_its_own(run, tmp_path):
    command = "swarmselect verify --claim I5 --sample 1"
    assert "identical  I5 in tables/claims.csv" in run(tmp_path, command)
    run(tmp_path, "swarmselect reproduce . -- --version")
    claims = tmp_path / "tables/claims.csv"
    claims.write_text(claims.read_text("utf-8").replace("I5,", "I55,"), "utf-8")
    assert "DIFFERENT  I5 in tables/claims.csv" in run(tmp_path, command, status=1)


def test_select(run, tmp_path):
    wine = load_wine(as_frame=True).frame.sample(frac=1, random_state=0)
    wine.to_csv(tmp_path / "wine.csv", index=False)
    run(tmp_path, "swarmselect select wine.csv --target target --model knn --jobs 1 --out chosen")
    (reduced,) = (tmp_path / "chosen").glob("reduced.*")
    assert {"target"} < set(pd.read_csv(reduced)) < set(wine)


def test_a_study_asks_for_a_missing_extra_before_it_searches(run, tmp_path):
    (tmp_path / "study.yaml").write_text("{algorithms: [ihho, cma-es], problems: [f1], max_evaluations: 200}")
    assert "swarmselect[suites]" in run(tmp_path, "swarmselect study study.yaml --out out", status=1)
    assert not (tmp_path / "out").exists()


def test_study(run, tmp_path):
    study = "{algorithms: [ihho, hho], problems: [f1, f9], runs: 3, max_evaluations: 200}"
    (tmp_path / "study.yaml").write_text(study)
    run(tmp_path, "swarmselect study study.yaml --out out --jobs 1")
    runs = pd.read_parquet(tmp_path / "out/records.parquet").groupby(["algorithm", "problem"]).size()
    assert runs["ihho", "f1"] == runs["hho", "f9"] == 3
    assert "IHHO" in (tmp_path / "out/report.html").read_text("utf-8")
