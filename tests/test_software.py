"""Which Python and which package the workflow's jobs get."""

import os
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from swarmselect.sources import PACKAGE
from swarmselect.workflow import software


@pytest.fixture(autouse=True)
def own_folder_and_variables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())


def test_a_snakemake_without_the_package_says_how_to_install_it(root):
    code = "import sys, snakemake.cli; sys.modules['swarmselect'] = None; snakemake.cli.main()"
    command = [sys.executable, "-c", code, "--snakefile", root / "Snakefile", "--dry-run"]
    done = subprocess.run(command, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert done.returncode == 1 and f'{sys.executable} -m pip install "{root}[workflow]"' in output
    assert "ModuleNotFoundError" not in output


def test_a_missing_library_is_named_before_any_job(monkeypatch):
    software.check_libraries()
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(ValueError, match=r"needs typst.*swarmselect\[workflow\]"):
        software.check_libraries()


def test_jobs_get_this_interpreter_whatever_its_name(tmp_path, monkeypatch):
    assert software.share_interpreter() == "python"
    assert os.get_exec_path()[0] == os.path.dirname(sys.executable)
    own, another = tmp_path / "my tools/python3", tmp_path / "my tools/python"
    own.parent.mkdir()
    own.touch(0o755)
    another.touch(0o755)
    monkeypatch.setattr(sys, "executable", str(own))
    assert shlex.split(software.share_interpreter()) == [str(own)]


def test_the_conda_environment_holds_the_pins_itself(root):
    environment = yaml.safe_load(Path(software.conda_environment(root / "envs/environment.yaml")).read_text())
    *from_conda, from_pip = environment["dependencies"]
    assert "pip" in from_conda and from_pip["pip"] == (root / "envs/requirements.txt").read_text().splitlines()


def test_a_bare_python_gets_the_package_and_its_version_but_no_other_library():
    for _ in range(2):
        software.share_package()
    code = (
        "import importlib.metadata, importlib.util, os, swarmselect;"
        "print(os.path.realpath(swarmselect.__path__[0]));"
        "print(importlib.metadata.version('swarmselect'));"
        "print(importlib.util.find_spec('numpy'))"
    )
    output = subprocess.check_output([sys.executable, "-S", "-c", code], env=os.environ, text=True)
    assert output.splitlines() == [str(PACKAGE.resolve()), version("swarmselect"), "None"]
