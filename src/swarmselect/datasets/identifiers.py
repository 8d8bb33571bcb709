"""Columns that name rows instead of describing them."""

import re
from typing import Any

import numpy as np

MOST_CATEGORIES = 10  # a column with no more values than this is a category, whatever its name
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$)|[a-z]I[dD]$")
_COUNTER_NAME = re.compile(r"(?i)^(unnamed: \d+|index)$")


def identifies(name: str, distinct: Any, rows: int) -> bool:
    """Whether a column with these sorted distinct values is free text, a row counter, or named as an identifier."""
    is_text, many = distinct.dtype == object, len(distinct) > MOST_CATEGORIES
    if many and (_ID_NAME.search(name) or _COUNTER_NAME.search(name)) and (is_text or not (distinct % 1).any()):
        return True
    return many and len(distinct) > rows / 2 if is_text else len(distinct) == rows and (np.diff(distinct) == 1).all()


def groups_by(name: str, texts: Any) -> Any:
    """Each row's group if the column is named like `patient_id` and its values repeat, or else None."""
    missing = texts == ""
    if not _ID_NAME.search(name) or len(set(texts[~missing])) == np.count_nonzero(~missing):
        return None
    return np.where(missing, np.array([f" {row}" for row in range(len(texts))], object), texts)  # no ID: a group of one
