"""The records that Too's programs keep: ranked leaders, and each agent's way back."""

from bisect import bisect

import numpy as np

from swarmselect.optimizers.port import Floats


class Leaders:
    """Slots of positions X, in rising order of value F. A newcomer overwrites a slot; its occupant is dropped."""

    def __init__(self, X: Floats, F: Floats) -> None:
        self.X, self.F = X, F

    def admit(self, X: Floats, F: Floats) -> None:
        """Offer each agent in turn the first slot that it beats."""
        slots = self.F.tolist()  # a list is faster to search at this size
        for i, value in enumerate(F.tolist()):
            if value < slots[-1] and value not in slots:  # a tie enters nowhere
                slot = bisect(slots, value)
                self.X[slot] = X[i]
                self.F[slot] = slots[slot] = value


class Retreat:
    """An agent that got strictly worse returns to where it was. X and F are the remembered positions and values."""

    def __init__(self, X: Floats) -> None:
        self.X, self.F = X.copy(), np.full(len(X), np.inf)

    @property
    def beat(self) -> Floats:
        """The values from which agents return, and so need not be scored in full. A tie is kept."""
        return np.nextafter(self.F, np.inf)

    def apply(self, X: Floats, F: Floats) -> Floats:
        """Remember the agents that are no worse than before, and return all the remembered positions."""
        kept = F <= self.F
        self.X[kept], self.F[kept] = X[kept], F[kept]
        return self.X.copy()
