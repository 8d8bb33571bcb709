"""One model's climb through the numbers of features, and its choice of an order and a size."""

from collections.abc import Callable

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.models import Model, predicts_classes
from swarmselect.scoring.scorer import Task
from swarmselect.selection.choice import Settings
from swarmselect.selection.curves import Curves
from swarmselect.selection.families import Family, family_of

SMALL_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 11, 16, 23, 32, 45, 64, 91)  # from 128 on, they double
ALWAYS_TRIED = 32  # larger sizes are tried until PATIENCE of them in a row bring no gain
PATIENCE = 4
BEYOND_THE_CAP = 4  # times; with nothing measured above max_features, the mean of the best sizes would fall short of it
SHARE_COST = 2.0  # of keeping every feature, in units of size_weight
DOUBLING_COST = 0.2  # of doubling their number, likewise
REWEIGHTINGS = 200
CONCENTRATION = 0.5  # of the folds' Dirichlet weights. At 1 they would vary less than in a bootstrap.
# Wide data has more features than rows. Its curves are flat and noisy, and a share of its features costs nothing.
WIDE_DOUBLING_COST = 0.5
WIDE_LARGEST_SIZE = 512  # or the number of rows. Every size up to it is tried, since luck would end a climb.
WIDE_BLUR = 0.7  # in standard errors of the score: a size that trails the best by so much still counts 1/e
CLEAR_LEAD = 0.9  # the share of reweightings that another order must win, to replace the forward one


class Ladder:
    """`scale` is the scorer's, by which scores of any unit are set against the cost of features."""

    def __init__(
        self, model: Model, curves: Curves, task: Task, scale: tuple[float, float], settings: Settings
    ) -> None:
        self.model = model
        self.curves = curves
        self.n_features = task.n_features
        self.rows = len(task.y)
        self.is_wide = self.n_features > self.rows
        self.scale = scale
        self.limits = settings.limits
        self.size_weight = settings.size_weight
        self.budget = settings.max_evaluations or np.inf
        self.settled: tuple[int, int] | None = None  # the ideal order and size, once the climb is over
        concentrations = np.full(len(curves.folds), CONCENTRATION)
        self.fold_weights = np.random.default_rng(0).dirichlet(concentrations, REWEIGHTINGS).T

    def climb(self, show_progress: Callable[[float], None]) -> None:
        sizes = self._sizes()
        orders = range(len(self.curves.scores))
        if len(orders) * len(sizes) > self.budget or family_of(self.model) is Family.ENSEMBLE:
            orders = range(1)
        best, last_gain = np.inf, 0
        for rung, size in enumerate(sizes):
            for order in orders:
                self.curves.measure(order, size)
            fitness = min(self._mean_fitness(order, size) for order in orders)
            if fitness < best:
                best, last_gain = fitness, rung
            show_progress((rung + 1) / len(sizes))
            has_stalled = size >= ALWAYS_TRIED and best < np.inf and rung - last_gain >= PATIENCE
            if has_stalled and not self.is_wide:
                break
        if self.works() and len(self.curves.measured) < self.budget:
            order, size = self._ideal()
            if (order, size) not in self.curves.measured:
                self.curves.measure(order, size)
            self.settled = order, size

    def _sizes(self) -> list[int]:
        """The kept features come first in every order, so the steps are counted from them."""
        least, most = self.limits.least, self.limits.most
        steps = np.array([*SMALL_SIZES, *2 ** np.arange(7, 32)]) + len(self.limits.kept)
        if self.is_wide:
            steps = steps.clip(max=max(WIDE_LARGEST_SIZE, self.rows))
        allowed = np.unique([least, *steps.clip(least, most)]).tolist()
        if len(allowed) > self.budget:
            return [allowed[i] for i in np.linspace(len(allowed) - 1, 0, int(self.budget)).round().astype(int)[::-1]]
        top = most if least == most else min(BEYOND_THE_CAP * most, self.n_features)
        sizes = np.union1d(allowed, steps.clip(least, top)).tolist()
        return sizes[: int(min(self.budget, len(sizes)))]

    def _fitness(self, order: int, size: int) -> Floats:
        """Per fold, and lower is better."""
        perfect, unit = self.scale
        shortfall = (perfect - self.curves.scores[order][size]) / unit
        doubling_cost = WIDE_DOUBLING_COST if self.is_wide else DOUBLING_COST
        cost = SHARE_COST * size / self.n_features + doubling_cost * np.log2(size)
        return (1 - self.size_weight) * shortfall + self.size_weight * cost

    def _mean_fitness(self, order: int, size: int) -> float:
        return float(self._fitness(order, size).mean()) if size in self.curves.scores[order] else np.inf

    def _allowed(self, order: int) -> list[int]:
        return sorted(size for size in self.curves.scores[order] if size <= self.limits.most)

    def works(self) -> bool:
        return any(map(self._allowed, range(len(self.curves.scores))))

    def _reweighted(self, order: int, sizes: list[int]) -> Floats:
        """The fitness of each size under each weighting of the folds."""
        return (np.array([self._fitness(order, size) for size in sizes]) @ self.fold_weights).round(9)

    def _ideal(self) -> tuple[int, int]:
        """The order that leads, and the geometric mean of the sizes that are best under the weightings.

        The best size alone jumps about on a flat curve. This mean does not, and still finds a sharp bend.
        """
        lows = {
            order: self._reweighted(order, sizes).min(axis=0)
            for order in range(len(self.curves.scores))
            if (sizes := self._allowed(order))
        }
        leader, *rivals = lows
        for rival in rivals:
            if np.mean(lows[rival] < lows[leader]) >= CLEAR_LEAD:
                leader = rival
        sizes = sorted(self.curves.scores[leader])
        return leader, min(round(np.exp(self._mean_log_size(leader, sizes))), self.limits.most)

    def _mean_log_size(self, order: int, sizes: list[int]) -> float:
        fitness = self._reweighted(order, sizes)
        log_sizes = np.log(sizes)
        if not self.is_wide or len(sizes) == 1:
            return log_sizes[fitness.argmin(axis=0)].mean()
        blur = WIDE_BLUR * self._standard_error(fitness.mean(axis=1).min())
        spans = np.gradient(log_sizes)  # a size stands for those around it that were not tried
        weights = spans[:, None] * np.exp((fitness.min(axis=0) - fitness) / blur)
        return np.mean(log_sizes @ weights / weights.sum(axis=0))

    def _standard_error(self, loss: float) -> float:
        """Roughly, as if the loss were an error rate, or the mean square of normal errors."""
        if not predicts_classes(self.model):
            return np.clip(loss, 1e-9, 1) * np.sqrt(2 / self.rows)
        rate = np.clip(loss, 1 / self.rows, 0.5)
        return np.sqrt(rate * (1 - rate) / self.rows)

    def choose(self) -> tuple[int, int]:
        """The ideal order, and the nearest size to the ideal one on which the model is known to work."""
        order, ideal = self.settled or self._ideal()
        return order, min(self._allowed(order), key=lambda size: abs(np.log(size / ideal)))

    def is_blocked(self) -> bool:
        """Whether the model fails just above a size at which it works, and so perhaps on one of the first features."""
        order, size = self.choose()
        failed = [
            tried for each, tried in self.curves.measured if each == order and tried not in self.curves.scores[order]
        ]
        return any(size < tried <= min(2 * size, self.limits.most) for tried in failed)

    def chosen_fitness(self) -> float:
        return self._mean_fitness(*self.choose())

    def history(self) -> Floats:
        return np.minimum.accumulate([self._mean_fitness(*step) for step in self.curves.measured])
