"""What all benchmark functions have in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from swarmselect.optimizers.port import Floats


class BenchmarkFunction(ABC):
    """f(x), with its `bounds`, its least value `optimum` within them, and its `dimensions`."""

    name: str
    title: str
    dimensions: int
    bounds: list[tuple[float, float]]
    optimum: float
    shift: Floats

    @abstractmethod
    def _at(self, points: Floats) -> list[float]: ...

    def __call__(self, x: ArrayLike) -> Any:
        """The value at a point, or at each row of a table of points."""
        points = np.array(x, dtype=np.float64, order="C")
        if points.ndim not in (1, 2) or points.shape[-1] != self.dimensions:
            raise ValueError(f"{self.name} takes points of {self.dimensions} coordinates, not shape {points.shape}.")
        if points.ndim == 1:
            return self._at(points[None])[0]
        return np.array(self._at(points) if len(points) else [])

    def __repr__(self) -> str:
        return f"<{self.name}: {self.title}, {self.dimensions} dimensions>"
