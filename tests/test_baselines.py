"""CMA-ES, L-SHADE and the genetic algorithm do what they are known for."""

from concurrent.futures import ThreadPoolExecutor

import cma
import numpy as np
import pytest

from swarmselect import benchmark_function, minimize, minimize_binary


def evaluations_to_solve(f, method, seed, budget):
    spent, values = minimize(f, f.bounds, method, max_evaluations=budget, rng=seed).improvements.T
    return spent[values < f.optimum + 1e-8].min(initial=np.inf)


def test_cma_es_is_as_fast_as_plain_pycma_on_a_rotated_ellipsoid():
    f = benchmark_function("bbob-f10", dimensions=10)
    reference = []
    for seed in range(1, 4):
        options = {"seed": seed, "verbose": -9, "ftarget": f.optimum + 1e-8}
        start = np.random.default_rng(seed).uniform(-5, 5, 10)
        reference.append(cma.CMAEvolutionStrategy(start, 3, options).optimize(f).countevals)
    ours = [evaluations_to_solve(f, "cma-es", seed, 6000) for seed in range(3)]
    assert np.median(ours) == pytest.approx(np.median(reference), rel=0.25)


def test_cma_es_restarts_with_larger_populations():
    f, sizes = benchmark_function("bbob-f15", dimensions=3), set()
    minimize(f, f.bounds, "cma-es", max_evaluations=5000, rng=0, callback=lambda s: sizes.add(len(s.population)))
    assert {7, 14, 28} <= sizes


def test_lshade_shrinks_its_population_and_solves_rastrigin():
    f, sizes = benchmark_function("f9", dimensions=5, shift=1), []
    result = minimize(
        f, f.bounds, "lshade", max_evaluations=30_000, rng=0, callback=lambda state: sizes.append(len(state.population))
    )
    assert result.fun < 1e-8
    assert sizes == pytest.approx(90 - 86 * result.history_nfev / 30_000, abs=2)


@pytest.mark.parametrize("method", ["cma-es", "lshade"])
def test_seeds_hold_in_threads(method):
    def search(seed):
        return minimize(lambda x: (x**2).sum(), [(-1, 2)] * 4, method, max_evaluations=1500, rng=seed).fun

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(search, range(3))) == list(map(search, range(3)))


def test_the_genetic_algorithm_solves_onemax_which_random_search_does_not():
    zeros = {
        method: minimize_binary(lambda mask: (~mask).sum(), 60, method, max_evaluations=2000, rng=0).fun
        for method in ("ga", "random")
    }
    assert zeros["ga"] == 0 and zeros["random"] > 10


def test_cma_es_is_seeded_in_many_dimensions():
    f = benchmark_function("f1", dimensions=400, shift=5)
    first, again = (minimize(f, f.bounds, "cma-es", max_evaluations=500, rng=0) for _ in range(2))
    assert first.fun == again.fun < first.history[0]
