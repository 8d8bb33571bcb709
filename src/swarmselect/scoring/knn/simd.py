"""Vectors of 16 lanes of 32 bits for numba. LLVM maps them to the registers at hand: SSE, AVX, AVX-512 or NEON.

A lane holds a float32 unless a function says otherwise. A tile is a vector for each of TILE training rows. No load or
store checks its bounds, and offsets count 32-bit items from the start of a contiguous array.
"""

from collections.abc import Callable
from typing import Any, NewType

from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, models, register_model

LANES = 16
_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# It takes eight registers of independent sums to keep a processor busy. Only AVX-512 has a whole vector in one.
TILE = 8 if "+avx512f" in _FEATURES else 4

Vector = NewType("Vector", object)
Tile = tuple[Vector, ...]

_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)
_HALVES, _WIDENED_HALVES = ir.VectorType(ir.IntType(16), 2 * LANES), ir.VectorType(_INT, 2 * LANES)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="float32x16")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: _VectorType) -> None:
        super().__init__(manager, numba_type, _FLOATS)


_VECTOR = _VectorType()
_TILE = types.UniTuple(_VECTOR, TILE)
_PLACE = object()  # in a signature, the two arguments `array, offset`, which the emitter gets as one address
Emitter = Callable[..., ir.Value]


def _operation(result: types.Type, *parameters: object) -> Callable[[Emitter], Callable[..., Any]]:
    """Make `emit(builder, *arguments)`, which writes LLVM instructions, a function that compiled code can call."""
    has_place = parameters[0] is _PLACE

    def decorate(emit: Emitter) -> Any:
        def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: list[ir.Value]) -> ir.Value:
            if has_place:
                data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
                arguments = [builder.gep(data, [arguments[1]]), *arguments[2:]]
            return emit(builder, *arguments)

        def typed(first: types.Type) -> tuple[Any, Any]:
            return result(first, types.intp, *parameters[1:]) if has_place else result(*parameters), generate

        # numba reads the number of arguments from the typing function's own signature.
        typing_function = (
            lambda _, a: typed(a),
            lambda _, a, b: typed(a),
            lambda _, a, b, c: typed(a),
            lambda _, a, b, c, d: typed(a),
            lambda _, a, b, c, d, e: typed(a),
        )[len(parameters) + has_place - 1]
        return intrinsic(typing_function)

    return decorate


