"""Which rows a search may see, how they are split, and which are kept from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.splits import Rows, Splits, folds_for, sample_rows
from swarmselect.problems.data import Arrays
from swarmselect.problems.problem import Seeds

PROTOCOLS = ("cross-validation", "two-part", "holdout", "nested")


@dataclass(frozen=True)
class Division:
    """The rows in one run's order: first the `seen` ones that the search may use, then the private test part."""

    X: NDArray[np.float64]
    y: Rows
    seen: int
    splits: Splits  # of the seen rows

    @property
    def test_split(self) -> Splits:
        return [(np.arange(self.seen), np.arange(self.seen, len(self.y)))]


@dataclass(frozen=True)
class Protocol:
    """The fields are keys of a study, which config/schema.yaml documents."""

    protocol: str = "nested"
    folds: int = 5
    same_split: bool = False
    scale: bool = False
    max_rows: int | None = None

    @property
    def has_test_part(self) -> bool:
        return self.protocol in ("holdout", "nested")

    def describe(self) -> list[str]:
        parts = [f"{self.protocol} protocol on {self.folds} folds", "min-max scaling" if self.scale else "no scaling"]
        if self.same_split:
            parts.append("one split in all runs")
        if self.max_rows:
            parts.append(f"at most {self.max_rows:,} rows")
        return parts

    def fewest_training_rows(self, rows: int) -> int:
        rows = min(rows, self.max_rows or rows)
        folds_held_back = 2 if self.has_test_part else 1
        return rows * (self.folds - folds_held_back) // self.folds

    def divide(self, data: Arrays, name: str, run: int, seeds: Seeds) -> Division:
        """The run's division of the data, which is the same for every algorithm."""
        if self.same_split:
            run = 0
        if self.protocol == "cross-validation":
            repeat, turn = run, 0
        else:  # the runs of one repeat take its folds in turn
            repeat, turn = divmod(run, self.folds)
        stratified = data.from_user and data.y.dtype.kind != "f"
        rng = np.random.default_rng(seeds.of(name, repeat))
        rows = sample_rows(data.y, stratified, self.max_rows or len(data.y), rng)
        fold = self._deal(data, rows)
        if fold.max() + 1 < self.folds:
            raise ValueError(f"There are too few groups for {self.folds} folds.")

        private = fold == turn if self.has_test_part else np.zeros(len(rows), bool)
        seen_rows, fold = rows[~private], fold[~private]
        if self.protocol == "nested":
            fold = self._deal(data, seen_rows)
        splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in self._scored_folds(turn)]
        splits = [split for split in splits if len(split[1])]  # of five blocks in time, four are left for inner folds

        rows = np.concatenate([seen_rows, rows[private]])
        return Division(self._filled_and_scaled(data, rows, len(seen_rows)), data.y[rows], len(seen_rows), splits)

    def _deal(self, data: Arrays, rows: Rows) -> Rows:
        return deal_folds(data.y[rows], self.folds, None if data.groups is None else data.groups[rows])

    def _scored_folds(self, turn: int) -> list[int]:
        if self.protocol == "two-part":
            return [turn]
        if self.protocol == "holdout":
            return [(turn + 1) % self.folds]
        return list(range(self.folds))

    def _filled_and_scaled(self, data: Arrays, rows: Rows, seen: int) -> NDArray[np.float64]:
        """By the seen rows alone."""
        X = data.X[rows]
        if not self.scale and not np.isnan(X).any():
            return X
        from swarmselect.datasets.encoding import Encoder  # slow to import, and planning and analysis need none

        # A subset is a mask over the columns, so those that the encoder adds to mark missing values are left off.
        encoded = Encoder(X[:seen], self.scale, robust=data.from_user).transform(X)
        return np.ascontiguousarray(encoded[:, : X.shape[1]])


def deal_folds(y: Rows, folds: int, groups: Rows | None = None) -> Rows:
    """Stratified fold numbers, dealt like cards to the rows sorted by class.

    StratifiedKFold would do, but takes longer to import than most runs take, and would tie the records to its version.
    """
    fold = np.empty(len(y), np.int64)
    if groups is None:
        fold[np.argsort(y, kind="stable")] = np.arange(len(y)) % folds
        return fold
    # Groups are renamed by their first rows, so that another order of the rows gives other folds.
    _, first_rows, group_of = np.unique(groups, return_index=True, return_inverse=True)
    splits = folds_for(folds, y, True, first_rows[group_of])
    for number, (_, test) in enumerate(splits):
        fold[test] = number
    return fold
