"""`minimize` and `minimize_binary`, in the manner of `scipy.optimize`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import Bounds, OptimizeResult

from swarmselect.checks import whole_number
from swarmselect.optimizers.objective import THRESHOLD, NativeObjective, Objective, UserFunction
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.registry import Method, full_options, resolve
from swarmselect.optimizers.search import Best, Search

Callback = Callable[[OptimizeResult], Any]
DEFAULT_ITERATIONS = 100


def minimize(
    fun: Callable[[Floats], Any],
    bounds: Any,
    method: Method = "ihho",
    *,
    x0: ArrayLike | None = None,
    population: int = 30,
    iterations: int | None = None,
    max_evaluations: int | None = None,
    vectorized: bool = False,
    rng: Any = None,
    callback: Callback | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Minimise a function on a box by swarm search.

    Parameters
    ----------
    fun : callable
        Takes a point and returns a number. NaN never wins, and an exception reaches the caller.
    bounds : sequence of (low, high), or scipy.optimize.Bounds
        Finite limits. By default `fun` is never called outside them.
    method : str or callable
        "ihho", "hho", "pso", "ssa", "ooa", "dbo", "hgs", the baselines "cma-es", "lshade", "de" and "random", an
        algorithm of your own, or an optimizer of mealpy's, as its class or as in "mealpy:OriginalWOA".
    x0 : array, optional
        A starting point, or up to `population` of them as rows. They take the place of the first random points.
    population : int
        The number of points that search together. "cma-es" and "lshade" size their own populations, and get
        `population` evaluations for each of the `iterations`.
    iterations : int, optional
        100 by default, or no limit if there is a budget.
    max_evaluations : int, optional
        An exact budget. A run that spends it returns the best point that it evaluated.
    vectorized : bool
        Whether `fun` takes an array of shape (points, dimensions) and returns one number per point.
    rng : int or numpy.random.Generator, optional
        The seed.
    callback : callable, optional
        Gets a result with x, fun, nit, nfev and population after each iteration. To stop the search, return True or
        raise StopIteration.
    options : dict, optional
        The algorithm's own settings.

    Returns
    -------
    scipy.optimize.OptimizeResult
        With x, fun, nfev, nit, success, message and:
        history, the best value after each iteration;
        history_nfev, the evaluations spent by then;
        improvements, a row (evaluations spent, value) for each point that was lower than all before it.

    Examples
    --------
    >>> result = minimize(lambda x: ((x - 1) ** 2).sum(), [(-5, 5)] * 3, "pso", rng=0)
    >>> result.x.round(3)
    array([1., 1., 1.])
    """
    low, high = box_of(bounds)
    objective = fun if isinstance(fun, Objective | NativeObjective) else UserFunction(fun, vectorized, False)
    dimensions = getattr(objective, "dimensions", len(low))
    if dimensions != len(low):
        raise ValueError(f"The function has {dimensions} dimensions, but there are {len(low)} bounds.")
    return _solve(
        objective, low, high, False, method, x0, population, iterations, max_evaluations, rng, callback, options
    )


def minimize_binary(
    fun: Callable[[Any], Any] | Objective,
    n_bits: int,
    method: Method = "bhgso-v",
    *,
    x0: ArrayLike | None = None,
    population: int = 10,
    iterations: int | None = None,
    max_evaluations: int | None = None,
    vectorized: bool = False,
    rng: Any = None,
    callback: Callback | None = None,
    options: Mapping[str, Any] | None = None,
) -> OptimizeResult:
    """Minimise a function of `n_bits` bits. `fun` gets, and the result's x is, a bool array.

    `method` is "bhgso-v", "bhgso-s", "beo", "bmpa", "baso", "bgwo", "hlbda", "bsca", "sift", the baselines "ga",
    "forward" and "filter", or any method of `minimize`, which then searches the unit cube and reads a coordinate above
    0.5 as a set bit. The result's `position` is that point. The rest is as in `minimize`.
    """
    low = np.zeros(whole_number("n_bits", n_bits))
    objective = fun if isinstance(fun, Objective) else UserFunction(fun, vectorized, True)
    return _solve(
        objective, low, low + 1, True, method, x0, population, iterations, max_evaluations, rng, callback, options
    )


def box_of(bounds: Any) -> tuple[Floats, Floats]:
    try:
        pairs = np.array(np.broadcast_arrays(bounds.lb, bounds.ub), float).T if isinstance(bounds, Bounds) else bounds
        low, high = np.array(pairs, dtype=float).reshape(len(pairs), 2).T.copy()
    except (TypeError, ValueError) as error:
        raise ValueError("bounds must be one (low, high) pair per dimension, or scipy.optimize.Bounds.") from error
    if not len(low) or not (np.abs([low, high]) <= 1e300).all() or (low > high).any():
        raise ValueError("bounds must be finite (within ±1e300), with low <= high, in at least one dimension.")
    return low, high


def _starting_points(x0: ArrayLike, low: Floats, high: Floats, population: int, binary: bool) -> Floats:
    starts = np.array(x0, dtype=float, ndmin=2)
    if starts.ndim != 2 or starts.shape[1] != len(low) or len(starts) > population:
        raise ValueError(
            f"x0 must be a point of {len(low)} coordinates, or up to {population} such rows, not shape {starts.shape}."
        )
    if binary and not np.isin(starts, (0, 1)).all():
        raise ValueError("x0 must hold only zeros and ones.")
    if not ((low <= starts) & (starts <= high)).all():
        raise ValueError("x0 must lie within the bounds.")
    return starts


def _solve(
    objective: Objective | NativeObjective,
    low: Floats,
    high: Floats,
    binary: bool,
    method: Method,
    x0: ArrayLike | None,
    population: int,
    iterations: int | None,
    max_evaluations: int | None,
    rng: Any,
    callback: Callback | None,
    options: Mapping[str, Any] | None,
) -> OptimizeResult:
    function, algorithm = resolve(method)
    if algorithm.bits_only and not binary:
        raise ValueError(f"{algorithm.label} searches bits. Use minimize_binary.")
    population = whole_number("population", population, algorithm.least_population)
    if max_evaluations is not None:
        max_evaluations = whole_number("max_evaluations", max_evaluations)
    if iterations is not None or max_evaluations is None:
        iterations = whole_number("iterations", DEFAULT_ITERATIONS if iterations is None else iterations)
    chosen = full_options(function, options)
    starts = None if x0 is None else _starting_points(x0, low, high, population, binary)
    generator = np.random.default_rng(rng)
    search = Search(objective, low, high, population, iterations, max_evaluations, generator, binary, starts)

    def decode(x: Floats) -> Any:
        return x > THRESHOLD if binary else x.copy()

    def stop(best: Best, X: Floats, nit: int) -> bool:
        state = OptimizeResult(x=decode(best.x), fun=best.value, nit=nit, nfev=search.evaluations, population=decode(X))
        try:
            return bool(callback and callback(state))
        except StopIteration:
            return True

    outcome = search.run(lambda: function(search, **chosen), stop if callback else None)
    found = outcome.value < np.inf
    return OptimizeResult(
        x=decode(outcome.x),
        position=outcome.x,
        fun=outcome.value,
        nfev=outcome.evaluations,
        nit=len(outcome.history),
        history=outcome.history,
        history_nfev=outcome.history_evaluations,
        improvements=outcome.improvements,
        success=found,
        message=outcome.message if found else "The objective returned only NaN or infinity.",
    )
