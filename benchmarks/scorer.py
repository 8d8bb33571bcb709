"""Milliseconds per subset, for masks never seen before, against scikit-learn's cross_val_score."""

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.common import cpu_seconds, shuffled
from swarmselect import KNNScorer
from swarmselect.scoring.plain import plain_accuracy

TARGETS = {"sonar": 200, "aeeem-eq": 100, "aeeem-jdt": 25, "aeeem-ml": 14, "optdigits": 8, "online-news": 8}
TARGETS |= {"colon": 100, "leukemia": 40, "tox-171": 15, "orl": 12, "coil20": 5}


def multiply_adds_per_second():
    matrix = np.ones((1500, 1500), np.float32)
    return 1500**3 / min(cpu_seconds(np.matmul, matrix, matrix.copy())[0] for _ in range(5))


def measure(name, X, y, rate, few=False):
    rng, splits, (n, d) = np.random.default_rng(0), list(StratifiedKFold(5).split(X, y)), X.shape
    scorer, ours, theirs = KNNScorer(X, y, splits), [], []
    for _ in range(5):  # in turns, so that both feel the same drift in the machine
        draws = rng.random((100, d))
        masks = draws <= np.sort(draws)[np.arange(100), 1 + np.arange(100) % 4, None] if few else draws < 0.5
        seconds, scores = cpu_seconds(scorer.accuracy, masks)
        ours.append(seconds / 100)
        baseline = (cpu_seconds(cross_val_score, KNeighborsClassifier(), X[:, m], y, cv=splits)[0] for m in masks[:8])
        theirs.append(np.mean(list(baseline)))
    if scores[0] != plain_accuracy(X, y, splits, masks[0]):
        raise AssertionError(f"The scorer is not exact on {name}.")
    ours, theirs, arithmetic = np.median(ours), np.median(theirs), 0.4 * n * n * masks.sum(axis=1).mean() / rate
    times = {
        "scikit-learn, ms": f"{1e3 * theirs:.1f}",
        "Ours, ms": f"{1e3 * ours:.3g}",
        "Ratio": f"{theirs / ours:.1f}×",
    }
    return (
        {"Data": name, "Shape": f"{n} × {d}"}
        | times
        | ({} if few else {"Time / arithmetic": f"{ours / arithmetic:.2f}"})
    )


def tables():
    rate, rng = multiply_adds_per_second(), np.random.default_rng(0)
    rows = [measure(name, *shuffled(name), rate) | {"Target": f"{target}×"} for name, target in TARGETS.items()]
    yield f"Scorer, half of the features (arithmetic: {rate / 1e9:.0f} G multiply-adds a second)", pd.DataFrame(rows)
    others = {name: shuffled(name) for name in ("musk1", "lsvt", "spect", "digits")}
    others["normal noise"] = rng.normal(size=(4000, 40)), rng.integers(4, size=4000)
    others["random bits"] = rng.integers(2, size=(4000, 24)).astype(float), rng.integers(2, size=4000)
    yield "Scorer, other shapes and tie-heavy data", pd.DataFrame(measure(n, *data, rate) for n, data in others.items())
    few = {name: shuffled(name) for name in ("sonar", "aeeem-ml", "optdigits", "online-news", "leukemia")}
    yield "Scorer, 2 to 5 features", pd.DataFrame(measure(name, *data, rate, few=True) for name, data in few.items())
