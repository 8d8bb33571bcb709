"""A benchmark function as a callable, and as machine code for the optimizers."""

import types
from functools import cache
from typing import Any

import numba
import numpy as np

from swarmselect.checks import one_of
from swarmselect.functions import formulas
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.jit import inlined, native
from swarmselect.optimizers.objective import NativeObjective

formula: Any = None  # _compile binds this name anew for each function


def _entry(x_address: Any, n: int, data_address: Any) -> float:
    """`data` holds the shift, room for the shifted point, a flag for noise and the state of the noise."""
    x, data = numba.carray(x_address, n), numba.carray(data_address, 2 * n + 2, np.float64)
    for j in range(n):
        data[n + j] = x[j] - data[j]
    value = formula(data[n : 2 * n])
    return value + _splitmix(numba.carray(data_address, 2 * n + 2, np.uint64)) if data[2 * n] else value


@inlined
def _splitmix(state: Any) -> float:
    """A uniform draw from SplitMix64 (doi:10.1145/2660193.2660195), whose state is the array's last word."""
    state[-1] += np.uint64(0x9E3779B97F4A7C15)
    z = state[-1]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return ((z ^ (z >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@cache
def _compile(name: str) -> Any:
    # A closure over the formula would miss numba's disk cache in every new process; a global does not.
    entry = types.FunctionType(_entry.__code__, {**globals(), "formula": inlined(getattr(formulas, name))})
    entry.__qualname__ = name
    return native(entry, "float64(CPointer(float64), intp, voidptr)")


class BenchmarkFunction(NativeObjective):
    """f(x), with its `bounds`, its least value `optimum` and its `dimensions`."""

    def __init__(self, name: str, shift: Any = 0.0, rng: Any = None) -> None:
        one_of("function", name, FUNCTIONS)
        self.name, self._entry = name, FUNCTIONS[name]
        self.dimensions, self.optimum = self._entry.dimensions, self._entry.optimum
        low, high = (np.full(self.dimensions, limit, float).tolist() for limit in (self._entry.low, self._entry.high))
        self.bounds = list(zip(low, high, strict=True))
        if np.shape(shift) not in ((), (self.dimensions,)) or not np.isfinite(shift).all():
            raise ValueError(f"shift must be one finite number, or {self.dimensions} of them for {name}.")
        self.shift = np.full(self.dimensions, shift, float)
        self._data = self._new_data(np.random.default_rng(rng))

    def _new_data(self, rng: np.random.Generator) -> Any:
        data = np.concatenate([self.shift, self.shift, [self._entry.noisy, 0.0]])
        if self._entry.noisy:
            data.view(np.uint64)[-1] = rng.integers(2**63)
        return data

    def bind(self, rng: np.random.Generator) -> tuple[int, Any]:
        return _compile(self._entry.formula).address, self._new_data(rng)

    def __call__(self, x: Any) -> Any:
        """The value at a point, or at each row of a table of points."""
        x = np.array(x, dtype=np.float64)
        if x.ndim not in (1, 2) or x.shape[-1] != self.dimensions:
            raise ValueError(f"{self.name} takes points of {self.dimensions} coordinates, not shape {x.shape}.")
        if x.ndim == 2:
            return np.array([self(point) for point in x])
        call, data = _compile(self._entry.formula).ctypes, self._data.copy()  # a copy, for callers in other threads
        value = call(np.ctypeslib.as_ctypes(x), len(x), data.ctypes.data)
        self._data = data
        return value

    def __repr__(self) -> str:
        return f"<{self.name}: {self._entry.title}, {self.dimensions} dimensions>"


def benchmark_function(name: str, *, shift: Any = 0.0, rng: Any = None) -> BenchmarkFunction:
    """One of "f1" to "f23", or "f6-no-floor".

    `shift` moves the optimum within the unchanged box: the function becomes f(x - shift). `rng` seeds f7's noise in
    direct calls; in `minimize` the search's own seed does.
    """
    return BenchmarkFunction(name, shift, rng)
