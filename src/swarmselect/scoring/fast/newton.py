"""The optimum of a logistic regression with an L2 penalty, by quasi-Newton steps.

L-BFGS starts from each class's own block of the Hessian. With two classes that is the whole Hessian. The passes over
the rows are in float32, whose rounding is far below the tolerance of scikit-learn's solvers.
"""

from typing import NamedTuple

import numpy as np

from swarmselect.datasets.splits import Rows
from swarmselect.jit import helper, kernel
from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fast.algebra import add_multiple, dot, eliminate, pivot_of, solve
from swarmselect.scoring.fast.softmax import Labels, Terms, to_errors
from swarmselect.scoring.fast.sweeps import combine, correlate
from swarmselect.scoring.simd import LANES, Singles, aligned_zeros

# The expected gain at which to stop, as a share of the loss. An absolute limit would stop at once on separable rows,
# and leave in the weights what the previous fold has learnt from this fold's test rows.
TOLERANCE = 4e-6
ROUNDING = 1e-6  # of the loss, likewise
LEAST_PIVOT = 1e-6  # as a share of its diagonal entry; float32 cannot tell a smaller one from 0
MOST_STEPS = 200
MEMORY = 30  # steps that L-BFGS remembers, after which the Hessian is renewed
EARLY_RENEWAL = 5  # steps after a start from zero, where the Hessian is least like the final one
DAMPING = 0.7  # with several classes, since their own blocks have as little as half of the true curvature
HESSIAN_ROWS = 4  # that one pass over the table computes
SUFFICIENT_DECREASE = 1e-4
SHORTEST_STEP = 1e-10


class Solver(NamedTuple):
    """The weights, which one fit hands to the next, and room to work in."""

    weights: Floats  # outputs × columns
    factors: Floats  # the Cholesky factor of each output's block of the Hessian
    moves: Floats  # the latest steps, each divided by the root of its curvature
    changes: Floats  # of the gradient in those steps, likewise
    shares: Floats
    gradients: Floats  # the present one and the next
    direction: Floats
    errors: Singles
    curvatures: Singles  # of the rows
    weighted: Singles  # some columns times those
    sums: Singles
    terms: Terms


def new_solver(outputs: int, size: int, length: int) -> Solver:
    """At zero, for `size` columns of tables of this `length`."""
    unknowns = outputs * size
    room = aligned_zeros(outputs + HESSIAN_ROWS + 4, length)
    curvatures, highest, own, scales = room[-4:]
    return Solver(
        weights=np.zeros((outputs, size)),
        factors=np.empty((outputs, size, size)),
        moves=np.empty((MEMORY, unknowns)),
        changes=np.empty((MEMORY, unknowns)),
        shares=np.empty(MEMORY),
        gradients=np.empty((2, outputs, size)),
        direction=np.empty((outputs, size)),
        errors=room[:outputs],
        curvatures=curvatures,
        weighted=room[outputs:-4],
        sums=aligned_zeros(max(outputs, HESSIAN_ROWS) * size, LANES),
        terms=Terms(highest, own, np.empty(length), scales),
    )


@helper
def _loss(solver: Solver, table: Singles, columns: Rows, labels: Labels) -> float:
    """The penalised loss. Fills in the rows' errors. The last column is the intercept's, and has no penalty."""
    combine(solver.errors, solver.weights, table, columns)
    loss = to_errors(solver.errors, labels, solver.terms)
    for output in range(len(solver.weights)):
        loss += dot(solver.weights[output], solver.weights[output], len(columns) - 1) / 2
    return loss


@helper
def _fill_gradient(gradient: Floats, solver: Solver, table: Singles, columns: Rows) -> None:
    correlate(gradient, solver.errors, table, columns, solver.sums)
    for output in range(len(gradient)):
        add_multiple(gradient[output][: len(columns) - 1], 1.0, solver.weights[output])


@helper
def _fill_hessian(
    hessian: Floats, errors: Singles, solver: Solver, table: Singles, columns: Rows, labels: Labels
) -> None:
    """The lower triangle, for one output's loss without the penalty."""
    rows, curvatures = np.uint64(len(labels.weights)), solver.curvatures
    for i in range(rows):
        error, weight = abs(errors[i]), labels.weights[i]
        curvatures[i] = error - error * error / weight if weight else weight
    for first in range(0, len(columns), HESSIAN_ROWS):
        end = first + HESSIAN_ROWS if first + HESSIAN_ROWS < len(columns) else len(columns)
        for j in range(first, end):
            weighted, values = solver.weighted[j - first], table[columns[j]]
            for i in range(rows):
                weighted[i] = curvatures[i] * values[i]
        correlate(hessian[first:end], solver.weighted[: end - first], table, columns[:end], solver.sums)


