"""The default search beside Boruta, mRMR, L1, RFECV and boosting's gain: quality, size, stability and time."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_selection import RFECV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MinMaxScaler, scale

from benchmarks.common import ask_peer, cpu_seconds, shuffled
from swarmselect import SwarmSelector
from swarmselect.analysis.statistics import mean_interval, stability
from swarmselect.scoring.models import AUTO_MODELS, NamedModel

# The half of the audit's data sets that had no part in designing the search.
DATA = ("sonar", "ionosphere", "optdigits", "online-news", "leukemia", "coil20", "lung-discrete", "lymphography")
DATA += ("spect", "musk1", "arrhythmia", "lsvt")
WIDE = ("leukemia", "lung-discrete", "lsvt")
MOST_ROWS = 600
FEW = 8
SCORING = "balanced_accuracy"
FREE = ("Shortlist", "Sift", "Boruta", "L1", "RFECV")
FIXED = ("Shortlist, 8", "mRMR, 8", "Boosting's gain, 8")


def l1(X, y):
    model = OneVsRestClassifier(LogisticRegression(l1_ratio=1, solver="liblinear", random_state=0)).fit(scale(X), y)
    return np.any([each.coef_[0] != 0 for each in model.estimators_], axis=0)


def rfecv(X, y):
    return RFECV(LogisticRegression(max_iter=1000), step=0.1, scoring=SCORING).fit(scale(X), y).support_


def sift(X, y):
    return SwarmSelector(method="sift", scoring=SCORING, random_state=0).fit(X, y).support_


def shortlist(X, y, model, size=None):
    selector = SwarmSelector(model, scoring=SCORING, max_features=size, random_state=0)
    return (selector.choose if size else selector.fit)(X, y).support_


def highest_gains(boosting):
    """scikit-learn does not publish the gains, so they are read from its trees."""
    nodes = np.concatenate([tree.nodes for trees in boosting._predictors for tree in trees])
    splits = nodes[nodes["is_leaf"] == 0]
    gains = np.bincount(splits["feature_idx"], splits["gain"], boosting.n_features_in_)
    return np.isin(np.arange(len(gains)), np.argsort(-gains, kind="stable")[:FEW])


def peer_results(peer, parts):
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{number}.npz")) for number in range(len(parts))]
        for path, (X, y, _, _) in zip(paths, parts, strict=True):
            np.savez(path, X=X, y=y)
        results = ask_peer(peer, "usual_selectors.py", paths=paths, size=FEW)
    return [(result["seconds"], np.array(result["mask"])) for result in results]


def one_fold(X, y, new, answers, peers):
    """A row per selector and model. Shortlist selects for each model, and the others once for all three."""
    seconds, boosting = cpu_seconds(NamedModel("boosting").estimator().fit, X, y)
    found = peers | {"Sift": cpu_seconds(sift, X, y), "L1": cpu_seconds(l1, X, y), "RFECV": cpu_seconds(rfecv, X, y)}
    found |= {"Boosting's gain, 8": (seconds, highest_gains(boosting)), "All": (0, np.ones(X.shape[1], bool))}
    for model in AUTO_MODELS:
        found["Shortlist"] = cpu_seconds(shortlist, X, y, model)
        found["Shortlist, 8"] = cpu_seconds(shortlist, X, y, model, FEW)
        for selector, (seconds, mask) in found.items():
            is_fitted = model == "boosting" and mask.all()
            fitted = boosting if is_fitted else NamedModel(model).estimator().fit(X[:, mask], y)
            score = balanced_accuracy_score(answers, fitted.predict(new[:, mask]))
            yield {"selector": selector, "model": model, "score": 100 * score, "seconds": seconds, "mask": mask}


def runs(name):
    X, y = (part[:MOST_ROWS] for part in shuffled(name))
    parts = []
    for train, test in StratifiedKFold(3).split(X, y):
        scaled = MinMaxScaler().fit(X[train]).transform(X)
        parts.append((scaled[train], y[train], scaled[test], y[test]))
    SwarmSelector("auto", max_evaluations=3).choose(X[:, :30], y)  # loads the compiled code
    peers = zip(peer_results("boruta", parts), peer_results("mrmr", parts), strict=True)
    rows = [
        row | {"data": name}
        for part, (boruta, mrmr) in zip(parts, peers, strict=True)
        for row in one_fold(*part, {"Boruta": boruta, "mRMR, 8": mrmr})
    ]
    return pd.DataFrame(rows)


def interval(values, form):
    """The mean over the data sets, and the half-width of Student's 95% interval."""
    mean, _, high = mean_interval(values)
    return f"{mean:{form}} ± {high - mean:{form.lstrip('+')}}"


def summaries(runs):
    groups = runs.groupby(["selector", "model", "data"])
    means = groups[["score", "seconds"]].mean()
    means["share"] = groups["mask"].agg(lambda masks: 100 * np.mean(list(masks)))
    means["columns"] = groups["mask"].agg(lambda masks: np.sum(list(masks), axis=1).mean())
    means["stability"] = groups["mask"].agg(lambda masks: stability(np.array(list(masks))))
    score = means.score.unstack("model")[list(AUTO_MODELS)]
    score["mean"] = score.mean(axis=1)

    def lead(selector, over):
        return (score.loc[selector] - score.loc[over]).apply(interval, form="+.1f")

    rows = {"All columns": score.loc["All"].mean().map("{:.1f}".format)} | {name: lead(name, "All") for name in FREE}
    yield "Balanced accuracy in percent, and each selector's change to it", pd.DataFrame(rows).T.reset_index()
    rows = {name: score.loc[name].mean().map("{:.1f}".format) for name in FIXED}
    rows |= {f"Shortlist's lead over {name}": lead(FIXED[0], name) for name in FIXED[1:]}
    yield "Balanced accuracy in percent, with at most 8 columns", pd.DataFrame(rows).T.reset_index()

    shown = {f"Shortlist for {model}": means.loc["Shortlist", model] for model in AUTO_MODELS}
    shown |= {name: means.loc[name, "knn"] for name in (*FREE[1:], *FIXED[1:])}
    rows = [
        {
            "Selector": name,
            "Share kept, %": interval(each.share, ".0f"),
            "Median columns": f"{each['columns'].median():.0f}",
            "Stability": interval(each.stability, ".2f"),
            "CPU seconds": interval(each.seconds, ".2f"),
        }
        for name, each in shown.items()
    ]
    yield "Size, stability across the folds, and time", pd.DataFrame(rows)


def sizes_by_seed():
    for name in WIDE:
        X, y = shuffled(name)
        row = {"Data": f"{name} {len(X)} × {X.shape[1]}"}
        for model in AUTO_MODELS:
            sizes = (SwarmSelector(model, random_state=seed).choose(X, y).support_.sum() for seed in range(4))
            row[model] = ", ".join(map(str, sizes))
        yield row


def tables():
    warnings.simplefilter("ignore")
    yield from summaries(pd.concat(map(runs, DATA)))
    yield "Columns kept on wide data, at four seeds", pd.DataFrame(sizes_by_seed())
