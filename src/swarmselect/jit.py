"""The project's numba settings."""

from collections.abc import Callable
from typing import Any

import numba

from swarmselect.sources import source_digest


def _versioned(function: Callable[..., Any]) -> Callable[..., Any]:
    """Name the cache entry after the function's module and all that it imports.

    numba notices edits to a function's own file only, and would serve stale code after an edit to a callee or a
    constant elsewhere.
    """
    function.__qualname__ += "_" + source_digest(function.__module__.removeprefix("swarmselect."))
    return function


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use and keep the machine code on disk."""
    return numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True, **options)(_versioned(function))


def native(function: Callable[..., Any], signature: str) -> Any:
    """Compile to a C function."""
    return numba.cfunc(signature, cache=True, error_model="numpy")(_versioned(function))


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that allocates nothing and calls no Python, so needs neither reference counts nor the GIL."""
    return compiled(function, _nrt=False, nogil=True)


def helper(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a function that allocates nothing, for use inside compiled functions only."""
    options |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", **options)(function)


def inlined(function: Callable[..., Any]) -> Any:
    return helper(function, forceinline=True)
