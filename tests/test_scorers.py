import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import KFold, cross_val_score

from swarmselect.scoring.models import MODELS, NamedModel
from swarmselect.scoring.scorer import Task, scorer_for

RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 6))
AMOUNT = X[:, 0] - X[:, 1] + RNG.normal(size=90)
MASK = np.arange(6) != 2
SPLITS = list(KFold(2).split(X))


@pytest.mark.parametrize("classes", [True, False])
@pytest.mark.parametrize("name", MODELS)
def test_a_named_model_scores_as_its_estimator_does(name, classes):
    model = NamedModel(name, classes)
    y = AMOUNT > 0 if classes else AMOUNT
    expected = cross_val_score(model.estimator(), X[:, MASK], y, cv=SPLITS).mean()
    assert scorer_for(model, Task(X, y, SPLITS)).score(MASK) == pytest.approx(expected)


def test_knn_accuracy_needs_no_scikit_learn():
    program = """
import sys
import numpy as np
from swarmselect.scoring.models import NamedModel
from swarmselect.scoring.scorer import Task, scorer_for
rows = np.arange(20)
task = Task(rows[:, None] % 2 * 1.0, rows % 2, [(rows[:10], rows[10:])], "accuracy")
print(scorer_for(NamedModel("knn", neighbors=3), task).fitness(0.5).value(np.ones(1), np.inf), "sklearn" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["0.5", "False"]
