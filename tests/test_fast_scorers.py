"""The compiled scorers against scikit-learn's own cross-validation."""

import numpy as np
import pytest
from numba import njit
from scipy.special import log_softmax, softmax
from sklearn.base import is_classifier
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.fast.newton import new_solver
from swarmselect.scoring.fast.softmax import Labels, to_errors
from swarmselect.scoring.metrics import OF_CLASSES, OF_NUMBERS
from swarmselect.scoring.scorer import Task, scorer_for

pytestmark = pytest.mark.filterwarnings("ignore")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 7)) * [1, 1, 30, 0.1, 1, 1, 1] + 5
NUMBER = X[:, 0] - X[:, 1] + RNG.normal(size=90)
TWO, THREE = (NUMBER > 0.5).astype(int), np.digitize(NUMBER, [-1, 0.7])
SPLITS = list(KFold(3).split(X))
TABLES = {
    "plain": X,
    "constant": np.column_stack([np.full(90, 2.0), X]),
    "collinear": np.column_stack([X, X[:, 0] + X[:, 1], X[:, 4], X[:, 5] > 5, X[:, 5] <= 5]),
    "collinear in one fold only": np.column_stack([X, X[:, 0] + (np.arange(90) < 9)]),
    "one odd row": np.column_stack([X, np.arange(90) == 3]),
    "wide": np.column_stack([X, RNG.normal(size=(90, 700))]),
}
EXACT_LOGISTIC = {"solver": "newton-cholesky", "tol": 1e-10}
MODELS = [
    LinearRegression(),
    Ridge(3.0),
    make_pipeline(MinMaxScaler(), Ridge()),
    make_pipeline(StandardScaler(), RidgeClassifier(20)),
    LinearDiscriminantAnalysis(),
    GaussianNB(var_smoothing=1e-3),
    make_pipeline(RobustScaler(), GaussianNB()),
    LogisticRegression(C=0.3, class_weight="balanced", **EXACT_LOGISTIC),
    make_pipeline(StandardScaler(), LogisticRegression(**EXACT_LOGISTIC)),
]


def compare(model, X, y, scoring, mask, splits=SPLITS):
    scorer = scorer_for(model, Task(X, y, splits, scoring))
    expected = cross_val_score(model, X[:, mask], y, cv=splits, scoring=scoring, error_score="raise")
    tolerance = 2e-3 if "Logistic" in repr(model) else 1e-6
    assert scorer.fold_scores(mask) == pytest.approx(expected, rel=tolerance, nan_ok=True)
    return scorer


def smooth_scoring(model):
    if not is_classifier(model):
        return "r2"
    return "neg_log_loss" if hasattr(model, "predict_proba") else "f1_macro"


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_awkward_tables(model, table):
    X = TABLES[table]
    first = np.arange(X.shape[1]) < 20
    for y in (TWO, THREE) if is_classifier(model) else (NUMBER,):
        scorer = compare(model, X, y, smooth_scoring(model), first)
        is_unknown = table == "collinear in one fold only" and isinstance(model, LinearDiscriminantAnalysis)
        assert scorer.metric and (scorer.predict(first) or is_unknown)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_more_columns_than_rows(model):
    y = TWO if is_classifier(model) else NUMBER
    compare(model, TABLES["wide"], y, smooth_scoring(model), np.arange(707) < 80)


@pytest.mark.parametrize("model", MODELS[3:], ids=str)
def test_a_class_that_a_training_fold_lacks_and_overlapping_folds(model):
    y = np.where(np.arange(90) < 2, "a", np.where(TWO, "b", "c"))
    splits = [*SPLITS, *ShuffleSplit(2, random_state=0).split(X)]
    assert compare(model, X, y, "balanced_accuracy", np.ones(7, bool), splits).predict(np.ones(7, bool))


@pytest.mark.parametrize("scoring", OF_CLASSES | OF_NUMBERS)
def test_every_formula(scoring):
    if scoring in OF_NUMBERS:
        assert compare(Ridge(), X, NUMBER, scoring, np.ones(7, bool)).metric
        return
    two_only = scoring in ("precision", "recall", "f1", "jaccard", "roc_auc")
    for model in (LinearDiscriminantAnalysis(), GaussianNB()):
        for y in (TWO, TWO + 1) if two_only else (TWO, THREE):
            assert compare(model, X, y, scoring, np.ones(7, bool)).metric


def test_the_previous_folds_solution_does_not_leak_on_separable_rows():
    noise, y = 1000 * RNG.normal(size=(60, 50)), np.arange(60) % 2
    scorer = scorer_for(LogisticRegression(), Task(noise, y, list(KFold(10).split(noise))))
    masks = RNG.random((20, 50)) < 0.9
    assert np.mean(scorer.score_each(masks)) < 0.62


