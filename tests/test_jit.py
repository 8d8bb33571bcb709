"""Compiled code is never stale, and needs no writable folder. Each test runs a copy of the package."""

import os
import shutil
import subprocess
import sys

import pytest

from swarmselect.sources import PACKAGE

PROBE = """
from swarmselect.jit import compiled
from swarmselect.optimizers.objective import THRESHOLD

@compiled
def threshold():
    return THRESHOLD
"""
NOTICES = "from swarmselect.cli.notices import show_notices; show_notices()\n"


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / "swarmselect", ignore=shutil.ignore_patterns("__pycache__"))


def run(package, code, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"PYTHONPATH": str(package.parent), **variables}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), done.stderr


def test_editing_a_constant_in_another_file_recompiles(package):
    (package / "probe.py").write_text(PROBE)
    code = NOTICES + "from swarmselect.probe import threshold; print(threshold())"
    printed, notices = run(package, code)
    assert (printed, notices.count("Compiling")) == ("0.5", 1)
    assert run(package, code) == ("0.5", "")  # from the cache

    source = package / "optimizers" / "objective.py"
    source.write_text(source.read_text("utf-8").replace("THRESHOLD = 0.5", "THRESHOLD = 0.25"), "utf-8")
    assert run(package, code)[0] == "0.25"


def test_runs_where_no_cache_can_be_written(package, tmp_path):
    # A file in a folder's place stops even root, who ignores permissions.
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    (tmp_path / "home").touch()
    (tmp_path / "temporary").mkdir()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path / "home"))
    code = """
import swarmselect.scoring.knn
from swarmselect import benchmark_function, minimize
f = benchmark_function("f1")
print(minimize(f, f.bounds, "random", max_evaluations=50).nfev)
"""
    assert run(package, code, TMPDIR=str(tmp_path / "temporary"), **homes)[0] == "50"
    assert not list(tmp_path.rglob("*.nbi"))
