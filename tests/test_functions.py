import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarmselect import benchmark_function, minimize
from swarmselect.functions.catalogue import FUNCTIONS, SCALABLE

# fmt: off
CHECK_VALUES = {
    "f1": 99008.26446281, "f2": 3.292337946457e17, "f3": 362892.5619835, "f4": 100, "f5": 432265792.8959, "f6": 99176,
    "f6-no-floor": 98797.58264463, "f7": 260.0597050701, "f8": -120.9734621468, "f9": 647.3365832629,
    "f10": 21.2087421186, "f11": 892.0743801653, "f12": 1208813485.095, "f13": 2180279468.329, "f14": 123.506349581,
    "f15": 1.786778445929, "f16": 85.28048850703, "f17": 15.45950194928, "f18": 430.0839143492, "f19": -1.576791265545,
    "f20": -0.8671480282683, "f21": -0.1247050714661, "f22": -0.1527346715846, "f23": -0.3389004032109,
}
MINIMISERS = {
    **dict.fromkeys(("f1", "f2", "f3", "f4", "f6", "f9", "f10", "f11"), 0), "f5": 1, "f6-no-floor": -0.5, "f12": -1,
    "f8": 420.96874635998205, "f13": 1, "f14": [-31.97833483565697, -31.978334837300796], "f17": [np.pi, 2.275],
    "f15": [0.1928334529825086, 0.19083623878262915, 0.12311729627785713, 0.13576598998153702], "f18": [0, -1],
    "f16": [0.08984201310031806, -0.7126564030207396], "f19": [0.114614338589, 0.555648849972, 0.852546953521],
    "f20": [0.201707617885, 0.146780945653, 0.476744851232, 0.275342390962, 0.311651875300, 0.657275164221],
    "f21": [4.000037152820, 4.000133276592] * 2,
    "f22": [4.000572916186, 4.000689366185, 3.999489708859, 3.999606158859],
    "f23": [4.000746531592, 4.000592934139, 3.999663398040, 3.999509800587],
}
# fmt: on


@pytest.mark.parametrize("name", CHECK_VALUES)
def test_check_value_and_optimum(name):
    f = benchmark_function(name, rng=0)
    low, high = np.transpose(f.bounds)
    x = low + (high - low) * (7 * np.arange(1, len(low) + 1) % 11) / 11
    if name == "f7":
        noise = f(np.tile(x, (2000, 1))) - CHECK_VALUES[name]
        assert 0 < noise.min() < 0.01 and 0.99 < noise.max() < 1 and noise.mean() == pytest.approx(0.5, abs=0.03)
    else:
        assert f(x) == pytest.approx(CHECK_VALUES[name], rel=1e-11)
        assert f(np.full(len(low), MINIMISERS[name])) == pytest.approx(f.optimum, rel=1e-12, abs=1e-15)


@given(st.lists(st.floats(-5.12, 5.12), min_size=30, max_size=30))
def test_rastrigin_equals_its_numpy_formula(x):
    x = np.array(x)
    assert benchmark_function("f9")(x) == pytest.approx((x * x - 10 * np.cos(2 * np.pi * x)).sum() + 300, abs=1e-11)


def test_a_shift_moves_the_optimum_and_keeps_the_box():
    shift = np.linspace(-9, 9, 30)
    f = benchmark_function("f5", shift=shift)
    assert f(1 + shift) < 1e-20 and f.bounds == benchmark_function("f5").bounds


def test_a_pole_of_kowalik_is_infinite():
    assert benchmark_function("f15")([1, 1, -1, 0]) == np.inf


@pytest.mark.parametrize("method", ["ihho", "ooa", "pso"])
def test_compiled_and_python_paths_give_the_same_search(method):
    f = benchmark_function("f10", shift=3)
    compiled, python = (minimize(fun, f.bounds, method, iterations=15, rng=1) for fun in (f, lambda x: f(x)))
    assert np.array_equal(compiled.history, python.history) and compiled.nfev == python.nfev


def test_the_search_seed_fixes_the_noise():
    f = benchmark_function("f7")
    assert len({minimize(f, f.bounds, iterations=5, rng=seed).fun for seed in (1, 1, 2)}) == 2


@pytest.mark.parametrize("name", SCALABLE)
@pytest.mark.parametrize("dimensions", [1, 2, 500])
def test_the_optimum_holds_in_any_dimension(name, dimensions):
    f = benchmark_function(name, dimensions=dimensions, rng=0)
    noise = 1 if name == "f7" else 1e-12
    assert f(np.full(dimensions, MINIMISERS.get(name, 0))) == pytest.approx(f.optimum, rel=1e-12, abs=noise)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name != "f7"])
def test_the_optimum_holds_under_the_furthest_shifts_and_further_ones_are_refused(name):
    dimensions = 2 if name in SCALABLE else None
    for limit, outwards in zip(FUNCTIONS[name].shift_limits(), (-1e-3, 1e-3), strict=True):
        f = benchmark_function(name, dimensions=dimensions, shift=limit)
        low, high = np.transpose(f.bounds)
        assert f(np.clip(MINIMISERS.get(name, 0) + f.shift, low, high)) == pytest.approx(f.optimum, abs=1e-8)
        assert minimize(f, f.bounds, "pso", iterations=60, rng=0).fun > f.optimum - 1e-9
        with pytest.raises(ValueError, match="would change the least value"):
            benchmark_function(name, dimensions=dimensions, shift=limit + outwards)


def test_schwefel_has_lower_values_just_outside_its_domain():
    low, high = FUNCTIONS["f8"].domain
    x = np.arange(low - 1, high + 1.01, 0.01)
    lower = x[-x * np.sin(np.sqrt(abs(x))) < benchmark_function("f8", dimensions=1).optimum]
    assert (lower < low).any() and (lower > high).any() and not ((low <= lower) & (lower <= high)).any()
