"""Feature selection by swarm search, as a scikit-learn transformer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone, is_classifier
from sklearn.feature_selection import SelectorMixin
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.utils import check_consistent_length, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from swarmselect.checks import whole_number
from swarmselect.datasets.encoding import Encoder
from swarmselect.datasets.splits import Splits, folds_for, resolve_splits
from swarmselect.datasets.targets import holds_classes
from swarmselect.optimizers.minimize import DEFAULT_ITERATIONS, minimize_binary
from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.registry import Method
from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.models import NEIGHBORS, Model, NamedModel
from swarmselect.scoring.ranking import by_relevance, hints
from swarmselect.scoring.scorer import Scorer, Scoring, Task, scorer_for
from swarmselect.workers import worker_count


class SwarmSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Selects the features whose cross-validated score, less a small penalty for their number, is best.

    Parameters
    ----------
    estimator : estimator, optional
        The model that scores a subset. By default it is 5 nearest neighbours on min-max scaled columns, with gaps
        filled by medians and a DataFrame's text columns one-hot encoded. That is compiled, and so is a plain
        Euclidean `KNeighborsClassifier` or `KNeighborsRegressor`, unless `scoring` is a callable.
    method : str or callable
        Any method of `minimize_binary`. The default, "sift", is this project's own.
    cv : int, splitter or iterable of (train, test)
        As in scikit-learn. With `groups`, an int gives folds that part no group.
    scoring : str or callable, optional
        As in scikit-learn.
    population : int
    iterations : int, optional
        100 by default, or no limit if there is a budget.
    max_evaluations : int, optional
        A budget of proposed subsets.
    max_features : int, optional
        The most features to keep.
    size_weight : float
        The search minimises (1 - size_weight) × (1 - score) + size_weight × share of features. A score whose best is
        not 1 is first rescaled, so that a constant prediction has 0 and a perfect one 1.
    options : dict, optional
        The method's own settings.
    n_jobs : int, optional
        Workers across a batch of subsets. The result does not depend on it.
    random_state : int, RandomState or Generator, optional
    verbose : int
        Whether to show a progress bar on standard error.

    Attributes
    ----------
    support_ : bool array of shape (n_features_in_,)
    search_score_ : float
        The subset's score on the search's own splits. It is optimistic: to estimate the score on new rows,
        cross-validate a pipeline that includes the selector.
    n_evaluations_ : int
    history_ : array
        The best fitness after each iteration.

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
        estimator: Any = None,
        *,
        method: Method = "sift",
        cv: Any = 5,
        scoring: Any = None,
        population: int = 20,
        iterations: int | None = None,
        max_evaluations: int | None = None,
        max_features: int | None = None,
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
        self.max_features = max_features
        self.size_weight = size_weight
        self.options = options
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: Any, y: Any, groups: Any = None) -> "SwarmSelector":
        """Search for the subset. `groups` goes to the splitter."""
        X, y = self._validate(X, y, groups)
        classes = self._holds_classes(y)
        splits = self._splits(X, y, classes, groups)
        rng = np.random.default_rng(self.random_state)
        model = self._model(classes, splits, seed=int(rng.integers(2**31)))

        encoded, feature_of = _encoded(X)
        numeric = Task(encoded, y, splits, self._scoring(y, classes), feature_of, worker_count(self.n_jobs))
        task = numeric if isinstance(model, NamedModel) else replace(numeric, X=X, feature_of=None)
        scorer = scorer_for(model, task)

        self._search(scorer, numeric, classes, rng)
        if not isinstance(model, NamedModel):  # the user's own estimator has the last word, as on ties in distance
            scorer = EstimatorScorer(model, task)
        self.search_score_ = scorer.score(self.support_)
        return self

    def _holds_classes(self, y: Any) -> bool:
        classes = holds_classes(y, self.scoring) if self.estimator is None else is_classifier(self.estimator)
        if classes and len(np.unique(y)) < 2:
            raise ValueError("y has only one class, so there is nothing to tell apart.")
        if classes and self.estimator is None and len(np.unique(y)) > max(20, len(y) / 2):
            raise ValueError(
                "Most values of y are distinct, so they are no classes. Use numbers and a regression scorer."
            )
        return classes

    def _splits(self, X: Any, y: Any, classes: bool, groups: Any) -> Splits:
        if isinstance(self.cv, Integral):
            return folds_for(whole_number("cv", self.cv, least=2), y, classes, groups)
        return resolve_splits(self.cv, X, y, classes, groups=groups)

    def _scoring(self, y: Any, classes: bool) -> Scoring:
        return self.scoring

    def _model(self, classes: bool, splits: Splits, seed: int) -> Model:
        if self.estimator is None:
            return NamedModel("knn", classes, min(NEIGHBORS, *(len(train) for train, _ in splits)), seed)
        # An unseeded estimator would draw on NumPy's global state, and give one subset two scores.
        unseeded = [k for k, v in self.estimator.get_params().items() if k.endswith("random_state") and v is None]
        return clone(self.estimator).set_params(**dict.fromkeys(unseeded, seed))

    def _search(self, scorer: Scorer, numeric: Task, classes: bool, rng: np.random.Generator) -> None:
        encoded, n_features = numeric.X, numeric.n_features
        feature_of = np.asarray(numeric.feature_of)
        target = numeric.y if numeric.y.ndim == 1 else numeric.y[:, 0]
        cap = min(self.max_features or n_features, n_features)
        ranking = pd.unique(feature_of[by_relevance(encoded, target, classes)]) if cap < n_features else None
        options = hints(self.method, encoded, target, classes)
        if "ranking" in options:
            options["ranking"] = pd.unique(feature_of[options["ranking"]])
        options |= self.options or {}
        fitness = scorer.fitness(self.size_weight, _decoder(cap, ranking))
        budget: dict[str, Any] = {
            "population": self.population,
            "iterations": self.iterations,
            "max_evaluations": self.max_evaluations,
        }
        with self._progress() as callback:
            result = minimize_binary(
                fitness, n_features, self.method, rng=rng, options=options, callback=callback, **budget
            )
        if not result.success:
            raise ValueError("Every subset scored NaN. Check that the scorer suits the target and the folds.")
        self.support_ = fitness.decode(result.position)
        self.history_ = result.history
        self.n_evaluations_ = result.nfev

    def _validate(self, X: Any, y: Any, groups: Any) -> tuple[Any, Any]:
        if not isinstance(self.size_weight, Real) or not 0 <= self.size_weight < 1:
            raise ValueError(f"size_weight must be at least 0 and below 1, not {self.size_weight!r}.")
        if self.max_features is not None:
            whole_number("max_features", self.max_features)
        tags, is_frame = get_tags(self).input_tags, isinstance(X, pd.DataFrame)
        checked_X, y = validate_data(
            self,
            X,
            y,
            dtype=None if is_frame else "numeric",
            accept_sparse="csc" if tags.sparse else False,
            ensure_all_finite=False if is_frame else "allow-nan" if tags.allow_nan else True,
            ensure_min_samples=2,
            multi_output=self.estimator is not None,
        )
        check_consistent_length(y, groups)
        if y.dtype == object:
            y = np.array(y.tolist())
        return X if is_frame else checked_X, y

    @contextmanager
    def _progress(self) -> Iterator[Callable[[Any], None] | None]:
        if not self.verbose:
            yield None
            return
        from rich.console import Console
        from rich.progress import Progress

        iterations = self.iterations or (np.inf if self.max_evaluations else DEFAULT_ITERATIONS)
        with Progress(console=Console(stderr=True)) as bar:
            task = bar.add_task("Searching", total=1)
            yield lambda s: bar.update(
                task, completed=max(s.nit / iterations, s.nfev / (self.max_evaluations or np.inf))
            )
            bar.update(task, completed=1)

    def plot_convergence(self, ax: Any = None) -> Any:
        """Draw the best fitness by iteration, on `ax` or on a new figure, and return the axes."""
        from matplotlib import pyplot

        check_is_fitted(self)
        ax = ax or pyplot.subplots()[1]
        ax.plot(np.arange(1, len(self.history_) + 1), self.history_, ".-", drawstyle="steps-post")
        ax.set(xlabel="Iteration", ylabel="Best fitness (lower is better)")
        ax.locator_params(axis="x", integer=True, min_n_ticks=1)
        return ax

    def _get_support_mask(self) -> Any:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        tags.input_tags.allow_nan = self.estimator is None or _may_accept_nan(self.estimator)
        tags.input_tags.sparse = self.estimator is not None and get_tags(self.estimator).input_tags.sparse
        return tags


def default_estimator(classes: bool, training_rows: int) -> Any:
    return (KNeighborsClassifier if classes else KNeighborsRegressor)(min(5, training_rows))


def _encoded(X: Any) -> tuple[Any, Any]:
    """X as scaled numbers, and each column's feature. A sparse matrix stays as it is."""
    if issparse(X):
        return X, np.arange(X.shape[1])
    encoder = Encoder(X)
    return encoder.transform(X), encoder.feature_of


def _may_accept_nan(estimator: Any) -> bool:
    """A pipeline does not say whether it does, so it is left to refuse NaN itself."""
    return hasattr(estimator, "steps") or get_tags(estimator).input_tags.allow_nan


def _decoder(cap: int, ranking: Any) -> Callable[[Any], Any]:
    """Read a position as 1 to `cap` features. Of too many the most relevant stay, so that a search is still guided."""

    def decode(x: Any) -> Any:
        mask = x > THRESHOLD
        size = np.count_nonzero(mask)
        if size > cap:
            mask[ranking[mask[ranking]][cap:]] = False
        elif not size:
            mask[x.argmax()] = True
        return mask

    return decode
