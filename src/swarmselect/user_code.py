"""Running a user's Python file, and saying where it went wrong."""

import runpy
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from swarmselect.fingerprint import is_library_file


def names_in(path: str) -> dict[str, Any]:
    """What a file defines."""
    if not Path(path).is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        return _run_file(Path(path).resolve(), Path(path).stat().st_mtime_ns)
    except Exception as error:
        raise ValueError(f"{path} failed with {described(error)}") from error


@cache
def _run_file(path: Path, modified: int) -> dict[str, Any]:
    """Once per version of the file, since runpy is not safe to call from several threads."""
    return runpy.run_path(str(path))


def described(error: BaseException) -> str:
    """An error in one sentence, with the last line of the user's own code on its way."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        frame for frame in frames if not frame.filename.startswith("<frozen") and not is_library_file(frame.filename)
    ]
    place = f" (at {Path(own[-1].filename).name}, line {own[-1].lineno}: {own[-1].line})" if own else ""
    return f"{type(error).__name__}: {str(error).rstrip('.')}{place}."
