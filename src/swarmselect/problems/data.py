"""Where a selection task's rows come from: the register, or a user's file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.register import dataset
from swarmselect.files import digest, digest_of_json
from swarmselect.problems.contender import Settings

DATA_FOLDER = Path("data/raw")
ANY_TASK = "auto"  # classification or regression, as the target suggests


class Arrays(NamedTuple):
    X: NDArray[np.float64]  # NaN for a missing value
    y: NDArray[Any]  # the classes as 0, 1, ..., or a regression target
    groups: NDArray[np.intp] | None = None
    from_user: bool = False  # then samples keep rare classes and wild values are drawn in, as in `select`
    notes: tuple[str, ...] = ()  # on how a user's file was read

    @property
    def classes(self) -> bool:
        return self.y.dtype.kind != "f"


@dataclass(frozen=True)
class Shelf:
    """Where registered data sets are kept, and whether one that is missing may be downloaded."""

    folder: Path = DATA_FOLDER
    download: bool = True


class Source(ABC):
    checksum: str  # of all that decides the arrays

    @abstractmethod
    def settings(self) -> Settings: ...

    @abstractmethod
    def fetch(self) -> None: ...

    @abstractmethod
    def arrays(self) -> Arrays: ...

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """Rows and features."""

    @property
    def registered(self) -> str | None:
        """Its name in the register."""
        return None


@dataclass(frozen=True)
class Registered(Source):
    name: str
    checksum: str
    shelf: Shelf

    @classmethod
    def current(cls, name: str, shelf: Shelf) -> "Registered":
        return cls(name, digest_of_json(dataset(name).reading), shelf)

    def settings(self) -> Settings:
        return {"checksum": self.checksum}

    def arrays(self) -> Arrays:
        if self != self.current(self.name, self.shelf):
            raise ValueError(f"These runs were made on other data than the {self.name} that is registered now.")
        return _load_registered(self)

    def fetch(self) -> None:
        from swarmselect.datasets.download import fetch  # slow to import, and planning and analysis need no data

        for file in dataset(self.name).files:
            fetch(file if self.shelf.download else replace(file, urls=[]), self.shelf.folder)

    @property
    def shape(self) -> tuple[int, int]:
        return dataset(self.name).rows, dataset(self.name).features

    @property
    def registered(self) -> str:
        return self.name


@dataclass(frozen=True)
class UserFile(Source):
    path: Path
    reading: Mapping[str, Any]  # the arguments of `load_table`: target, group, ignore, ...
    checksum: str

    @classmethod
    def current(cls, path: str | Path, **reading: Any) -> "UserFile":
        if not Path(path).is_file():
            raise ValueError(f"There is no file {path}.")
        given = {name: value for name, value in reading.items() if value not in (None, [], (), False)}
        return cls(Path(path), given, digest_of_json([digest(Path(path).read_bytes()), given]))

    def settings(self) -> Settings:
        return {"checksum": self.checksum, "path": str(self.path), "reading": dict(self.reading)}

    def arrays(self) -> Arrays:
        return _load_user_file(self)

    def fetch(self) -> None:
        from swarmselect.datasets.download import Unavailable

        if not self.path.is_file():
            raise Unavailable(f"There is no file {self.path}.")

    @property
    def shape(self) -> tuple[int, int]:
        rows, features = self.arrays().X.shape
        return rows, features

    def __hash__(self) -> int:
        return hash(self.checksum)


def stored_source(name: str, stored: Mapping[str, Any], shelf: Shelf) -> Source:
    """The inverse of `Source.settings`."""
    if "path" in stored:
        return UserFile(Path(stored["path"]), stored["reading"], stored["checksum"])
    return Registered(name, stored["checksum"], shelf)


@lru_cache(maxsize=4)
def _load_registered(source: Registered) -> Arrays:
    from swarmselect.datasets.readers import load

    source.fetch()
    return Arrays(*load(source.name, source.shelf.folder))


@lru_cache(maxsize=4)
def _load_user_file(source: UserFile) -> Arrays:
    from swarmselect.datasets.user.table import load_table

    if source != UserFile.current(source.path, **source.reading):
        raise ValueError(f"{source.path} has changed since these runs were planned.")
    task = source.reading.get("task", "classification")
    table = load_table(source.path, **{**source.reading, "task": None if task == ANY_TASK else task})
    X, y = table.arrays()[:2]
    notes = tuple(note.replace("kept or dropped whole", "each level a feature") for note in table.notes)
    return Arrays(X, y, table.groups, from_user=True, notes=notes)
