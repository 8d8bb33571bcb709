"""Columns that say which subject a row was measured on."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from swarmselect.datasets.dependence.likeness import Pairs
from swarmselect.datasets.dependence.profile import FEW_VALUES, Codes, Profile, critical_value, evenly, shuffled_rows

FEWEST_SUBJECTS = 4
FEWEST_REPEATS = 12  # rows that repeat an earlier row's value
MOST_WITNESSES = 200  # columns in which a subject's rows are compared
SCREENING_WITNESSES = 12
# Levels of likeness, from 0 to 1:
SHARED_TARGET = 0.25
ONE_TARGET = 0.8
EQUAL_TARGET = 0.95
ALIKE_IN_ONE_COLUMN = 0.3
ALIKE_IN_ALL_COLUMNS = 0.4


@dataclass(frozen=True)
class Suspect:
    column: int
    certain: bool  # otherwise it may as well be a category that predicts the target
    likeness: float  # the mean over the other columns
    target_trend: float  # the likeness in the target of rows with neighbouring values


def find_suspects(profile: Profile, exempt: Collection[int]) -> list[Suspect]:
    """The columns that may name subjects, the likeliest first."""
    columns = [j for j in range(len(profile.codes)) if j not in exempt and _has_many_repeats(profile, profile.codes[j])]
    judge = _Judge(profile, len(columns))
    suspects = [suspect for column in columns if (suspect := judge.examine(column))]
    return sorted(suspects, key=lambda suspect: (not suspect.certain, -suspect.likeness))


def target_names_subjects(profile: Profile) -> bool:
    """Whether a regression target was measured once per subject, so that rows with the same value are repeats."""
    if profile.classes or not _has_many_repeats(profile, profile.target):
        return False
    likeness = Pairs.by(profile.target, True, shuffled_rows(len(profile))).likeness_in(profile.scores)
    significant = likeness.over_adjacent > critical_value(len(profile.measured))
    return bool((significant & (likeness.excess > ALIKE_IN_ALL_COLUMNS)).any())


def _has_many_repeats(profile: Profile, codes: Codes) -> bool:
    counts = np.bincount(codes + 1)[1:]
    values = np.count_nonzero(counts)
    # With few more values than there are classes, a column is at worst the target under another name.
    fewest = max(FEWEST_SUBJECTS, 2 * (profile.target.max() + 1) if profile.classes else 0)
    if values < fewest or counts.sum() < len(codes) / 2 or counts.max() > 0.4 * counts.sum():
        return False
    return bool(counts.sum() - values >= max(FEWEST_REPEATS, len(codes) / 20))


class _Judge:
    def __init__(self, profile: Profile, candidates: int) -> None:
        self.profile = profile
        self.candidates = candidates
        self.shuffled = shuffled_rows(len(profile))
        self.witnesses = evenly(np.arange(len(profile.measured)), MOST_WITNESSES)
        self.scores = profile.residuals[:, self.witnesses]
        self.screening = self.scores[:, evenly(np.arange(len(self.witnesses)), SCREENING_WITNESSES)]

    def examine(self, column: int) -> Suspect | None:
        profile = self.profile
        pairs = Pairs.by(profile.codes[column], not profile.is_text[column], self.shuffled)
        critical = critical_value(self.candidates)
        target = pairs.likeness(profile.target_distances)
        shares_target = target.same > SHARED_TARGET and target.over_chance > critical
        if not shares_target and _mean(pairs.likeness_in(self.screening).excess) < ALIKE_IN_ALL_COLUMNS / 2:
            return None

        others = profile.measured[self.witnesses] != column
        features = pairs.likeness_in(self.scores)
        significant = features.over_adjacent > critical_value(self.candidates * len(self.witnesses))
        alike = others & significant & (features.excess > ALIKE_IN_ONE_COLUMN)
        likeness = _mean(features.excess[others])
        one_target = shares_target and target.same > ONE_TARGET
        target_jumps = target.excess > SHARED_TARGET and target.over_adjacent > critical

        values = profile.value_counts[column]
        if values <= FEW_VALUES:
            certain = False
            possible = one_target and target.same > EQUAL_TARGET and (alike & profile.continuous[self.witnesses]).any()
        else:
            alike_in_all = likeness > ALIKE_IN_ALL_COLUMNS and np.count_nonzero(alike) > 1
            certain = bool(alike_in_all or (one_target and target_jumps and alike.any()))
            # A category has many rows for each value, and then a share in the target is no surprise.
            few_rows_each = values**2 > len(profile)
            possible = (target_jumps and (one_target or few_rows_each or alike.any())) or (one_target and alike.any())
        if not (certain or possible):
            return None
        return Suspect(column, certain, likeness, float(target.adjacent))


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else 0.0
