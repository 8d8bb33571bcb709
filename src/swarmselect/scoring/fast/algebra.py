"""Small dense linear algebra for the kernels. Sums may be reordered, so that the compiler can vectorise them."""

from functools import partial

import numpy as np

from swarmselect.datasets.splits import Rows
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
def _four_dots(x: Floats, a: Floats, b: Floats, c: Floats, d: Floats) -> tuple[float, float, float, float]:
    """The products of x with four vectors, in one sweep."""
    with_a = with_b = with_c = with_d = 0.0
    for i in range(np.uint64(len(x))):
        with_a += x[i] * a[i]
        with_b += x[i] * b[i]
        with_c += x[i] * c[i]
        with_d += x[i] * d[i]
    return with_a, with_b, with_c, with_d


@_vectorised
def dot_each(products: Floats, x: Floats, table: Floats, chosen: Rows) -> None:
    """products[j] ← x · table[chosen[j]]."""
    whole = len(chosen) - len(chosen) % 4
    for j in range(0, whole, 4):
        four = _four_dots(x, table[chosen[j]], table[chosen[j + 1]], table[chosen[j + 2]], table[chosen[j + 3]])
        products[j], products[j + 1], products[j + 2], products[j + 3] = four
    for j in range(whole, len(chosen)):
        products[j] = dot(x, table[chosen[j]], len(x))


@_vectorised
def add_combination(total: Floats, weights: Floats, table: Floats, chosen: Rows, start: int) -> None:
    """Add weights[j] × table[chosen[j], start:] for every j, four in one sweep."""
    whole = len(chosen) - len(chosen) % 4
    for j in range(0, whole, 4):
        a, b = table[chosen[j]][start:], table[chosen[j + 1]][start:]
        c, d = table[chosen[j + 2]][start:], table[chosen[j + 3]][start:]
        of_a, of_b, of_c, of_d = weights[j], weights[j + 1], weights[j + 2], weights[j + 3]
        for i in range(np.uint64(len(total))):
            total[i] += of_a * a[i] + of_b * b[i] + of_c * c[i] + of_d * d[i]
    for j in range(whole, len(chosen)):
        add_multiple(total, weights[j], table[chosen[j]][start:])


@_vectorised
def pivot_of(factor: Floats, j: int) -> float:
    """The square of a Cholesky factor's diagonal entry j, once the columns before j are eliminated."""
    return factor[j, j] - dot(factor[j], factor[j], j)


@_vectorised
def eliminate(factor: Floats, j: int, scale: float) -> None:
    """Turn column j of a symmetric matrix's lower triangle into that of its Cholesky factor.

    `scale` is the reciprocal of the pivot's root, and is kept on the diagonal. With 0, the column gets no weight.
    """
    factor[j, j] = scale
    done = factor[j][:j]
    single = (len(factor) - j - 1) % 4
    for i in range(j + 1, j + 1 + single):
        factor[i, j] = (factor[i, j] - dot(done, factor[i], j)) * scale
    for i in range(j + 1 + single, len(factor), 4):
        four = _four_dots(done, factor[i], factor[i + 1], factor[i + 2], factor[i + 3])
        for k in range(4):
            factor[i + k, j] = (factor[i + k, j] - four[k]) * scale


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
