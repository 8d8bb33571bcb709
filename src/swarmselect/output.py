"""An output folder in which a command replaces only what a command wrote."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from swarmselect.files import replacing

LEDGER = ".swarmselect-files"  # a line for each file that was written: its SHA-256, a space and its path


@contextmanager
def own_files(folder: Path, source: Path | None, patterns: Sequence[str]) -> Iterator[None]:
    """Let the block write files that match `patterns`, unless one is there already that is not ours, or was edited.

    If the block succeeds, the matching files of an earlier run that it did not write again are removed.
    """
    ledger = _read_ledger(folder)
    earlier = _matching(folder, patterns)
    for name in earlier:
        path = folder / name
        if source and path.is_file() and path.samefile(source):
            raise ValueError(f"Writing to {folder} would overwrite the input. Choose another folder.")
        if not path.is_file() or ledger.get(name) != _checksum(path):
            raise ValueError(f"{path} was not written by swarmselect, or was edited. Move it, or give another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        present = _matching(folder, patterns)
        written = [name for name, stamp in present.items() if stamp != earlier.get(name)]
        if written:
            _write_ledger(folder, ledger | {name: _checksum(folder / name) for name in written})
    for name in present.keys() - written:
        (folder / name).unlink()


def _matching(folder: Path, patterns: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Each matching file's path in the folder, and a stamp that changes when the file is written."""
    stats = {path: path.lstat() for pattern in patterns for path in folder.glob(pattern)}
    return {path.relative_to(folder).as_posix(): (stat.st_ino, stat.st_mtime_ns) for path, stat in stats.items()}


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_ledger(folder: Path) -> dict[str, str]:
    if not (folder / LEDGER).is_file():
        return {}
    lines = (folder / LEDGER).read_text("utf-8").splitlines()
    return {name: checksum for checksum, _, name in (line.partition(" ") for line in lines)}


def _write_ledger(folder: Path, ledger: dict[str, str]) -> None:
    with replacing(folder / LEDGER) as partial:
        partial.write_text("".join(f"{checksum} {name}\n" for name, checksum in ledger.items()), "utf-8")
