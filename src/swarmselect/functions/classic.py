"""One of f1 to f23 as a callable, and as machine code for the optimizers."""

import types
from functools import cache
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike

from swarmselect.checks import whole_number
from swarmselect.functions import formulas
from swarmselect.functions.benchmark import BenchmarkFunction
from swarmselect.functions.catalogue import FUNCTIONS, SCALABLE
from swarmselect.jit import inlined, native
from swarmselect.optimizers.objective import NativeObjective
from swarmselect.optimizers.port import Floats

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


class ClassicFunction(BenchmarkFunction, NativeObjective):
    def __init__(self, name: str, dimensions: int | None, shift: ArrayLike, rng: np.random.Generator) -> None:
        entry = FUNCTIONS[name]
        self.name, self.title, self._entry = name, entry.title, entry
        self.dimensions = entry.dimensions if dimensions is None else whole_number("dimensions", dimensions)
        if self.dimensions != entry.dimensions and name not in SCALABLE:
            raise ValueError(f"{name} has {entry.dimensions} dimensions, not {dimensions}.")
        # Of the scalable functions only f8 has an optimum other than 0, and it is a sum over the coordinates.
        self.optimum = entry.optimum * (self.dimensions / entry.dimensions)
        low, high = (np.full(self.dimensions, limit, float).tolist() for limit in (entry.low, entry.high))
        self.bounds = list(zip(low, high, strict=True))
        self.shift = self._checked(shift)
        self._data = self._new_data(rng)

    def _checked(self, shift: ArrayLike) -> Floats:
        """The shift of each coordinate, if `optimum` is still the least value in the box."""
        if np.shape(shift) not in ((), (self.dimensions,)) or not np.isfinite(shift).all():
            raise ValueError(f"shift must be one finite number, or {self.dimensions} of them for {self.name}.")
        shifts = np.full(self.dimensions, shift, float)
        least, most = (np.broadcast_to(limit, shifts.shape) for limit in self._entry.shift_limits())
        outside = np.flatnonzero((shifts < least) | (shifts > most))
        if len(outside):
            j = outside[0]
            raise ValueError(
                f"A shift of {shifts[j]:g} in coordinate {j} would change the least value of {self.name} in its box. "
                f"It must be from {least[j]:g} to {most[j]:g}."
            )
        return shifts

    def _new_data(self, rng: np.random.Generator) -> Floats:
        data = np.concatenate([self.shift, self.shift, [self._entry.noisy, 0.0]])
        if self._entry.noisy:
            data.view(np.uint64)[-1] = rng.integers(2**63)
        return data

    def bind(self, rng: np.random.Generator) -> tuple[int, Floats]:
        return _compile(self._entry.formula).address, self._new_data(rng)

    def _at(self, points: Floats) -> list[float]:
        call = _compile(self._entry.formula).ctypes
        data = self._data.copy()  # a copy, for callers in other threads
        values = [call(np.ctypeslib.as_ctypes(x), len(x), data.ctypes.data) for x in points]
        self._data = data
        return values
