"""A search by one of the optimizers, which proposes subsets and gets their fitness."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import OptimizeResult

from swarmselect.optimizers.minimize import DEFAULT_ITERATIONS, minimize_binary
from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.port import Floats
from swarmselect.optimizers.registry import Method
from swarmselect.scoring.fitness import Decoder, Entry, Mask, SubsetFitness
from swarmselect.scoring.models import predicts_classes
from swarmselect.scoring.ranking import by_relevance, hints
from swarmselect.scoring.scorer import Scorer, Task
from swarmselect.selection.choice import Choice, Features, Limits, Settings, starting_with
from swarmselect.selection.inputs import drawn_by_weight

ELITE = 20  # the best subsets, among which a feature's frequency is counted
CURVE_POINTS = 8
EVALUATIONS_PER_POINT = 25  # a point is scored again for its folds, which must not add much to a small budget


@dataclass(frozen=True)
class Swarm:
    method: Method
    population: int
    iterations: int | None
    options: Mapping[str, Any] | None

    def search(
        self,
        scorer: Scorer,
        numeric: Task,
        settings: Settings,
        rng: np.random.Generator,
        show_progress: Callable[[float], None],
    ) -> Choice:
        """`numeric` is the scorer's task with its columns encoded."""
        X, y = numeric.X, numeric.y if numeric.y.ndim == 1 else numeric.y[:, 0]
        if numeric.weights is not None:
            rows = drawn_by_weight(np.arange(len(y)), numeric.weights)
            X, y = X[rows], y[rows]
        data = X, y, predicts_classes(scorer.model)
        feature_of = np.asarray(numeric.feature_of)
        ranking = starting_with(settings.limits.kept, pd.unique(feature_of[by_relevance(*data)]))
        options = hints(self.method, *data)
        if "ranking" in options:
            options["ranking"] = pd.unique(feature_of[options["ranking"]])
        fitness = scorer.fitness(settings.size_weight, _decoder(settings.limits, ranking))
        history: list[float] = []

        def watch(state: OptimizeResult) -> None:
            history.append(state.fun)
            iterations = self.iterations or (np.inf if settings.max_evaluations else DEFAULT_ITERATIONS)
            show_progress(max(state.nit / iterations, state.nfev / (settings.max_evaluations or np.inf)))

        try:
            result = minimize_binary(
                fitness,
                numeric.n_features,
                self.method,
                population=self.population,
                iterations=self.iterations,
                max_evaluations=settings.max_evaluations,
                rng=rng,
                options=options | dict(self.options or {}),
                callback=watch,
            )
        except KeyboardInterrupt:
            best = _best_first(fitness)
            if not best:
                raise
            features = ranking[fitness.mask(best[0])[ranking]]
            frequency = _frequency(fitness, best)
            return Choice(features, frequency, {}, np.array(history), len(fitness.entries), scorer.failures, True)
        if not result.success:
            if scorer.failures:
                raise scorer.failures[0]
            raise ValueError(
                "Every subset scored NaN. Check that the scorer suits the target and the folds: "
                "R² needs two test rows in each fold, and ROC AUC needs both classes."
            )

        mask = fitness.decode(result.position)
        best = _best_first(fitness)
        curve = _curve(scorer, fitness, best, min(CURVE_POINTS, result.nfev // EVALUATIONS_PER_POINT))
        curve[int(mask.sum())] = scorer.fold_scores(mask)
        features = ranking[mask[ranking]]
        return Choice(features, _frequency(fitness, best), curve, result.history, result.nfev, scorer.failures, False)


def _best_first(fitness: SubsetFitness) -> list[Entry]:
    """The subsets that were scored in full."""
    finished = (entry for entry in fitness.entries.values() if entry.low == entry.high and np.isfinite(entry.low))
    return sorted(finished, key=lambda entry: entry.low)


def _frequency(fitness: SubsetFitness, best: list[Entry]) -> Floats:
    return np.mean([fitness.mask(entry) for entry in best[:ELITE]], axis=0)


def _curve(scorer: Scorer, fitness: SubsetFitness, best: list[Entry], points: int) -> dict[int, Floats]:
    """The fold scores of the best subset that was tried at each of a few sizes."""
    by_size = {entry.size: entry for entry in reversed(best)}
    sizes = sorted(by_size)
    shown = {sizes[i] for i in np.linspace(0, len(sizes) - 1, points).round().astype(int)}
    return {size: scorer.fold_scores(fitness.mask(by_size[size])) for size in shown}


def _decoder(limits: Limits, ranking: Features) -> Decoder:
    """Read a position as a subset within the limits. `ranking` starts with the kept features.

    Of too many features the most relevant stay, so that a search is still guided. Too few are joined by those whose
    coordinates came nearest.
    """
    least, most, kept = limits.least, limits.most, limits.kept

    def decode(x: Floats) -> Mask:
        mask = x > THRESHOLD
        if len(kept):
            mask[kept] = True
        size = np.count_nonzero(mask)
        if size > most:
            mask[ranking[mask[ranking]][most:]] = False
        elif size < least:
            unset = np.flatnonzero(~mask)
            mask[unset[np.argsort(-x[unset], kind="stable")[: least - size]]] = True
        return mask

    return decode
