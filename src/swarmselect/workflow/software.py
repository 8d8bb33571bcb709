"""The Python in which jobs run: Snakemake's own, or that of a conda environment which Snakemake makes."""

import os
import shlex
import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import yaml

from swarmselect.files import write_text
from swarmselect.sources import PACKAGE

_LIBRARIES = ("snakemake", "ipykernel", "jupytext", "nbclient", "scikit_posthocs", "statsmodels", "typst")
_FOR_CONDA = Path(".snakemake/swarmselect")


def check_libraries() -> None:
    """Most of them are first needed after the searches, which is a late time to hear of it."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise ValueError(f'The workflow needs {missing[0]}. Install it with: pip install "swarmselect[workflow]"')


def share_interpreter() -> str:
    """The command for this Python, whether or not its environment is activated.

    That is a plain `python` where it can be, since Snakemake redoes a job whose command has changed.
    """
    folder = os.path.dirname(sys.executable)
    os.environ["PATH"] = os.pathsep.join([folder, *os.get_exec_path()])
    plain = shutil.which("python", path=folder)
    if plain and os.path.samefile(plain, sys.executable):
        return "python"
    return shlex.quote(sys.executable)


def conda_environment(file: Path) -> str:
    """A copy of the environment's file with the pins written out, since Snakemake takes no other file along."""
    environment = yaml.safe_load(file.read_text("utf-8"))
    pins = file.with_name("requirements.txt").read_text("utf-8").splitlines()
    from_conda = [entry for entry in environment["dependencies"] if isinstance(entry, str)]
    environment["dependencies"] = [*from_conda, {"pip": pins}]
    copy = _FOR_CONDA.resolve() / file.name
    write_text(copy, yaml.safe_dump(environment))
    return str(copy)


def share_package() -> None:
    """Let a conda environment import this very package, and nothing else that is installed beside it."""
    link = _FOR_CONDA.resolve() / "path" / PACKAGE.name
    package = PACKAGE.resolve()
    if link.resolve() != package:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(package, target_is_directory=True)
    metadata = f"Metadata-Version: 2.1\nName: swarmselect\nVersion: {version('swarmselect')}\n"  # which records state
    write_text(link.with_name("swarmselect.dist-info") / "METADATA", metadata)
    os.environ["PYTHONPATH"] = str(link.parent)
    # conda puts an environment where its last one was in PATH, which may be behind an activated virtual environment.
    if sys.prefix != sys.base_prefix:
        own = os.path.dirname(sys.executable)
        os.environ["PATH"] = os.pathsep.join(folder for folder in os.get_exec_path() if folder != own)
