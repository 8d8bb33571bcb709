"""A folder of finished runs, and the batches in which the missing ones are made."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from swarmselect.files import digest_of_json
from swarmselect.problems.data import Shelf
from swarmselect.studies.records import Records, gather, read_records, write_lines
from swarmselect.studies.runs import Run, RunKey


class Place(NamedTuple):
    """Where a run's record is."""

    file: Path
    row: int


Index = dict[RunKey, Place]


@dataclass(frozen=True)
class Batch:
    """Runs that one job makes, and writes to one file."""

    study: str
    runs: list[Run]
    file: Path

    @property
    def seconds(self) -> float:
        return sum(run.seconds for run in self.runs)

    def places(self) -> Index:
        return {run.key: Place(self.file, row) for row, run in enumerate(self.runs)}

    def perform(self) -> None:
        write_lines([run.perform(self.study) for run in self.runs], self.file)


class Store:
    """Files are written whole, under names that follow from their content, and are never changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _files(self) -> dict[Path, Index]:
        """Each file's runs as of the first look, but for those whose source code has been edited since."""
        files: dict[Path, Index] = {}
        for file in sorted(self.folder.glob("[!.]*.jsonl")):
            files[file] = {}
            for row, record in enumerate(read_records(file)):
                run = Run.of(record, Shelf())
                if record.get("code") == run.experiment.code:
                    files[file][run.key] = Place(file, row)
        return files

    def index(self, study: str) -> Index:
        """Every run in the store. Of two copies, the one made for this study counts."""
        index: Index = {}
        for file in sorted(self._files, key=lambda file: file.stem.rpartition(".")[0] == study):
            index |= self._files[file]
        return index

    def batches(self, study: str, runs: Iterable[Run], seconds: float, apart: Callable[[Run], Hashable]) -> list[Batch]:
        """Cut runs into batches of about so many seconds. Runs that differ in `apart` share no batch."""
        groups: dict[Hashable, list[Run]] = {}
        for run in runs:
            groups.setdefault(apart(run), []).append(run)
        pieces = itertools.chain.from_iterable(_cut(group, seconds) for group in groups.values())
        return [Batch(study, piece, self._file_for(study, piece)) for piece in pieces]

    def _file_for(self, study: str, runs: list[Run]) -> Path:
        content = [(run.key, run.experiment.code) for run in runs]
        for attempt in itertools.count():  # a file that has lost lines keeps its name
            file = self.folder / f"{study}.{digest_of_json([content, attempt])}.jsonl"
            if file not in self._files:
                break
        return file


def _cut(runs: list[Run], seconds: float) -> Iterator[list[Run]]:
    piece, total = [], 0.0
    for run in runs:
        piece.append(run)
        total += run.seconds
        if total >= seconds:
            yield piece
            piece, total = [], 0.0
    if piece:
        yield piece


def collect(study: str, runs: Iterable[Run], index: Index) -> Records:
    return gather((run.identity(study), *index[run.key]) for run in runs)
