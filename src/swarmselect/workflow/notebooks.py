"""The step that runs a notebook."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import nbclient
import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager

from swarmselect.analysis.evidence import EVIDENCE_VARIABLE, Evidence

PREAMBLE = "--IPKernelApp.exec_lines=from swarmselect.garbage import collect_seldom; collect_seldom()"


def execute(source: str, evidence: Evidence, output: str) -> None:
    """On this workflow's records, leaving out whatever would differ between two runs of it."""
    book = jupytext.read(source)
    # With no folders to search, "python3" is this interpreter's own kernel, and not one that the user has installed.
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory() as folder:
        os.environ[EVIDENCE_VARIABLE] = str(Path(folder, "evidence.json"))
        Path(os.environ[EVIDENCE_VARIABLE]).write_text(json.dumps(evidence), "utf-8")
        client = nbclient.NotebookClient(
            book, kernel, record_timing=False, coalesce_streams=True, timeout=600, extra_arguments=[PREAMBLE]
        )
        client.execute(cleanup_kc=True)
    book.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    for number, cell in enumerate(book.cells):
        cell.id, cell.metadata = f"cell-{number}", {}
    nbformat.write(book, output)
