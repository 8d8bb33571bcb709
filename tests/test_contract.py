"""What every algorithm promises, whatever its moves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import Bounds

from swarmselect import minimize, minimize_binary
from swarmselect.optimizers.registry import ALGORITHMS

CONTINUOUS = [name for name, algorithm in ALGORITHMS.items() if not algorithm.bits_only]
MAY_STOP_EARLY = ("de", "forward", "filter", "sift")
BOX = [(-3, 1), (2, 2), (0.5, 40), (-7, -6), (0, 1)]
every_algorithm = pytest.mark.parametrize("method", ALGORITHMS)


def mismatches(mask):
    return float((mask != (np.arange(len(mask)) % 3 == 0)) @ np.arange(1, len(mask) + 1))


def bowl(x):
    return float(((x - 0.3) ** 2).sum())


def recording(fun, seen):
    return lambda x: (seen.append(x.copy()), fun(x))[1]


@every_algorithm
def test_seeding_history_and_result(method):
    seen, state = [], np.random.get_state()[1].copy()
    first, again, other = (
        minimize_binary(recording(mismatches, seen), 40, method, iterations=9, rng=s) for s in (1, 1, 2)
    )
    assert np.array_equal(seen[: first.nfev], seen[first.nfev : 2 * first.nfev]) and first.fun == again.fun
    assert not np.array_equal(seen[: first.nfev], seen[2 * first.nfev :])
    assert len(seen) == 2 * first.nfev + other.nfev
    assert first.x.dtype == bool and first.fun == mismatches(first.x) == first.history[-1]
    assert (np.diff(first.history) <= 0).all()
    assert np.array_equal(state, np.random.get_state()[1])


@every_algorithm
@given(budget=st.integers(1, 130), vectorized=st.booleans())
def test_a_budget_is_exact(method, budget, vectorized):
    seen = []
    fun = recording(mismatches, seen)
    batched = (lambda masks: list(map(fun, masks))) if vectorized else fun
    result = minimize_binary(batched, 25, method, max_evaluations=budget, vectorized=vectorized, rng=budget)
    assert result.nfev == len(seen) and (len(seen) <= budget if method in MAY_STOP_EARLY else len(seen) == budget)
    assert result.fun == mismatches(result.x) == result.history[-1] and (np.diff(result.history) <= 0).all()
    assert result.fun == min(map(mismatches, seen))


@every_algorithm
@pytest.mark.parametrize("bits", [1, 2])
@pytest.mark.filterwarnings("error")
def test_smallest_problems_and_a_constant_objective(method, bits):
    least = ALGORITHMS[method].least_population
    result = minimize_binary(mismatches, bits, method, population=least, iterations=12, rng=0)
    assert result.x.shape == (bits,) and result.fun == mismatches(result.x)
    assert minimize_binary(lambda mask: 7, bits + 3, method, iterations=12, rng=0).fun == 7
    with pytest.raises(ValueError, match=f"at least {least}"):
        minimize_binary(mismatches, bits, method, population=least - 1)


@every_algorithm
def test_nan_never_wins(method):
    result = minimize_binary(
        lambda mask: np.nan if mask.sum() % 2 else mismatches(mask), 9, method, iterations=9, rng=0
    )
    assert result.fun == mismatches(result.x) if result.success else method == "forward"
    assert not minimize_binary(lambda mask: np.nan, 9, method, iterations=3, rng=0).success


@pytest.mark.parametrize("method", CONTINUOUS)
@pytest.mark.parametrize("fun", [bowl, lambda x: np.nan if x[0] > -1 else -1e300 * x[2], lambda x: 0])
def test_the_objective_is_never_called_outside_its_box(method, fun):
    seen = []
    result = minimize(recording(fun, seen), BOX, method, iterations=25, rng=0)
    low, high = np.transpose(BOX)
    assert ((low <= seen) & (seen <= high)).all() and result.fun == fun(result.x)


@pytest.mark.parametrize("method", ["ihho", "hho", "pso", "ooa", "dbo"])
def test_comparing_methods_ignore_the_objective_scale(method):
    runs = [minimize(lambda x, k=k: k * bowl(x), BOX, method, iterations=20, rng=0) for k in (1, 4)]
    assert np.array_equal(4 * runs[0].history, runs[1].history)


@pytest.mark.parametrize("method", ["ihho", "ooa", "pso", "cma-es", "lshade"])
@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller(method, error):
    for failing_call in (3, 65, 77):
        seen = []

        def fun(x, seen=seen, failing_call=failing_call):
            if len(seen) == failing_call:
                raise error("mine")
            return bowl(x)

        with pytest.raises(error, match="mine"):
            minimize(recording(fun, seen), BOX, method, rng=0)
        assert len(seen) == failing_call


def test_an_objective_may_overwrite_its_argument():
    def vandal(x):
        value, x[:] = bowl(x), 99
        return value

    assert minimize(vandal, BOX, rng=0, iterations=9).fun == minimize(bowl, BOX, rng=0, iterations=9).fun


def test_a_budget_completes_the_schedule():
    progress = []

    def watcher(search):
        for t in search.iterations():
            progress.append(search.progress(t))
            search.evaluate(search.uniform())
        yield

    minimize(bowl, BOX, watcher, population=10, iterations=1000, max_evaluations=40)
    assert progress == [0.001, 0.25, 0.5, 0.75, 1.0]


@every_algorithm
@pytest.mark.parametrize("budget", [{"iterations": 7}, {"max_evaluations": 95}])
def test_convergence_by_evaluations_is_that_of_the_calls(method, budget):
    seen = []
    result = minimize_binary(recording(mismatches, seen), 25, method, rng=0, **budget)
    lowest = np.minimum.accumulate([mismatches(mask) for mask in seen])
    improved = np.flatnonzero(np.diff(lowest, prepend=np.inf))
    assert np.array_equal(result.improvements, np.column_stack([improved + 1, lowest[improved]]))
    assert len(result.history_nfev) == len(result.history) and (np.diff(result.history_nfev) >= 0).all()
    for value, spent in zip(result.history, result.history_nfev, strict=True):
        assert value in map(mismatches, seen[:spent])


def test_very_many_improvements_are_thinned(monkeypatch):
    monkeypatch.setattr("swarmselect.optimizers.search.MOST_IMPROVEMENTS", 8)
    calls = iter(range(1, 101))
    spent, values = minimize(lambda x: -next(calls), BOX, "random", max_evaluations=100).improvements.T
    assert len(spent) <= 8 and (spent[0], spent[-1]) == (1, 100) and np.array_equal(spent, -values)


@every_algorithm
def test_a_starting_point_is_kept_or_refused(method):
    needle = np.arange(40) % 3 == 0

    def search():
        return minimize_binary(lambda mask: (mask != needle).any(), 40, method, x0=[~needle, needle], iterations=3)

    if method in ("forward", "filter", "sift"):
        with pytest.raises(ValueError, match="cannot take x0"):
            search()
    else:
        assert search().fun == 0


@pytest.mark.parametrize("method", CONTINUOUS)
def test_a_starting_point_is_evaluated_as_given(method):
    seen, x0 = [], [0.3, 2, 0.7, -6.1, 0.3]
    minimize(recording(bowl, seen), BOX, method, x0=x0, iterations=2, rng=0)
    assert seen[0] == pytest.approx(x0, rel=1e-14)


@pytest.mark.parametrize("method", ["ihho", "cma-es", "lshade"])
def test_a_callback_can_stop_and_scipy_bounds_work(method):
    result = minimize(bowl, Bounds([0, 0], 1), method, callback=lambda state: state.nit == 3, rng=0)
    assert result.nit == 3 and len(result.x) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "ihoo"}, "Did you mean 'ihho'"),
        ({"method": "bgwo"}, "minimize_binary"),
        ({"bounds": [(1, 0)]}, "low <= high"),
        ({"bounds": [(0, np.inf)]}, "finite"),
        ({"bounds": (0, 1)}, "pair per dimension"),
        ({"x0": [0, 2]}, "a point of 5 coordinates"),
        ({"x0": [0, 2, 1, -7, 2]}, "within the bounds"),
        ({"x0": [0, 2, 1, -7, np.nan]}, "within the bounds"),
        ({"method": lambda search: None}, "must yield"),
        ({"method": lambda search: search.evaluate(np.zeros((3, 4)))}, r"shape \(points, 5\)"),
        ({"iterations": 0}, "iterations"),
        ({"max_evaluations": 2.5}, "max_evaluations"),
        ({"options": {"mutation": 3}}, "Did you mean 'mutations'"),
        ({"options": {"vns": "no"}}, "True or False"),
        ({"method": "ooa", "options": {"variant": "x"}}, "paper, program"),
        ({"fun": lambda x: x}, "one real number per point"),
        ({"fun": lambda x: None}, "one real number per point"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        minimize(**{"fun": bowl, "bounds": BOX} | arguments)
