"""The kinds of objective that a search can drive."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from swarmselect.optimizers.port import Floats

THRESHOLD = 0.5  # a coordinate above it is a set bit


class Objective(ABC):
    """An objective in Python. A value that does not beat its `beat` may be left unfinished, as a lower bound."""

    @abstractmethod
    def value(self, x: Floats, beat: float) -> float: ...

    def values(self, points: Floats, beat: Floats) -> Any:
        return [self.value(x, limit) for x, limit in zip(points, beat.tolist(), strict=True)]


class LazyObjective(Objective):
    """An objective that does leave values unfinished, and so has to settle comparisons among them itself."""

    @abstractmethod
    def less(self, x: Floats, rival: Floats) -> bool: ...

    @abstractmethod
    def argmin(self, points: Floats) -> int: ...

    @abstractmethod
    def argmax(self, points: Floats) -> int: ...


class NativeObjective(ABC):
    """An objective in machine code, which searches call without passing through Python."""

    dimensions: int

    @abstractmethod
    def bind(self, rng: np.random.Generator) -> tuple[int, Any]:
        """The address of `double f(double *x, intp n, void *data)`, and the array that `data` points to."""


class UserFunction(Objective):
    """A user's callable. It gets arrays of its own, which it may keep or overwrite."""

    def __init__(self, fun: Callable[[Any], Any], vectorized: bool, binary: bool) -> None:
        if not callable(fun):
            raise TypeError(f"fun must be callable, not {fun!r}.")
        self.fun, self.vectorized, self.binary = fun, vectorized, binary

    def value(self, x: Floats, beat: float) -> float:
        if self.vectorized:
            return float(self.values(x[None], x[:1])[0])
        value = self.fun(x > THRESHOLD if self.binary else x.copy())
        return value if isinstance(value, float) else float(_numbers(value, 1)[0])

    def values(self, points: Floats, beat: Floats) -> Any:
        argument = points > THRESHOLD if self.binary else points.copy()
        return _numbers(self.fun(argument) if self.vectorized else list(map(self.fun, argument)), len(points))


def _numbers(returned: Any, count: int) -> Floats:
    values = np.asarray(returned)
    if values.size != count or values.dtype.kind not in "fiub":
        raise ValueError(
            f"fun must return one real number per point; for {count} it gave {values.size} of type {values.dtype}."
        )
    return values.astype(np.float64).reshape(count)
