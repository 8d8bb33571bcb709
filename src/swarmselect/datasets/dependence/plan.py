"""The fold planner: every kind of dependence between rows, as one set of group numbers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from swarmselect.datasets.dependence.copies import equal_attributes, equal_rows
from swarmselect.datasets.dependence.groups import by_value, first_rows, joined, random_members
from swarmselect.datasets.dependence.profile import Codes, Profile
from swarmselect.datasets.dependence.repeats import near_repeats
from swarmselect.datasets.dependence.series import contiguous_blocks, is_series, rotating_columns
from swarmselect.datasets.dependence.subjects import Suspect, find_suspects, target_names_subjects
from swarmselect.datasets.encoding import Features
from swarmselect.datasets.splits import FOLDS, Rows

FEWEST_ROWS = 20  # fewer show nothing beyond chance
FEWEST_GROUPS = 3


@dataclass
class FoldPlan:
    units: Codes  # rows with the same number are of one subject, or are copies of one row
    groups: Codes | None = None  # rows with the same number stay in one fold
    reasons: list[str] = field(default_factory=list)  # each completes "The folds keep together ..."
    subjects: list[Suspect] = field(default_factory=list)  # the columns that the groups follow

    @classmethod
    def given(cls, groups: NDArray[Any] | None, rows: int) -> Self:
        if groups is None:
            return cls(np.arange(rows))
        numbers = np.unique(groups, return_inverse=True)[1]
        return cls(numbers, numbers, ["the rows of each given group"])

    def describe(self) -> str:
        if not self.reasons:
            return "The folds are random, since no dependence between rows was found."
        return f"The folds keep together {'; and '.join(self.reasons)}."

    def keep(self, groups: Codes | None, reason: str, least_change: float = 0) -> bool:
        """Join these groups to the plan's, unless that merges too few of them, or too many to make folds of."""
        if groups is None:
            return False
        before = self.units if self.groups is None else self.groups
        after = joined(before, groups)
        sizes = np.bincount(after)
        if not FEWEST_GROUPS <= len(sizes) < (1 - least_change) * (before.max() + 1) or sizes.max() > len(after) / 2:
            return False
        self.groups = after
        self.reasons.append(reason)
        return True


def plan_folds(
    X: Features,
    y: NDArray[Any],
    classes: bool,
    *,
    groups: NDArray[Any] | None = None,
    features: Collection[int] = (),
    labels: Collection[int] = (),
    orders: Mapping[str, Rows] | None = None,
) -> FoldPlan:
    """Find subjects, equal rows, near repeats and series. A doubt is settled by keeping the rows together.

    Parameters
    ----------
    groups
        Subjects that are known. Then only equal rows are looked for.
    features, labels
        The numbers of the columns that cannot name subjects, and of those that can do nothing else.
    orders
        Other orders than their own in which the rows may form a series, by the column that gives each.
    """
    plan = FoldPlan.given(groups, len(y))
    if len(y) < FEWEST_ROWS:
        return plan

    names = [repr(name) for name in getattr(X, "columns", range(X.shape[1]))]
    with_labels = Profile.of(X, y, classes)
    profile = with_labels.without(list(labels))
    copies = equal_rows(profile)
    # Copies of a row are alike in every way, so the other checks see only the first.
    original_of = np.arange(len(y)) if copies is None else first_rows(copies)
    if groups is None:
        _keep_subjects(plan, with_labels, np.unique(original_of), features, names)
    plan.keep(copies, "equal rows")
    if plan.groups is not None:
        plan.units = plan.groups
    if groups is None:
        profile = profile.without([suspect.column for suspect in plan.subjects])
        if not plan.subjects:
            plan.keep(equal_attributes(profile), "rows with the same categories and target", least_change=0.2)
        sequences = {"the file": np.arange(len(y))} | {repr(name): order for name, order in (orders or {}).items()}
        sequences |= {names[j]: np.argsort(profile.codes[j], kind="stable") for j in rotating_columns(profile)}
        _keep_neighbours(plan, profile, original_of, sequences)
    return plan


def _keep_subjects(plan: FoldPlan, profile: Profile, rows: Rows, features: Collection[int], names: list[str]) -> None:
    """After each find, look again at one row per subject: sessions may belong to patients, and those to families."""
    while len(rows) >= FEWEST_ROWS:
        part = profile.rows(rows)
        suspects = find_suspects(part, features)
        if not suspects:
            if target_names_subjects(part):
                plan.keep(profile.target, "the rows with the same target, which are alike")
            return
        groups = [first_rows(by_value(profile.codes[suspect.column])) for suspect in suspects]
        if not plan.keep(groups[0], f"the rows with the same {names[suspects[0].column]}, which are alike"):
            return
        plan.subjects += [suspect for suspect, own in zip(suspects, groups, strict=True) if (own == groups[0]).all()]
        rows = np.intersect1d(rows, groups[0])


def _keep_neighbours(plan: FoldPlan, profile: Profile, original_of: Rows, orders: Mapping[str, Rows]) -> None:
    """Rows that are near each other in their values, or in a series."""
    leader_of = first_rows(plan.units)
    leaders = np.unique(leader_of)
    sequences = {name: order[np.isin(order, leaders)] for name, order in orders.items()}
    series = None
    if len(leaders) >= FEWEST_ROWS:
        series = next((name for name, rows in sequences.items() if is_series(profile.rows(rows))), None)

    originals, place = np.unique(original_of, return_inverse=True)
    if len(originals) >= FEWEST_ROWS:
        clusters = near_repeats(profile.rows(originals), overlapping=series is None and not plan.subjects)
        if clusters is not None:
            reason = "rows that are nearly equal, as repeated measurements are"
            plan.keep(clusters[place], reason, least_change=0.4 if plan.subjects else 0)

    if series is not None and (plan.groups is None or plan.groups.max() >= 2 * FOLDS):  # else they are blocks already
        blocks = np.zeros(len(profile), np.intp)
        blocks[sequences[series]] = contiguous_blocks(profile.rows(sequences[series]))
        plan.groups = blocks[leader_of][random_members(plan.units if plan.groups is None else plan.groups)]
        plan.reasons.append(f"blocks of rows in the order of {series}, since neighbours there are alike")
