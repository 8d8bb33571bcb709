"""A user's own function, model or scorer, as a Python object or in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from swarmselect.files import digest
from swarmselect.fingerprint import fingerprint
from swarmselect.problems.contender import Settings
from swarmselect.user_code import names_in


@dataclass(frozen=True)
class Supplied:
    label: str
    checksum: str
    path: str | None = None
    value: Any = field(default=None, compare=False)

    @classmethod
    def of(cls, given: Any) -> "Supplied":
        """From the path of a .py file, from a Python object, or from its `settings`."""
        if isinstance(given, Supplied):
            return given
        if isinstance(given, Mapping):
            if set(given) != {"label", "checksum", "path"}:
                raise ValueError(f"Give a name or a .py file, not {dict(given)}.")
            return cls(**given)
        if isinstance(given, str | Path):
            names_in(str(given))
            return cls(Path(given).stem, digest(Path(given).read_bytes()), str(given))
        return cls(getattr(given, "__name__", type(given).__name__), fingerprint(given), value=given)

    def settings(self) -> Settings:
        return {"label": self.label, "checksum": self.checksum, "path": self.path}

    def load(self, variable: str) -> Any:
        """The object, which a file defines as `variable`."""
        if self.path is None:
            if self.value is None:
                raise ValueError(f"{self.label} was a Python object, which its records do not hold.")
            return self.value
        names = names_in(self.path)
        if digest(Path(self.path).read_bytes()) != self.checksum:
            raise ValueError(f"{self.path} has changed since these runs were planned.")
        if variable not in names:
            raise ValueError(f"{self.path} must define {variable}.")
        return names[variable]


def name_or_supplied(given: Any) -> str | Supplied:
    return given if isinstance(given, str) and not given.endswith(".py") else Supplied.of(given)
