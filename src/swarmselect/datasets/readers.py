"""From a registered data set's original files to arrays."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from swarmselect.datasets.register import Dataset, dataset


def read_arff(path: Path) -> pd.DataFrame:
    import arff

    content = arff.loads(path.read_text("utf-8-sig"))
    return pd.DataFrame(content["data"], columns=[name for name, _ in content["attributes"]])


def read_mat(path: Path) -> pd.DataFrame:
    """A matrix's columns become X1, X2, ...; a vector keeps its name."""
    from scipy.io import loadmat
    from scipy.sparse import issparse

    frames = []
    for name, value in loadmat(path, squeeze_me=True).items():
        value = value.toarray() if issparse(value) else value
        if not name.startswith("__") and np.ndim(value) in (1, 2):
            names = [name] if value.ndim == 1 else [f"{name}{j + 1}" for j in range(value.shape[1])]
            frames.append(pd.DataFrame(value, columns=names))
    if len({len(frame) for frame in frames}) != 1:
        raise ValueError("Its variables must all have one row per sample.")
    return pd.concat(frames, axis=1)


def _read(path: Path, entry: Dataset) -> pd.DataFrame:
    if entry.format == "xlsx":
        sheets = pd.read_excel(path, sheet_name=["Data", entry.label], engine="calamine")
        return pd.concat([sheets["Data"], sheets[entry.label].set_axis([entry.label], axis=1)], axis=1)
    if entry.format in ("csv", "data"):
        header = 0 if entry.format == "csv" else None
        return pd.read_csv(path, header=header, na_values="?", skipinitialspace=True, float_precision="round_trip")
    return {"arff": read_arff, "mat": read_mat}[entry.format](path)


def load(name: str, folder: Path) -> tuple[Any, Any]:
    """X in float64, with NaN for a missing cell, and y as 0, 1, ... in the order of the labels."""
    entry = dataset(name)
    if entry.format == "sklearn":
        from sklearn import datasets

        return getattr(datasets, str(entry.label))(return_X_y=True)
    frame = pd.concat([_read(folder / file.path, entry) for file in entry.files], ignore_index=True)
    labels = frame[entry.label] if entry.threshold is None else frame[entry.label] >= entry.threshold
    X = frame.drop(columns=[entry.label, *entry.drop]).to_numpy(np.float64)
    return X, np.unique(labels.to_numpy(), return_inverse=True)[1]
