"""Numbers as people write them: with either decimal mark, grouped thousands, units of money and gaps."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat"}
_ALSO_MISSING_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "none", "missing", "#div/0!", "#value!", "#num!", "#ref!"}
_MONTH = re.compile(r"(0?[1-9]|1[0-2])[.,](19|20)\d\d")
_LOOSE_SPACE = re.compile(r"\d\s+(\d{1,2}|\d{4,})(\D|$)")  # as in 05 01 2023, where it groups no thousands
_DECORATION = str.maketrans({"−": "-", "(": "-"} | dict.fromkeys("$€£¥%'’) \u00a0\u202f"))


def _only_decimal(mark: str, other: str) -> re.Pattern[str]:
    """Numbers in which `mark` cannot be a thousands separator."""
    mark, other = re.escape(mark), re.escape(other)
    forms = (
        rf"\d*{mark}(\d{{1,2}}|\d{{4,}})|(0|\d{{4,}})?{mark}\d+|\d+({other}\d{{3}})+{mark}\d+|\d+({other}\d{{3}}){{2,}}"
    )
    return re.compile(rf"^[-+]?({forms}|\d*{mark}\d+(?=[eE]))([eE][-+]?\d+|-)?$", re.M)


_EVIDENCE = {".": _only_decimal(".", ","), ",": _only_decimal(",", ".")}
_GROUPED = {
    mark: re.compile(rf"[-+]?\d{{1,3}}({re.escape(mark)}\d{{2,3}})*{re.escape(mark)}\d{{3}}(\D\d+)?") for mark in ".,"
}


def decimal_marks(cells: Iterable[Any]) -> set[str]:
    """The marks that some cell can only be using as a decimal mark."""
    text = "\n".join(cell for cell in cells if isinstance(cell, str)).translate(_DECORATION)
    return {mark for mark, pattern in _EVIDENCE.items() if pattern.search(text)}


def file_marks(columns: Mapping[str, Any], rows: Any) -> set[str]:
    """The decimal marks of the columns that hold numbers. A remark or a date says nothing about them."""
    marks: set[str] = set()
    for name, cells in columns.items():
        if (own := decimal_marks(cells)) - marks and parse_numbers(name, cells, rows, own) is not None:
            marks |= own
    return marks


def _holds_months(cells: Any) -> bool:
    """As in 01.2023."""
    texts = (text for cell in cells if (text := str(cell).strip()).casefold() not in MISSING)
    return all(map(_MONTH.fullmatch, texts)) and any(str(cell).strip().startswith("0") for cell in cells)


def parse_numbers(name: str, cells: Any, rows: Any, marks: set[str]) -> Any:
    """A column as floats, or None if it is text. `marks` are the decimal marks that the rest of the file suggests."""
    if _holds_months(cells):
        return None
    if marks == {"."}:
        try:
            return np.array(cells, dtype=np.float64)
        except (TypeError, ValueError):
            pass
    marks = decimal_marks(cells) or marks
    values, unread = np.full(len(cells), np.nan), []
    for i, cell in enumerate(cells):
        text = unicodedata.normalize("NFKC", str(cell)).strip().casefold()
        if text in MISSING or text in _ALSO_MISSING_AMONG_NUMBERS:
            continue
        readings = {_reading(text.translate(_DECORATION), mark) for mark in (marks or ".,") if isinstance(cell, str)}
        readings = (readings or {_reading(text, ".")}) - {None}
        if _LOOSE_SPACE.search(text):
            readings = set()
        if len(readings) > 1:
            raise ValueError(f"Row {rows[i]} of {name!r} has {cell!r}, which reads in two ways. Give --decimal . or ,")
        if readings:
            values[i] = readings.pop() / (100 if text.endswith("%") else 1)  # type: ignore[operator]
        else:
            unread.append(i)
    if unread and np.count_nonzero(values == values) >= 9 * len(unread):
        where = f"row {rows[unread[0]]} has {cells[unread[0]]!r}"
        raise ValueError(
            f"Column {name!r} holds numbers, but {where}. Mend or empty that cell, or --ignore the column."
        )
    return None if unread else values


def _reading(text: str, mark: str) -> float | None:
    thousands = "," if mark == "." else "."
    text = "-" + text[:-1] if text.endswith("-") else text  # as in accounts
    if thousands in text and not _GROUPED[thousands].fullmatch(text):
        return None
    try:
        return float(text.replace(thousands, "").replace(mark, "."))
    except ValueError:
        return None
