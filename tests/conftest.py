import os
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

from swarmselect.datasets.download import MIRROR_VARIABLE

ROOT = Path(__file__).parent.parent
matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
if os.environ.get(MIRROR_VARIABLE):  # some tests work in other folders
    os.environ[MIRROR_VARIABLE] = str(Path(os.environ[MIRROR_VARIABLE]).resolve())


@pytest.fixture(scope="session")
def root():
    return ROOT
