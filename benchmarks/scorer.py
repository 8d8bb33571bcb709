"""Milliseconds per subset, for masks never seen before, against scikit-learn's cross_val_score."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from benchmarks.common import cpu_seconds, shuffled
from swarmselect import KNNScorer
from swarmselect.scoring.neighbours import NeighbourScorer
from swarmselect.scoring.plain import plain_accuracy
from swarmselect.scoring.scorer import Task

ROUNDS = 5
DATA = ["sonar", "aeeem-eq", "aeeem-jdt", "aeeem-ml", "optdigits", "online-news"]
DATA += ["colon", "leukemia", "tox-171", "orl", "coil20"]


def multiply_adds_per_second():
    matrix = np.ones((1500, 1500), np.float32)
    return 1500**3 / min(cpu_seconds(np.matmul, matrix, matrix.copy())[0] for _ in range(5))


def in_turns(name, X, ours, theirs, few=False):
    """Time our score of a batch and their score of one mask in turns, so that both feel the machine's drift alike."""
    rng, (n, d), times = np.random.default_rng(0), X.shape, []
    for _ in range(ROUNDS):
        draws = rng.random((100, d))
        masks = draws <= np.sort(draws)[np.arange(100), 1 + np.arange(100) % 4, None] if few else draws < 0.5
        masks = masks[masks.any(axis=1)]
        times.append(
            [cpu_seconds(ours, masks)[0] / len(masks), np.mean([cpu_seconds(theirs, m)[0] for m in masks[:8]])]
        )
    our_time, their_time = np.median(times, axis=0)
    row = {"Data": name, "Shape": f"{n} × {d}", "scikit-learn, ms": f"{1e3 * their_time:.1f}"}
    return row | {"Ours, ms": f"{1e3 * our_time:.3g}", "Ratio": f"{their_time / our_time:.1f}×"}, our_time, masks


def measure(name, X, y, rate, few=False):
    splits = list(StratifiedKFold(5).split(X, y))
    ours, knn = KNNScorer(X, y, splits).accuracy, KNeighborsClassifier()
    row, seconds, masks = in_turns(name, X, ours, lambda m: cross_val_score(knn, X[:, m], y, cv=splits), few)
    if ours(masks[0]) != plain_accuracy(X, y, splits, masks[0]):
        raise AssertionError(f"The scorer is not exact on {name}.")
    arithmetic = 0.4 * len(X) ** 2 * masks.sum(axis=1).mean() / rate
    return row if few else row | {"Time / arithmetic": f"{seconds / arithmetic:.2f}"}


def measure_named(name, X, y, knn, scoring):
    splits = list(KFold(5).split(X))
    ours = NeighbourScorer(knn, Task(X, y, splits, scoring)).score_each
    row = in_turns(name, X, ours, lambda m: cross_val_score(knn, X[:, m], y, cv=splits, scoring=scoring))[0]
    return {"Scorer": scoring} | row


def tables():
    rate, rng = multiply_adds_per_second(), np.random.default_rng(0)
    rows = [measure(name, *shuffled(name), rate) for name in DATA]
    yield f"Scorer, half of the features (arithmetic: {rate / 1e9:.0f} G multiply-adds a second)", pd.DataFrame(rows)
    others = {name: shuffled(name) for name in ("musk1", "lsvt", "spect", "digits")}
    others["normal noise"] = rng.normal(size=(4000, 40)), rng.integers(4, size=4000)
    others["random bits"] = rng.integers(2, size=(4000, 24)).astype(float), rng.integers(2, size=4000)
    yield "Scorer, other shapes and tie-heavy data", pd.DataFrame(measure(n, *data, rate) for n, data in others.items())
    few = {name: shuffled(name) for name in ("sonar", "aeeem-ml", "optdigits", "online-news", "leukemia")}
    yield "Scorer, 2 to 5 features", pd.DataFrame(measure(name, *data, rate, few=True) for name, data in few.items())
    named = [
        ("diabetes", *load_diabetes(return_X_y=True), KNeighborsRegressor(), "r2"),
        ("friedman1", *make_friedman1(5000, 40, random_state=0), KNeighborsRegressor(), "neg_mean_squared_error"),
        ("aeeem-jdt", *shuffled("aeeem-jdt"), KNeighborsClassifier(), "roc_auc"),
        ("digits", *shuffled("digits"), KNeighborsClassifier(), "f1_macro"),
        ("sonar", *shuffled("sonar"), KNeighborsClassifier(), "matthews_corrcoef"),
        ("sonar", *shuffled("sonar"), KNeighborsClassifier(), "average_precision"),
    ]
    yield "Regression and other scorers", pd.DataFrame(measure_named(*case) for case in named)
