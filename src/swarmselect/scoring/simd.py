"""Vectors of 16 lanes of 32 bits for numba. LLVM maps them to the registers at hand: SSE, AVX, AVX-512 or NEON.

A lane holds a float32 unless a function says otherwise. A tile is a vector for each of TILE training rows. No load or
store checks its bounds, and offsets count 32-bit items from the start of a contiguous array.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NewType

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 16
_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# It takes eight registers of independent sums to keep a processor busy. Only AVX-512 has a whole vector in one.
TILE = 8 if "+avx512f" in _FEATURES else 4
FAST_BYTES = "+avx512vnni" in _FEATURES  # whether four products of bytes take no longer than two of int16

Vector = NewType("Vector", object)
Tile = tuple[Vector, ...]
Singles = NDArray[np.float32]

_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)


def aligned_zeros(rows: int, length: int) -> Singles:
    """Room for vectors, none of which straddles two cache lines if `length` is a multiple of LANES."""
    raw = np.zeros(rows * length + LANES, np.float32)
    first = -raw.ctypes.data % (LANES * raw.itemsize) // raw.itemsize
    return raw[first : first + rows * length].reshape(rows, length)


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
                data = context.data_model_manager[signature.args[0]].get(builder, arguments[0], "data")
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
    """Call one of LLVM's own functions, whose arguments and result have one type."""
    prototype = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, f"llvm.{name}"), arguments)


def _multiply_add(builder: ir.IRBuilder, a: ir.Value, b: ir.Value, total: ir.Value) -> ir.Value:
    return _call(builder, f"fmuladd.v{LANES}f32", a, b, total)


