"""Libraries that are installed on request."""

from importlib import import_module
from types import ModuleType


def optional_library(name: str, requirement: str = "swarmselect[suites]") -> ModuleType:
    """Import a library, or say how to install it."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        raise ModuleNotFoundError(f'This needs {name}. Install it with: pip install "{requirement}"') from None
