"""The time to a first result, and time and memory at ten times the papers' sizes. Each is a new process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.common import shuffled

MINIMIZE = "from swarmselect import minimize; minimize(lambda x: x @ x, [(-5, 5)] * 5)"
SELECT = """
from sklearn.datasets import load_wine
from swarmselect import SwarmSelector
SwarmSelector().fit(*load_wine(return_X_y=True))
"""
SCALE = """
import resource, sys, time, numpy as np
from swarmselect import KNNScorer
n, d = map(int, sys.argv[1:])
rng = np.random.default_rng(0)
KNNScorer(rng.normal(size=(50, 60)), np.arange(50) % 2).accuracy(np.arange(60) < [[20], [60]])
scorer = KNNScorer(rng.normal(size=(n, d)), rng.integers(2, size=n))
masks = rng.permuted(np.tile(np.arange(d) % 2 == 0, (min(100, 2 + 10**11 // (n * n * d)), 1)), axis=1)
started = time.process_time()
scorer.accuracy(masks)
print((time.process_time() - started) / len(masks), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def wall_seconds(*command, **environment):
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return f"{time.perf_counter() - started:.1f}"


def tables():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, code in (("minimize", MINIMIZE), ("SwarmSelector", SELECT)):
            cold, warm = (
                wall_seconds(sys.executable, "-c", code, NUMBA_CACHE_DIR=f"{folder}/{name}") for _ in range(2)
            )
            rows.append({"First result": name, "Cold cache, s": cold, "Warm cache, s": warm})
        for name in ("sonar", "leukemia", "optdigits"):
            X, y = shuffled(name)
            pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(f"{folder}/{name}.csv", index=False)
            command = Path(sys.executable).with_name("swarmselect"), "select", f"{folder}/{name}.csv", "--target", "y"
            cold, warm = (wall_seconds(*command, NUMBA_CACHE_DIR=f"{folder}/{name}") for _ in range(2))
            rows.append({"First result": f"swarmselect select, {name}", "Cold cache, s": cold, "Warm cache, s": warm})
    yield "From process start, wall clock", pd.DataFrame(rows)

    rows = []
    for n, d in ((8000, 58), (80000, 58), (200, 7000), (200, 70000)):
        output = subprocess.run([sys.executable, "-c", SCALE, str(n), str(d)], check=True, capture_output=True).stdout
        seconds, megabytes = map(float, output.split())
        per_term = {"ps / (rows² × features)": f"{1e12 * seconds / (n * n * d):.1f}", "Peak MB": f"{megabytes:.0f}"}
        rows.append({"Shape": f"{n:,} × {d:,}", "Seconds per subset": f"{seconds:.3g}"} | per_term)
    yield "Size, on normal noise, which nothing can prune", pd.DataFrame(rows)
