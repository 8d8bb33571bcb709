"""One model's climb through the numbers of features, and its choice of a size."""

from collections.abc import Callable

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.models import Model, predicts_classes
from swarmselect.scoring.scorer import Task
from swarmselect.selection.choice import Features, Settings
from swarmselect.selection.curve import Curve

SMALL_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 11, 16, 23, 32, 45, 64, 91)  # from 128 on, they double
ALWAYS_TRIED = 32  # larger sizes are tried until PATIENCE of them in a row bring no gain
PATIENCE = 4
# With more features than rows, luck would end a climb. So every size is tried, up to this or the number of rows.
WIDE_LARGEST_SIZE = 512
BEYOND_THE_CAP = 4  # times max_features, up to which sizes are tried
SHARE_COST = 2.5  # of keeping every feature, in units of size_weight
DOUBLING_COST = 0.35  # of doubling their number, likewise
DOUBTFUL_ROWS = 5  # a size that trails the best by so many rows' errors still counts 1/e


class Ladder:
    """`order` comes from all the rows. The scorer's `scale` sets scores of any unit against the cost of features."""

    def __init__(
        self, model: Model, order: Features, curve: Curve, task: Task, scale: tuple[float, float], settings: Settings
    ) -> None:
        self.model = model
        self.order = order
        self.curve = curve
        self.n_features = task.n_features
        self.rows = len(task.y)
        self.tested_rows = len(np.unique(np.concatenate([test for _, test in task.splits])))
        self.is_wide = self.n_features > self.rows
        self.scale = scale
        self.limits = settings.limits
        self.size_weight = settings.size_weight
        self.budget = settings.max_evaluations or np.inf
        self.settled: int | None = None  # the ideal size, once the climb is over

    def climb(self, show_progress: Callable[[float], None]) -> None:
        sizes = self._sizes()
        best = np.inf
        last_gain = 0
        for rung, size in enumerate(sizes):
            self.curve.measure(size)
            if size < self.limits.least:  # which may be the user's way to avoid them
                self.curve.forget_failures()
            fitness = self._fitness(size)
            if fitness < best:
                best = fitness
                last_gain = rung
            show_progress((rung + 1) / len(sizes))
            has_stalled = size >= ALWAYS_TRIED and self.works() and rung - last_gain >= PATIENCE
            if has_stalled and not self.is_wide:
                break
        if self.works() and len(self.curve.measured) < self.budget:
            size = self._ideal()
            if size not in self.curve.measured:
                self.curve.measure(size)
            self.settled = size

    def _sizes(self) -> list[int]:
        """The kept features come first in the order, so the steps are counted from them."""
        least, most = self.limits.least, self.limits.most
        steps = np.array([*SMALL_SIZES, *2 ** np.arange(7, 32)]) + len(self.limits.kept)
        if self.is_wide:
            steps = steps.clip(max=max(WIDE_LARGEST_SIZE, self.rows))
        allowed = np.unique([least, *steps.clip(least, most)]).tolist()
        if len(allowed) > self.budget:
            return [allowed[i] for i in np.linspace(len(allowed) - 1, 0, int(self.budget)).round().astype(int)[::-1]]
        if least == most:
            return allowed
        # With nothing measured beyond a limit, the mean of the good sizes could never reach it.
        outside = np.setdiff1d(steps.clip(max=min(BEYOND_THE_CAP * most, self.n_features)), allowed).tolist()
        affordable = int(min(self.budget - len(allowed), len(outside)))
        return sorted(allowed + outside[:affordable])

    def _shortfall(self, size: int) -> float:
        """From a perfect score, in units that make it about 1 for a constant prediction."""
        perfect, unit = self.scale
        return float(perfect - self.curve.scores[size].mean()) / unit

    def _fitness(self, size: int) -> float:
        """Lower is better."""
        if size not in self.curve.scores:
            return np.inf
        cost = SHARE_COST * size / self.n_features + DOUBLING_COST * np.log2(size)
        return float((1 - self.size_weight) * self._shortfall(size) + self.size_weight * cost)

    def _allowed(self) -> list[int]:
        return sorted(size for size in self.curve.scores if self.limits.least <= size <= self.limits.most)

    def works(self) -> bool:
        return bool(self._allowed())

    def _ideal(self) -> int:
        """A mean of the sizes that the data can hardly tell from the best, or a smaller size that is beyond doubt.

        The best size alone jumps about on a flat curve, and the mean does not. It is taken of the sizes' roots, since
        too few features cost more than too many. A size is beyond doubt if it is within one row of the best, and
        every fold has the same features for it as all the rows have.
        """
        sizes = sorted(self.curve.scores)
        if len(sizes) == 1:
            return sizes[0]
        fitness = np.array([self._fitness(size) for size in sizes])
        rows_behind = (fitness - fitness.min()) / self._worth_of_a_row()
        spans = np.gradient(np.log(sizes))  # a size stands for those around it that were not tried
        mean = np.average(np.sqrt(sizes), weights=spans * np.exp(-rows_behind / DOUBTFUL_ROWS)) ** 2
        close = [size for size, behind in zip(sizes, rows_behind, strict=True) if behind <= 1 and size < mean]
        certain = [size for size in close if self.curve.is_unanimous(self.order[:size])]
        ideal = min(certain, key=self._fitness, default=round(mean))
        return int(np.clip(ideal, self.limits.least, self.limits.most))

    def _worth_of_a_row(self) -> float:
        """The difference in fitness that one row makes, by a wrong class or by an error of the usual size."""
        if predicts_classes(self.model):
            return 1 / self.tested_rows
        return float(np.clip(min(map(self._shortfall, self.curve.scores)), 1e-9, 1)) / self.tested_rows

    def choose(self) -> int:
        """The nearest size to the ideal one on which the model is known to work."""
        ideal = self.settled or self._ideal()
        return min(self._allowed(), key=lambda size: abs(np.log(size / ideal)))

    def is_blocked(self) -> bool:
        """Whether the model fails just above a size at which it works, and so perhaps on one of the first features."""
        size = self.choose()
        failed = set(self.curve.measured) - set(self.curve.scores)
        return any(size < tried <= min(2 * size, self.limits.most) for tried in failed)

    def chosen_fitness(self) -> float:
        return self._fitness(self.choose())

    def history(self) -> Floats:
        return np.minimum.accumulate([self._fitness(size) for size in self.curve.measured])
