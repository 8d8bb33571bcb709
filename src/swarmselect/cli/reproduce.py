"""`swarmselect reproduce`."""

import os
import signal
from collections.abc import Sequence
from pathlib import Path

from swarmselect.cli.console import tell
from swarmselect.datasets.download import MIRROR_VARIABLE
from swarmselect.project import installed_project
from swarmselect.workflow.layout import lay_out
from swarmselect.workflow.software import check_libraries


def run(folder: Path, demo: bool, cores: int | None, more: Sequence[str]) -> None:
    """Exits with Snakemake's status."""
    check_libraries()
    from snakemake.cli import main as snakemake

    folder = folder.resolve()
    if folder != installed_project():
        edited = lay_out(installed_project(), folder)
        tell(f"Using your edited {name}. Delete it to get the original back." for name in edited)
    if os.environ.get(MIRROR_VARIABLE):  # jobs run in the other folder
        os.environ[MIRROR_VARIABLE] = str(Path(os.environ[MIRROR_VARIABLE]).resolve())

    arguments = ["--cores", str(cores or "all"), "--snakefile", str(folder / "Snakefile"), "--directory", str(folder)]
    arguments += ["--workflow-profile", str(folder / "profiles" / ("demo" if demo else "default"))]
    tell([f"Working in {folder}. The paths below are relative to it."])
    signal.signal(signal.SIGINT, signal.default_int_handler)  # on Ctrl-C, Snakemake stops its jobs and tidies up
    snakemake([*arguments, *more])
