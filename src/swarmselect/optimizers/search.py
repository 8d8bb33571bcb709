"""The run loop: what an algorithm may ask for, and the budget, clock and history behind it."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swarmselect.optimizers import port
from swarmselect.optimizers.objective import LazyObjective, NativeObjective, Objective
from swarmselect.optimizers.port import BUDGET, IMPROVED, LOWEST, SPENT, BudgetSpent, Floats, Port

MOST_IMPROVEMENTS = 2**16  # a run that has more keeps only some of the earlier ones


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
# Sees the best record, the population and the number of each iteration, and says whether to stop.
Stop = Callable[[Best, Floats, int], bool]


class _Stopped(Exception):
    """Ends a search at its caller's wish."""


@dataclass
class Outcome:
    x: Floats
    value: float
    evaluations: int
    history: Floats
    history_evaluations: NDArray[np.int64]
    improvements: Floats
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
        starts: Floats | None = None,
    ) -> None:
        self.objective, self.low, self.high, self.rng, self.binary = objective, low, high, rng, binary
        self.population, self.max_iterations, self.max_evaluations = population, iterations, max_evaluations
        self.shape = (population, len(low))
        self._starts = np.empty((0, len(low))) if starts is None else starts
        self._x = low
        self._history: list[float] = []
        self._history_evaluations: list[int] = []
        self._stop: Stop | None = None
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
        ledger = np.array([0, max_evaluations or np.inf, np.inf, 0])
        improvements = np.empty((min(max_evaluations or MOST_IMPROVEMENTS, MOST_IMPROVEMENTS), 2))
        self.port = Port(low, high, ledger, improvements, low.copy(), point, rival, *addresses)

    @property
    def evaluations(self) -> int:
        return int(self.port.ledger[SPENT])

    @property
    def horizon(self) -> int:
        """The number of iterations T; under a budget alone, those that it buys at one evaluation per member."""
        return self.max_iterations or -(-int(self.port.ledger[BUDGET]) // self.population)

    @property
    def allowance(self) -> int:
        """The evaluations due to a method that sizes its own population: an iteration is worth one per member."""
        return int(min(self.horizon * self.population, self.port.ledger[BUDGET]))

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

    def take_starts(self) -> Floats:
        """The user's starting points, if any. They are handed out once."""
        starts = self._starts
        self._starts = starts[:0]
        return starts

    def _with_starts(self, population: Floats) -> Floats:
        if len(self._starts):
            starts = self.take_starts()
            population[: len(starts)] = starts
        return population

    def uniform(self) -> Floats:
        """A population drawn uniformly from the box. The first one begins with the user's starting points."""
        return self._with_starts(self.clip(self.low + self.rng.random(self.shape) * (self.high - self.low)))

    def bits(self) -> Floats:
        """A population of random zeros and ones. The first one begins with the user's starting points."""
        return self._with_starts((self.rng.random(self.shape) > 0.5).astype(float))

    def clip(self, points: Floats) -> Floats:
        """Clip to the box, in place."""
        self._check_shape(points)
        port.clip_each(points, self.low, self.high)
        return points

    def evaluate(self, points: Floats, beat: Floats | float = np.inf) -> Floats:
        """The values of points, with NaN as infinity.

        `beat` is a value seen before, or one per point. A point that does not beat it may get any number from there
        up to its true value, which spares the objective the rest of its work.
        """
        points = np.ascontiguousarray(points, dtype=np.float64)
        self._check_shape(points)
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

    def record(self, best: Best, population: Floats) -> None:
        """End an iteration. An algorithm whose loop belongs to a library calls this where others yield."""
        self._check_starts_taken()
        self._x = best.x.copy()
        self._history.append(best.value)
        self._history_evaluations.append(self.evaluations)
        if self._stop and self._stop(best, population, len(self._history)):
            raise _Stopped

    def run(self, start: Callable[[], Steps | None], stop: Stop | None = None) -> Outcome:
        """Drive an algorithm to its end."""
        self._stop = stop
        message = "Completed all iterations."
        try:
            for best, population in start() or ():
                self.record(best, population)
        except _Stopped:
            message = "Stopped by the callback."
        except BudgetSpent:
            message = "Spent the evaluation budget."
            self._record_lowest()
        if not self._history:
            raise ValueError("The algorithm ended without a result. It must yield (best, population) at least once.")
        return Outcome(
            x=self._x,
            value=self._history[-1],
            evaluations=self.evaluations,
            history=np.array(self._history),
            history_evaluations=np.array(self._history_evaluations),
            improvements=self.port.improvements[: int(self.port.ledger[IMPROVED])].copy(),
            message=message,
        )

    def _record_lowest(self) -> None:
        """The algorithm had no chance to record its last points, and the user has paid for them."""
        self._check_starts_taken()
        self._x = self.port.lowest_point
        lowest = float(self.port.ledger[LOWEST])
        if self._history and self._history_evaluations[-1] == self.evaluations:
            self._history[-1] = lowest
        else:
            self._history.append(lowest)
            self._history_evaluations.append(self.evaluations)

    def _check_starts_taken(self) -> None:
        if len(self._starts):
            raise ValueError("This method does not begin with a random population, so it cannot take x0.")

    def _check_shape(self, points: Floats) -> None:
        """Compiled code would read and write past an array of another shape."""
        if points.ndim != 2 or points.shape[1] != self.shape[1]:
            raise ValueError(f"Points must be an array of shape (points, {self.shape[1]}), not {points.shape}.")
