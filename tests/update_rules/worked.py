"""Runs an algorithm on fixed draws and fixed values, so that its steps can be worked by hand."""

import contextlib
import copy
import sys

import numpy as np
import pytest
from numba.extending import is_jitted

from swarmselect.optimizers.objective import Objective
from swarmselect.optimizers.port import BudgetSpent
from swarmselect.optimizers.search import Search

SIGMA = 0.6965745025576967  # of a Lévy step with β = 1.5


def near(expected):
    return pytest.approx(np.array(expected, dtype=float), rel=1e-9, abs=1e-12)


def starting_at(*points):
    """The draws that put a population at these points of [-10, 10]."""
    return (np.array(points) + 10) / 20


def spy(monkeypatch, module, name):
    """Collect a copy of the arguments of each call to a function, but for the generator, which comes first."""
    calls, function = [], getattr(module, name)

    def noting(rng, *arguments):
        calls.append(copy.deepcopy(arguments))
        return function(rng, *arguments)

    monkeypatch.setattr(module, name, noting)
    return calls


def flat(nested):
    if isinstance(nested, list | tuple | np.ndarray):
        return [number for part in nested for number in flat(part)]
    return [nested]


class Draws:
    """Stands in for a generator, and hands out these numbers in order, whichever distribution is asked for."""

    def __init__(self, *numbers):
        self.left = flat(numbers)

    def random(self, size=None, out=None):
        if out is not None:
            out[...] = self.random(out.shape)
            return out
        if size is None:
            return self.left.pop(0)
        return np.reshape([self.left.pop(0) for _ in range(np.prod(size))], size)

    standard_normal = random

    def permutation(self, items):
        """The draws are the places that the items come from."""
        items = np.arange(items) if np.ndim(items) == 0 else items
        order = self.random(len(items))
        assert sorted(order) == list(range(len(items)))
        return items[order.astype(int)]

    def integers(self, low, high=None, size=None):
        drawn = self.random(size)
        assert np.all(np.isin(drawn, range(low) if high is None else range(low, high)))
        return drawn


class Script(Objective):
    """Hands out these values in order, and notes the points that they were asked for."""

    def __init__(self, values):
        self.left, self.seen = list(values), []

    def value(self, x, beat):
        self.seen.append(x.tolist())
        return float(self.left.pop(0))


@contextlib.contextmanager
def interpreted(search=None):
    """Run the algorithms' compiled functions as the Python that they are written in, since numba takes no `Draws`."""

    def evaluate(port, x, beat):
        return search.evaluate(x[None])[0]

    in_python = {"evaluate": evaluate, "beats": lambda port, x, rival, value: evaluate(port, x, value) < value}
    modules = [module for name, module in sys.modules.items() if name.startswith("swarmselect.optimizers.algorithms.")]
    with pytest.MonkeyPatch.context() as patch:
        for module in modules:
            for name, function in list(vars(module).items()):
                if is_jitted(function):
                    patch.setattr(module, name, in_python.get(name, function.py_func))
        yield


def evaluated(algorithm, draws, values, *, population=2, dimensions=1, bits=None, T=10, **options):
    """The points that an algorithm evaluates, in [-10, 10] or on `bits` bits, until it has used all `values`.

    Every draw has to be used.
    """
    low, high = (np.zeros(bits), np.ones(bits)) if bits else (np.full(dimensions, -10.0), np.full(dimensions, 10.0))
    script, rng = Script(flat(values)), Draws(draws)
    search = Search(script, low, high, population, T, None, rng, bool(bits))
    evaluate = search.evaluate

    def until_the_last_value(points, beat=np.inf):
        values = evaluate(points, beat)
        if not script.left:
            raise BudgetSpent
        return values

    search.evaluate = until_the_last_value
    with interpreted(search), pytest.raises(BudgetSpent):
        list(algorithm(search, **options))
    assert not rng.left
    return script.seen
