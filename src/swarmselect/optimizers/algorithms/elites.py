"""The records that Too's programs keep: ranked leaders, and each agent's way back."""

from bisect import bisect

import numpy as np

from swarmselect.optimizers.port import Floats


class Leaders:
    """Slots in rising order of value. A newcomer overwrites a slot without moving its occupant down."""

    def __init__(self, X: Floats, F: Floats) -> None:
        self.X, self.F = X, F

    def admit(self, X: Floats, F: Floats) -> None:
        slots = self.F.tolist()
        for i, value in enumerate(F.tolist()):
            if value < slots[-1] and value not in slots:  # a tie enters nowhere
                slot = bisect(slots, value)
                self.X[slot], self.F[slot], slots[slot] = X[i], value, value


class Retreat:
    """An agent that got strictly worse returns to where it was."""

    def __init__(self, X: Floats) -> None:
        self.X, self.F = X.copy(), np.full(len(X), np.inf)

    @property
    def beat(self) -> Floats:
        """A tie is kept, so it has to be scored in full."""
        return np.nextafter(self.F, np.inf)

    def apply(self, X: Floats, F: Floats) -> Floats:
        kept = F <= self.F
        self.X[kept], self.F[kept] = X[kept], F[kept]
        return self.X.copy()