def _call(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    prototype = ir.FunctionType(_FLOATS, [_FLOATS] * len(arguments))
    return builder.call(
        cgutils.get_or_insert_function(builder.module, prototype, f"llvm.{name}.v{LANES}f32"), arguments
    )


def _splat(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    empty = ir.Constant(ir.VectorType(scalar.type, LANES), ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(empty, scalar, _INT(0)), empty, _INTS(None))


def _ints(builder: ir.IRBuilder, *vectors: ir.Value) -> list[ir.Value]:
    return [builder.bitcast(vector, _INTS) for vector in vectors]


def _pick(builder: ir.IRBuilder, comparison: str, a: ir.Value, b: ir.Value) -> ir.Value:
    """Floats that are not negative are in the order of their bits, which are faster to compare."""
    a, b = _ints(builder, a, b)
    return builder.bitcast(builder.select(builder.icmp_signed(comparison, a, b), a, b), _FLOATS)


def _add_pair_products(builder: ir.IRBuilder, total: ir.Value, a: ir.Value, b: ir.Value) -> ir.Value:
    a, b = (builder.sext(builder.bitcast(pairs, _HALVES), _WIDENED_HALVES) for pairs in (a, b))
    products = builder.mul(a, b)
    low, high = (builder.shuffle_vector(products, products, _INTS(list(range(i, 2 * LANES, 2)))) for i in (0, 1))
    return builder.bitcast(builder.add(builder.bitcast(total, _INTS), builder.add(low, high)), _FLOATS)


_binary = _operation(_VECTOR, _VECTOR, _VECTOR)
_ternary = _operation(_VECTOR, _VECTOR, _VECTOR, _VECTOR)

splat = _operation(_VECTOR, types.float32)(_splat)
add = _binary(ir.IRBuilder.fadd)
subtract = _binary(ir.IRBuilder.fsub)
multiply = _binary(ir.IRBuilder.fmul)
multiply_add = _ternary(lambda builder, a, b, total: _call(builder, "fmuladd", a, b, total))
square_root = _operation(_VECTOR, _VECTOR)(lambda builder, a: _call(builder, "sqrt", a))
minimum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
# The minimum and maximum of distances, which are never negative.
lesser = _binary(lambda builder, a, b: _pick(builder, "<", a, b))
greater = _binary(lambda builder, a, b: _pick(builder, ">", a, b))
# An int32 total plus the products of two lanes' pairs of int16, in one or two instructions. The total may wrap round.
add_pair_products = _ternary(_add_pair_products)
bits_of = _operation(types.uint32, types.float32)(lambda builder, value: builder.bitcast(value, _INT))


@_operation(_VECTOR, _PLACE)
def load(builder: ir.IRBuilder, address: ir.Value) -> ir.Value:
    return builder.load(builder.bitcast(address, _FLOATS.as_pointer()), align=4)


@_operation(types.void, _PLACE, _VECTOR)
def store(builder: ir.IRBuilder, address: ir.Value, vector: ir.Value) -> None:
    builder.store(vector, builder.bitcast(address, _FLOATS.as_pointer()), align=4)


@_operation(types.int64, _VECTOR, _VECTOR)
def lanes_within(builder: ir.IRBuilder, distances: ir.Value, limit: ir.Value) -> ir.Value:
    """A bit for each lane in which distances <= limit."""
    within = builder.icmp_signed("<=", *_ints(builder, distances, limit))
    return builder.zext(builder.bitcast(within, ir.IntType(LANES)), ir.IntType(64))


@_operation(_VECTOR, _VECTOR, _VECTOR, _VECTOR)
def round_to_pairs(builder: ir.IRBuilder, a: ir.Value, b: ir.Value, scale: ir.Value) -> ir.Value:
    """Round a × scale and b × scale to the nearest int16, and put both in one lane."""
    shifter = _FLOATS([1.5 * 2**23] * LANES)  # adding it leaves the nearest integer in the low bits
    low, high = _ints(builder, *(_call(builder, "fmuladd", values, scale, shifter) for values in (a, b)))
    pairs = builder.or_(builder.and_(low, _INTS([0xFFFF] * LANES)), builder.shl(high, _INTS([16] * LANES)))
    return builder.bitcast(pairs, _FLOATS)


@_operation(_VECTOR, _VECTOR, types.uint32, types.uint32, _VECTOR, types.uint32)
def tagged(
    builder: ir.IRBuilder, distances: ir.Value, mask: ir.Value, tag: ir.Value, lane_splits: ir.Value, splits: ir.Value
) -> ir.Value:
    """Distances with the tag's bits under `mask`; infinity in the lanes whose split is not among `splits`."""
    distances, lane_splits = _ints(builder, distances, lane_splits)
    mask, tag = _splat(builder, mask), _splat(builder, tag)
    keys = builder.or_(builder.and_(distances, builder.not_(mask)), builder.and_(tag, mask))
    absent = builder.icmp_unsigned("==", builder.and_(lane_splits, _splat(builder, splits)), _INTS(None))
    return builder.select(absent, _FLOATS([float("inf")] * LANES), builder.bitcast(keys, _FLOATS))


@_operation(_VECTOR, _VECTOR, _VECTOR, types.uint32, _VECTOR)
def votes_for(builder: ir.IRBuilder, keys: ir.Value, bound: ir.Value, mask: ir.Value, labels: ir.Value) -> ir.Value:
    """1 in the lanes whose key is below the bound and has the lane's label under `mask`, and 0 in the others."""
    keys, bound, labels = _ints(builder, keys, bound, labels)
    matches = builder.icmp_unsigned("==", builder.and_(keys, _splat(builder, mask)), labels)
    return builder.uitofp(builder.and_(matches, builder.icmp_signed("<", keys, bound)), _FLOATS)


def _across_tile(emit: Emitter) -> Callable[..., Tile]:
    """`(array, offset, tile, queries)`: apply `emit(builder, tile[i], queries, row i's item)` to each of TILE items."""

    @_operation(_TILE, _PLACE, _TILE, _VECTOR)
    def operation(builder: ir.IRBuilder, address: ir.Value, tile: ir.Value, queries: ir.Value) -> ir.Value:
        results = []
        for i, vector in enumerate(cgutils.unpack_tuple(builder, tile)):
            item = _splat(builder, builder.load(builder.gep(address, [_INT(i)])))
            results.append(emit(builder, vector, queries, item))
        return cgutils.pack_array(builder, results)

    return operation


@_across_tile
def add_squared_differences(builder: ir.IRBuilder, total: ir.Value, queries: ir.Value, item: ir.Value) -> ir.Value:
    difference = builder.fsub(queries, item)
    return _call(builder, "fmuladd", difference, difference, total)


add_products = _across_tile(_add_pair_products)


@_across_tile
def distances_from_products(builder: ir.IRBuilder, products: ir.Value, norms: ir.Value, norm: ir.Value) -> ir.Value:
    """|q|² + |p|² - 2 q·p, from int32 to float32."""
    products, norms, norm = _ints(builder, products, norms, norm)
    return builder.sitofp(builder.sub(builder.add(norms, norm), builder.add(products, products)), _FLOATS)


@_operation(_TILE, _VECTOR)
def tile_of(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
    return cgutils.pack_array(builder, [vector] * TILE)


@_operation(_TILE, _TILE, _TILE, _VECTOR)
def add_weighted(builder: ir.IRBuilder, totals: ir.Value, parts: ir.Value, weight: ir.Value) -> ir.Value:
    pairs = zip(cgutils.unpack_tuple(builder, totals), cgutils.unpack_tuple(builder, parts), strict=True)
    return cgutils.pack_array(builder, [_call(builder, "fmuladd", part, weight, total) for total, part in pairs])


@_operation(_VECTOR, _TILE)
def least(builder: ir.IRBuilder, distances: ir.Value) -> ir.Value:
    """Each lane's least distance to a tile's rows."""
    vectors = cgutils.unpack_tuple(builder, distances)
    while len(vectors) > 1:
        vectors = [*vectors[2:], _pick(builder, "<", *vectors[:2])]
    return vectors[0]
