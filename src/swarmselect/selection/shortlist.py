"""Shortlist, this project's own default search. It is in neither paper; docs/selector.md says how it was tested.

Cheap models put the features in order. The user's model then says how many of them to keep, on rows that had no
part in the ordering. So few choices rest on its scores that it can hardly fit their noise.
"""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from swarmselect.scoring.estimator import EstimatorScorer
from swarmselect.scoring.models import Model, predicts_classes
from swarmselect.scoring.scorer import Task, scorer_for
from swarmselect.selection.choice import Choice, Features, Settings, mask_of
from swarmselect.selection.curve import Curve
from swarmselect.selection.families import family_of
from swarmselect.selection.ladder import Ladder
from swarmselect.selection.ordering import Ordering

SHORTLIST = "shortlist"
UNMEASURED_SIZE = 8  # to keep, if the search is interrupted before its first score


def shortlist(
    models: Sequence[Model], task: Task, numeric: Task, settings: Settings, show_progress: Callable[[float], None]
) -> tuple[Model, Choice] | None:
    """The best of the models and its features, or None if the model fails on the features that come first.

    `numeric` is the task with its columns encoded.
    """
    families = set(map(family_of, models))
    ordering = Ordering(numeric, predicts_classes(models[0]), settings.limits.kept, families, settings.seed)
    final_order = ordering.from_rows(np.arange(len(task.y)))
    scale = EstimatorScorer(models[0], task).scale
    fold_orders: list[Features] = []
    ladders: list[Ladder] = []
    interrupted = False
    try:
        each_fold = (delayed(ordering.from_rows)(train) for train, _ in task.splits)
        fold_orders = Parallel(task.jobs, prefer="threads")(each_fold)
        for model in models:
            curve = Curve(model, task, numeric, fold_orders)
            ladders.append(Ladder(model, final_order, curve, task, scale, settings))
            ladders[-1].climb(lambda done: show_progress((len(ladders) + done) / (len(models) + 1)))
    except KeyboardInterrupt:
        interrupted = True

    working = [ladder for ladder in ladders if ladder.works()]
    if not working:
        if not interrupted:
            return None
        size = int(np.clip(UNMEASURED_SIZE, settings.limits.least, settings.limits.most))
        unknown = np.full(task.n_features, np.nan)
        return models[0], Choice(final_order[:size], unknown, {}, np.empty(0), 0, [], interrupted)

    best = min(working, key=lambda ladder: round(ladder.chosen_fitness(), 9))
    size = best.choose()
    features = final_order[:size]
    failures = best.curve.failures
    if failures and not interrupted:
        scores = scorer_for(best.model, task).score_each([mask_of(features, task.n_features)])
        if best.is_blocked() or np.isnan(scores[0]):
            return None
    frequency = np.mean([mask_of(order[:size], task.n_features) for order in fold_orders], axis=0)
    history = best.history()
    return best.model, Choice(features, frequency, best.curve.scores, history, len(history), failures, interrupted)
