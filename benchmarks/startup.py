"""The time to a first result, with numba's cache empty and then filled, against the imports that nothing can avoid."""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.common import shuffled
from benchmarks.processes import SWARMSELECT, run

IMPORTS = "import numba, pandas, sklearn.model_selection, sklearn.neighbors"
MINIMIZE = "from swarmselect import minimize; minimize(lambda x: x @ x, [(-5, 5)] * 5)"
SELECT = """
from sklearn.datasets import load_wine
from swarmselect import SwarmSelector
SwarmSelector("knn").fit(*load_wine(return_X_y=True))
"""


def commands(folder):
    yield "minimize", (sys.executable, "-c", MINIMIZE)
    yield "SwarmSelector, wine", (sys.executable, "-c", SELECT)
    for name in ("sonar", "optdigits"):
        X, y = shuffled(name)
        file = folder / f"{name}.csv"
        pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(file, index=False)
        yield f"select --model knn, {name}", (SWARMSELECT, "select", file, "--target", "y", "--model", "knn")


def tables():
    imports, rows = min(run(sys.executable, "-c", IMPORTS) for _ in range(3)), []
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, command) in enumerate(commands(Path(folder))):
            cold, warm = (run(*command, NUMBA_CACHE_DIR=f"{folder}/{number}") for _ in range(2))
            rows.append(
                {
                    "First result": name,
                    "First run, s": f"{cold.wall:.1f}",
                    "Its CPU, s": f"{cold.cpu:.1f}",
                    "Times the imports": f"{cold.wall / imports.wall:.1f}",
                    "Later runs, s": f"{warm.wall:.1f}",
                }
            )
    title = f"From process start, wall clock (importing pandas, scikit-learn and numba takes {imports.wall:.2f} s)"
    yield title, pd.DataFrame(rows)
