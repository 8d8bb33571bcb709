"""Numbers as people write them: with either decimal mark, grouped thousands, units, detection limits and gaps."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.dependence.profile import FEW_VALUES
from swarmselect.datasets.user.grid import Cells, as_typed

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat"}
_ALSO_MISSING_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "none", "missing", "#div/0!", "#value!", "#num!", "#ref!"}
_MONTH = re.compile(r"(0?[1-9]|1[0-2])[.,](19|20)\d\d")
_LOOSE_SPACE = re.compile(r"\d\s+(\d{1,2}|\d{4,})(\D|$)")  # as in 05 01 2023, where it groups no thousands
_DECORATION = str.maketrans({"−": "-", "(": "-"} | dict.fromkeys("$€£¥%'’) \u00a0\u202f"))
_LIMIT = re.compile(r"[<>≤≥]=?\s*(?=[-+.,]?\d)")
_AMOUNT = r"(?P<amount>[-+−]?[.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d+)?)"
_UNIT_AFTER = re.compile(_AMOUNT + r"(?P<unit> ?(?:[^\W\d_]|°)[^\d]{0,11}[23]?)")
_UNIT_BEFORE = re.compile(r"(?P<unit>[A-Z]{3} |R\$ ?|(?:Rs|Fr|kr)\.? ?)" + _AMOUNT)
_MOST_UNITS = 4  # more are no units, as in 5 Jan or 12A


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


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]
    has_unit: bool = False
    has_limits: bool = False  # such as <0.35, which is read as 0.35


@dataclass(frozen=True)
class NumberReader:
    marks: frozenset[str] = frozenset()  # the decimal marks that the file as a whole suggests
    delimiter: str = ","
    missing: Collection[str] = ()  # the user's own words for a missing value

    def read(self, name: str, cells: Cells, rows: NDArray[np.intp]) -> Numbers | None:
        """A column as floats, or None if it is text."""
        if _holds_months(cells):
            return None
        if (values := self._read_quickly(cells)) is not None:
            return Numbers(values)

        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
        texts = [unicodedata.normalize("NFKC", as_typed(cell)) for cell in distinct]
        present = [i for i, text in enumerate(texts) if not self._is_missing(text)]
        first_row = rows[np.unique(codes, return_index=True)[1]]
        limits = [i for i in present if _LIMIT.match(texts[i])]
        for i in limits:
            texts[i] = _LIMIT.sub("", texts[i], count=1)
        has_unit = _strip_unit(name, texts, present, first_row)

        written = [texts[i] for i in present if isinstance(distinct[i], str)]
        marks = decimal_marks(written) or self.marks or self._usual_marks(written)
        values, unread = np.full(len(texts), np.nan), []
        for i in present:
            readings = _readings(texts[i], marks if isinstance(distinct[i], str) else ".")
            if len(readings) > 1:
                where = f"Row {first_row[i]} of {name!r} has {distinct[i]!r}"
                raise ValueError(f"{where}, which reads in two ways. Give --decimal . or ,")
            if readings:
                values[i] = readings.pop()
            else:
                unread.append(i)
        if not unread and len(limits) <= len(present) / 2:  # "<50K" and ">50K" are classes
            return Numbers(values[codes], has_unit, bool(limits))
        if unread and len(present) - len(unread) > max(FEW_VALUES, 4 * len(unread)):
            stray = as_typed(distinct[unread[0]])
            raise ValueError(
                f"Column {name!r} holds numbers, but row {first_row[unread[0]]} has {stray!r}. "
                f"If that means no value, give --missing {stray!r}. Otherwise mend the cell, or --ignore the column."
            )
        return None

    def _read_quickly(self, cells: Cells) -> NDArray[np.float64] | None:
        """Plain numbers, which NumPy can convert."""
        text = "".join([cell for cell in cells if type(cell) is str])
        # Python would read the ID 400_1 as 4001.
        if self.missing or "_" in text or ("." in text and self.marks != {"."}):
            return None
        try:
            return np.where(cells == "", np.nan, cells).astype(np.float64)
        except (TypeError, ValueError):
            return None

    def _is_missing(self, text: str) -> bool:
        if text in self.missing or text.casefold() in MISSING or text.casefold() in _ALSO_MISSING_AMONG_NUMBERS:
            return True
        # -9999 also stands for -9999.0.
        return bool(self.missing) and re.sub(r"(?<=\d)[.,]0+$", "", text) in self.missing

    def _usual_marks(self, texts: list[str]) -> str:
        """Where no cell settles it, the mark is a point, unless the column or the delimiter hints at grouping."""
        has_point, has_comma = (any(mark in text for text in texts) for mark in ".,")
        has_whole = any(text.lstrip("-0").isdigit() for text in texts)
        if self.delimiter == ";" or (has_point and has_whole) or (has_comma and self.delimiter != ","):
            return ".,"
        return "."


def decimal_marks(cells: Iterable[object]) -> frozenset[str]:
    """The marks that some cell can only be using as a decimal mark."""
    text = "\n".join(cell for cell in cells if isinstance(cell, str)).translate(_DECORATION)
    return frozenset(mark for mark, pattern in _EVIDENCE.items() if mark in text and pattern.search(text))


def file_marks(columns: Mapping[str, Cells]) -> frozenset[str]:
    """The decimal marks of the columns that hold mostly numbers. A remark or a date says nothing about them."""
    marks: frozenset[str] = frozenset()
    for cells in columns.values():
        sample = cells[:1000]
        own = decimal_marks(sample)
        if own - marks and not _holds_months(sample):
            texts = [text for text in map(as_typed, sample) if text.casefold() not in MISSING]
            if sum(bool(_readings(text, own)) for text in texts) > 0.8 * len(texts):
                marks |= own
    return marks


def is_number(cell: object) -> bool:
    text = as_typed(cell)
    return text.casefold() not in MISSING and bool(_readings(text, ".,"))


def _holds_months(cells: Cells) -> bool:
    """As in 01.2023."""
    texts = (text for text in map(as_typed, cells) if text.casefold() not in MISSING)
    return all(map(_MONTH.fullmatch, texts)) and any(as_typed(cell).startswith("0") for cell in cells)


def _strip_unit(name: str, texts: list[str], present: list[int], rows: NDArray[np.intp]) -> bool:
    """Remove a unit from `texts`, if the numbers all have the same one."""
    matches = {i: match for i in present if (match := _UNIT_AFTER.fullmatch(texts[i]) or _UNIT_BEFORE.match(texts[i]))}
    matches = {i: match for i, match in matches.items() if match.end() == len(texts[i]) and not is_number(texts[i])}
    if not matches:
        return False
    units = {i: match["unit"].strip() for i, match in matches.items()}
    units |= {i: "" for i in present if i not in matches and (_readings(texts[i], ".,") - {0})}
    counts = Counter(units.values())
    if len(counts) == 1:
        for i, match in matches.items():
            texts[i] = match["amount"]
        return True
    like_amounts = any(re.search(r"[ .,]", texts[i]) for i in matches)
    if like_amounts and len(counts) <= _MOST_UNITS and len(units) > max(FEW_VALUES, 0.8 * len(present)):
        usual, other = (min(i for i in units if units[i] == unit) for unit, _ in counts.most_common(2))
        raise ValueError(
            f"Column {name!r} mixes units: row {rows[usual]} has {texts[usual]!r}, and row {rows[other]} has "
            f"{texts[other]!r}. Convert them to one unit, or --ignore the column."
        )
    return False


def _readings(text: str, marks: Iterable[str]) -> set[float]:
    """What the text may mean, with each of these as the decimal mark."""
    if "_" in text or _LOOSE_SPACE.search(text):
        return set()
    divisor = 100 if text.endswith("%") else 1
    text = text.translate(_DECORATION)
    if text.endswith("-"):  # as in accounts
        text = "-" + text[:-1]
    readings = set()
    for mark in marks:
        thousands = "," if mark == "." else "."
        if thousands not in text or _GROUPED[thousands].fullmatch(text):
            try:
                readings.add(float(text.replace(thousands, "").replace(mark, ".")) / divisor)
            except ValueError:
                continue
    return readings
