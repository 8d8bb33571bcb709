"""The run loop: what an algorithm may ask for, and the budget, clock and history behind it."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from swarmselect.optimizers import port
from swarmselect.optimizers.objective import LazyObjective, NativeObjective, Objective
from swarmselect.optimizers.port import BUDGET, LOWEST, SPENT, BudgetSpent, Floats, Port


class Best:
    """The best point that an algorithm has recorded: a copy, replaced only by a strictly better one."""

    def __init__(self, x: Floats) -> None:
        self.x, self.value = x.copy(), np.inf

    def update(self, points: Floats, values: Floats) -> bool:
        i = values.argmin()
        improved = bool(values[i] < self.value)
        if improved:
            self.x, self.value = points[i].copy(), float(values[i])
        return improved


# An algorithm is a generator. Once per iteration it yields its best record and its population.
Steps = Iterator[tuple[Best, Floats]]


@dataclass
class Outcome:
    x: Floats
    value: float
    evaluations: int
    history: Floats
    message: str


class Search:
    """One run of one algorithm. Algorithms see an objective only through this."""

    def __init__(
        self,
        objective: Objective | NativeObjective,
        low: Floats,
        high: Floats,
        population: int,
        iterations: int | None,
        max_evaluations: int | None,
        rng: np.random.Generator,
        binary: bool,
    ) -> None:
        self.objective, self.low, self.high, self.rng, self.binary = objective, low, high, rng, binary
        self.population, self.max_iterations, self.max_evaluations = population, iterations, max_evaluations
        self.shape = (population, len(low))
        self._lazy = objective if isinstance(objective, LazyObjective) else None
        point, rival = np.empty_like(low), np.empty_like(low)
        # Compiled code knows these by address alone, so they have to live as long as the search.
        self._handles: Any
        if isinstance(objective, NativeObjective):
            address, self._handles = objective.bind(rng)
            addresses = (address, self._handles.ctypes.data, 0, 0)
        else:
            value, lazy = objective.value, self._lazy
            self._handles = (lambda beat: value(point, beat), lazy and (lambda _: float(lazy.less(point, rival))))
            addresses = (0, 0, id(self._handles[0]), id(self._handles[1]) if lazy else 0)
        ledger = np.array([0, max_evaluations or np.inf, np.inf])
        self.port = Port(low, high, ledger, low.copy(), point, rival, *addresses)

    @property
    def evaluations(self) -> int:
        return int(self.port.ledger[SPENT])

    @property
    def horizon(self) -> int:
        """The number of iterations T; under a budget alone, those that it buys at one evaluation per member."""
        return self.max_iterations or -(-int(self.port.ledger[BUDGET]) // self.population)

    def iterations(self, first: int = 1) -> Iterator[int]:
        return itertools.islice(itertools.count(first), self.max_iterations)

    def clock(self, t: int) -> tuple[int, int]:
        """(t, T), or (evaluations spent, budget) if that is further along, so that every schedule completes."""
        T, budget = self.max_iterations, self.max_evaluations
        if T and (not budget or t * budget >= self.evaluations * T):
            return t, T
        return self.evaluations, int(self.port.ledger[BUDGET])

    def progress(self, t: int) -> float:
        """A schedule's t/T."""
        now, end = self.clock(t)
        return now / end

    def uniform(self) -> Floats:
        """A population drawn uniformly from the box."""
        return self.clip(self.low + self.rng.random(self.shape) * (self.high - self.low))

    def bits(self) -> Floats:
        """A population of random zeros and ones."""
        return (self.rng.random(self.shape) > 0.5).astype(float)

    def clip(self, points: Floats) -> Floats:
        """Clip to the box, in place."""
        port.clip_each(points, self.low, self.high)
        return points

    def evaluate(self, points: Floats, beat: Floats | float = np.inf) -> Floats:
        """The values of points, with NaN as infinity.

        `beat` is a value seen before, or one per point. A point that does not beat it may get any number from there
        up to its true value, which spares the objective the rest of its work.
        """
        points = np.ascontiguousarray(points, dtype=np.float64)
        if isinstance(self.objective, NativeObjective):
            values = np.empty(len(points))
            port.evaluate_each(self.port, points, values)
            return values
        room = int(min(len(points), self.port.ledger[BUDGET] - self.port.ledger[SPENT]))
        limits = np.full(len(points), beat)[:room]
        values = np.asarray(self.objective.values(points[:room], limits) if room else [], dtype=np.float64)
        port.book_each(self.port, points, values)
        return values

    def argmin(self, points: Floats, values: Floats) -> int:
        """The first of the best points, whose `values` may be unfinished."""
        return self._lazy.argmin(points) if self._lazy else int(values.argmin())

    def argmax(self, points: Floats, values: Floats) -> int:
        """The first of the worst points, whose `values` may be unfinished."""
        return self._lazy.argmax(points) if self._lazy else int(values.argmax())

    def run(self, start: Callable[[], Steps], stop: Callable[[Best, Floats, int], bool] | None = None) -> Outcome:
        """Drive an algorithm to its end. `stop` sees the best record, population and number of each iteration."""
        history: list[float] = []
        message, booked = "Completed all iterations.", 0
        x, value = self.port.lowest_point, np.inf
        try:
            for best, population in start():
                x, value, booked = best.x.copy(), best.value, self.evaluations
                history.append(value)
                if stop and stop(best, population, len(history)):
                    message = "Stopped by the callback."
                    break
        except BudgetSpent:
            # The algorithm had no chance to record its last points, and the user has paid for them.
            message = "Spent the evaluation budget."
            x, value = self.port.lowest_point, float(self.port.ledger[LOWEST])
            if self.evaluations > booked:
                history.append(value)
            history[-1] = value
        return Outcome(x, value, self.evaluations, np.array(history), message)
