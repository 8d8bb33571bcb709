"""A user's file as a grid of cells under their headers, whatever its format."""

import csv
import io
import unicodedata
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from swarmselect.checks import one_of
from swarmselect.datasets.readers import read_arff, read_mat

MOST_BYTES = 100 * 2**20
MOST_CELLS = 20_000_000
TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


@dataclass
class Grid:
    cells: pd.DataFrame  # as they are in the file, indexed by their row there
    delimiter: str = ","
    notes: list[str] = field(default_factory=list)
    suffix: str = ""


def plain(name: Any) -> str:
    """Text without the differences that people do not mean: letter case, spacing, Unicode form and a final stop."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).split()).casefold().removesuffix(".")


def find_column(what: str, name: str, columns: list[str]) -> str:
    matching = [name] if name in columns else [column for column in columns if plain(column) == plain(name)]
    if len(matching) != 1:
        one_of(what, name, columns)
    return matching[0]


def read_grid(path: Path, target: str) -> Grid:
    """`target` helps to find the header, which may stand below a title or on any sheet."""
    suffix = path.suffix.lower()
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    one_of("file type", suffix, [*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, ".arff", ".parquet", ".mat"])
    _within(path.stat().st_size, MOST_BYTES, "bytes")
    try:
        content = _read(path, suffix)
    except Exception as error:  # each reader has exceptions of its own
        raise ValueError(f"Cannot read {path}: {error}") from error
    grid = Grid(content) if isinstance(content, pd.DataFrame) else _below_header(content[0], content[1], target)
    _within(grid.cells.size, MOST_CELLS, "cells")
    grid.suffix = suffix
    return grid


def _within(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise ValueError(f"The file has {amount:,} {unit}, and the limit is {limit:,}. Use a sample of its rows.")


def _read(path: Path, suffix: str) -> pd.DataFrame | tuple[dict[str, list[list[Any]]], str]:
    """A table with a header, or sheets of rows and their delimiter."""
    if suffix in TEXT_SUFFIXES:
        import charset_normalizer
        import clevercsv

        text = str(charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1).best() or "")
        sample = "\n".join(line for line in text[: 2**20].splitlines()[:60] if line.strip())[: 2**16]
        dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"]) if sample else None
        delimiter = getattr(dialect, "delimiter", "") or ","
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return {"": list(rows)}, delimiter
    if suffix in WORKBOOK_SUFFIXES:
        from python_calamine import CalamineWorkbook

        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _within(sum(member.file_size for member in archive.infolist()), 5 * MOST_BYTES, "bytes unpacked")
        book = CalamineWorkbook.from_path(path)
        return {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}, ","
    if suffix == ".parquet":
        from pyarrow import parquet

        shape = parquet.read_metadata(path)
        _within(shape.num_rows * shape.num_columns, MOST_CELLS, "cells")
    frame = {".parquet": pd.read_parquet, ".arff": read_arff, ".mat": read_mat}[suffix](path)
    return frame.rename(columns=str).set_axis(range(1, len(frame) + 1))


def as_typed(cell: Any) -> str:
    """A workbook holds a typed 7 as 7.0."""
    return " ".join(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).split())


def _below_header(sheets: dict[str, list[list[Any]]], delimiter: str, target: str) -> Grid:
    # The header is the first row that names the target and is about as wide as the table.
    candidates, short = [], set()
    for sheet, rows in sheets.items():
        widths = [sum(cell != "" for cell in row) for row in rows[:100]]
        wide = [i for i, width in enumerate(widths) if width > max(1, max(widths) / 2)]
        candidates += [(sheet, i) for i in wide]
        ends = sorted(max(j for j, cell in enumerate(rows[i]) if cell != "") for i in wide)
        short |= {(sheet, i) for i in wide if len(rows[i]) <= ends[len(ends) // 2]}
    if not candidates:
        raise ValueError("The file holds no table of two or more columns.")
    naming = [
        (sheet, i) for sheet, i in candidates if plain(target) in (plain(as_typed(cell)) for cell in sheets[sheet][i])
    ]
    sheet, top = ([row for row in naming if row not in short] or naming or candidates)[0]
    rows, header = sheets[sheet], sheets[sheet][top]
    notes = [f"Read the sheet {sheet!r}."] * (len(sheets) > 1) + [f"The header is in row {top + 1}."] * (top > 0)
    body = {}
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        if any(str(cell).strip() for cell in row[len(header) :]):
            raise ValueError(f"Row {number} has more cells than the header. Is a {delimiter!r} in a value unquoted?")
        if row != header and any(str(cell).strip() for cell in row):
            body[number] = row[: len(header)] + [""] * (len(header) - len(row))
    names = [as_typed(cell) or f"(column {j + 1})" for j, cell in enumerate(header)]
    return Grid(pd.DataFrame(list(body.values()), list(body), names, dtype=object), delimiter, notes)
