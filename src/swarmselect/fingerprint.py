"""A checksum of a user's function, class or estimator by its content, so that an edit redoes the runs that use it."""

import io
import os
import pickle
import site
import sys
import sysconfig
import uuid
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from swarmselect.files import digest

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    os.path.dirname(__file__),
)


def fingerprint(value: object) -> str:
    """It covers the user's own code, and the values and code that this refers to. Libraries count by name."""
    content = io.BytesIO()
    try:
        _ByContent(content).dump(value)
    except (pickle.PicklingError, TypeError, ValueError, RecursionError):
        return uuid.uuid4().hex[:16]  # what cannot be recognised must not be taken for something seen before
    return digest(content.getvalue())


class _ByContent(pickle.Pickler):
    """What it writes is never read back."""

    def reducer_override(self, value: Any) -> Any:
        parts = _parts(value)
        return NotImplemented if parts is None else (list, (), parts)


def _parts(value: Any) -> tuple[object, ...] | None:
    """None for what pickle can be left to."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names, value.co_varnames
    if isinstance(value, ModuleType):
        file = getattr(value, "__file__", None)
        return (Path(file).read_bytes(),) if file and not _is_library(value.__name__) else (value.__name__,)
    if isinstance(value, FunctionType) and ("<" in value.__qualname__ or not _is_library(value.__module__)):
        used = [(name, value.__globals__[name]) for name in _names(value.__code__) if name in value.__globals__]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__code__, value.__defaults__, value.__kwdefaults__, cells, used, vars(value)
    if isinstance(value, type) and not _is_library(value.__module__):
        members = vars(value).items()
        return value.__bases__, [(name, item) for name, item in members if callable(item) or not name.startswith("_")]
    if isinstance(value, staticmethod | classmethod):
        return (value.__func__,)
    if isinstance(value, property):
        return (value.fget,)
    if "py_func" in getattr(value, "__dict__", ()):  # compiled by numba
        return (value.py_func,)
    return None


def _names(code: CodeType) -> list[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return sorted(set(code.co_names).union(*inner))


def _is_library(module: str) -> bool:
    if module.partition(".")[0] in sys.stdlib_module_names:
        return True
    file = getattr(sys.modules.get(module), "__file__", None)
    return module != "__main__" and file is not None and is_library_file(file)


def is_library_file(file: str) -> bool:
    return any(Path(file).is_relative_to(root) for root in _LIBRARIES)
