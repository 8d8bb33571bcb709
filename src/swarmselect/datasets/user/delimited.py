"""Rows of cells from text such as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from swarmselect.datasets.user.grid import HEADER_ROWS, check_size, plain

DELIMITERS = (",", ";", "\t", "|")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_UNCLOSED = "Row {} opens a quotation mark that is not closed there, and so swallows other rows. Mend that cell."


def find_encoding(content: bytes) -> str:
    import charset_normalizer

    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None:
        raise ValueError("Its encoding is not UTF-8, UTF-16 or Windows-1252. Give --encoding, such as gbk or cp1251.")
    return match.encoding


def lines_of(content: bytes, encoding: str) -> Iterator[str]:
    """Decoded as they are asked for, so that a file that is too long is refused early."""
    lines = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    yield lines.readline().removeprefix("\ufeff")
    yield from lines


def find_delimiter(lines: Iterable[str], target: str) -> str:
    """One that sets the target's name apart, if any does. Spaces come last, since titles and names have them too."""
    sample = list(islice((line for line in lines if line.strip()), HEADER_ROWS))

    def parts_target(delimiter: str) -> bool:
        named = (line for line in sample if delimiter in line and plain(target) in plain(line))
        return any(plain(cell.strip().strip('"')) == plain(target) for line in named for cell in line.split(delimiter))

    candidates = list(filter(parts_target, DELIMITERS))
    if len(candidates) == 1:
        return candidates[0]
    if not candidates and parts_target(" ") and all(" " in line.strip() for line in sample):
        return " "

    import clevercsv

    text = "".join(sample)[: 2**16]
    dialect = clevercsv.Detector().detect(text, delimiters=candidates or list(DELIMITERS)) if text else None
    return getattr(dialect, "delimiter", "") or ("," if "," in text else " ")


def read_rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    filled = widest = lines_read = 0
    try:
        for row in reader:
            if reader.line_num > lines_read + 1 and _swallows_rows(row, delimiter, widest):
                raise ValueError(_UNCLOSED.format(len(rows) + 1))
            lines_read = reader.line_num
            rows.append(row)
            if any(row):
                filled += 1
                widest = max(widest, len(row))
                check_size(filled - HEADER_ROWS, widest)
    except csv.Error as error:  # the cell has outgrown the reader's limit
        raise ValueError(_UNCLOSED.format(len(rows) + 1)) from error
    return rows


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Whether a cell of several lines has one that would make a row."""
    later_lines = (line for cell in row for line in cell.splitlines()[1:])
    inside = max((line.count(delimiter) for line in later_lines), default=0)
    return inside >= max(1, width - 1) or (inside > 0 and inside + len(row) >= 2 * width - 1)
