"""What the commands share: progress and notes."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


def printable(text: str) -> str:
    """Without the control characters by which a column's name could drive the terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """Yields the function that marks so many steps as done, one by default."""
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(description, total=total)
        yield lambda steps=1: bar.advance(task, steps)
