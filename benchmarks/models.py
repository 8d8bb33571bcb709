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
# The model, the scorer, and the number of subsets in a fit.
CASES = {
    "Ridge": (Ridge(), None, 2000),
    "Scaler and ridge": (make_pipeline(StandardScaler(), Ridge()), None, 2000),
    "Linear regression": (LinearRegression(), None, 2000),
    "LDA": (LinearDiscriminantAnalysis(), None, 2000),
    "Naive Bayes": (GaussianNB(), None, 2000),
    "Scaler and logistic": (SCALED_LOGISTIC, None, 300),
    "LDA, log loss": (LinearDiscriminantAnalysis(), "neg_log_loss", 500),
    "LDA, average precision": (LinearDiscriminantAnalysis(), "average_precision", 500),
}
KNN_CASES = {
    "5-NN, log loss": (KNeighborsClassifier(), "neg_log_loss", 500),
    "5-NN, average precision": (KNeighborsClassifier(), "average_precision", 500),
}


def ratio(X, y, model, scoring, count, size):
    """A whole fit, set-up included, on distinct subsets of one size, so that no cache helps."""
    rng = np.random.default_rng(0)
    subsets = [rng.choice(X.shape[1], size, replace=False) for _ in range(count)]
    y = y if is_classifier(model) else y + rng.normal(size=len(y))

    def in_turn(search):
        best = Best(np.zeros(X.shape[1]))
        for batch in np.array_split(subsets, count // 20):
            points = np.zeros((len(batch), X.shape[1]))
            np.put_along_axis(points, batch, 1, axis=1)
            best.update(points, search.evaluate(points))
            yield best, points

    selector = SwarmSelector(model, method=in_turn, cv=KFold(5), scoring=scoring, max_evaluations=20)
    selector.fit(X, y)  # loads the compiled code
    ours = cpu_seconds(selector.set_params(max_evaluations=count).fit, X, y)[0] / count
    theirs = [cpu_seconds(cross_val_score, model, X[:, s], y, cv=KFold(5), scoring=scoring)[0] for s in subsets[:5]]
    return f"{np.median(theirs) / ours:.0f}×"


def tables():
    warnings.simplefilter("ignore")
    data = {
        "Sonar": (*shuffled("sonar"), CASES | KNN_CASES),
        "Synthetic": (*make_classification(5000, 60, n_informative=20, n_redundant=0, random_state=0), CASES),
        "Colon": (*shuffled("colon"), CASES | KNN_CASES),
        "Digits": (*shuffled("digits"), {"LDA": CASES["LDA"], "Scaler and logistic": (SCALED_LOGISTIC, None, 40)}),
    }
    columns = {
        f"{name} {len(X)} × {X.shape[1]}": {
            title: " / ".join(ratio(X, y, *case, size) for size in SIZES) for title, case in cases.items()
        }
        for name, (X, y, cases) in data.items()
    }
    table = pd.DataFrame(columns).fillna("").rename_axis("Model").reset_index()
    yield "Speed of SwarmSelector.fit against cross_val_score, for subsets of 10 / 40 columns", table
