"""Which rows a search may see, how they are split, and which are kept from it."""

from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from swarmselect.checks import one_of, whole_number
from swarmselect.datasets.splits import Rows, Splits, folds_for, sample_rows
from swarmselect.problems.contender import Settings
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
    test_size: float | None = None  # the share of a part that is held back, in place of one fold

    def settings(self) -> Settings:
        return {name: value for name, value in asdict(self).items() if (name, value) != ("test_size", None)}

    def check(self) -> None:
        one_of("protocol", self.protocol, PROTOCOLS)
        whole_number("folds", self.folds, least=3)
        if self.max_rows is not None:
            whole_number("max_rows", self.max_rows)
        if not all(isinstance(switch, bool) for switch in (self.scale, self.same_split)):
            raise ValueError("scale and same_split must be true or false.")
        if self.test_size is None:
            return
        if self.protocol == "cross-validation":
            raise ValueError("Cross-validation holds back no part, so it takes no test_size.")
        most = 0.4 if self.protocol == "holdout" else 0.8  # holdout holds back two parts
        if not (isinstance(self.test_size, float) and 0.05 <= self.test_size <= most):
            raise ValueError(f"test_size must be a share from 0.05 to {most}, not {self.test_size!r}.")

    def setting(self) -> str:
        """In sentences for a paper."""
        part = f"{self.test_size or 1 / self.folds:.0%} of the rows"
        folds = f"{self.folds}-fold cross-validation"
        held_out = f"Each run holds out {part} for the test, and the search scores subsets"
        sentences = [
            {
                "cross-validation": f"It scores subsets by {folds} on all rows.",
                "two-part": f"It scores subsets on {part}, by a model trained on the others.",
                "holdout": f"{held_out} on as many again.",
                "nested": f"{held_out} by {folds} on the rest.",
            }[self.protocol],
            "All runs share one split." if self.same_split else "Within a run, all algorithms share the split.",
        ]
        if self.scale:
            sentences.append("Features are scaled from 0 to 1 on the rows that the search sees.")
        if self.max_rows:
            sentences.append(f"Larger data sets are sampled down to {self.max_rows:,} rows.")
        return " ".join(sentences)

    @property
    def has_test_part(self) -> bool:
        return self.protocol in ("holdout", "nested")

    def describe(self) -> list[str]:
        parts = [f"{self.protocol} protocol on {self.folds} folds", "min-max scaling" if self.scale else "no scaling"]
        if self.test_size:
            parts.append(f"held-back parts of {self.test_size:.0%}")
        if self.same_split:
            parts.append("one split in all runs")
        if self.max_rows:
            parts.append(f"at most {self.max_rows:,} rows")
        return parts

    def fewest_training_rows(self, rows: int) -> int:
        rows = min(rows, self.max_rows or rows)
        if self.test_size:
            inner = {"nested": 1 / self.folds, "holdout": self.test_size / (1 - self.test_size)}.get(self.protocol, 0)
            return int(rows * (1 - self.test_size) * (1 - inner))
        folds_held_back = 2 if self.has_test_part else 1
        return rows * (self.folds - folds_held_back) // self.folds

    def divide(self, data: Arrays, name: str, run: int, seeds: Seeds) -> Division:
        """The run's division of the data, which is the same for every algorithm."""
        if self.same_split:
            run = 0
        if self.protocol == "cross-validation" or self.test_size:
            repeat, turn = run, 0
        else:  # the runs of one repeat take its folds in turn
            repeat, turn = divmod(run, self.folds)
        rng = np.random.default_rng(seeds.of(name, repeat))
        rows = sample_rows(data.y, data.from_user and data.classes, self.max_rows or len(data.y), rng)
        fold = self._parts(data, rows, self.test_size) if self.test_size else self._deal(data, rows)
        if not self.test_size and fold.max() + 1 < self.folds:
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
        return deal_folds(_strata(data, rows), self.folds, None if data.groups is None else data.groups[rows])

    def _parts(self, data: Arrays, rows: Rows, share: float) -> Rows:
        """Fold numbers for parts of a given size: 0 and 1 for those held back, and 2 for the rest."""
        fold = np.full(len(rows), 2)
        for number in range(2 if self.protocol == "holdout" else 1):
            left = np.flatnonzero(fold == 2)
            groups = None if data.groups is None else data.groups[rows[left]]
            fold[left[held_back(_strata(data, rows[left]), round(share * len(rows)), groups)]] = number
        return fold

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


def _strata(data: Arrays, rows: Rows) -> Rows:
    """Dealing a regression target in sorted order would give every repeat the same folds."""
    return data.y[rows] if data.classes else np.zeros(len(rows), np.intp)


def held_back(y: Rows, count: int, groups: Rows | None = None) -> Rows:
    """The positions of `count` rows, spread evenly over the classes, or of the first groups that hold as many."""
    if groups is None:
        count = max(count, 1)
        return np.argsort(y, kind="stable")[(2 * np.arange(count) + 1) * len(y) // (2 * count)]
    names, first_rows, sizes = np.unique(groups, return_index=True, return_counts=True)
    if len(names) < 2:
        raise ValueError("There are too few groups to hold one back.")
    order = np.argsort(first_rows)
    taken = 1 + np.abs(sizes[order][:-1].cumsum() - count).argmin()
    return np.flatnonzero(np.isin(groups, names[order[:taken]]))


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
