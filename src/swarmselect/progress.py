"""How far a long job has come, and the time that is left."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

LOG_SECONDS = 5  # before the first line in a log; the gaps then grow


def _time_left(first: tuple[float, float], last: tuple[float, float]) -> str:
    """From the seconds and the share done at two steps. The wait for the first is mostly compiling and starting."""
    seconds, share = last[0] - first[0], last[1] - first[1]
    if math.isclose(last[1], 1):
        return f"{timedelta()} left"
    if not share:
        return "estimating the time left"
    return f"{timedelta(seconds=round(seconds * (1 - last[1]) / share))} left"


@contextmanager
def share_done(description: str, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Yields the function that marks a share of the work as done. A terminal gets a bar, and a log gets lines."""
    console = Console(stderr=True)
    columns = (TextColumn(description), BarColumn(), TaskProgressColumn(), TextColumn("{task.fields[left]}"))
    started = time.monotonic()
    done, next_line = 0.0, float(LOG_SECONDS)
    steps: list[tuple[float, float]] = []
    with Progress(*columns, console=console, disable=not (shown and console.is_terminal)) as bar:
        task = bar.add_task(description, total=1, left="")

        def advance(share: float) -> None:
            nonlocal done, next_line
            done = min(done + share, 1)
            elapsed = time.monotonic() - started
            steps.append((elapsed, done))
            left = _time_left(steps[0], steps[-1])
            bar.update(task, completed=done, left=left)
            if shown and not console.is_terminal and (elapsed >= next_line or math.isclose(done, 1)):
                print(f"{description}: {done:.0%} done, {left}", file=sys.stderr)
                next_line = 1.2 * elapsed + LOG_SECONDS

        yield advance
        bar.update(task, completed=1, left="")
