"""Runs in a peer's environment. Prints a 5-NN selection's subset, CPU seconds and number of subsets scored."""

import json
import logging
import random
import sys
import time

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier


class Counted(KNeighborsClassifier):
    fits = 0

    def fit(self, X, y):
        Counted.fits += 1
        return super().fit(X, y)


def five_folds(X, y):
    return cross_val_score(Counted(), X, y, cv=5).mean() if X.shape[1] else 0.0


def mafese(X, y, equal):
    from mafese import MhaSelector
    from mafese.utils.mealpy_util import FeatureSelectionProblem

    class FiveFolds(FeatureSelectionProblem):
        def obj_func(self, solution):
            mask = self.decode_solution(solution)["my_var"] > 0
            accuracy = five_folds(X[:, mask], y)
            return [0.99 * accuracy - 0.01 * mask.mean(), accuracy, mask.sum()]

    budget = {"epoch": 20, "pop_size": 20} if equal else None
    selector = MhaSelector(
        "classification", "AS", Counted(), optimizer="BaseGA", optimizer_paras=budget, seed=0, verbose=False
    )
    selector.fit(X, y, fs_problem=FiveFolds if equal else None)
    return selector.selected_feature_masks


def zoofs(X, y, equal):
    import pandas as pd
    from sklearn.model_selection import train_test_split
    from zoofs import ParticleSwarmOptimization

    def error(model, X_train, y_train, X_valid, y_valid):
        return 1 - (
            five_folds(X_train.to_numpy(), y_train) if equal else model.fit(X_train, y_train).score(X_valid, y_valid)
        )

    frame = pd.DataFrame(X).rename(columns=str)
    X_train, X_valid, y_train, y_valid = (frame, frame, y, y) if equal else train_test_split(frame, y, random_state=0)
    search = ParticleSwarmOptimization(error, n_iteration=20, population_size=20, minimize=True)  # as in its README
    return frame.columns.isin(search.fit(Counted(), X_train, y_train, X_valid, y_valid, verbose=False))


def sklearn_genetic_opt(X, y, equal):
    from sklearn_genetic import GAFeatureSelectionCV

    budget = (
        {"cv": 5, "population_size": 20, "generations": 10} if equal else {"population_size": 30, "generations": 20}
    )
    return GAFeatureSelectionCV(Counted(), scoring="accuracy", verbose=False, **budget).fit(X, y).support_


def measure(peer, path, equal):
    logging.disable(logging.CRITICAL)
    random.seed(0)
    np.random.seed(0)
    __import__({"sklearn-genetic-opt": "sklearn_genetic"}.get(peer, peer))
    data, started = np.load(path), time.process_time()
    mask = globals()[peer.replace("-", "_")](data["X"], data["y"], equal)
    return {
        "mask": np.asarray(mask, bool).tolist(),
        "seconds": time.process_time() - started,
        "scored": Counted.fits // 5,
    }


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], **json.loads(sys.argv[2]))))
