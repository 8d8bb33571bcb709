"""The step that fetches a data set, and what to say of those that could not be had."""

import sys
from pathlib import Path

from swarmselect.datasets.download import Unavailable, fetch, matches, missing_message
from swarmselect.datasets.register import dataset, register
from swarmselect.files import write_text


def download(name: str, data: str, output: str) -> None:
    failures = []
    for file in dataset(name).files:
        try:
            fetch(file, Path(data))
        except Unavailable as error:
            failures.append(str(error))
    if failures:
        sys.exit("\n".join(failures))
    write_text(Path(output), "")


def missing_data(results: Path, data: Path) -> str:
    """What to tell the user about the downloads that were tried and failed; nothing if none did."""
    tried = [log.stem for log in sorted(results.glob("logs/data/*.log")) if log.stem in register()]
    failed = [name for name in tried if not (results / "data" / f"{name}.checked").exists()]
    files = [
        file
        for name in failed
        for file in dataset(name).files
        if not (data / file.path).exists() or not matches((data / file.path).read_bytes(), file.checksum)
    ]
    return missing_message(files, data) if files else ""
