"""`swarmselect verify`."""

import hashlib
import json
import os
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from swarmselect.checks import one_of
from swarmselect.datasets.download import MIRROR_VARIABLE, Unavailable, fetch
from swarmselect.datasets.readers import load
from swarmselect.datasets.register import dataset
from swarmselect.studies.config import PAPER_STUDIES
from swarmselect.studies.published import PROVENANCE
from swarmselect.studies.records import read_table
from swarmselect.studies.verify import DIFFERENT, DIVERGED, repeat, rescore


def run(folder: Path, data_folder: Path, sample: int, seed: int, download: bool) -> int:
    """Print a line per check, and return the exit status."""
    if not (folder / PROVENANCE).exists():
        raise ValueError(f"{folder} holds no published records. Run this in the repository, or give --records.")
    tally: Counter[str] = Counter()
    lacking: set[str] = set()

    @cache
    def arrays(problem: str) -> Any:
        try:
            for file in dataset(problem).files:
                fetch(file if download else replace(file, urls=[]), data_folder)
        except Unavailable:
            lacking.add(problem)
            return None
        return load(problem, data_folder)

    def say(outcome: str, what: str, detail: str = "") -> None:
        tally[outcome] += 1
        print(f"{outcome:10} {what}" + f": {detail}" * bool(detail), flush=True)

    rng = np.random.default_rng(seed)
    for name, entry in json.loads((folder / PROVENANCE).read_text())["files"].items():
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != entry["sha256"]:
            say(DIFFERENT, name, "its checksum is not the published one")
        records = read_table(folder / name).to_pandas()
        records = records[["subset" not in records or arrays(problem) is not None for problem in records.problem]]
        size = sample if Path(name).stem in PAPER_STUDIES else -(-sample // 6)
        chosen = records.iloc[rng.permutation(len(records))[: 3 * size]].to_dict("records")
        for i, record in enumerate(chosen):
            check = repeat if i < size else rescore
            outcome, detail = check(record, arrays(record["problem"]) if "subset" in record else None)
            say(outcome, "{:8} {study} {problem} {algorithm} run {run}".format(check.__name__, **record), detail)

    print("\n" + (", ".join(f"{count} {outcome}" for outcome, count in tally.items()) or "Nothing was checked") + ".")
    if tally[DIVERGED]:
        print("A diverged run is no mismatch: its record re-scores correctly, and last digits differ between machines.")
    if lacking:
        hint = "Give --download" + ("" if os.environ.get(MIRROR_VARIABLE) else f", or set {MIRROR_VARIABLE}")
        print(f"Not checked, for lack of data: {', '.join(sorted(lacking))}. {hint}.")
    return int(bool(tally[DIFFERENT]) or not tally)


def show_claim(claim_id: str, folder: Path) -> int:
    from swarmselect.analysis.claims import CLAIMS
    from swarmselect.analysis.results import published_results

    claims = {claim.id: claim for claim in CLAIMS}
    one_of("claim", claim_id.upper(), claims)
    claim = claims[claim_id.upper()]
    results = published_results(folder)[claim.study]
    found, runs = claim.finding(results), results.named().records
    measures = [name for name in ("error", "best", "accuracy", "test_accuracy", "selected") if name in runs]
    print(f"{claim.id}: {claim.text} (the paper: {claim.paper}).\nRule: {claim.rule}\n")
    print(found.numbers.to_string(float_format="{:.5g}".format))
    print(f"\nOurs: {found.ours}.\nVerdict: {found.verdict}. {claim.beside(results)}\n")
    print(f"The {len(runs):,} runs behind it are in {folder / claim.study}.parquet:")
    print(runs[["problem", "algorithm", "run", "seed", *measures]].to_string(index=False, max_rows=14))
    return 0
