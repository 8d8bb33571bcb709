"""The definition of exact: a plain float64 KNN that shares no code with the kernel."""

from typing import Any

import numpy as np


def plain_accuracy(X: Any, y: Any, splits: Any, mask: Any, k: int = 5) -> float:
    """The mean of the fold accuracies. Ties go to the lowest row index, then to the smallest label."""
    columns, labels = np.asarray(X, dtype=np.float64).T[np.flatnonzero(mask)], np.unique(y, return_inverse=True)[1]
    if not len(columns):
        return 0.0
    accuracies = []
    for train, test in splits:
        train, right = np.sort(train), 0
        trained = columns[:, train]
        for queries in np.array_split(test, 1 + len(test) * len(train) // 50_000):
            distances = np.zeros((len(queries), len(train)))
            for asked, known in zip(columns[:, queries], trained, strict=True):
                distances += (asked[:, None] - known) ** 2
            for query, row in zip(queries, distances, strict=True):
                close = np.flatnonzero(row <= np.partition(row, k - 1)[k - 1])
                nearest = train[close[np.argsort(row[close], kind="stable")[:k]]]
                right += np.bincount(labels[nearest]).argmax() == labels[query]
        accuracies.append(right / len(test))
    return float(np.mean(accuracies))
