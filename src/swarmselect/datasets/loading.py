"""A registered data set by name, for use outside the workflow."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from swarmselect.datasets.download import fetch
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import dataset


def cache_folder() -> Path:
    return user_cache_path("swarmselect") / "data"


def load_dataset(name: str, folder: str | Path | None = None) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """X and y of one of the papers' data sets, such as "sonar". NaN is a missing value, and the classes are 0, 1, ...

    Files that are not yet in `folder`, by default the user's cache folder, are downloaded and checked. The variable
    SWARMSELECT_DATA_MIRROR may name a folder to copy them from instead.
    """
    folder = cache_folder() if folder is None else Path(folder)
    for file in dataset(name).files:
        fetch(file, folder)
    return load(name, folder)
