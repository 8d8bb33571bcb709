"""Time and memory at the largest sizes: the command's limits, and the scorer at ten times the papers' data."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.processes import SWARMSELECT, run

SCALE = """
import sys, time, numpy as np
from swarmselect import KNNScorer
n, d = map(int, sys.argv[1:])
rng = np.random.default_rng(0)
KNNScorer(rng.normal(size=(50, 60)), np.arange(50) % 2).accuracy(np.arange(60) < 30)
scorer = KNNScorer(rng.normal(size=(n, d)), rng.integers(2, size=n))
masks = rng.permuted(np.tile(np.arange(d) % 2 == 0, (min(100, 2 + 10**11 // (n * n * d)), 1)), axis=1)
started = time.process_time()
scorer.accuracy(masks)
print((time.process_time() - started) / len(masks))
"""


def select(file, **keywords):
    return run(SWARMSELECT, "select", file, "--target", "y", "--model", "knn", **keywords)


def write_table(file, rows):
    X, y = make_classification(rows, 20, n_informative=5, random_state=0)
    pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(file, index=False, float_format="%.4f")


def command_rows(file):
    write_table(file, 1000)
    select(file)  # compiles, if nothing has yet
    for rows in (20_000, 200_000):
        write_table(file, rows)
        yield f"{rows:,} × 20", select(file)
    digits = np.random.default_rng(0).integers(10, size=(8_000_000, 3), dtype=np.uint8)
    lines = np.tile(np.frombuffer(b"0,0,0\n", np.uint8), (len(digits), 1))
    lines[:, ::2] += digits
    file.write_bytes(b"a,b,y\n" + lines.tobytes())
    refusal = select(file, fails=True)
    if "rows" not in refusal.errors or "Traceback" in refusal.errors:
        raise RuntimeError(f"The file was not refused for its rows:\n{refusal.errors}")
    yield "8,000,000 × 2, which is refused", refusal


def tables():
    with tempfile.TemporaryDirectory() as folder:
        measured = list(command_rows(Path(folder, "table.csv")))
    rows = [(shape, f"{used.wall:.1f}", f"{used.cpu:.1f}", f"{used.megabytes:.0f}") for shape, used in measured]
    yield "select --model knn on large files", pd.DataFrame(rows, columns=["Shape", "Wall, s", "CPU, s", "Peak MB"])

    rows = []
    for n, d in ((8000, 58), (80000, 58), (200, 7000), (200, 70000)):
        used = run(sys.executable, "-c", SCALE, n, d)
        seconds = float(used.output)
        rows.append(
            {
                "Shape": f"{n:,} × {d:,}",
                "Seconds per subset": f"{seconds:.3g}",
                "ps / (rows² × features)": f"{1e12 * seconds / (n * n * d):.1f}",
                "Peak MB": f"{used.megabytes:.0f}",
            }
        )
    yield "The scorer on normal noise, which nothing can prune", pd.DataFrame(rows)
