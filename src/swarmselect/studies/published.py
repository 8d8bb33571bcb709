"""Where the published records are, and which runs they hold."""

from collections import Counter
from pathlib import Path

from swarmselect.studies.records import read_table
from swarmselect.studies.settings import Settings

PUBLISHED = Path("data/published")
PROVENANCE = "provenance.json"
Cell = tuple[str, str, str, str]  # study, problem, algorithm, and the settings as JSON


def published_cells(folder: Path = PUBLISHED) -> dict[Cell, int]:
    """The number of runs in each cell."""
    fields, stored = ["study", "problem", "algorithm", "settings"], Counter[Cell]()
    for file in folder.glob("*.parquet"):
        stored.update(zip(*read_table(file, fields).select(fields).to_pydict().values(), strict=True))
    # Through Settings, so that a record from before a key existed has that key's default.
    return {(*cell[:3], Settings.from_json(cell[3]).to_json()): runs for cell, runs in stored.items()}
