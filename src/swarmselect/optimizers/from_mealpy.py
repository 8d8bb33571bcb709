"""mealpy's optimizers, and classes derived from them, as algorithms under our budget and count."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

import numpy as np

from swarmselect.checks import one_of
from swarmselect.extras import optional_library
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search

PREFIX = "mealpy:"
MOST_EPOCHS = 100_000  # mealpy refuses more


def _mealpy() -> ModuleType:
    return optional_library("mealpy", "mealpy==3.0.2")  # 3.0.3 insists on NumPy 1


def optimizer_named(name: str) -> type:
    optimizers = _mealpy().get_all_optimizers(verbose=False)
    one_of("mealpy optimizer", name, optimizers)
    return optimizers[name]


def adapt(optimizer: type) -> Callable[..., None]:
    """An algorithm whose options are the optimizer's own parameters, but for its epochs and population."""

    def algorithm(search: Search, **options: object) -> None:
        _solve(optimizer, search, options)

    search = inspect.Parameter("search", inspect.Parameter.POSITIONAL_ONLY)
    options = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=parameter.default)
        for name, parameter in inspect.signature(optimizer).parameters.items()
        if name not in ("epoch", "pop_size") and parameter.default is not parameter.empty
    ]
    algorithm.__signature__ = inspect.Signature([search, *options])  # type: ignore[attr-defined]
    return algorithm


def _solve(optimizer: type, search: Search, options: dict[str, object]) -> None:
    best = Best(search.low)

    def objective(x: Floats) -> float:
        point = search.clip(np.array(x, dtype=float, ndmin=2))
        value = search.evaluate(point)
        best.update(point, value)
        return float(value[0])

    # Under a budget alone, the first population takes the place of one epoch.
    epochs = search.max_iterations or min(max(search.horizon - 1, 1), MOST_EPOCHS)
    model = _clocked(optimizer, search, best, epochs)(epoch=epochs, pop_size=search.population, **options)
    bounds = _mealpy().FloatVar(lb=search.low.tolist(), ub=search.high.tolist())
    problem = {"obj_func": objective, "bounds": bounds, "minmax": "min", "log_to": None}
    seed = int(search.rng.integers(2**31))
    starts = search.take_starts()
    population = np.vstack([starts, search.uniform()[len(starts) :]]) if len(starts) else None
    with _global_seed(seed):
        model.solve(problem, starting_solutions=population, seed=seed)


def _clocked(optimizer: type, search: Search, best: Best, epochs: int) -> type:
    """The optimizer, with its epochs read off the budget.

    An epoch costs anything from one evaluation to several per member. Counting epochs would therefore leave some
    optimizers with their schedule unfinished, and others with their budget unspent.
    """

    class Clocked(optimizer):
        def before_main_loop(self) -> None:
            super().before_main_loop()
            self.spent_on_start = search.evaluations
            self.epoch = search.max_iterations or search.max_evaluations  # the length of mealpy's loop

        def evolve(self, epoch: int) -> None:
            self.epoch = epochs
            super().evolve(self.epoch_due(epoch))
            search.record(best, np.array([agent.solution for agent in self.pop]))

        def epoch_due(self, counted: int) -> int:
            if search.max_evaluations is None:
                return counted
            spent = search.evaluations - self.spent_on_start
            budget = max(search.max_evaluations - self.spent_on_start, 1)
            due = min(1 + spent * epochs // budget, epochs)
            return max(due, counted) if search.max_iterations else due

    Clocked.__name__ = optimizer.__name__
    return Clocked


@contextmanager
def _global_seed(seed: int) -> Iterator[None]:
    """Some of mealpy's optimizers draw from NumPy's global generator, through SciPy."""
    state = np.random.get_state()
    np.random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(state)