@pytest.mark.parametrize("twins", [False, True])
def test_the_previous_folds_solution_does_not_leak_by_a_column_that_marks_the_test_rows(twins):
    """In the training rows the column is constant, or the twin of another."""
    rng = np.random.default_rng(0)
    group = np.arange(3000) // 100
    y = rng.random(3000) < rng.uniform(0.15, 0.85, 30)[group]
    marks = np.eye(30)[group]
    if twins:
        noise = rng.normal(size=marks.shape) / 5
        marks = np.column_stack([marks + noise, noise])
    everything = np.ones(marks.shape[1], bool)
    assert compare(MODELS[-1], marks, y, "neg_log_loss", everything, list(KFold(5).split(y))).predict(everything)


@pytest.mark.parametrize("code", [999, 99_999, 9_999_999])
@pytest.mark.parametrize("rows", [1, 200])
def test_a_wild_value_does_not_stop_logistic_regression_early(code, rows):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(300, 3))
    y = 2 * table[:, 0] + rng.logistic(size=300) > -2
    table[np.flatnonzero(y)[:rows], 0] = code
    splits = list(ShuffleSplit(1, test_size=0.4, random_state=0).split(y))
    compare(LogisticRegression(**EXACT_LOGISTIC), table, y, "neg_brier_score", np.ones(3, bool), splits)


@pytest.mark.parametrize(
    "model",
    [
        Ridge(fit_intercept=False),
        Ridge(positive=True),
        LogisticRegression(solver="liblinear"),
        LogisticRegression(max_iter=3),
        LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.5),
        GaussianNB(priors=np.array([0.9, 0.1])),
        make_pipeline(PCA(2), Ridge()),
    ],
    ids=str,
)
def test_other_settings_are_left_to_scikit_learn(model):
    assert type(scorer_for(model, Task(X, TWO, SPLITS))) is EstimatorScorer


def test_many_rows_in_several_blocks():
    rng = np.random.default_rng(1)
    tall = rng.normal(size=(900, 10))
    for cuts in ([0.5], [-1, 0, 1]):
        y = np.digitize(tall[:, 0] + rng.normal(size=900), cuts)
        scorer = compare(MODELS[-2], tall, y, "neg_log_loss", np.arange(10) != 1, list(KFold(3).split(tall)))
        assert scorer.predict(np.ones(10, bool))


@pytest.mark.parametrize("classes", [2, 3])
def test_errors_and_loss_are_exact_over_the_whole_range(classes):
    logits = np.random.default_rng(0).normal(size=(classes, 300)) * np.geomspace(1e-3, 1e4, 300)
    logits[0] = 0
    logits = logits.astype(np.float32)
    bounds = np.linspace(0, 300, classes + 1).astype(np.intp)
    y = np.repeat(np.arange(classes, dtype=np.int32), np.diff(bounds))
    weights = (1 + y).astype(np.float32)
    given = slice(1 if classes == 2 else 0, None)
    errors = logits[given].copy()
    loss = njit(lambda *given: to_errors(*given))(errors, Labels(y, weights, bounds), new_solver(1, 1, 300).terms)
    exact = logits.astype(float)
    expected = weights * (softmax(exact, axis=0) - (np.arange(classes)[:, None] == y))
    np.testing.assert_allclose(errors, expected[given], rtol=1e-5, atol=1e-14)
    assert loss == pytest.approx(-weights @ log_softmax(exact, axis=0)[y, np.arange(300)], rel=1e-7)


@pytest.mark.parametrize("scale", [1e-30, 1e-3, 1e4, 1e25])
@pytest.mark.parametrize("y", [TWO, THREE], ids=["two", "three"])
def test_logistic_regression_on_columns_that_strain_float32(scale, y):
    """The last column tells the classes apart only by its small difference from the first."""
    table = scale * np.column_stack([X, X[:, 0] + 1e-4 * NUMBER])
    compare(LogisticRegression(**EXACT_LOGISTIC), table, y, "neg_log_loss", np.ones(8, bool))


@pytest.mark.parametrize("seed", range(24))
def test_random_tables(seed):
    """Tall or wide, with rare marks, heavy tails, copies and unlike scales."""
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(30, 400), rng.integers(1, 45)
    kinds = [rng.standard_t(3, (rows, columns)), rng.random((rows, columns)) < 0.03]
    table = np.where(rng.random(columns) < 0.7, *kinds) * 10 ** rng.uniform(-1, 1, columns)
    table = table[:, rng.integers(columns, size=columns)]
    number = table @ rng.normal(size=columns) + rng.normal(size=rows)
    labels = number.argsort().argsort() * rng.integers(2, 6) // rows
    splits, everything = list(StratifiedKFold(3).split(table, labels)), np.ones(columns, bool)
    compare(LinearRegression(), table, number, "neg_mean_absolute_error", everything, splits)
    compare(GaussianNB(var_smoothing=1e-3), table, labels, "neg_brier_score", everything, splits)
    logistic = LogisticRegression(C=10 ** rng.uniform(-2, 1), **EXACT_LOGISTIC)
    scorer = scorer_for(logistic, Task(table, labels, splits, "neg_brier_score"))
    exact = cross_val_score(logistic, table, labels, cv=splits, scoring="neg_brier_score")
    assert scorer.predict(everything)
    assert scorer.fold_scores(everything) == pytest.approx(exact, rel=0.01)  # the default solver is off by up to 2%
