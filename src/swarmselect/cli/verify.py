"""`swarmselect verify`."""

import math
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from swarmselect.analysis.results import PublishedResults
from swarmselect.checks import one_of
from swarmselect.datasets.download import MIRROR_VARIABLE, Unavailable
from swarmselect.papers.claims import CLAIMS, beside, judge
from swarmselect.papers.committed import Tables
from swarmselect.papers.outline import PAPER_STUDIES
from swarmselect.problems.data import Shelf
from swarmselect.studies.published import Altered, Published
from swarmselect.studies.records import read_table
from swarmselect.studies.runs import Run
from swarmselect.studies.verify import DIFFERENT, DIVERGED, IDENTICAL, repeat, rescore

RESCORED_PER_REPEAT = 2
OTHER_STUDIES_SHARE = 1 / 6  # of a paper study's sample


class Checker:
    """Prints a line per check, and keeps the count."""

    def __init__(self, shelf: Shelf, seed: int) -> None:
        self.shelf = shelf
        self.rng = np.random.default_rng(seed)
        self.tally: Counter[str] = Counter()
        self.lacking: set[str] = set()

    def say(self, outcome: str, what: str, detail: str = "") -> None:
        self.tally[outcome] += 1
        print(f"{outcome:10} {what}: {detail}" if detail else f"{outcome:10} {what}", flush=True)

    def check_sample(self, records: pd.DataFrame, repeats: int, first: str = "") -> None:
        """The algorithms take turns, so that a small sample covers them all. The one named `first` starts."""
        shuffled = records[records.problem.isin(self._at_hand(records))].sample(frac=1, random_state=self.rng)
        shuffled = shuffled.sort_values("algorithm", key=lambda names: names != first, kind="stable")
        in_turns = shuffled.iloc[shuffled.groupby("algorithm").cumcount().argsort(kind="stable")]
        chosen = in_turns.head((1 + RESCORED_PER_REPEAT) * repeats)
        for position, record in enumerate(chosen.to_dict("records")):
            check = repeat if position < repeats else rescore
            outcome, detail = check(record, self.shelf)
            self.say(outcome, "{:8} {study} {problem} {algorithm} run {run}".format(check.__name__, **record), detail)

    def _at_hand(self, records: pd.DataFrame) -> list[str]:
        """The problems whose data or library is there."""
        for record in records.drop_duplicates("problem").to_dict("records"):
            try:
                Run.of(record, self.shelf).experiment.problem.fetch()
            except (Unavailable, ModuleNotFoundError):
                self.lacking.add(record["problem"])
        return [problem for problem in records.problem.unique() if problem not in self.lacking]

    def check_tables(self, tables: Tables, differing: list[str], what: str) -> None:
        for study, results in tables.reruns.items():
            print(f"The tables were also compared with this folder's own rerun of {study}, so that is sampled too.")
            self.check_sample(results.records, repeats=1)
        for name in differing:
            self.say(DIFFERENT, name, "it does not follow from the records")
        if not differing:
            self.say(IDENTICAL, what, "as the records give")

    def close(self) -> int:
        """Sum up, and return the exit status."""
        counts = ", ".join(f"{count} {outcome}" for outcome, count in self.tally.items())
        print(f"\n{counts or 'Nothing was checked'}.")
        if self.tally[DIVERGED]:
            print("A diverged run is no mismatch: it re-scores correctly, and last digits differ between machines.")
        if self.lacking:
            hint = (
                "Give --download" if os.environ.get(MIRROR_VARIABLE) else f"Give --download, or set {MIRROR_VARIABLE}"
            )
            print(f"Not checked, for lack of their data or suite: {', '.join(sorted(self.lacking))}. {hint}.")
        return int(bool(self.tally[DIFFERENT]) or not self.tally)


def verify_all(folder: Path | None, shelf: Shelf, sample: int, seed: int) -> int:
    """With a folder of the user's own, there are no tables to check."""
    published, checker = Published(folder), Checker(shelf, seed)
    intact = True
    for study in published.studies:
        try:
            published.file(study)
        except Altered:
            intact = False
            checker.say(DIFFERENT, f"{study}.parquet", "its checksum is not the published one")
        records = read_table(published.unchecked_file(study)).to_pandas()
        checker.check_sample(records, sample if study in PAPER_STUDIES else math.ceil(sample * OTHER_STUDIES_SHARE))
    if folder is None and intact:
        tables = Tables(published)
        checker.check_tables(tables, tables.differing_files(), "every table")
    return checker.close()


def verify_claim(claim_id: str, folder: Path | None, shelf: Shelf, sample: int, seed: int) -> int:
    one_of("claim", claim_id.upper(), CLAIMS)
    claim, published = CLAIMS[claim_id.upper()], Published(folder)
    file = published.file(claim.study)
    judgement = judge(PublishedResults(published), [claim])[claim.id]
    scope = claim.scope(judgement.sample)
    runs = judgement.results.only(scope.problem_names, scope.algorithms)

    print(f"{claim.id}: {claim.text}. The paper, in section {claim.section}: {claim.paper}.\nRule: {claim.rule}\n")
    print(claim.rule.numbers(scope).to_string(float_format="{:.5g}".format))
    print(f"\nOurs: {judgement.main.ours}.\nMain reading: {judgement.main.verdict}. {beside(judgement)}")
    print(f"Verdict: {judgement.verdict}. {judgement.decided_by}\n")
    print(f"The {len(runs.records):,} runs of the main reading are in {file}:")
    measures = [name for name in ("error", "best", "accuracy", "test_accuracy", "selected") if runs.has(name)]
    print(runs.records[["problem", "algorithm", "run", "seed", *measures]].to_string(index=False, max_rows=14), "\n")

    checker = Checker(shelf, seed)
    checker.check_sample(runs.records, sample, first=claim.rule.hero)
    if judgement.readings:
        grid = judgement.readings.results.only(scope.problem_names, scope.algorithms)
        checker.check_sample(grid.records, math.ceil(sample * OTHER_STUDIES_SHARE), first=claim.rule.hero)
    if folder is None:
        tables = Tables(published)
        checker.check_tables(tables, tables.differing_claim(claim, judgement), f"{claim.id} in tables/claims.csv")
    return checker.close()
