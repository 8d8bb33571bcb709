"""Files of run records. This avoids pandas, which takes longer to import than the work takes."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from swarmselect.files import replacing, write_text

RECORD_FORMAT = 2
IDENTITY = ("format", "study", "problem", "algorithm", "run", "seed", "settings")
_REQUIRED = {*IDENTITY, "environment", "best", "evaluations", "seconds"}
Records = list[dict[str, Any]]


def read_records(path: Path, fields: Sequence[str] | None = None) -> Records:
    """A Parquet file, or a job's JSON lines. With `fields`, the others may be left out."""
    if path.suffix == ".parquet":
        return list(read_table(path, fields).to_pylist())
    try:
        records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        if not records or not all(set(record) >= _REQUIRED for record in records):
            raise ValueError("a record is incomplete")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path} is damaged ({error}). Delete it, and its runs will be redone.") from None
    _check_format(path, (record["format"] for record in records))
    return records


def read_table(path: Path, fields: Sequence[str] | None = None) -> pyarrow.Table:
    try:
        file = parquet.ParquetFile(path)
        names = file.schema_arrow.names
        if missing := _REQUIRED - set(names):
            raise ValueError(f"it has no {min(missing)}")
        table = file.read([name for name in names if fields is None or name in fields])
    except ValueError as error:
        raise ValueError(f"{path} is damaged ({error}).") from None
    _check_format(path, table["format"].to_pylist())
    return table


def _check_format(path: Path, formats: Iterable[int]) -> None:
    newest = max(formats, default=RECORD_FORMAT)
    if newest > RECORD_FORMAT:
        raise ValueError(f"{path} has records of format {newest}. Upgrade swarmselect to read them.")


def write_lines(records: Records, target: Path) -> None:
    write_text(target, "".join(json.dumps(record) + "\n" for record in records))


def write_table(records: Records, target: Path) -> None:
    fields = dict.fromkeys(field for record in records for field in record)
    table = pyarrow.table({field: [record.get(field) for record in records] for field in fields})
    with replacing(target) as partial:
        parquet.write_table(table, partial, compression="zstd")


def gather(wanted: Iterable[tuple[dict[str, Any], Path, int]]) -> Records:
    """The records at these rows of these files, each under the identity that its study gives it."""
    files: dict[Path, Records] = {}
    records = []
    for identity, path, row in wanted:
        if path not in files:
            files[path] = read_records(path)
        if row >= len(files[path]):
            raise ValueError(f"{path} has lost some of its records. Delete it, and its runs will be redone.")
        records.append(files[path][row] | identity)
    return records
