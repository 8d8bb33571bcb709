import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from swarmselect import load_dataset
from swarmselect.datasets.download import MIRROR_VARIABLE, Unavailable, fetch
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import register

# fmt: off
SMALLEST_AND_LARGEST_CLASS = {
    "aeeem-eq": (129, 195), "aeeem-jdt": (206, 791), "aeeem-lc": (64, 627), "aeeem-ml": (245, 1617),
    "aeeem-pde": (209, 1288), "sonar": (97, 111), "dermatology": (20, 112), "ionosphere": (126, 225),
    "optdigits": (554, 572), "online-news": (3764, 4164), "online-news-full": (18490, 21154), "colon": (22, 40),
    "leukemia": (25, 47), "tox-171": (39, 45), "coil20": (72, 72), "orl": (10, 10), "lung-discrete": (5, 21),
    "glass": (9, 76), "zoo": (4, 41), "lymphography": (2, 81), "spect": (55, 212), "libras": (24, 24),
    "musk1": (207, 269), "arrhythmia": (2, 245), "lsvt": (42, 84), "wine": (48, 71), "breast-cancer": (212, 357),
    "digits": (174, 183),
}
# fmt: on


@pytest.mark.parametrize("name", register())
def test_reader_against_the_real_file(name, root, tmp_path):
    entry = register()[name]
    folder = root / "data/raw" if all((root / "data/raw" / file.path).exists() for file in entry.files) else tmp_path
    for file in entry.files:
        try:
            fetch(replace(file, urls=[]), folder)
        except Unavailable:
            pytest.skip(f"{file.path} is neither in data/raw nor in the mirror")
    X, y = load(name, folder)
    counts = np.bincount(y)
    assert (X.shape, X.dtype, len(counts)) == ((entry.rows, entry.features), np.float64, entry.classes)
    assert name == "lung" or (counts.min(), counts.max()) == SMALLEST_AND_LARGEST_CLASS[name]
    assert np.isnan(X).sum() == {"dermatology": 8, "arrhythmia": 408}.get(name, 0)


def test_load_dataset_fetches_once(tmp_path, monkeypatch):
    if not (Path(os.environ.get(MIRROR_VARIABLE, tmp_path)) / "sonar").exists():
        pytest.skip("Sonar is not in the mirror")
    X, y = load_dataset("sonar", tmp_path)
    assert X.shape == (208, 60) and np.bincount(y).tolist() == [111, 97]
    monkeypatch.delenv(MIRROR_VARIABLE)
    assert (load_dataset("sonar", tmp_path)[0] == X).all()
