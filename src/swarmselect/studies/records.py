"""Reading and gathering run records. This avoids pandas, which takes longer to import than the work takes."""

import itertools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from swarmselect.studies.settings import RECORD_FORMAT

KEY = ["problem", "algorithm", "run"]


def read_table(path: Path, columns: list[str] | None = None) -> Any:
    """A study's Parquet file, as an Arrow table."""
    table = parquet.ParquetFile(path).read(columns and ["format", *columns])
    if (newest := max(table["format"].to_pylist())) > RECORD_FORMAT:
        raise ValueError(f"{path} has records of format {newest}. Upgrade swarmselect to read them.")
    return table


def gather(problems: list[str], algorithms: list[str], runs: int, paths: Iterable[Path], target: Path) -> None:
    """Write these runs in this order, from jobs' JSON lines and Parquet files. Of two copies, the later one counts."""
    found: dict[tuple[Any, ...], dict[str, Any]] = {}
    for path in paths:
        rows = (
            read_table(path).to_pylist()
            if path.suffix == ".parquet"
            else map(json.loads, path.read_text().splitlines())
        )
        found |= {tuple(row[field] for field in KEY): row for row in rows}
    records = [found[key] for key in itertools.product(problems, algorithms, range(runs))]
    fields = dict.fromkeys(field for record in records for field in record)
    table = pyarrow.table({field: [record.get(field) for record in records] for field in fields})
    parquet.write_table(table, target, compression="zstd")
