"""mealpy's optimizers under our budget. mealpy is no dependency, so a stand-in with its loop takes its place."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from swarmselect import minimize

BOX = [(-3, 1), (0.5, 4)]


class Walker:
    """Spends `steps` evaluations an epoch, strays from the box, and draws from NumPy's global generator."""

    epochs_seen = None

    def __init__(self, epoch=10_000, pop_size=100, steps=1, **kwargs):
        self.epoch, self.pop_size, self.steps = epoch, pop_size, steps
        Walker.epochs_seen = []

    def solve(self, problem, starting_solutions=None, seed=None):
        self.objective, bounds = problem["obj_func"], problem["bounds"]
        if starting_solutions is None:
            starting_solutions = np.random.default_rng(seed).uniform(bounds.lb, bounds.ub, (self.pop_size, 2))
        self.pop = [SimpleNamespace(solution=x, fitness=self.objective(x)) for x in starting_solutions]
        self.before_main_loop()
        for epoch in range(1, self.epoch + 1):
            self.evolve(epoch)

    def before_main_loop(self):
        pass

    def evolve(self, epoch):
        Walker.epochs_seen.append(epoch / self.epoch)
        for _ in range(self.steps):
            self.objective(self.pop[0].solution + 3 * np.random.randn(2))


@pytest.fixture(autouse=True)
def mealpy(monkeypatch):
    library = SimpleNamespace(FloatVar=SimpleNamespace, get_all_optimizers=lambda verbose: {"Walker": Walker})
    monkeypatch.setitem(sys.modules, "mealpy", library)


def bowl(x):
    return float(((x - 0.7) ** 2).sum())


@pytest.mark.parametrize("steps", [1, 10, 25])
def test_the_budget_is_exact_and_the_schedule_completes_whatever_an_epoch_costs(steps):
    seen = []

    def recorded(x):
        seen.append(x)
        return bowl(x)

    result = minimize(recorded, BOX, Walker, population=10, max_evaluations=500, rng=0, options={"steps": steps})
    assert result.nfev == len(seen) == 500 and result.fun == min(map(bowl, seen)) == bowl(result.x)
    assert Walker.epochs_seen[0] == 1 / 49 and Walker.epochs_seen[-1] > 0.95
    assert result.history_nfev[:2].tolist() == [10 + steps, 10 + 2 * steps]
    low, high = np.transpose(BOX)
    assert ((low <= seen) & (seen <= high)).all()


def test_a_name_and_a_class_give_the_same_seeded_run():
    state = np.random.get_state()[1].copy()
    runs = [(Walker, 1), ("mealpy:Walker", 1), (Walker, 2)]
    first, again, other = (minimize(bowl, BOX, method, population=2, iterations=40, rng=seed) for method, seed in runs)
    assert first.fun == again.fun != other.fun and first.nit == 40
    assert np.array_equal(state, np.random.get_state()[1])


def test_starting_points_reach_the_optimizer():
    assert minimize(bowl, BOX, Walker, x0=[0.7, 0.7], iterations=2).fun == 0


def test_mistakes_are_named(monkeypatch):
    with pytest.raises(ValueError, match="Did you mean 'Walker'"):
        minimize(bowl, BOX, "mealpy:walkr")
    with pytest.raises(ValueError, match="Did you mean 'steps'"):
        minimize(bowl, BOX, Walker, options={"step": 2})
    monkeypatch.setitem(sys.modules, "mealpy", None)
    with pytest.raises(ModuleNotFoundError, match="pip install"):
        minimize(bowl, BOX, "mealpy:Walker")
