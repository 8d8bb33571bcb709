"""The source files that a module depends on, by which stale compiled code, runs and drawings are recognised."""

import re
from functools import cache
from pathlib import Path

from swarmselect.files import digest

PACKAGE = Path(__file__).parent
# Adding a line to a register must not redo what was there before.
_REGISTERS = {"optimizers.registry", "datasets.register"}
_IMPORT = re.compile(r"^\s*from swarmselect\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def _file_of(module: str) -> Path:
    base = PACKAGE.joinpath(*module.split("."))
    return base / "__init__.py" if base.is_dir() else base.with_suffix(".py")


def imported_modules(source: str) -> list[str]:
    """The package's modules that a piece of source code imports."""
    candidates = []
    for parent, names in _IMPORT.findall(source):
        candidates.append(parent)
        candidates += [f"{parent}.{name}" for name in re.findall(r"\b[a-z_][a-z_\d]*\b", names)]
    return [name for name in candidates if name not in _REGISTERS and _file_of(name).exists()]


@cache
def _imported_by(module: str) -> list[str]:
    return imported_modules(_file_of(module).read_text("utf-8"))


@cache
def source_files(*modules: str) -> list[Path]:
    """The files of these modules, named without the package, and of all that they import from the package."""
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found:
            found.add(module)
            waiting += _imported_by(module)
    return [_file_of(module) for module in sorted(found)]


@cache
def source_digest(*modules: str) -> str:
    return digest(b"".join(path.read_bytes() for path in source_files(*modules)))
