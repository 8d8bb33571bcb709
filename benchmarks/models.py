"""Time per subset in a selector's fit with a compiled model, against scikit-learn's cross_val_score."""

import warnings

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.common import cpu_seconds, shuffled
from swarmselect import SwarmSelector
from swarmselect.optimizers.search import Best

SIZES = (10, 40)
SCALED_LOGISTIC = make_pipeline(StandardScaler(), LogisticRegression())
SUBSETS = 2000  # in a fit, as in a search with the default 20 agents and 100 iterations
# The model and the scorer.
CASES = {
    "Ridge": (Ridge(), None),
    "Scaler and ridge": (make_pipeline(StandardScaler(), Ridge()), None),
    "Linear regression": (LinearRegression(), None),
    "LDA": (LinearDiscriminantAnalysis(), None),
    "Naive Bayes": (GaussianNB(), None),
    "Scaler and logistic": (SCALED_LOGISTIC, None),
    "LDA, log loss": (LinearDiscriminantAnalysis(), "neg_log_loss"),
    "LDA, average precision": (LinearDiscriminantAnalysis(), "average_precision"),
}
KNN_CASES = {
    "5-NN, log loss": (KNeighborsClassifier(), "neg_log_loss"),
    "5-NN, average precision": (KNeighborsClassifier(), "average_precision"),
}


def ratio(X, y, model, scoring, size):
    """A whole fit, set-up included, on distinct subsets of one size, so that no cache helps."""
    rng = np.random.default_rng(0)
    subsets = [rng.choice(X.shape[1], size, replace=False) for _ in range(SUBSETS)]
    y = y if is_classifier(model) else y + rng.normal(size=len(y))

    def in_turn(search):
        best = Best(np.zeros(X.shape[1]))
        for batch in np.array_split(subsets, SUBSETS // 20):
            points = np.zeros((len(batch), X.shape[1]))
            np.put_along_axis(points, batch, 1, axis=1)
            best.update(points, search.evaluate(points))
            yield best, points

    selector = SwarmSelector(model, method=in_turn, cv=KFold(5), scoring=scoring, max_evaluations=20)
    selector.fit(X, y)  # loads the compiled code
    ours = cpu_seconds(selector.set_params(max_evaluations=SUBSETS).fit, X, y)[0] / SUBSETS
    theirs = [cpu_seconds(cross_val_score, model, X[:, s], y, cv=KFold(5), scoring=scoring)[0] for s in subsets[:5]]
    return f"{np.median(theirs) / ours:.0f}×"


def tables():
    warnings.simplefilter("ignore")
    data = {
        "Sonar": (*shuffled("sonar"), CASES | KNN_CASES),
        "Synthetic": (*make_classification(5000, 60, n_informative=20, n_redundant=0, random_state=0), CASES),
        "Colon": (*shuffled("colon"), CASES | KNN_CASES),
        "Digits": (*shuffled("digits"), {name: CASES[name] for name in ("LDA", "Naive Bayes", "Scaler and logistic")}),
    }
    columns = {
        f"{name} {len(X)} × {X.shape[1]}": {
            title: " / ".join(ratio(X, y, *case, size) for size in SIZES) for title, case in cases.items()
        }
        for name, (X, y, cases) in data.items()
    }
    table = pd.DataFrame(columns).fillna("").rename_axis("Model").reset_index()
    yield "Speed of SwarmSelector.fit against cross_val_score, for subsets of 10 / 40 columns", table
