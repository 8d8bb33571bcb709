"""A vector of 16 float32 lanes for numba. LLVM maps it to the registers at hand: SSE, AVX or NEON."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, models, register_model

LANES = 16
_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
ONE_REGISTER = "+avx512f" in _FEATURES  # whether a vector fits in a single register
_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="float32x16")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


Vector = Any
_V = _VectorType()


def _fused(builder: Any, *args: Any) -> Any:
    prototype = ir.FunctionType(_FLOATS, [_FLOATS] * len(args))
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, f"llvm.fmuladd.v{LANES}f32"), args)


def _splat(builder: Any, scalar: Any) -> Any:
    empty = ir.Constant(ir.VectorType(scalar.type, LANES), ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(empty, scalar, _INT(0)), empty, ir.Constant(_INTS, None))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), _FLOATS.as_pointer())


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    return intrinsic(lambda _, a, b: (_V(_V, _V), lambda _, builder, __, args: emit(builder, *args)))


add = _binary(lambda builder, a, b: builder.fadd(a, b))
subtract = _binary(lambda builder, a, b: builder.fsub(a, b))
multiply = _binary(lambda builder, a, b: builder.fmul(a, b))
minimum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _as_integers(comparison: str) -> Any:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        a, b = builder.bitcast(a, _INTS), builder.bitcast(b, _INTS)
        return builder.bitcast(builder.select(builder.icmp_signed(comparison, a, b), a, b), _FLOATS)

    return _binary(emit)


# Faster than minimum and maximum, and the same unless both sides are negative.
lesser, greater = _as_integers("<"), _as_integers(">")


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """Sixteen values from a flat offset into a contiguous array of 32-bit items. Bounds are not checked."""
    return _V(array, types.intp), lambda c, builder, s, args: builder.load(_address(c, builder, s, args), align=4)


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(array, types.intp, _V), emit


@intrinsic
def splat(_: Any, value: Any) -> Any:
    return _V(types.float32), lambda _, builder, __, args: _splat(builder, args[0])


@intrinsic
def add_square(_: Any, total: Any, vector: Any) -> Any:
    return _V(_V, _V), lambda _, builder, __, args: _fused(builder, args[1], args[1], args[0])


@intrinsic
def any_within(_: Any, vector: Any, limit: Any) -> Any:
    """Whether vector <= limit in any lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", *args), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(_V, _V), emit


@intrinsic
def tag(_: Any, vector: Any, low_bits: Any, label: Any, lane_bits: Any, wanted: Any) -> Any:
    """Overwrite each lane's `low_bits` with `label`; infinity in the lanes whose `lane_bits` miss `wanted`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cleared = builder.and_(builder.bitcast(args[0], _INTS), _splat(builder, builder.not_(args[1])))
        tagged = builder.bitcast(builder.or_(cleared, _splat(builder, args[2])), _FLOATS)
        shared = builder.and_(builder.bitcast(args[3], _INTS), _splat(builder, args[4]))
        missed = builder.icmp_unsigned("==", shared, ir.Constant(_INTS, None))
        return builder.select(missed, _splat(builder, ir.FloatType()(float("inf"))), tagged)

    return _V(_V, types.uint32, types.uint32, _V, types.uint32), emit


@intrinsic
def bits_of(_: Any, value: Any) -> Any:
    return types.uint32(types.float32), lambda _, builder, __, args: builder.bitcast(args[0], _INT)


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, total: Any) -> Any:
    return _V(_V, _V, _V), lambda _, builder, __, args: _fused(builder, *args)


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Start to bring the values at a flat offset into the second-level cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        prototype = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(0), _INT(2), _INT(1)])

    return types.void(array, types.intp), emit
