"""The published records. Nothing reads one of these files without checking it."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from swarmselect.files import replacing, write_text
from swarmselect.problems.data import Shelf
from swarmselect.project import project_with
from swarmselect.studies.records import IDENTITY, read_records, read_table
from swarmselect.studies.runs import Run
from swarmselect.studies.store import Index, Place

PUBLISHED = Path("data/published")
PROVENANCE = "provenance.json"


class Altered(ValueError):
    """A published file is not the one that was published."""


class Published:
    def __init__(self, folder: Path | None = None) -> None:
        """By default those in or above the working folder, or else those that came with the package."""
        self.folder = folder or project_with(PUBLISHED / PROVENANCE) / PUBLISHED
        if not (self.folder / PROVENANCE).exists():
            raise ValueError(f"{self.folder} holds no published records, since it has no {PROVENANCE}.")
        self._indexes: dict[str, Index] = {}

    @cached_property
    def _entries(self) -> dict[str, dict[str, Any]]:
        files = json.loads((self.folder / PROVENANCE).read_text("utf-8"))["files"]
        return {Path(name).stem: entry for name, entry in files.items()}

    @property
    def studies(self) -> list[str]:
        return list(self._entries)

    def unchecked_file(self, study: str) -> Path:
        return self.folder / f"{study}.parquet"

    def file(self, study: str) -> Path:
        if study not in self._entries:
            raise ValueError(f"{self.folder} holds no records of the study {study}.")
        path = self.unchecked_file(study)
        if _sha256(path) != self._entries[study]["sha256"]:
            raise Altered(f"The checksum of {path} is not the published one. Restore the file.")
        return path

    def presentation(self, study: str) -> dict[str, Any]:
        return dict(self._entries[study].get("keys", {}))

    def index(self, study: str) -> Index:
        """A study's runs, in their order; none if it is not published."""
        if study not in self._entries:
            return {}
        if study not in self._indexes:
            self._indexes[study] = index_of(self.file(study))
        return self._indexes[study]

    def add(self, study: str, file: Path, presentation: Mapping[str, Any], commit: str) -> None:
        """Publish a study's records."""
        table = read_table(file)
        with replacing(self.unchecked_file(study)) as partial:
            shutil.copyfile(file, partial)
        self._entries[study] = {
            "sha256": _sha256(file),
            "published": date.today().isoformat(),
            "from_commit": commit,
            "runs": len(table),
            "keys": dict(presentation),
            "cpu_seconds": round(sum(table["seconds"].to_pylist())),
            "environments": [json.loads(environment) for environment in table["environment"].unique().to_pylist()],
        }
        files = {f"{name}.parquet": entry for name, entry in self._entries.items()}
        write_text(self.folder / PROVENANCE, json.dumps({"files": files}, indent=2) + "\n")


def index_of(file: Path) -> Index:
    records = read_records(file, [*IDENTITY, "rows", "features", "trace_first"])
    return {Run.of(record, Shelf()).key: Place(file, row) for row, record in enumerate(records)}


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
