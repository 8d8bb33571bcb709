"""The target column: its values, and whether they are classes."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swarmselect.datasets.dependence.profile import FEW_VALUES
from swarmselect.datasets.encoding import usual_range
from swarmselect.datasets.targets import FEWEST_CLASS_ROWS, holds_classes, target_kind
from swarmselect.datasets.user.grid import Cells, listed, plain
from swarmselect.datasets.user.labels import holds_words, similar_spellings, spelt_alike
from swarmselect.datasets.user.numbers import MISSING

NEVER_A_CLASS = ("", "?")
WILD_SPANS = 30  # far more than for a feature, since real targets have long tails and are not drawn in


def names_a_class(texts: Cells, keep_class: Collection[str]) -> bool:
    """Whether a word among numbers is one more class, as "none" is beside the grades 1 and 2."""
    distinct = set(texts)
    return bool(distinct & set(keep_class)) or (len(distinct) <= FEW_VALUES and "none" in map(plain, distinct))


def text_classes(
    name: str, texts: Cells, rows: NDArray[np.intp], keep_class: Collection[str]
) -> tuple[Cells, list[str]]:
    """The labels, with "" for a missing one, and notes on the spellings that were merged."""
    texts = np.where(np.isin(texts, NEVER_A_CLASS), "", texts)
    labels = set(texts) - {""}
    for label in sorted(labels - set(keep_class)):
        if label.casefold() in MISSING:
            has_it = texts == label
            among_codes = all(len(other) <= 5 and other.isupper() for other in labels)
            if has_it.mean() >= 0.05 or among_codes:
                raise ValueError(
                    f"{name!r} is {label!r} in {has_it.sum()} rows, such as row {rows[has_it.argmax()]}. "
                    f"Give --keep-class {label!r} if that is a class, or --missing {label!r} to leave those rows out."
                )
            texts[has_it] = ""

    spellings = similar_spellings(texts)
    if not spellings or any(text in keep_class for variants in spellings for text in variants):
        return texts, []
    if not holds_words(texts, spellings):
        raise ValueError(
            f"{name!r} has the values {listed(spellings[0])}. Give --keep-class {spellings[0][-1]!r} if letter case "
            "tells its classes apart, or spell each class in one way."
        )
    notes = [f"Read {listed(variants)} in {name!r} as one class." for variants in spellings[:FEW_VALUES]]
    return spelt_alike(texts, spellings), notes


def decide_task(name: str, y: NDArray[Any], X: pd.DataFrame, task: str | None, scoring: str | None) -> bool:
    """Whether the target holds classes."""
    if task:
        return task == "classification"
    if scoring:
        return holds_classes(y, scoring)
    kind = target_kind(y, X)
    if kind == "either":
        raise ValueError(
            f"{name!r} has {len(np.unique(y))} whole numbers from {y.min():g} to {y.max():g}, which could be classes "
            "or a quantity. Give --task classification or --task regression."
        )
    return kind == "classes"


def check_target(name: str, y: NDArray[Any], classes: bool) -> None:
    counts = np.unique(y, return_counts=True)[1]
    if len(counts) < 2:
        raise ValueError(f"{name!r} has only one {'class' if classes else 'value'}, so there is nothing to predict.")
    if not classes and y.dtype == object:
        raise ValueError(f"{name!r} holds text, and regression needs numbers.")
    if classes and (counts.max() < FEWEST_CLASS_ROWS or len(counts) > len(y) / 2):
        raise ValueError(f"{name!r} has {len(counts)} classes in {len(y)} rows, too few rows per class to learn from.")


def refuse_wild_values(name: str, y: NDArray[np.float64], rows: NDArray[np.intp]) -> None:
    """A few values far from all others would be all that r² measures."""
    low, high = usual_range(y[:, None], WILD_SPANS)
    wild = (y < low) | (y > high)
    if wild.any() and y[~wild].var() < y.var() / 10:
        value = f"{y[wild][0]:.15g}"
        raise ValueError(
            f"Row {rows[wild][0]} of {name!r} has {value}, so far from the others that it would decide r2. Give "
            f"--missing={value} if it means no value, or else a --scoring, such as neg_median_absolute_error."
        )


def describe_target(name: str, y: NDArray[Any], classes: bool) -> str:
    if not classes:
        return f"Treated {name!r} as regression."
    labels = [f"{label:g}" if isinstance(label, float) else label for label in np.unique(y).tolist()]
    return f"Treated {name!r} as classification, {len(labels)} classes: {listed(labels)}."
