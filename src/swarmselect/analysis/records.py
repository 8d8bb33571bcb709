"""Reading and gathering run records."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from swarmselect.studies.settings import RECORD_FORMAT as FORMAT

KEY = ["problem", "algorithm", "run"]


def read_records(path: Path) -> pd.DataFrame:
    """A job's JSON lines, or a study's Parquet file."""
    if path.suffix == ".parquet":
        records = pd.read_parquet(path)
    else:  # pandas' own JSON reader rounds the last digits
        records = pd.DataFrame(map(json.loads, path.read_text("utf-8").splitlines()))
    if records["format"].max() > FORMAT:
        raise ValueError(f"{path} has records of format {records['format'].max()}. Upgrade swarmselect to read them.")
    return records


def collect(problems: list[str], algorithms: list[str], runs: int, *, paths: Iterable[Path]) -> pd.DataFrame:
    """These runs, in this order. Where two files hold a run, the later one counts."""
    records = pd.concat(map(read_records, paths)).drop_duplicates(KEY, keep="last").set_index(KEY, drop=False)
    wanted = pd.MultiIndex.from_product([problems, algorithms, range(runs)])
    return records.loc[wanted].reset_index(drop=True)
