"""Columns that name rows instead of describing them, and the groups of rows that they tie together."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

MOST_CATEGORIES = 10  # `colour_id` with no more values than this is a category
FEWEST_GROUPS = 3
_UNIT = "(patient|participant|subject|person|user|customer|client|student|speaker|donor|animal)"
_UNIT_NAME = re.compile(rf"(?i)^(patient|participant|subject)$|{_UNIT}[\W_]*(id|no\.?|nr|number|#)$|^id[\W_]*{_UNIT}$")
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_])|[a-z]I[dD]$")
_COUNTER_NAME = re.compile(r"(?i)^(unnamed: \d+|index)$")
_FRACTION = re.compile(r"[-+]?\d*[.,]\d*[1-9]0*")
_PADDING = re.compile(r"(?<![\d.,])0+(?=\d)|(?<=\d)\.0+$")


def named_as_id(name: str) -> bool:
    return bool(_UNIT_NAME.search(name) or _ID_NAME.search(name))


def holds_ids(name: str, texts: Any) -> bool:
    """Whether a column that is named as an ID has the values of one, not those of a category or an amount."""
    distinct = set(texts) - {""}
    if _UNIT_NAME.search(name):
        return len(distinct) >= FEWEST_GROUPS
    return len(distinct) > MOST_CATEGORIES and not any(map(_FRACTION.fullmatch, distinct))


def counts_rows(name: str, distinct: Any, rows: int) -> bool:
    """Whether a column with these sorted distinct values is a row counter, or text that is mostly distinct."""
    many = len(distinct) > MOST_CATEGORIES
    named_so = many and bool(_COUNTER_NAME.search(name))
    if distinct.dtype == object:
        return named_so or (many and len(distinct) > rows / 2)
    consecutive = len(distinct) == rows and bool((np.diff(distinct) == 1).all())
    return (named_so or consecutive) and not (distinct % 1).any()


def _unpadded(texts: Any) -> Any:
    """007, 7 and 7.0 are one ID."""
    return np.array([_PADDING.sub("", text) for text in texts], dtype=object)


def shared_id(columns: Mapping[str, Any]) -> str | None:
    """The ID column that ties rows together, if one does. Parting such rows would flatter a held-out score."""
    shared = []
    for name, texts in columns.items():
        present = _unpadded(texts[texts != ""])
        written_once = _UNIT_NAME.search(name) and _has_many_gaps(texts)  # as above a patient's block of rows
        shared += [name] * bool(written_once or len(set(present)) < len(present))
    if len(shared) > 1:
        raise ValueError(
            f"Rows share values in {', '.join(map(repr, shared))}. Give as --group the one that ties them."
        )
    return shared[0] if shared else None


def _has_many_gaps(texts: Any) -> bool:
    return bool(np.mean(texts == "") > 0.1)


def group_numbers(name: str, texts: Any) -> Any:
    """Each row's group. A row without an ID is a group of its own."""
    if _has_many_gaps(texts):
        raise ValueError(f"{name!r} is empty in many rows. Fill it in each, or --ignore it if the rows are unrelated.")
    distinct, numbers = np.unique(_unpadded(texts), return_inverse=True)
    numbers[texts == ""] = len(distinct) + np.arange(np.count_nonzero(texts == ""))
    if len(set(numbers)) < FEWEST_GROUPS:
        raise ValueError(f"The group column {name!r} needs at least {FEWEST_GROUPS} different values.")
    return numbers
