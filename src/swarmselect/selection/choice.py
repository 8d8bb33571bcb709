"""What a search may choose, and what it chose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.fitness import Mask

Features = NDArray[np.intp]  # by number


@dataclass(frozen=True)
class Limits:
    least: int
    most: int
    kept: Features  # those that every subset has


@dataclass(frozen=True)
class Settings:
    limits: Limits
    size_weight: float
    max_evaluations: int | None
    seed: int


@dataclass
class Choice:
    features: Features  # the most important first
    frequency: Floats  # for every feature, how often the search chose it
    curve: dict[int, Floats]  # the fold scores of subsets of several sizes
    history: Floats  # the best fitness so far, step by step
    evaluations: int
    failures: list[Exception]  # of the model, on subsets that were passed over
    interrupted: bool


def mask_of(features: Features | list[int], n_features: int) -> Mask:
    mask = np.zeros(n_features, bool)
    mask[features] = True
    return mask


def starting_with(first: Features | list[int], order: Features) -> Features:
    """`first`, and then the rest of `order`."""
    return np.concatenate([first, order[~np.isin(order, first)]]).astype(np.intp)
