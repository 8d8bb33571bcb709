"""The algorithms against runs of their authors' programs; tests/reference/README.md has the method."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

from swarmselect import benchmark_function, minimize, minimize_binary

FOLDER = Path(__file__).parent / "reference"
CONTINUOUS = pd.read_csv(FOLDER / "continuous-runs.csv").groupby(["algorithm", "function"])
BINARY = pd.read_csv(FOLDER / "binary-runs.csv").query("algorithm != 'BGWO1'").groupby(["algorithm", "problem"])
MEALPY_SSA = pd.read_csv(FOLDER / "mealpy-ssa-runs.csv").groupby("function")
AS_IN_PROGRAM = {"HHO": {"clip_dives": False}, "SSA": {"scouts": 20}, "OOA": {"variant": "program"}}


def agree(ours, theirs, floor=-np.inf):
    rounded = [[max(float(f"{value:.9e}"), floor) for value in sample] for sample in (ours, theirs)]
    return mannwhitneyu(*rounded).pvalue > 0.001 or len(np.unique(np.concatenate(rounded))) == 1


def reference_function(name):
    if name == "shifted_sphere":
        return benchmark_function("f1", shift=30 * (-1) ** np.arange(1, 31))
    return benchmark_function(name)


@pytest.mark.parametrize(("algorithm", "function"), list(CONTINUOUS.groups))
def test_continuous_algorithms_agree_in_distribution(algorithm, function):
    f = reference_function(function)
    ours = [minimize(f, f.bounds, algorithm, rng=seed, options=AS_IN_PROGRAM.get(algorithm)).fun for seed in range(30)]
    assert agree(ours, CONTINUOUS.get_group((algorithm, function)).best, 1e-15 if function == "f10" else -np.inf)


@pytest.mark.parametrize("function", list(MEALPY_SSA.groups))
def test_ssa_agrees_with_mealpy_in_distribution(function):
    f = reference_function(function)
    ours = [minimize(f, f.bounds, "ssa", iterations=50, rng=seed, options={"variant": "mealpy"}) for seed in range(30)]
    assert agree([result.fun for result in ours], MEALPY_SSA.get_group(function).best)
    assert {result.nfev for result in ours} == {30 + 50 * (30 + 27)}


def bits_problem(masks):
    j = np.arange(masks.shape[1])
    weights, wrong, n = 1 + 3 * j % 7, masks != ((7 * j + 3) % 10 < 3), masks.sum(axis=1)
    error = (wrong @ weights + 4 * (wrong[:, ::6] != wrong[:, 1::6]).sum(axis=1)) / (weights.sum() + 4 * len(j[::6]))
    return np.where(n == 0, 1.0, 0.99 * error + 0.01 * n / len(j))


def test_bits_problem_hits_its_check_values():
    j = np.arange(300)
    values = bits_problem(np.array([j >= 0, j % 2 == 0, j == 0]))
    assert values == pytest.approx([0.690757684060, 0.571826304503, 0.335458637122], abs=1e-11)


@pytest.mark.parametrize(("algorithm", "problem"), list(BINARY.groups))
def test_binary_algorithms_agree_in_distribution(algorithm, problem):
    method, bits = algorithm.removesuffix("-T"), int(problem.removeprefix("bits-"))
    ours = [minimize_binary(bits_problem, bits, method, vectorized=True, rng=seed) for seed in range(30)]
    theirs = BINARY.get_group((algorithm, problem))
    assert agree([result.fun for result in ours], theirs.best)
    assert agree([result.x.sum() for result in ours], theirs.selected)
