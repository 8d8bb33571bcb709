"""The data sets by name."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from swarmselect.checks import one_of


@dataclass(frozen=True)
class File:
    path: str  # <dataset>/<file>, under the data folder or a mirror
    checksum: str
    urls: list[str]
    member: str = ""  # its name inside an archive, if that is not the file's own


@dataclass(frozen=True)
class Dataset:
    title: str
    format: str
    label: str | int  # the label's column; its variable in a .mat file; its sheet in a workbook
    rows: int
    features: int
    classes: int
    licence: str
    citation: str
    files: tuple[File, ...] = ()
    drop: tuple[str | int, ...] = ()
    threshold: float | None = None  # makes two classes of a numeric label
    note: str = ""

    @property
    def reading(self) -> tuple[Any, ...]:
        """All that decides the arrays that are read."""
        return self.format, self.label, list(self.drop), self.threshold, [file.checksum for file in self.files]


@cache
def register() -> dict[str, Dataset]:
    entries: dict[str, Any] = yaml.load(Path(__file__).with_suffix(".yaml").read_text("utf-8"), yaml.CSafeLoader)
    return {
        name: Dataset(**entry | {"files": tuple(File(**file) for file in entry.get("files", ()))})
        for name, entry in entries.items()
    }


def dataset(name: str) -> Dataset:
    one_of("data set", name, register())
    return register()[name]
