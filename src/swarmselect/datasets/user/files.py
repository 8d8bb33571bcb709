"""A user's file as a grid of cells under their headers, whatever its format."""

import bz2
import codecs
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pandas as pd

from swarmselect.checks import one_of
from swarmselect.datasets.readers import read_mat
from swarmselect.datasets.user.delimited import find_delimiter, find_encoding, lines_of, read_rows
from swarmselect.datasets.user.grid import MOST_ROWS, Grid, check_size, listed, plain
from swarmselect.datasets.user.header import Sheet, below_header, distinct_names
from swarmselect.datasets.weka import has_weights, read_arff

MOST_BYTES = 100 * 2**20
TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data", ".dat")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_UNPACKERS: dict[str, Callable[[Path], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_grid(path: Path, target: str, encoding: str | None = None) -> Grid:
    """`target` helps to find the header, which may stand below a title or on any sheet."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        content, suffix = _unpacked(path)
        one_of("file type", suffix, [*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, ".arff", ".parquet", ".mat"])
        if suffix in WORKBOOK_SUFFIXES:
            grid = below_header(_sheets(content), ",", target)
        elif suffix == ".parquet":
            grid = _parquet_grid(content)
        elif suffix == ".mat":
            grid = _matlab_grid(content, target)
        else:
            grid = _text_grid(content, suffix, target, encoding)
        check_size(*grid.cells.shape)
    except Exception as error:  # each reader has exceptions of its own
        raise ValueError(f"Cannot read {path}: {error}") from error
    grid.suffix = suffix
    names = grid.cells.columns
    if names.has_duplicates:
        grid.repeated = list(names[names.duplicated()].unique())
        grid.cells.columns = distinct_names(list(names))
        renamed = list(grid.cells.columns[names.duplicated()])
        grid.notes.append(f"Numbered the columns that repeat a name: {listed(renamed)}.")
    return grid


def _unpacked(path: Path) -> tuple[bytes, str]:
    """The content, and the suffix of its format."""
    suffix = path.suffix.lower()
    if suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
            if len(names) != 1:
                raise ValueError(f"The archive holds {len(names)} files. Unpack the one that has the table.")
            return _bounded(archive.open(names[0])), PurePosixPath(names[0]).suffix.lower()
    if suffix in _UNPACKERS:
        return _bounded(_UNPACKERS[suffix](path)), Path(path.stem).suffix.lower() or ".csv"
    return _bounded(path.open("rb")), suffix


def _bounded(file: IO[bytes]) -> bytes:
    with file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError(f"The file is too large: the limit is {MOST_BYTES // 2**20} MB. Use a sample of its rows.")
    return content


def _text_grid(content: bytes, suffix: str, target: str, given_encoding: str | None) -> Grid:
    encoding = codecs.lookup(given_encoding or find_encoding(content)).name
    try:
        if suffix == ".arff":
            grid = _frame_grid(read_arff(lines_of(content, encoding), MOST_ROWS + 1))
            check_size(*grid.cells.shape)
            if has_weights(lines_of(content, encoding)):
                grid.notes.append("The rows' weights are not used.")
        else:
            delimiter = find_delimiter(lines_of(content, encoding), target)
            grid = below_header({"": read_rows(lines_of(content, encoding), delimiter)}, delimiter, target)
    except UnicodeError as error:
        raise ValueError(f"Its encoding is not {encoding}. Give the right one as --encoding.") from error
    if given_encoding is None and not encoding.startswith(("utf", "ascii")):
        note = f"The file is not UTF-8, and was read as {encoding}. Give --encoding if that is wrong."
        grid.notes.append(note)
        if plain(target) not in map(plain, grid.cells.columns):
            raise ValueError(f"No column is named {target!r}, among {listed(list(grid.cells.columns))}. {note}")
    return grid


def _sheets(content: bytes) -> dict[str, Sheet]:
    from python_calamine import CalamineWorkbook

    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 5 * MOST_BYTES:
                raise ValueError(f"The workbook is too large: the limit is {5 * MOST_BYTES // 2**20} MB unpacked.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    return {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items()}


def _parquet_grid(content: bytes) -> Grid:
    from pyarrow import parquet

    shape = parquet.read_metadata(io.BytesIO(content))
    check_size(shape.num_rows, shape.num_columns)
    frame = pd.read_parquet(io.BytesIO(content))
    if not isinstance(frame.index, pd.RangeIndex) or frame.index.name is not None:
        frame = frame.reset_index(allow_duplicates=True)
    return _frame_grid(frame)


def _matlab_grid(content: bytes, target: str) -> Grid:
    frame, others = read_mat(io.BytesIO(content), target)
    grid = _frame_grid(frame)
    if others:
        grid.notes.append(f"Left out the variables that do not have a row for each sample: {', '.join(others)}.")
    return grid


def _frame_grid(frame: pd.DataFrame) -> Grid:
    return Grid(frame.rename(columns=str).set_axis(range(1, len(frame) + 1)))