def _splat(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    empty = ir.Constant(ir.VectorType(scalar.type, LANES), ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(empty, scalar, _INT(0)), empty, _INTS(None))


def _ints(builder: ir.IRBuilder, *vectors: ir.Value) -> list[ir.Value]:
    return [builder.bitcast(vector, _INTS) for vector in vectors]


def _pick(builder: ir.IRBuilder, comparison: str, a: ir.Value, b: ir.Value) -> ir.Value:
    """Floats that are not negative are in the order of their bits, which are faster to compare."""
    a, b = _ints(builder, a, b)
    return builder.bitcast(builder.select(builder.icmp_signed(comparison, a, b), a, b), _FLOATS)


def _add_products(parts: int, builder: ir.IRBuilder, total: ir.Value, a: ir.Value, b: ir.Value) -> ir.Value:
    """Add to an int32 total the products of two lanes' parts: two int16, or four bytes below 128."""
    total, a, b = _ints(builder, total, a, b)
    if parts == 4 and FAST_BYTES:  # LLVM finds the instruction for pairs by itself, but not this one
        return builder.bitcast(_call(builder, "x86.avx512.vpdpbusd.512", total, a, b), _FLOATS)
    narrow, wide = (ir.VectorType(ir.IntType(bits), parts * LANES) for bits in (32 // parts, 32))
    products = builder.mul(*(builder.sext(builder.bitcast(lanes, narrow), wide) for lanes in (a, b)))
    by_part = [_INTS(list(range(part, parts * LANES, parts))) for part in range(parts)]
    sums = reduce(builder.add, [builder.shuffle_vector(products, products, picks) for picks in by_part])
    return builder.bitcast(builder.add(total, sums), _FLOATS)


_binary = _operation(_VECTOR, _VECTOR, _VECTOR)
_ternary = _operation(_VECTOR, _VECTOR, _VECTOR, _VECTOR)

splat = _operation(_VECTOR, types.float32)(_splat)
splat_bits = _operation(_VECTOR, types.uint32)(lambda builder, bits: builder.bitcast(_splat(builder, bits), _FLOATS))
add = _binary(ir.IRBuilder.fadd)
subtract = _binary(ir.IRBuilder.fsub)
multiply = _binary(ir.IRBuilder.fmul)
multiply_add = _ternary(_multiply_add)
square_root = _operation(_VECTOR, _VECTOR)(lambda builder, a: _call(builder, f"sqrt.v{LANES}f32", a))
minimum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
# The minimum and maximum of distances, which are never negative.
lesser = _binary(lambda builder, a, b: _pick(builder, "<", a, b))
greater = _binary(lambda builder, a, b: _pick(builder, ">", a, b))
add_pair_products = _ternary(partial(_add_products, 2))
add_byte_products = _ternary(partial(_add_products, 4))
bits_of = _operation(types.uint32, types.float32)(lambda builder, value: builder.bitcast(value, _INT))


def _load(builder: ir.IRBuilder, address: ir.Value) -> ir.Value:
    return builder.load(builder.bitcast(address, _FLOATS.as_pointer()), align=4)


def _store(builder: ir.IRBuilder, address: ir.Value, vector: ir.Value) -> None:
    builder.store(vector, builder.bitcast(address, _FLOATS.as_pointer()), align=4)


load = _operation(_VECTOR, _PLACE)(_load)
store = _operation(types.void, _PLACE, _VECTOR)(_store)


@_operation(types.int64, _VECTOR, _VECTOR)
def lanes_within(builder: ir.IRBuilder, distances: ir.Value, limit: ir.Value) -> ir.Value:
    """A bit for each lane in which distances <= limit."""
    within = builder.icmp_signed("<=", *_ints(builder, distances, limit))
    return builder.zext(builder.bitcast(within, ir.IntType(LANES)), ir.IntType(64))


@_operation(_VECTOR, types.uint16, _VECTOR, _VECTOR)
def where(builder: ir.IRBuilder, lanes: ir.Value, chosen: ir.Value, otherwise: ir.Value) -> ir.Value:
    """`chosen` in the lanes whose bit is set."""
    return builder.select(builder.bitcast(lanes, ir.VectorType(ir.IntType(1), LANES)), chosen, otherwise)


@_operation(_VECTOR, _VECTOR)
def minus_half(builder: ir.IRBuilder, integers: ir.Value) -> ir.Value:
    """-x / 2 in int32, rounded down."""
    halves = builder.ashr(builder.neg(builder.bitcast(integers, _INTS)), _INTS([1] * LANES))
    return builder.bitcast(halves, _FLOATS)


@_operation(_VECTOR, _VECTOR, _VECTOR, _VECTOR)
def round_to_pairs(builder: ir.IRBuilder, a: ir.Value, b: ir.Value, scale: ir.Value) -> ir.Value:
    """Round a × scale and b × scale to the nearest int16, and put both in one lane."""
    shifter = _FLOATS([1.5 * 2**23] * LANES)  # adding it leaves the nearest integer in the low bits
    low, high = _ints(builder, *(_multiply_add(builder, values, scale, shifter) for values in (a, b)))
    pairs = builder.or_(builder.and_(low, _INTS([0xFFFF] * LANES)), builder.shl(high, _INTS([16] * LANES)))
    return builder.bitcast(pairs, _FLOATS)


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
    return _multiply_add(builder, difference, difference, total)


add_tile_pair_products = _across_tile(partial(_add_products, 2))
add_tile_byte_products = _across_tile(partial(_add_products, 4))


@_across_tile
def add_integers(builder: ir.IRBuilder, total: ir.Value, queries: ir.Value, item: ir.Value) -> ir.Value:
    return builder.bitcast(reduce(builder.add, _ints(builder, total, queries, item)), _FLOATS)


@_across_tile
def with_tags(builder: ir.IRBuilder, distances: ir.Value, mask: ir.Value, tag: ir.Value) -> ir.Value:
    """Distances with the tag's bits in place of their own, under the mask."""
    distances, mask, tag = _ints(builder, distances, mask, tag)
    return builder.bitcast(builder.xor(distances, builder.and_(builder.xor(distances, tag), mask)), _FLOATS)


@_across_tile
def within_splits(builder: ir.IRBuilder, keys: ir.Value, lane_splits: ir.Value, splits: ir.Value) -> ir.Value:
    """Keys, with infinity in the lanes whose split does not train on the row."""
    absent = builder.icmp_unsigned("==", builder.and_(*_ints(builder, lane_splits, splits)), _INTS(None))
    return builder.select(absent, _FLOATS([float("inf")] * LANES), keys)


@_operation(_TILE, _VECTOR)
def tile_of(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
    return cgutils.pack_array(builder, [vector] * TILE)


@_operation(_TILE, _TILE, _TILE)
def add_tiles(builder: ir.IRBuilder, totals: ir.Value, parts: ir.Value) -> ir.Value:
    pairs = zip(cgutils.unpack_tuple(builder, totals), cgutils.unpack_tuple(builder, parts), strict=True)
    return cgutils.pack_array(builder, [builder.fadd(total, part) for total, part in pairs])


@_operation(_TILE, _TILE, _TILE, _VECTOR)
def add_weighted(builder: ir.IRBuilder, totals: ir.Value, parts: ir.Value, weight: ir.Value) -> ir.Value:
    """Add int32 parts, times a weight, to float32 totals."""
    floats = [builder.sitofp(part, _FLOATS) for part in _ints(builder, *cgutils.unpack_tuple(builder, parts))]
    pairs = zip(floats, cgutils.unpack_tuple(builder, totals), strict=True)
    return cgutils.pack_array(builder, [_multiply_add(builder, part, weight, total) for part, total in pairs])


def _load_tile(builder: ir.IRBuilder, address: ir.Value) -> list[ir.Value]:
    return [_load(builder, builder.gep(address, [_INT(i * LANES)])) for i in range(TILE)]


load_tile = _operation(_TILE, _PLACE)(lambda builder, at: cgutils.pack_array(builder, _load_tile(builder, at)))


@_operation(_TILE, _PLACE, _TILE, _VECTOR)
def add_scaled_tile(builder: ir.IRBuilder, address: ir.Value, totals: ir.Value, factor: ir.Value) -> ir.Value:
    """Add the tile at the address, times a factor."""
    pairs = zip(_load_tile(builder, address), cgutils.unpack_tuple(builder, totals), strict=True)
    return cgutils.pack_array(builder, [_multiply_add(builder, values, factor, total) for values, total in pairs])


@_operation(_VECTOR, _PLACE, _TILE, _VECTOR)
def add_tile_products(builder: ir.IRBuilder, address: ir.Value, factors: ir.Value, total: ir.Value) -> ir.Value:
    """Add up the products of a tile and the one at the address."""
    for values, factor in zip(_load_tile(builder, address), cgutils.unpack_tuple(builder, factors), strict=True):
        total = _multiply_add(builder, values, factor, total)
    return total


@_operation(types.float32, _VECTOR)
def sum_of_lanes(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
    half = LANES // 2
    while half:
        turned = _INTS([(lane + half) % LANES for lane in range(LANES)])
        vector = builder.fadd(vector, builder.shuffle_vector(vector, vector, turned))
        half //= 2
    return builder.extract_element(vector, _INT(0))


@_operation(types.void, _PLACE, _TILE)
def store_tile(builder: ir.IRBuilder, address: ir.Value, tile: ir.Value) -> None:
    for i, vector in enumerate(cgutils.unpack_tuple(builder, tile)):
        _store(builder, builder.gep(address, [_INT(i * LANES)]), vector)


@_operation(_TILE, _PLACE, _TILE)
def keep_least(builder: ir.IRBuilder, address: ir.Value, keys: ir.Value) -> ir.Value:
    """Leave at the address each lane's least of the key there and the tile's, and return the others."""
    kept, others = _load(builder, address), []
    for key in cgutils.unpack_tuple(builder, keys):
        others.append(_pick(builder, ">", key, kept))
        kept = _pick(builder, "<", key, kept)
    _store(builder, address, kept)
    return cgutils.pack_array(builder, others)


@_operation(_VECTOR, _TILE)
def least(builder: ir.IRBuilder, distances: ir.Value) -> ir.Value:
    """Each lane's least distance to a tile's rows."""
    vectors = cgutils.unpack_tuple(builder, distances)
    while len(vectors) > 1:
        vectors = [*vectors[2:], _pick(builder, "<", *vectors[:2])]
    return vectors[0]


@intrinsic
def keep_loops_rolled(_: Any) -> Any:
    """Stop LLVM from unrolling the caller's loops. They are short, and the copies would double the time to compile."""
    return types.void(), lambda _, builder, __, ___: builder.function.attributes.add("optsize")
