"""Runs in a peer's environment. Prints the subset and the CPU seconds of Boruta or mRMR on each training part."""

import json
import sys
import time

import numpy as np


def boruta(X, y, size):
    from boruta import BorutaPy
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(class_weight="balanced", max_depth=5)  # as in its README
    found = BorutaPy(forest, n_estimators=100, max_iter=100, random_state=0).fit(X, y)
    mask = found.support_ | found.support_weak_
    return mask if mask.any() else found.ranking_ == found.ranking_.min()


def mrmr(X, y, size):
    import pandas as pd
    from mrmr import mrmr_classif

    chosen = mrmr_classif(pd.DataFrame(X), pd.Series(y), size, n_jobs=1, show_progress=False)
    return np.isin(np.arange(X.shape[1]), chosen)


def measure(peer, paths, size):
    __import__(peer)
    for path in paths:
        data, started = np.load(path), time.process_time()
        mask = globals()[peer](data["X"], data["y"], size)
        yield {"mask": mask.tolist(), "seconds": time.process_time() - started}


if __name__ == "__main__":
    print(json.dumps(list(measure(sys.argv[1], **json.loads(sys.argv[2])))))
