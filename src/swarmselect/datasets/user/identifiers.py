"""Columns that name or count rows instead of describing them."""

import re
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.dependence.plan import FEWEST_GROUPS
from swarmselect.datasets.dependence.profile import FEW_VALUES, Codes, rank_scores
from swarmselect.datasets.dependence.subjects import ONE_TARGET, Suspect
from swarmselect.datasets.splits import Rows
from swarmselect.datasets.user.grid import Cells
from swarmselect.datasets.user.numbers import MISSING

Floats = NDArray[np.float64]
_PADDING = re.compile(r"(?<![\d.,])0+(?=\d)|(?<=\d)\.0+$")
_DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b.*|\d{4}-\d\d|\d{1,2}:\d\d.*")


def find_row_labels(X: pd.DataFrame, y: NDArray[Any], features: Collection[str]) -> tuple[list[str], list[str]]:
    """The counters, dates and columns of mostly distinct text; and the numbers that may be serial or only sorted."""
    labels, serials = [], []
    in_class_order = np.count_nonzero(y[1:] != y[:-1]) < len(np.unique(y)) <= len(y) / 2
    for name, column in X.drop(columns=list(features), errors="ignore").items():
        values = _present(column.to_numpy())
        if values.dtype == object:
            if _is_free_text(values, len(X)):
                labels.append(name)
        elif len(values) >= len(X) / 2:
            if _is_counter(values):
                labels.append(name)
            elif _may_be_serial(values, bool(in_class_order)):
                serials.append(name)
    return labels, serials


def refuse_telling_serials(serials: pd.DataFrame, y: NDArray[Any], classes: bool) -> None:
    """Leaving out a column that may be a measurement is safe only if it says nothing about the target."""
    for name, column in serials.items():
        if _target_follows_rows(y[order_by(column.to_numpy())], classes):
            raise ValueError(
                f"{name!r} looks like a serial number or a time, and the target changes along it. Give --ignore "
                f"{name!r} if it is one, or --feature {name!r} if it is a measurement."
            )


def _present(values: NDArray[Any]) -> NDArray[Any]:
    return values[values != ""] if values.dtype == object else values[~np.isnan(values)]


def _is_free_text(texts: Cells, rows: int) -> bool:
    distinct = set(texts)
    if len(distinct) > max(FEW_VALUES, rows / 2):
        return True
    in_runs = int(np.count_nonzero(texts[1:] != texts[:-1])) < len(distinct)
    return in_runs and all(map(_DATE.fullmatch, distinct))


def _is_counter(values: Floats) -> bool:
    """Whole numbers that mostly go up by one, in the rows' order or once sorted."""
    if (values % 1).any():
        return False
    distinct = np.unique(values)
    if len(distinct) <= FEW_VALUES:
        return False
    if len(distinct) >= 0.98 * len(values):
        return bool(np.mean(np.diff(distinct) == 1) >= 0.5)
    # It may start again, as for each class. A cycle such as the month is a feature.
    return bool(len(distinct) > max(31, len(values) / 10) and np.mean(np.diff(values) == 1) >= 0.8)


def _follows_rows(values: Floats) -> bool:
    signs = np.sign(np.diff(values))
    return bool(abs(signs.sum()) >= 0.9 * np.count_nonzero(signs))


def _evenly_spaced(distinct: Floats) -> bool:
    steps = np.diff(distinct)
    return bool(np.isclose(steps, np.median(steps), rtol=0.01, atol=0).mean() >= 0.9)


