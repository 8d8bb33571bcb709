"""Whole runs of Sift and the controls, worked by hand."""

import numpy as np
import pytest
from scipy.optimize import differential_evolution
from worked import evaluated, near

from swarmselect import minimize, minimize_binary
from swarmselect.optimizers.algorithms.forward import forward
from swarmselect.optimizers.algorithms.random_search import random_search
from swarmselect.optimizers.algorithms.sift import sift
from swarmselect.optimizers.algorithms.top_ranked import top_ranked


def words(masks):
    return " ".join("".join(str(int(bit)) for bit in mask) for mask in masks)


def masks_tried(method, bits, value, **options):
    seen = []

    def fun(mask):
        seen.append(mask)
        return value(mask)

    minimize_binary(fun, bits, method, iterations=1000, rng=0, options=options)
    return np.array(seen)


def test_sift_keeps_a_flip_that_gains_more_than_a_row_and_a_half():
    # The slices are bit 2, and bits 2 and 0. Flips come in the order 1, 2, 3, 0, and have to gain more than 0.15.
    values = [0.9, 0.8, 0.66, 0.64, 0.9, 0.9, 0.9]
    seen = evaluated(sift, [3, 0, 2, 1], values, bits=4, ranking=[2, 0, 3, 1], rows=10)
    assert words(seen) == "0010 1010 1110 1000 1001 0000 1100"


@pytest.mark.parametrize(("best_size", "candidates"), [(1, 100), (150, 300)])
def test_sift_flips_each_candidate_once_if_none_gains(best_size, candidates):
    seen = masks_tried("sift", 301, lambda mask: abs(mask.sum() - best_size), ranking=range(301))
    assert seen[:11].sum(axis=1).tolist() == [
        1,
        2,
        4,
        6,
        10,
        15,
        24,
        38,
        60,
        95,
        150,
    ]  # 150^(k/11), where 2 comes twice
    _, flipped = np.nonzero(seen[11:] != (np.arange(301) < best_size))
    assert sorted(flipped) == list(range(candidates))


def test_sift_tries_every_candidate_again_after_a_gain():
    target = np.array([1, 0, 0, 0, 0, 1, 0])
    seen = masks_tried("sift", 7, lambda mask: (mask != target).sum(), ranking=range(7))
    assert (seen[-8] == target).all()
    assert sorted(np.nonzero(seen[-7:] != target)[1]) == list(range(7))


def test_forward_selection_sets_the_best_bit_each_time():
    seen = evaluated(forward, [[2, 0, 1], [1, 0], [0]], [5, 3, 4, 2, 1, 9], bits=3)
    assert words(seen) == "001 100 010 101 110 111"


def test_forward_selection_stops_when_no_bit_helps():
    assert (
        masks_tried("forward", 5, lambda mask: abs(mask.sum() - 2)).sum(axis=1).tolist() == [1] * 5 + [2] * 4 + [3] * 3
    )


def test_the_filter_scores_the_top_of_the_ranking():
    assert words(evaluated(top_ranked, [], [4, 3, 2, 1], bits=4, ranking=[2, 0, 3, 1])) == "0010 1010 1011 1111"


def test_the_filter_has_forty_sizes_in_geometric_order():
    sizes = masks_tried("filter", 1000, np.sum).sum(axis=1)
    assert sizes.tolist() == sorted({round(1000 ** (k / 39)) for k in range(40)})


def test_random_search_draws_new_points_each_time():
    assert np.ravel(evaluated(random_search, [0.1, 0.5, 0.75, 0], [1, 2, 3, 4])) == near([-8, 0, 5, -10])


def test_differential_evolution_is_scipys():
    def bowl(x):
        return ((x - 0.3) ** 2).sum()

    rng = np.random.default_rng(1)
    start = -1 + 5 * rng.random((8, 3))
    theirs = differential_evolution(
        bowl, [(-1, 4)] * 3, init=start, maxiter=6, tol=0, polish=False, updating="deferred", rng=rng
    )
    ours = minimize(bowl, [(-1, 4)] * 3, "de", population=8, iterations=6, rng=1)
    assert ours.x == near(theirs.x) and ours.nfev == theirs.nfev
