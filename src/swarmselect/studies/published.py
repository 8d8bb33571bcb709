"""Where the published records are, and which runs they hold."""

import json
from collections import Counter
from pathlib import Path

from swarmselect.studies.records import read_table
from swarmselect.studies.settings import Settings

PUBLISHED = Path("data/published")
PROVENANCE = "provenance.json"
Cell = tuple[str, str, str, str]


def cell_key(study: str, problem: str, algorithm: str, settings: Settings) -> Cell:
    return study, problem, algorithm, settings.to_json()


def published_cells(folder: Path = PUBLISHED) -> dict[Cell, int]:
    """The number of runs for each study, problem, algorithm and settings."""
    cells: Counter[Cell] = Counter()
    for file in folder.glob("*.parquet"):
        rows = read_table(file, ["study", "problem", "algorithm", "settings"]).to_pylist()
        cells.update(
            cell_key(row["study"], row["problem"], row["algorithm"], Settings(**json.loads(row["settings"])))
            for row in rows
        )
    return cells
