"""How compiled code reaches an objective, and the one place where evaluations are counted."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from swarmselect.jit import compiled, inlined

Floats = NDArray[np.float64]
SPENT, BUDGET, LOWEST, IMPROVED = range(4)


class BudgetSpent(Exception):
    """Ends a search from wherever it asks for one evaluation too many."""


class Port(NamedTuple):
    """A search's box, ledger and objective, in a form that compiled code can hold."""

    low: Floats
    high: Floats
    ledger: Floats  # indexed by SPENT, BUDGET, LOWEST and IMPROVED, the number of rows in use in `improvements`
    improvements: Floats  # a row for each new lowest value: the evaluations spent, and that value
    lowest_point: Floats
    point: Floats  # arguments are handed to the objective in `point` and `rival`
    rival: Floats
    native: int  # address of `double f(double *x, intp n, void *data)`, or 0 for a Python objective
    native_data: int
    value_of: int  # id() of the Python callables, which the search keeps alive
    beats_rival: int  # 0 unless the objective can leave values unfinished


@intrinsic
def _call_native(_: Any, address: Any, x: Any, data: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(signature.args[1])(context, builder, args[1])
        prototype = ir.FunctionType(ir.DoubleType(), [array.data.type, cgutils.intp_t, cgutils.voidptr_t])
        function = builder.inttoptr(args[0], prototype.as_pointer())
        return builder.call(function, [array.data, array.nitems, builder.inttoptr(args[2], cgutils.voidptr_t)])

    return types.float64(address, x, data), emit


@intrinsic
def _call_python(_: Any, identity: Any, argument: Any) -> Any:
    """Call a Python float -> float. Unlike a ctypes callback, this lets exceptions and Ctrl-C through."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        python = context.get_python_api(builder)
        boxed = python.float_from_double(args[1])
        result = python.call_function_objargs(builder.inttoptr(args[0], python.pyobj), [boxed])
        python.decref(boxed)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)
        value = python.float_as_double(result)
        python.decref(result)
        return value

    return types.float64(identity, types.float64), emit


@inlined
def copy(source: Floats, target: Floats) -> None:
    for j in range(len(source)):
        target[j] = source[j]


@inlined
def clip(value: float, low: float, high: float) -> float:
    """Clip, sending NaN to the lower bound so that it never reaches an objective."""
    value = value if value > low else low
    return value if value < high else high


@inlined
def _charge(port: Port) -> None:
    if port.ledger[SPENT] >= port.ledger[BUDGET]:
        raise BudgetSpent
    port.ledger[SPENT] += 1


@inlined
def _log_improvement(port: Port) -> None:
    log, rows = port.improvements, int(port.ledger[IMPROVED])
    if rows == len(log):  # make room by dropping every second row
        rows //= 2
        for i in range(rows):
            log[i, 0] = log[2 * i, 0]
            log[i, 1] = log[2 * i, 1]
    log[rows, 0] = port.ledger[SPENT]
    log[rows, 1] = port.ledger[LOWEST]
    port.ledger[IMPROVED] = rows + 1


@inlined
def _book(port: Port, x: Floats, value: float) -> float:
    value = np.inf if np.isnan(value) else value
    if value < port.ledger[LOWEST] or port.ledger[SPENT] == 1:
        port.ledger[LOWEST] = value
        copy(x, port.lowest_point)
        _log_improvement(port)
    return value


@inlined
def evaluate(port: Port, x: Floats, beat: float) -> float:
    """f(x) if that is below `beat`, a value seen before; otherwise any number from `beat` up to f(x)."""
    _charge(port)
    if port.native:
        return _book(port, x, _call_native(port.native, x, port.native_data))
    copy(x, port.point)
    return _book(port, x, _call_python(port.value_of, beat))


@inlined
def beats(port: Port, x: Floats, rival: Floats, rival_value: float) -> bool:
    """Whether f(x) < f(rival), where `rival_value` came from `evaluate` and so may be unfinished."""
    value = evaluate(port, x, port.ledger[LOWEST])
    if not port.beats_rival:
        return value < rival_value
    copy(rival, port.rival)
    return _call_python(port.beats_rival, 0.0) > 0


@compiled
def evaluate_each(port: Port, points: Floats, values: Floats) -> None:
    for i in range(len(points)):
        values[i] = evaluate(port, points[i], np.inf)


@compiled
def book_each(port: Port, points: Floats, values: Floats) -> None:
    """Count a batch that was evaluated in Python. `values` stops short of `points` where the budget did."""
    for i in range(len(points)):
        _charge(port)
        values[i] = _book(port, points[i], values[i])


@compiled
def clip_each(points: Floats, low: Floats, high: Floats) -> None:
    for i in range(len(points)):
        for j in range(len(low)):
            points[i, j] = clip(points[i, j], low[j], high[j])
