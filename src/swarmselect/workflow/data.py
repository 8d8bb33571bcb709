"""The steps that turn a data set's files into arrays."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from swarmselect.datasets.download import Unavailable, fetch
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import dataset


def download(name: str, folder: str, output: str) -> None:
    failures = []
    for file in dataset(name).files:
        try:
            fetch(file, Path(folder))
        except Unavailable as error:
            failures.append(str(error))
    if failures:
        sys.exit("\n".join(failures))
    np.savez(output, *load(name, Path(folder)))


def read_own(path: str, target: str, output: str, group: str | None = None, ignore: Sequence[str] = ()) -> None:
    from swarmselect.datasets.user.table import load_table

    table = load_table(Path(path), target, group, ignore, task="classification")
    print(*table.notes, sep="\n")
    np.savez(output, *table.arrays())
