"""The steps that turn a data set's files into arrays."""

import sys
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
    X, y = load(name, Path(folder))
    np.savez(output, X=X, y=y)


def read_own(path: str, target: str, output: str) -> None:
    from swarmselect.datasets.user_table import load_table

    X, y = load_table(Path(path), target, task="classification").arrays()
    np.savez(output, X=X, y=y)
