"""The benchmarks' clock, data and peers."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.impute import SimpleImputer

from swarmselect.datasets.download import fetch
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import dataset

HERE = Path(__file__).parent
# Their pins conflict, so each has an environment of its own.
PEERS = {
    "mealpy": ["mealpy==3.0.3"],
    "mealpy-cec": ["mealpy==3.0.3", "minionpy==1.9.1"],
    "evolopy": ["EvoloPy==4.0.6"],
    "pyswarms": ["pyswarms==1.3.0"],
    "pygmo": ["pygmo==2.20.0"],
    "mafese": ["mafese==1.0.0", "plotly<6", "kaleido==0.2.1"],
    "zoofs": ["zoofs==0.1.26", "scikit-learn"],
    "boruta": ["Boruta==0.4.3"],
    "mrmr": ["mrmr-selection==0.2.8"],
    "sklearn-genetic-opt": ["sklearn-genetic-opt==0.12.0", "pandas"],
}


SELECTORS = ("mafese", "zoofs", "sklearn-genetic-opt")


def cpu_seconds(function, *arguments, **keywords):
    started = time.process_time()
    result = function(*arguments, **keywords)
    return time.process_time() - started, result


def shuffled(name):
    """A registered data set, with its rows shuffled and its gaps filled."""
    folder = Path("data/raw")
    for file in dataset(name).files:
        fetch(file, folder)
    X, y = load(name, folder)
    order = np.random.default_rng(0).permutation(len(y))
    return SimpleImputer(strategy="median").fit_transform(X)[order], y[order]


def ask_peer(peer, script, **request):
    """Run a script of `peers/` in the peer's environment, and return the JSON on its last line of output."""
    environment = HERE / ".peers" / peer
    python = environment.absolute() / "bin" / "python"
    if not (environment / "installed").exists():
        subprocess.run(
            [sys.executable, "-m", "uv", "venv", "-q", "--clear", "-p", sys.executable, environment], check=True
        )
        subprocess.run([sys.executable, "-m", "uv", "pip", "install", "-q", "-p", python, *PEERS[peer]], check=True)
        (environment / "installed").touch()
    with tempfile.TemporaryDirectory() as folder:  # some of them leave files behind
        command = [python, HERE.absolute() / "peers" / script, peer, json.dumps(request)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{peer} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def peer_selection(peer, X, y, equal):
    """With `equal`, on 5 folds and about 400 subsets. Otherwise as the peer's own documentation sets it up."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder, "data.npz"), X=X, y=y)
        return ask_peer(peer, "select_features.py", path=str(Path(folder, "data.npz")), equal=equal)