@helper
def _factorise(hessian: Floats) -> bool:
    """Add the penalty and make the Cholesky factor, unless the columns are too nearly dependent."""
    for j in range(len(hessian)):
        if j < len(hessian) - 1:
            hessian[j, j] += 1
        pivot = pivot_of(hessian, j)
        if not pivot > LEAST_PIVOT * hessian[j, j]:
            return False
        eliminate(hessian, j, 1 / np.sqrt(pivot))
    return True


@helper
def _renew_factors(solver: Solver, table: Singles, columns: Rows, labels: Labels, at_zero: bool) -> bool:
    factors = solver.factors.reshape(len(solver.factors), len(columns) ** 2)
    for output in range(len(factors)):
        if output and at_zero:  # where all classes have the same curvature
            for j in range(factors.shape[1]):
                factors[output, j] = factors[0, j]
            continue
        _fill_hessian(solver.factors[output], solver.errors[output], solver, table, columns, labels)
        if not _factorise(solver.factors[output]):
            return False
    return True


@helper
def _fill_direction(solver: Solver, gradient: Floats, remembered: int) -> None:
    """The inverse Hessian times the gradient, by L-BFGS's two loops."""
    blocks = solver.direction
    outputs, size = blocks.shape
    direction = blocks.reshape(outputs * size)
    for j in range(len(direction)):
        direction[j] = gradient[j]
    for step in range(remembered - 1, -1, -1):
        solver.shares[step] = dot(solver.moves[step], direction, len(direction))
        add_multiple(direction, -solver.shares[step], solver.changes[step])
    for output in range(outputs):
        solve(solver.factors[output], blocks[output])
    if outputs > 1:  # the optimum's weights add up to zero over the classes
        for j in range(size):
            total = 0.0
            for output in range(outputs):
                total += blocks[output, j]
            for output in range(outputs):
                blocks[output, j] = DAMPING * (blocks[output, j] - total / outputs)
    for step in range(remembered):
        correction = solver.shares[step] - dot(solver.changes[step], direction, len(direction))
        add_multiple(direction, correction, solver.moves[step])


@kernel
def fit(solver: Solver, table: Singles, columns: Rows, labels: Labels, is_cold: bool) -> bool:
    """Move the weights to the optimum, and say whether they got there. A solver `is_cold` at its first fit."""
    unknowns = solver.weights.size
    weights, direction = solver.weights.reshape(unknowns), solver.direction.reshape(unknowns)
    gradients = solver.gradients.reshape(2, unknowns)
    loss = _loss(solver, table, columns, labels)
    _fill_gradient(solver.gradients[0], solver, table, columns)
    remembered = np.int64(0)  # a plain 0 is a type of its own, for which the callees would be compiled too
    for step in range(MOST_STEPS):
        # Another fold's Hessian would not do. It can hide a weight that was learnt from this fold's test rows.
        if step == 0 or remembered == MEMORY or (is_cold and step == EARLY_RENEWAL):
            if not _renew_factors(solver, table, columns, labels, is_cold and step == 0):
                return False
            remembered = np.int64(0)
        gradient, new_gradient = gradients[step % 2], gradients[1 - step % 2]
        _fill_direction(solver, gradient, remembered)
        slope = dot(direction, gradient, unknowns)
        add_multiple(weights, -1.0, direction)
        if slope <= 2 * TOLERANCE * loss:  # so short a step needs no check
            return True

        length = 1.0
        while True:
            new_loss = _loss(solver, table, columns, labels)
            if new_loss <= (1 + ROUNDING) * loss - SUFFICIENT_DECREASE * length * slope:
                break
            if length < SHORTEST_STEP:
                return False
            length /= 2
            add_multiple(weights, length, direction)

        loss = new_loss
        _fill_gradient(solver.gradients[1 - step % 2], solver, table, columns)
        curvature = length * (slope - dot(direction, new_gradient, unknowns))
        if curvature > 0:
            scale = 1 / np.sqrt(curvature)
            for j in range(unknowns):
                solver.moves[remembered, j] = -length * direction[j] * scale
                solver.changes[remembered, j] = (new_gradient[j] - gradient[j]) * scale
            remembered += 1
    return False
