"""Held-out accuracy of the default search and of the peers with their documented settings."""

import pandas as pd
from joblib import Parallel, delayed
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from benchmarks.common import SELECTORS, cpu_seconds, peer_selection, shuffled
from swarmselect import SwarmSelector

DATA = ("sonar", "ionosphere", "leukemia", "musk1", "arrhythmia", "lsvt")  # none had a part in designing it


def one_fold(name, X, y, train, test):
    X, rows = MinMaxScaler().fit(X[train]).transform(X), []
    selector = SwarmSelector(cv=5, scoring="accuracy", random_state=0)
    selector.fit(X[train], y[train])  # loads the compiled code
    seconds, ours = cpu_seconds(selector.fit, X[train], y[train])
    found = {"swarmselect": {"mask": ours.support_, "seconds": seconds}}
    for contender, result in (
        found | {peer: peer_selection(peer, X[train], y[train], False) for peer in SELECTORS}
    ).items():
        kept = X[:, result["mask"]]
        accuracy = KNeighborsClassifier().fit(kept[train], y[train]).score(kept[test], y[test])
        rows.append({"Data": name, "Selector": contender, "accuracy": accuracy, "seconds": result["seconds"]})
    return rows


def tables():
    data = {name: shuffled(name) for name in DATA}
    folds = [(name, X, y, *split) for name, (X, y) in data.items() for split in StratifiedKFold(5).split(X, y)]
    runs = pd.DataFrame(row for rows in Parallel(-1)(delayed(one_fold)(*fold) for fold in folds) for row in rows)
    accuracy = runs.pivot_table("accuracy", "Data", "Selector", sort=False)
    accuracy.loc["Mean"] = accuracy.mean()
    accuracy.loc["CPU seconds per fit"] = runs.groupby("Selector").seconds.mean()
    yield "Held-out accuracy over 5 outer folds", accuracy.map("{:.3f}".format).reset_index()
