"""Small pieces of English for computed sentences."""

from collections.abc import Iterable


def listed(names: Iterable[str], none: str = "none") -> str:
    """As in "a, b and c"."""
    *others, last = list(names) or [none]
    return f"{', '.join(others)} and {last}" if others else last


def rough(number: float) -> str:
    """To one digit, as in "4e7"."""
    return f"{number:.0e}".replace("e+0", "e").replace("e+", "e")
