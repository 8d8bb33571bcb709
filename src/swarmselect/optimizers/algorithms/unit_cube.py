"""A search as the libraries' optimizers see it: on the unit cube, and with finite values."""

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.search import Best, Search

LARGEST = 1e300  # the libraries subtract and add values


class UnitCube:
    """On the cube every coordinate has the same scale, and none is flat."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.span = search.high - search.low
        self.best = Best(search.low)
        starts = search.take_starts()
        if len(starts):  # a library need not evaluate them, and they are rounded on the way to the cube
            values = search.evaluate(starts)
            self.best.update(starts, values)
            starts = starts[np.argsort(values, kind="stable")]
        self.starts = (starts - search.low) / np.where(self.span > 0, self.span, 1)  # the best first

    def generation(self, unit_points: Floats) -> list[float]:
        """Evaluate points, and record them as an iteration."""
        points = self.search.clip(self.search.low + unit_points * self.span)
        values = self.search.evaluate(points)
        self.best.update(points, values)
        self.search.record(self.best, points)
        return np.maximum(np.minimum(values, LARGEST), -LARGEST).tolist()
