"""The project's numba settings."""

import gc
import logging
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core import event

from swarmselect.sources import source_digest


def _versioned(function: Callable[..., Any]) -> Callable[..., Any]:
    """Name the cache entry after the function's module and all that it imports.

    numba notices edits to a function's own file only, and would serve stale code after an edit to a callee or a
    constant elsewhere.
    """
    function.__qualname__ += "_" + source_digest(function.__module__.removeprefix("swarmselect."))
    return function


def _cached(decorator: Callable[..., Any], function: Callable[..., Any], *signature: str, **options: Any) -> Any:
    """Keep the machine code beside the source, in the user's cache folder or in NUMBA_CACHE_DIR.

    If none can be written, every process compiles anew. A temporary folder would not do, since numba runs whatever it
    finds under the expected name.
    """
    function = _versioned(function)
    try:
        return decorator(*signature, cache=True, error_model="numpy", **options)(function)
    except RuntimeError:
        return decorator(*signature, error_model="numpy", **options)(function)


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use and keep the machine code on disk."""
    return _cached(numba.njit, function, no_cfunc_wrapper=True, **options)


def native(function: Callable[..., Any], signature: str) -> Any:
    """Compile to a C function."""
    return _cached(numba.cfunc, function, signature)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that allocates nothing and calls no Python, so needs neither reference counts nor the GIL."""
    return compiled(function, _nrt=False, nogil=True)


def helper(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a function that allocates nothing, for use inside compiled functions only."""
    options |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", **options)(function)


def inlined(function: Callable[..., Any]) -> Any:
    return helper(function, forceinline=True)


class _WhileCompiling(event.Listener):
    """Says that our code is being compiled, and meanwhile pauses the garbage collector, which only slows numba down.

    numba sends this event under its own lock, and only for code that it did not find on disk.
    """

    def __init__(self) -> None:
        self._paused_for: object = None

    def on_start(self, compiling: event.Event) -> None:
        dispatcher = compiling.data["dispatcher"]
        if dispatcher.py_func.__module__.startswith("swarmselect."):
            _log_compiling()
            if gc.isenabled():
                self._paused_for = dispatcher
                gc.disable()

    def on_end(self, compiling: event.Event) -> None:
        if compiling.data["dispatcher"] is self._paused_for:
            self._paused_for = None
            gc.enable()


@cache
def _log_compiling() -> None:
    logging.getLogger(__name__).info("Compiling for this processor, which takes a few seconds on first use.")


event.register("numba:compile", _WhileCompiling())
