"""A population in which each member has a latest trial and remembers its best one."""

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search


class Flock:
    """Trials (X, F), memories (p, P) and the best memory, from a uniform start. F may hold unfinished values."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.X = search.uniform()
        self.F = search.evaluate(self.X)
        self.p, self.P = self.X.copy(), self.F.copy()
        self.best = Best(self.X[0])
        self.best.update(self.p, self.P)

    def attempt(self, members: np.ndarray | slice, points: Floats) -> None:
        """Replace these members' trials, whether or not the new ones are better."""
        self.X[members] = self.search.clip(points)
        self.F[members] = self.search.evaluate(points, self.P[members])

    def best_trial(self) -> Floats:
        return self.X[self.search.argmin(self.X, self.F)].copy()

    def remember(self) -> None:
        better = np.flatnonzero(self.F < self.P)
        self.p[better], self.P[better] = self.X[better], self.F[better]
        self.best.update(self.p, self.P)
