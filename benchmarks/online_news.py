"""An estimate of the IHHO paper's searches on the full Online News, of which we have a 20% sample.

Short searches on two generated tables, of the sample's shape and of the full one's, give the growth. That multiplies
the time of one whole search on the real sample.
"""

import numpy as np
import pandas as pd

from benchmarks.common import cpu_seconds, shuffled
from swarmselect import KNNScorer, minimize_binary
from swarmselect.datasets.register import dataset
from swarmselect.scoring.knn import knn_fitness

METHODS = ("ihho", "hho", "pso", "ssa", "ooa", "dbo")
RUNS = 10
WHOLE, SHORT = {"population": 100, "iterations": 150}, {"population": 20, "iterations": 20}


def generated(X, y, rows):
    """Each column, and the label, drawn on its own from the sample's values."""
    rng = np.random.default_rng(0)
    return np.column_stack([rng.choice(column, rows) for column in X.T]), rng.choice(y, rows)


def search_seconds(X, y, method, budget):
    fitness = knn_fitness(KNNScorer(X, y), size_weight=0.02)
    return cpu_seconds(minimize_binary, fitness, X.shape[1], method, rng=0, **budget)[0]


def tables():
    X, y = shuffled("online-news")
    full_rows = dataset("online-news-full").rows
    small, full = generated(X, y, len(y)), generated(X, y, full_rows)
    seconds = {}
    for method in METHODS:
        search_seconds(X[:1000], y[:1000], method, SHORT)  # compiles
        cases = ((X, y), WHOLE), (small, SHORT), (full, SHORT)
        seconds[method.upper()] = [search_seconds(*data, method, budget) for data, budget in cases]
    real, on_small, on_full = np.array(list(seconds.values())).T
    growth = on_full / on_small
    minutes = RUNS * real * growth / 60
    table = {
        "Algorithm": list(seconds),
        "One run on the sample, s": [f"{value:.1f}" for value in real],
        f"Growth to {full_rows:,} generated rows": [f"{value:.1f}×" for value in growth],
        f"Estimate for {RUNS} runs, minutes": [f"{value:.1f}" for value in minutes],
    }
    yield f"The full Online News: an estimated {minutes.sum():.0f} CPU minutes", pd.DataFrame(table)
