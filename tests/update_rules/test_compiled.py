"""The worked steps run compiled functions as Python. This shows that the machine code does the same."""

import numpy as np
import pytest
from worked import interpreted

from swarmselect.optimizers.objective import UserFunction
from swarmselect.optimizers.registry import resolve
from swarmselect.optimizers.search import Search


@pytest.mark.parametrize(
    ("method", "options"),
    [
        *((method, {}) for method in ("ihho", "pso", "ooa", "hgs", "beo", "bgwo", "baso")),
        ("ssa", {"variant": "mealpy"}),
        ("hgs", {"reading": "eq"}),
    ],
    ids=str,
)
def test_machine_code_visits_the_same_points_as_its_python(method, options):
    def searching(seen):
        def bowl(x):
            seen.append(x)
            return float(((x - np.linspace(0.1, 0.8, 6)) ** 2).sum())

        objective = UserFunction(bowl, False, False)
        return Search(objective, np.zeros(6), np.ones(6), 8, 6, None, np.random.default_rng(0), False)

    algorithm, _ = resolve(method)
    compiled, plain = [], []
    list(algorithm(searching(compiled), **options))
    search = searching(plain)
    with interpreted(search):
        list(algorithm(search, **options))
    assert np.array(compiled) == pytest.approx(np.array(plain), abs=1e-9)
