"""Small dense linear algebra for the kernels. Sums may be reordered, so that the compiler can vectorise them."""

from functools import partial

import numpy as np

from swarmselect.jit import helper
from swarmselect.optimizers.port import Floats

_vectorised = partial(helper, forceinline=True, fastmath={"reassoc", "contract"})


@_vectorised
def dot(a: Floats, b: Floats, length: int) -> float:
    """Of the first `length` entries."""
    total = 0.0
    for i in range(np.uint64(length)):
        total += a[i] * b[i]
    return total


@_vectorised
def add_multiple(total: Floats, factor: float, values: Floats) -> None:
    for i in range(np.uint64(len(total))):
        total[i] += factor * values[i]


@_vectorised
def eliminate(factor: Floats, j: int) -> float:
    """Turn row j of a symmetric matrix into that of its Cholesky factor, and return the pivot.

    The rows above must be done, with the reciprocal of their pivot's root on the diagonal.
    """
    row = factor[j]
    for i in range(j):
        row[i] = (row[i] - dot(row, factor[i], i)) * factor[i, i]
    return row[j] - dot(row, row, j)


@_vectorised
def substitute_back(factor: Floats, x: Floats, length: int) -> None:
    """x ← L⁻ᵀ x, for the first `length` entries."""
    for j in range(length - 1, -1, -1):
        x[j] *= factor[j, j]
        add_multiple(x[:j], -x[j], factor[j])


@_vectorised
def solve(factor: Floats, x: Floats) -> None:
    """x ← (L Lᵀ)⁻¹ x."""
    for j in range(len(x)):
        x[j] = (x[j] - dot(factor[j], x, j)) * factor[j, j]
    substitute_back(factor, x, len(x))
