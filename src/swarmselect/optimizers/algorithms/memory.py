"""A population in which each member has a latest trial and remembers its best one, as in PSO, SSA and DBO."""

import numpy as np
from numpy.typing import NDArray

from swarmselect.jit import compiled
from swarmselect.optimizers.port import Floats, copy
from swarmselect.optimizers.search import Best, Search


class Flock:
    """Trials, memories and the best memory, from a uniform start. The arrays are updated in place.

    A trial that does not beat its member's memory may have an unfinished value.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self.trials = search.uniform()
        self.trial_values = search.evaluate(self.trials)
        self.memories = self.trials.copy()
        self.memory_values = self.trial_values.copy()
        self.best = Best(self.trials[0])
        self.best.update(self.memories, self.memory_values)

    def attempt(self, members: NDArray[np.intp] | slice, points: Floats) -> None:
        """Clip and score the points, and make them these members' trials, whether or not they are better."""
        self.trials[members] = self.search.clip(points)
        self.trial_values[members] = self.search.evaluate(points, self.memory_values[members])

    def best_trial(self) -> Floats:
        return self.trials[self.search.argmin(self.trials, self.trial_values)].copy()

    def worst_trial(self) -> Floats:
        return self.trials[self.search.argmax(self.trials, self.trial_values)].copy()

    def remember(self) -> None:
        """Each trial that is better than its member's memory replaces it."""
        _keep_better(self.trials, self.trial_values, self.memories, self.memory_values)
        self.best.update(self.memories, self.memory_values)


@compiled
def _keep_better(trials: Floats, trial_values: Floats, memories: Floats, memory_values: Floats) -> None:
    for i in range(len(trials)):
        if trial_values[i] < memory_values[i]:
            copy(trials[i], memories[i])
            memory_values[i] = trial_values[i]
