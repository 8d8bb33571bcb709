"""The source files behind a step, so that Snakemake reruns it when, and only when, one of them changes."""

import os
import re
from functools import cache
from pathlib import Path

import swarmselect
from swarmselect.optimizers.registry import ALGORITHMS

PACKAGE = Path(swarmselect.__file__).parent
# Adding a line to a register must not rerun what was there before.
_REGISTERS = {"optimizers.registry", "datasets.register"}


@cache
def sources(*modules: str) -> list[str]:
    """The files of these modules of the package, and of those that they import."""
    found: dict[str, Path] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        base = PACKAGE.joinpath(*module.split("."))
        path = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
        if module in found or module in _REGISTERS or not path.exists():
            continue
        found[module] = path
        for parent, names in re.findall(r"^from swarmselect\.([\w.]+) import (.*)", path.read_text("utf-8"), re.M):
            waiting += [parent, *(f"{parent}.{name}" for name in re.findall(r"\b[a-z_]+\b", names))]
    return sorted(os.path.relpath(path) for path in found.values())


def method_sources(method: str) -> list[str]:
    if method.endswith(".py"):
        return [method]
    return sources("optimizers.algorithms." + ALGORITHMS[method].entry.split(".")[0]) if method in ALGORITHMS else []
