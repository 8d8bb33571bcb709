"""The step that gathers a study's runs into one file."""

from pathlib import Path
from typing import Any

from swarmselect.studies.records import gather, write_table


def collect(wanted: list[tuple[dict[str, Any], str, int]], output: str) -> None:
    write_table(gather((identity, Path(file), row) for identity, file, row in wanted), Path(output))
