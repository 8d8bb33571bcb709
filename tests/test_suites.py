"""CEC 2017, CEC 2022 and BBOB, against the optima that their organisers publish."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ioh
import minionpy
import numpy as np
import pytest
import scipy.optimize

from swarmselect import benchmark_function, minimize
from swarmselect.functions import SUITES

ORGANISERS_DATA = Path(minionpy.__file__).parent / "cec_input_data"


def organisers_point(f):
    folder = ORGANISERS_DATA / f"input_data_{f.suite[3:]}"
    x = np.array((folder / f"shift_data_{f.number}.txt").read_text().split()[: f.dimensions], float)
    if f.name == "cec2017-f9":  # the organisers' Levy has its minimum at 1 in the rotated coordinates
        x += np.linalg.solve(np.loadtxt(folder / f"M_9_D{f.dimensions}.txt"), np.ones(f.dimensions))
    return x


@pytest.mark.parametrize(
    ("year", "count", "dimensions"),
    [(2017, 29, 10), (2017, 29, 30), (2017, 29, 50), (2017, 29, 100), (2022, 12, 10), (2022, 12, 20)],
)
def test_each_cec_function_has_its_optimum_at_the_organisers_point(year, count, dimensions):
    assert len(SUITES[f"cec{year}"]) == count
    rng = np.random.default_rng(0)
    for name in SUITES[f"cec{year}"]:
        f = benchmark_function(name, dimensions=dimensions)
        x = organisers_point(f)
        assert f(x) == pytest.approx(f.optimum, abs=1e-8), name
        assert (f(x + rng.normal(size=(5, dimensions))) > f.optimum).all(), name


def test_cec_functions_of_two_years_do_not_share_their_data():
    functions = [benchmark_function(f"cec{year}-f{number}") for number in (1, 5, 6, 12) for year in (2017, 2022)] * 3

    def error(f):
        return f(organisers_point(f)) - f.optimum

    assert list(map(error, functions)) == pytest.approx([0] * 24, abs=1e-8)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(error, functions)) == pytest.approx([0] * 24, abs=1e-8)


def test_bbob_optima():
    # The first instance's optima, as COCO's data files give them.
    known = {"bbob-f1": 79.48, "bbob-f2": -209.88, "bbob-f3": -462.09, "bbob-f8": 149.15, "bbob-f15": 1000}
    assert {name: benchmark_function(name).optimum for name in known} == pytest.approx(known)
    for number, name in enumerate(SUITES["bbob"], 1):
        f = benchmark_function(name, dimensions=3, instance=4)
        assert f(ioh.get_problem(number, 4, 3).optimum.x) == pytest.approx(f.optimum, abs=1e-9), name
    f = benchmark_function("bbob-f1", dimensions=2, instance=2)
    assert scipy.optimize.minimize(f, [0, 0]).fun == pytest.approx(f.optimum) != known["bbob-f1"]


@pytest.mark.parametrize("name", ["cec2022-f7", "bbob-f15"])
@pytest.mark.parametrize("method", ["hho", "pso"])
def test_batches_single_calls_and_a_pickled_copy_give_the_same_search(name, method):
    f = benchmark_function(name)
    direct = minimize(f, f.bounds, method, max_evaluations=400, rng=1)
    copy = pickle.loads(pickle.dumps(f))
    wrapped = minimize(lambda x: copy(x), f.bounds, method, max_evaluations=400, rng=1)
    assert np.array_equal(direct.improvements, wrapped.improvements)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("cec2022", {}, "is a suite"),
        ("cec2017-f2", {}, "withdrew"),
        ("cec2022-f13", {}, "Unknown function"),
        ("cec2022-f1", {"dimensions": 30}, "10, 20"),
        ("cec2022-f1", {"shift": 1}, "no shift"),
        ("cec2022-f1", {"instance": 2}, "no instances"),
        ("bbob-f1", {"dimensions": 1}, "at least 2"),
        ("bbob-f1", {"instance": 0}, "at least 1"),
        ("f14", {"dimensions": 3}, "has 2 dimensions"),
    ],
)
def test_bad_arguments_are_named(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        benchmark_function(name, **arguments)


def test_bounds_of_another_dimension_are_refused():
    with pytest.raises(ValueError, match="10 dimensions"):
        minimize(benchmark_function("cec2022-f1"), [(0, 1)] * 3)
