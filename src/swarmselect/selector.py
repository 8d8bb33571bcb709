"""Feature selection for a given model, as a scikit-learn transformer."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone, is_classifier
from sklearn.exceptions import FitFailedWarning
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags, check_array, check_consistent_length, get_tags
from sklearn.utils._set_output import _get_output_config
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from swarmselect.checks import one_of, whole_number
from swarmselect.datasets.dependence import FoldPlan, plan_folds
from swarmselect.datasets.splits import Splits, folds_for, resolve_splits, search_folds
from swarmselect.datasets.targets import default_scoring, holds_classes
from swarmselect.optimizers.registry import ALGORITHMS, Method, resolve
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.fitness import Mask
from swarmselect.scoring.models import AUTO, AUTO_MODELS, MODELS, NEIGHBORS, Model, NamedModel
from swarmselect.scoring.scorer import Matrix, Scoring, Task, scorer_for
from swarmselect.selection.choice import Choice, Settings, mask_of
from swarmselect.selection.inputs import encoded, limits_for, with_weights_as_rows
from swarmselect.selection.shortlist import SHORTLIST, shortlist
from swarmselect.selection.swarm import Swarm
from swarmselect.workers import worker_count

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class SwarmSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Selects the features whose cross-validated score, less a small penalty for their number, is best.

    Parameters
    ----------
    estimator : estimator or str, optional
        The model that the features are for: any scikit-learn estimator, which gets the columns as they are, or one
        of "knn", "linear", "svm", "tree", "forest" and "boosting", which get them scaled, with missing values filled
        and text one-hot encoded. "auto" takes the best of "knn", "linear" and "boosting". The default is "knn".
    method : str or callable
        "shortlist", which is this project's own, or any method of `minimize_binary`.
    cv : int, splitter or iterable of (train, test), optional
        By default five shuffled folds that keep dependent rows together: `groups`, or else the subjects, repeats and
        series that the data shows. Otherwise as in scikit-learn, but an int keeps `groups` whole.
    scoring : str or callable, optional
        As in scikit-learn, but the default is balanced accuracy if one class is at least four times another's size.
        For two classes of ten to one or more, with a named model and the default `cv`, it is "roc_auc".
    population : int
        Not used by "shortlist".
    iterations : int, optional
        100 by default, or no limit if there is a budget. Not used by "shortlist".
    max_evaluations : int, optional
        A budget of subsets to score with the model.
    min_features, max_features : int, optional
        The fewest and the most features to keep.
    always_keep : list of column names or positions, optional
        Features that every subset has. They count towards both limits.
    size_weight : float
        An optimizer minimises (1 - size_weight) × (1 - score) + size_weight × share of features. For "shortlist" the
        last term is size_weight × (2.5 × share + 0.35 × log2 of the number).
        A score whose best is not 1 is first rescaled, so that a constant prediction has 0 and a perfect one 1.
    options : dict, optional
        The method's own settings.
    n_jobs : int, optional
        Workers across folds or subsets. The result does not depend on it.
    random_state : int, RandomState or Generator, optional
    verbose : int
        Whether to show a progress bar on standard error.

    Attributes
    ----------
    support_ : bool array of shape (n_features_in_,)
    selected_ : DataFrame
        The selected features, the most important first: each one's `position` in X, and the `frequency` with which
        the search chose it.
    tradeoff_ : DataFrame
        For several numbers of features (`size`), the mean `score` and its `std` over the folds.
    model_ : str or None
        The name of the model that the features were chosen for, unless `estimator` is an estimator.
    search_score_ : float
        The subset's score on the search's own splits. It is optimistic: to estimate the score on new rows,
        cross-validate a pipeline that includes the selector.
    folds_ : str
        Which folds the search used, and why.
    n_evaluations_ : int
    history_ : array
        The best fitness after each iteration.
    interrupted_ : bool
        Whether Ctrl-C ended the search, in which case the subset is the best so far.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True, as_frame=True)
    >>> SwarmSelector(max_features=3, random_state=0).fit_transform(X, y).shape
    (178, 3)
    """

    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    def __init__(
        self,
        estimator: BaseEstimator | str | None = None,
        *,
        method: Method = SHORTLIST,
        cv: Any = None,
        scoring: Scoring = None,
        population: int = 20,
        iterations: int | None = None,
        max_evaluations: int | None = None,
        min_features: int | None = None,
        max_features: int | None = None,
        always_keep: Sequence[int | str] | None = None,
        size_weight: float = 0.01,
        options: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: int = 0,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.cv = cv
        self.scoring = scoring
        self.population = population
        self.iterations = iterations
        self.max_evaluations = max_evaluations
        self.min_features = min_features
        self.max_features = max_features
        self.always_keep = always_keep
        self.size_weight = size_weight
        self.options = options
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def fit(
        self, X: Matrix, y: ArrayLike, groups: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Search for the subset. `groups` goes to the splitter, and `sample_weight` to the model and the score."""
        model, task = self._choose(X, y, groups, sample_weight)
        # scikit-learn has the last word, as on ties in distance and a solver's tolerance, but for our own KNN.
        scorer = scorer_for(model, task) if self.model_ == "knn" else EstimatorScorer(model, task)
        self.search_score_ = scorer.score(self.support_)
        return self

    def choose(
        self, X: Matrix, y: ArrayLike, groups: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """As `fit`, but with NaN for `search_score_`, which for boosting takes longer than the search."""
        self._choose(X, y, groups, sample_weight)
        self.search_score_ = np.nan
        return self

    def _choose(
        self, X: Matrix, y: ArrayLike, groups: ArrayLike | None, sample_weight: ArrayLike | None
    ) -> tuple[Model, Task]:
        """Search and keep the result. Returns the model, and the task on which its score is to be given."""
        self._check_settings()
        X, y, weights = self._validate(X, y, groups, sample_weight)
        classes = self._holds_classes(X, y, weights)
        splits = self._splits(X, y, classes, groups)
        given = Task(X, y, splits, self._scoring(y, classes), jobs=worker_count(self.n_jobs), weights=weights)
        task = with_weights_as_rows(given)
        numeric = encoded(task)

        rng = np.random.default_rng(self.random_state)
        names = getattr(self, "feature_names_in_", None)
        limits = limits_for(self.min_features, self.max_features, self.always_keep, self.n_features_in_, names)
        settings = Settings(limits, self.size_weight, self.max_evaluations, seed=int(rng.integers(2**31)))
        models = self._models(classes, task.splits, settings.seed)
        with _progress(bool(self.verbose)) as show_progress:
            model, choice = self._search(
                models, numeric if self._is_named else task, numeric, settings, rng, show_progress
            )
        self._keep(model, choice)
        return model, numeric if self._is_named else given

    @property
    def _is_named(self) -> bool:
        return self.estimator is None or isinstance(self.estimator, str)

    def _check_settings(self) -> None:
        if not isinstance(self.size_weight, Real) or not 0 <= self.size_weight < 1:
            raise ValueError(f"size_weight must be at least 0 and below 1, not {self.size_weight!r}.")
        if self.max_evaluations is not None:
            whole_number("max_evaluations", self.max_evaluations)
        if isinstance(self.estimator, str):
            one_of("model", self.estimator, [AUTO, *MODELS])
        check_method(self.method)
        if self.method == SHORTLIST and self.options:
            raise ValueError(f"{SHORTLIST} takes no options. Give the method that they are for, such as 'sift'.")

    def _validate(
        self, X: Matrix, y: Any, groups: ArrayLike | None, sample_weight: ArrayLike | None
    ) -> tuple[Matrix, np.ndarray, np.ndarray | None]:
        """A DataFrame stays as it is, since no one array can hold all that its columns may."""
        validate_data(self, X, y, skip_check_array=True)
        if not isinstance(X, pd.DataFrame):
            tags = get_tags(self).input_tags
            finite = "allow-nan" if tags.allow_nan else True
            sparse = "csr" if tags.sparse else False
            X = check_array(X, accept_sparse=sparse, ensure_all_finite=finite, ensure_min_samples=2, estimator=self)
        elif X.shape[0] < 2 or not X.shape[1]:
            raise ValueError(f"X needs at least 2 rows and 1 column, but has the shape {X.shape}.")
        y = self._checked_target(y)
        check_consistent_length(X, y, groups)
        if sample_weight is None:
            return X, y, None
        weights = _check_sample_weight(sample_weight, y, dtype=np.float64, ensure_non_negative=True)
        if not weights.any():
            raise ValueError("sample_weight must have at least one weight that is not zero.")
        return X, y, weights

    def _checked_target(self, y: Any) -> np.ndarray:
        y = np.asarray(y)
        if y.ndim == 2 and y.shape[1] == 1:
            y = y[:, 0]
        if y.ndim != 1 and self._is_named:
            raise ValueError(f"y should be a 1d array, not of shape {y.shape}. For several targets, give an estimator.")
        if pd.isna(y).any():
            raise ValueError("y contains NaN or another missing value. Drop the rows without a target first.")
        if y.dtype == object:
            y = np.array(y.tolist())
        return check_array(y, ensure_2d=False, dtype=None, input_name="y", estimator=self)

    def _holds_classes(self, X: Matrix, y: np.ndarray, weights: np.ndarray | None) -> bool:
        if weights is not None:
            X, y = X[weights > 0], y[weights > 0]
        classes = holds_classes(y, self.scoring, X) if self._is_named else is_classifier(self.estimator)
        if classes and len(np.unique(y)) < 2:
            raise ValueError("y has only one class or value, so there is nothing to tell apart.")
        if classes and self._is_named and len(np.unique(y)) > max(20, len(y) / 2):
            raise ValueError(
                "Most values of y are distinct, so they are no classes. Use numbers and a regression scorer."
            )
        return classes

    def _splits(self, X: Any, y: Any, classes: bool, groups: Any) -> Splits:
        self.folds_ = "The folds are those of cv."
        if self.cv is None:
            plan = FoldPlan.given(groups, len(y))
            if y.ndim == 1 and not issparse(X):
                plan = plan_folds(X, y, classes, groups=groups)
            self.folds_ = plan.describe()
            return search_folds(y, classes, plan.groups, np.random.default_rng(self.random_state))
        if isinstance(self.cv, Integral):
            return folds_for(whole_number("cv", self.cv, least=2), y, classes, groups)
        return resolve_splits(self.cv, X, y, classes, groups=groups)

    def _scoring(self, y: Any, classes: bool) -> Scoring:
        if self.scoring is not None or y.ndim > 1 or not classes:
            return self.scoring
        scoring = default_scoring(y, classes)
        if scoring == "roc_auc" and not (self._is_named and self.cv is None):
            return "balanced_accuracy"  # another model may not rank rows, and other folds may lack the rare class
        return None if scoring == "accuracy" else scoring

    def _models(self, classes: bool, splits: Splits, seed: int) -> list[Model]:
        """Those among which the search is to choose."""
        if self.estimator is not None and not isinstance(self.estimator, str):
            # An unseeded estimator would draw on NumPy's global state, and give one subset two scores.
            unseeded = [k for k, v in self.estimator.get_params().items() if k.endswith("random_state") and v is None]
            return [clone(self.estimator).set_params(**dict.fromkeys(unseeded, seed))]
        names = list(AUTO_MODELS) if self.estimator == AUTO else [self.estimator or "knn"]
        if self.estimator == AUTO and self.method != SHORTLIST:
            names.remove("boosting")  # an optimizer would fit it thousands of times
        neighbors = min(NEIGHBORS, *(len(train) for train, _ in splits))
        return [NamedModel(name, classes, neighbors, seed) for name in names]

    def _search(
        self,
        models: list[Model],
        task: Task,
        numeric: Task,
        settings: Settings,
        rng: np.random.Generator,
        show_progress: Callable[[float], None],
    ) -> tuple[Model, Choice]:
        model, method = models[0], self.method
        if method == SHORTLIST or len(models) > 1:
            found = shortlist(models, task, numeric, settings, show_progress)
            if found and (method == SHORTLIST or found[1].interrupted):
                return found
            if found:
                model = found[0]
        if method == SHORTLIST:  # the model fails on the features that come first, and Sift can leave them out
            method = "sift"
        swarm = Swarm(method, self.population, self.iterations, self.options)
        return model, swarm.search(scorer_for(model, task), numeric, settings, rng, show_progress)

    def _keep(self, model: Model, choice: Choice) -> None:
        self.support_ = mask_of(choice.features, self.n_features_in_)
        self.model_ = model.name if isinstance(model, NamedModel) else None
        self.history_ = choice.history
        self.n_evaluations_ = choice.evaluations
        self.interrupted_ = choice.interrupted

        names = self.get_feature_names_out()[choice.features.argsort().argsort()]
        columns = {"position": choice.features, "frequency": choice.frequency[choice.features]}
        self.selected_ = pd.DataFrame(columns, index=pd.Index(names, name="feature"))
        points = [(size, scores.mean(), pd.Series(scores).std()) for size, scores in sorted(choice.curve.items())]
        self.tradeoff_ = pd.DataFrame(points, columns=["size", "score", "std"])

        if choice.interrupted:
            warnings.warn("The search was interrupted, so the subset is the best so far.", stacklevel=4)
        if choice.failures:
            message = f"The model failed on some subsets, which were passed over. First: {choice.failures[0]!r}"
            warnings.warn(message, FitFailedWarning, stacklevel=4)

    def transform(self, X: Matrix) -> Matrix:
        """X with the selected features alone."""
        if not isinstance(X, pd.DataFrame) or _get_output_config("transform", self)["dense"] != "default":
            return super().transform(X)
        validate_data(self, X, skip_check_array=True, reset=False)
        selected = X.iloc[:, self.get_support()]
        if all(dtype.kind in "fiub" for dtype in selected.dtypes):
            return check_array(selected, dtype=None, ensure_all_finite=False)
        return selected.to_numpy(object)

    def plot_tradeoff(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the score against the number of features, on `ax` or on a new figure, and return the axes."""
        from matplotlib import pyplot, ticker

        check_is_fitted(self)
        ax = ax or pyplot.subplots()[1]
        size, score, std = self.tradeoff_.to_numpy(float).T
        (line,) = ax.plot(size, score, ".-")
        ax.fill_between(size, score - std, score + std, color=line.get_color(), alpha=0.2, linewidth=0)
        ax.axvline(self.support_.sum(), color="black", linestyle="--", linewidth=0.8)
        ax.set_xscale("log", base=2)
        ax.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
        ax.set(xlabel="Number of columns", ylabel="Score in the search")
        return ax

    def plot_convergence(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the best fitness by iteration, on `ax` or on a new figure, and return the axes."""
        from matplotlib import pyplot

        check_is_fitted(self)
        ax = ax or pyplot.subplots()[1]
        ax.plot(np.arange(1, len(self.history_) + 1), self.history_, ".-", drawstyle="steps-post")
        ax.set(xlabel="Iteration", ylabel="Best fitness (lower is better)")
        ax.locator_params(axis="x", integer=True, min_n_ticks=1)
        return ax

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        tags.input_tags.allow_nan = self._is_named or _may_accept_nan(self.estimator)
        tags.input_tags.sparse = self._is_named or get_tags(self.estimator).input_tags.sparse
        return tags


def check_method(method: Method) -> None:
    if method == SHORTLIST:
        return
    if isinstance(method, str) and method.replace("-", "").isalnum():  # a name, and not a file or a library's class
        one_of("method", method.lower(), [SHORTLIST, *ALGORITHMS])
    resolve(method)


def _may_accept_nan(estimator: BaseEstimator) -> bool:
    """A pipeline does not say whether it does, so it is left to refuse NaN itself."""
    return hasattr(estimator, "steps") or get_tags(estimator).input_tags.allow_nan


@contextmanager
def _progress(shown: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share of the work that is done."""
    if not shown:
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Searching", total=1)
        yield lambda done: bar.update(task, completed=done)
        bar.update(task, completed=1)
