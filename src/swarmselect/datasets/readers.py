"""From a registered data set's original files to arrays."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.register import Dataset, dataset
from swarmselect.datasets.weka import read_arff


def read_mat(source: Path | BinaryIO, target: str) -> tuple[pd.DataFrame, list[str]]:
    """The variables with a row for each sample, and the names of the others.

    A matrix's columns become X1, X2, ...; a vector keeps its name. The samples are counted in the variable `target`.
    """
    from scipy.io import loadmat
    from scipy.sparse import issparse

    variables = {
        name: value.toarray() if issparse(value) else np.asarray(value)
        for name, value in loadmat(source, squeeze_me=True).items()
        if not name.startswith("__")
    }
    tables = {name: value for name, value in variables.items() if value.ndim in (1, 2) and not value.dtype.names}
    if not tables:
        raise ValueError("It holds no matrix or vector.")
    samples = len(tables.get(target, max(tables.values(), key=np.size)))
    frames = {}
    for name, value in tables.items():
        if samples in value.shape:
            value = value if len(value) == samples else value.T
            columns = [name] if value.ndim == 1 else [f"{name}{j + 1}" for j in range(value.shape[1])]
            frames[name] = pd.DataFrame(value, columns=columns)
    return pd.concat(frames.values(), axis=1), [name for name in variables if name not in frames]


def _read(path: Path, entry: Dataset) -> pd.DataFrame:
    if entry.format == "xlsx":
        sheets = pd.read_excel(path, sheet_name=["Data", entry.label], engine="calamine")
        return pd.concat([sheets["Data"], sheets[entry.label].set_axis([entry.label], axis=1)], axis=1)
    if entry.format in ("csv", "data"):
        header = 0 if entry.format == "csv" else None
        # As text, for Python to convert: the parser of older versions of pandas may be off in the last bit.
        frame = pd.read_csv(path, header=header, na_values="?", skipinitialspace=True, dtype=object)
        with suppress(ValueError):
            frame[entry.label] = pd.to_numeric(frame[entry.label])
        return frame
    if entry.format == "mat":
        return read_mat(path, str(entry.label))[0]
    return read_arff(path.read_text("utf-8-sig").splitlines())


def load(name: str, folder: Path) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """X in float64, with NaN for a missing cell, and y as 0, 1, ... in the order of the labels."""
    entry = dataset(name)
    if entry.format == "sklearn":
        from sklearn import datasets

        return getattr(datasets, str(entry.label))(return_X_y=True)
    frame = pd.concat([_read(folder / file.path, entry) for file in entry.files], ignore_index=True)
    labels = frame[entry.label] if entry.threshold is None else frame[entry.label] >= entry.threshold
    X = frame.drop(columns=[entry.label, *entry.drop]).to_numpy(np.float64)
    return X, np.unique(labels.to_numpy(), return_inverse=True)[1]
