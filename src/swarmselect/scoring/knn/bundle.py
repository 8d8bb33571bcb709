"""Named arrays and numbers that compiled code receives as one pointer.

numba passes a tuple of arrays as some ten machine words per array, which for the engine's forty arrays would take most
of the time to compile and of the time per call.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, lower_getattr_generic, models, register_model, unbox
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Unsigned = NDArray[np.uint32]
Integers = NDArray[np.int64]
Doubles = NDArray[np.float64]

_WORD = ir.IntType(64)
_ROW_WORDS = 9  # in the directory of fields: enough for an array of two dimensions


@dataclass(frozen=True)
class Bundle:
    """The base of a frozen dataclass of ints, floats, bundles and C-contiguous arrays of one or two dimensions."""

    def __post_init__(self) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        directory = np.zeros((len(values), _ROW_WORDS), np.int64)
        for row, (name, value) in zip(directory, values.items(), strict=True):
            if isinstance(value, Bundle):
                row[0] = vars(value)["_address"]
            elif not isinstance(value, np.ndarray):
                row.view(type(value))[0] = value
            elif value.flags.c_contiguous:
                # As numba holds an array (_arraystruct.h), with no owner and no parent.
                words = 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
                row[: len(words)] = words
            else:
                raise ValueError(f"{name} is not contiguous.")
        field_types = tuple((name, _type_of(value)) for name, value in values.items())
        numba_type = _BundleType(type(self).__name__, field_types)
        vars(self).update(_directory=directory, _address=directory.ctypes.data, _numba_type_=numba_type)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy has addresses of its own."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


def _type_of(value: object) -> types.Type:
    if isinstance(value, Bundle):
        return vars(value)["_numba_type_"]
    if isinstance(value, np.ndarray):
        return _array_type(value.dtype, value.ndim)
    return types.float64 if isinstance(value, float) else types.int64


@cache
def _array_type(dtype: np.dtype[np.generic], dimensions: int) -> types.Type:
    """One type, whether or not joblib has mapped the array read-only."""
    return types.Array(numba.from_dtype(dtype), dimensions, "C")


class _BundleType(types.Type):
    def __init__(self, name: str, field_types: tuple[tuple[str, types.Type], ...]) -> None:
        self.field_types = dict(field_types)
        self._key = name, field_types
        super().__init__(name)

    @property
    def key(self) -> object:
        return self._key


@register_model(_BundleType)
class _BundleModel(models.PrimitiveModel):
    def __init__(self, manager: Any, bundle_type: _BundleType) -> None:
        super().__init__(manager, bundle_type, _WORD.as_pointer())


@infer_getattr
class _BundleFields(AttributeTemplate):
    key = _BundleType

    def generic_resolve(self, bundle_type: _BundleType, name: str) -> types.Type | None:
        return bundle_type.field_types.get(name)


@unbox(_BundleType)
def _unbox(_: _BundleType, bundle: ir.Value, unboxing: Any) -> NativeValue:
    boxed = unboxing.pyapi.object_getattr_string(bundle, "_address")
    address = unboxing.pyapi.long_as_voidptr(boxed)
    unboxing.pyapi.decref(boxed)
    return NativeValue(unboxing.builder.bitcast(address, _WORD.as_pointer()))


@lower_getattr_generic(_BundleType)
def _read_field(context: Any, builder: ir.IRBuilder, bundle_type: _BundleType, bundle: ir.Value, name: str) -> ir.Value:
    row = builder.gep(bundle, [_WORD(list(bundle_type.field_types).index(name) * _ROW_WORDS)])
    value = builder.load(builder.bitcast(row, context.get_value_type(bundle_type.field_types[name]).as_pointer()))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))  # so that loops read it once
    return value
