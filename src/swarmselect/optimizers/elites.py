"""The records that Too's programs keep: ranked leaders, and each agent's way back."""

import numpy as np

from swarmselect.optimizers.port import Floats


class Leaders:
    """Slots in rising order of value. A newcomer overwrites a slot without moving its occupant down."""

    def __init__(self, X: Floats, F: Floats) -> None:
        self.X, self.F = X, F

    def admit(self, X: Floats, F: Floats) -> None:
        for i in np.flatnonzero(F < self.F[-1]):
            slot = int(np.argmax(F[i] <= self.F))
            if F[i] < self.F[slot]:  # a tie enters nowhere
                self.X[slot], self.F[slot] = X[i], F[i]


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
