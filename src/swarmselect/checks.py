"""Checks of users' arguments, with messages that name the fix."""

from collections.abc import Collection
from difflib import get_close_matches
from numbers import Integral
from typing import Any

LARGEST_VALUE = 1e150  # in a table, since squared differences have to fit in float64


def one_of(what: str, name: Any, known: Collection[str]) -> None:
    """Refuse a name that is not known, suggesting the nearest one."""
    if isinstance(name, str) and name in known:
        return
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(str(name).lower(), by_lower_case, n=1)
    choices = ", ".join(list(known)[:30]) + (", ..." if len(known) > 30 else "")
    hint = f"Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else f"Choose from: {choices or '(none)'}."
    raise ValueError(f"Unknown {what} {name!r}. {hint}")


def whole_number(what: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{what} must be a whole number of at least {least}, not {value!r}.")
    return int(value)
