"""What the commands share: progress, notes, and an output folder that spares the input."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import Progress


def printable(text: str) -> str:
    """Without the control characters by which a column's name could drive the terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[], None]]:
    """Yields the function that marks one step as done."""
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)


def prepare_output(folder: Path, source: Path, patterns: Iterable[str]) -> None:
    """Make the folder before the long work, and refuse if a file to be written there is the input."""
    if any(path.samefile(source) for pattern in patterns for path in folder.glob(pattern) if path.exists()):
        raise ValueError(f"Writing to {folder} would overwrite the input. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