def _may_be_serial(values: Floats, in_class_order: bool) -> bool:
    """Whether a column has values that a measurement would seldom have. If it follows the rows, less is enough."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= FEW_VALUES:
        return False
    all_distinct = len(distinct) >= 0.98 * len(values)
    whole_and_distinct = all_distinct and not (distinct % 1).any()
    if not _follows_rows(values):
        like_seconds = distinct[0] > 1e9 and distinct[-1] < 1.5 * distinct[0]
        return bool(like_seconds or (whole_and_distinct and _evenly_spaced(distinct)))
    steady = in_class_order and all_distinct and abs(np.corrcoef(values, np.arange(len(values)))[0, 1]) > 0.99
    regular = _evenly_spaced(distinct) and np.mean(counts == np.median(counts)) >= 0.8
    like_years = distinct[0] >= 1900 and distinct[-1] <= 2100
    like_times = distinct[0] > 10_000 and distinct[-1] < 2 * distinct[0]  # days or seconds since long ago
    return bool(whole_and_distinct or steady or regular or like_years or like_times)


def _target_follows_rows(y: NDArray[Any], classes: bool) -> bool:
    """Whether the target differs between ten stretches of the rows."""
    from scipy.stats import chi2

    target = np.unique(y, return_inverse=True)[1]
    stretch = np.arange(len(y)) * 10 // len(y)
    if classes:
        observed = pd.crosstab(stretch, target).to_numpy()
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / len(y)
        return bool(chi2.sf((np.square(observed - expected) / expected).sum(), 9 * target.max()) < 0.02)
    sums = np.bincount(stretch, rank_scores(target))
    return bool(chi2.sf((np.square(sums) / np.bincount(stretch)).sum(), 9) < 0.02)


def order_by(values: NDArray[Any]) -> Rows:
    """The rows in the order of a counter, a date or a name."""
    keys = pd.Series(values)
    if values.dtype == object and _DATE.fullmatch(_present(values)[0]):
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # that it has to guess the format
            readings = [pd.to_datetime(keys, errors="coerce", dayfirst=first, utc=True) for first in (False, True)]
        keys = max(readings, key=pd.Series.count)
    return keys.sort_values(kind="stable").index.to_numpy()


def is_only_a_name(name: str, values: NDArray[Any], suspect: Suspect) -> bool:
    """Whether a column that groups rows is an ID, and not a measurement that a subject's rows share."""
    values = _present(values)
    if values.dtype == object:
        is_id = True
    else:
        distinct, counts = np.unique(values, return_counts=True)
        whole = not (distinct % 1).any()
        # Subjects would share some values of a measurement, which would then have more rows, and less alike ones.
        unshared = np.mean(counts == np.median(counts)) >= 0.9 or suspect.likeness > 0.9
        sparse = len(distinct) < np.ptp(distinct) / 20 and distinct[0] > 0
        is_id = _evenly_spaced(distinct) or (whole and (_follows_rows(values) or sparse or unshared))
        if not is_id and not whole:
            return False
    # Numbers given to cases first and to controls later would give the target away.
    if (is_id and not suspect.certain) or (not is_id and suspect.target_trend > ONE_TARGET):
        raise ValueError(
            f"Rows with the same {name!r} have much the same target. Give --group {name!r} if it names subjects, so "
            f"that the score is for new ones, or --feature {name!r} if new rows will have the values seen here."
        )
    return is_id


def group_numbers(name: str, texts: Cells) -> Codes:
    """Each row's group. 007, 7 and 7.0 are one ID, and a row without an ID is a group of its own."""
    ids = np.array([_PADDING.sub("", text.casefold()) for text in texts], dtype=object)
    absent = np.isin(ids, list(MISSING))
    if absent.mean() > 0.1:
        raise ValueError(f"The group column {name!r} is empty in many rows. Fill it in each.")
    distinct, numbers = np.unique(ids, return_inverse=True)
    numbers[absent] = len(distinct) + np.arange(np.count_nonzero(absent))
    count = len(np.unique(numbers))
    if count < FEWEST_GROUPS:
        raise ValueError(f"The group column {name!r} needs at least {FEWEST_GROUPS} different values.")
    if count == len(numbers):
        raise ValueError(
            f"Every row has its own {name!r}, such as {texts[0]!r} and {texts[1]!r}, so it groups nothing. "
            "Give as --group a column that is the same for a subject's rows, or leave --group out."
        )
    return numbers
