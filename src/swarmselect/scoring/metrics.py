"""The common scorers as bare formulas, since scikit-learn takes longer to check a fold than we take to predict it.

Each gives one score per fold. They leave out scikit-learn's special cases, such as a fold with one class.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from swarmselect.optimizers.port import Floats
from swarmselect.scoring.predictions import Answers, Predictions

Metric = Callable[[Predictions, Answers], Floats]
RankMetric = Callable[[Floats, Floats], float]
EPSILON = np.finfo(float).eps


def squared_error(predictions: Predictions, answers: Answers) -> Floats:
    return answers.mean(np.square(predictions.values - answers.truth))


def absolute_error(predictions: Predictions, answers: Answers) -> Floats:
    return answers.mean(np.abs(predictions.values - answers.truth))


def r2(predictions: Predictions, answers: Answers) -> Floats:
    return 1 - squared_error(predictions, answers) / answers.variance


def accuracy(predictions: Predictions, answers: Answers) -> Floats:
    return answers.mean(predictions.values == answers.truth)


def balanced_accuracy(predictions: Predictions, answers: Answers) -> Floats:
    return np.add.reduceat((predictions.values == answers.truth) * answers.balanced_shares, answers.starts)


def _tallies(predictions: Predictions, answers: Answers) -> tuple[Floats, Floats, Floats]:
    """Per fold and class: the hits, the true rows and the predicted rows."""
    predicted = predictions.values
    hits = answers.tally(predicted, (predicted == answers.truth) * answers.weights)
    return hits, answers.class_weights, answers.tally(predicted, answers.weights)


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    """With 0/0 as 0."""
    return numerator / np.where(denominator > 0, denominator, 1)


def per_class(name: str, average: str, predictions: Predictions, answers: Answers) -> Floats:
    hits, true, predicted = _tallies(predictions, answers)
    out_of = {"precision": predicted, "recall": true, "f1": (true + predicted) / 2, "jaccard": true + predicted - hits}
    scores = _ratio(hits, out_of[name])
    if not average:
        return scores[:, _positive_class(answers)]
    weights = true if average == "_weighted" else true + predicted > 0
    return (scores * weights).sum(axis=1) / weights.sum(axis=1)


def _positive_class(answers: Answers) -> int:
    """scikit-learn's scorers of one class take the label 1."""
    return 0 if answers.labels[0] == 1 else 1


def matthews(predictions: Predictions, answers: Answers) -> Floats:
    hits, true, predicted = _tallies(predictions, answers)
    total = true.sum(axis=1)
    covariance = hits.sum(axis=1) * total - (true * predicted).sum(axis=1)
    true_variance = total**2 - np.square(true).sum(axis=1)
    predicted_variance = predicted.sum(axis=1) ** 2 - np.square(predicted).sum(axis=1)
    return _ratio(covariance, np.sqrt(true_variance * predicted_variance))


def _probability_of_truth(predictions: Predictions, answers: Answers) -> Floats:
    return predictions.probabilities[answers.truth, np.arange(len(answers.truth))]


def log_loss(predictions: Predictions, answers: Answers) -> Floats:
    return -answers.mean(np.log(np.clip(_probability_of_truth(predictions, answers), EPSILON, 1 - EPSILON)))


def brier_losses(predictions: Predictions, answers: Answers) -> Floats:
    """Each row's squared distance from the probabilities that would be right, from 0 to 2."""
    return np.square(predictions.probabilities).sum(axis=0) - 2 * _probability_of_truth(predictions, answers) + 1


def brier(predictions: Predictions, answers: Answers) -> Floats:
    losses = answers.mean(brier_losses(predictions, answers))
    return losses / 2 if len(answers.labels) == 2 else losses


def _roc_auc(positive: Floats, negative: Floats) -> float:
    """The chance that a positive row ranks above a negative one, with a tie as a half."""
    return negative @ (positive.cumsum() - positive / 2) / (positive.sum() * negative.sum())


def _average_precision(positive: Floats, negative: Floats) -> float:
    precision = positive.cumsum() / (positive + negative).cumsum()
    return positive @ precision / positive.sum()


def _by_rank(metric: RankMetric, confidence: Floats, label: int, answers: Answers) -> Floats:
    """`metric` gets the weights of a fold's positive and negative rows at each level of confidence, highest first."""
    positive = (answers.truth == label) * answers.weights
    negative = answers.weights - positive
    scores = []
    for fold in answers.folds:
        order = confidence[fold].argsort()[::-1]
        ordered = confidence[fold][order]
        levels = np.concatenate([[True], ordered[1:] != ordered[:-1]]).nonzero()[0]
        scores.append(metric(*(np.add.reduceat(weights[fold][order], levels) for weights in (positive, negative))))
    return np.array(scores)


def _one_against_rest(metric: RankMetric, predictions: Predictions, answers: Answers) -> Floats:
    classes = enumerate(predictions.probabilities)
    return np.mean([_by_rank(metric, confidence, label, answers) for label, confidence in classes], axis=0)


def roc_auc(predictions: Predictions, answers: Answers) -> Floats:
    return _by_rank(_roc_auc, predictions.confidence, 1, answers)


def average_precision(predictions: Predictions, answers: Answers) -> Floats:
    if len(answers.labels) > 2:
        return _one_against_rest(_average_precision, Predictions(predictions.outputs), answers)
    if _positive_class(answers) == 0:
        return _by_rank(_average_precision, -predictions.confidence, 0, answers)
    return _by_rank(_average_precision, predictions.confidence, 1, answers)


def _negated(loss: Metric) -> Metric:
    return partial(_negative, loss)


def _negative(loss: Metric, predictions: Predictions, answers: Answers) -> Floats:
    return -loss(predictions, answers)


def _root_squared_error(predictions: Predictions, answers: Answers) -> Floats:
    return np.sqrt(squared_error(predictions, answers))


OF_NUMBERS: dict[str, Metric] = {
    "r2": r2,
    "neg_mean_squared_error": _negated(squared_error),
    "neg_root_mean_squared_error": _negated(_root_squared_error),
    "neg_mean_absolute_error": _negated(absolute_error),
}
OF_LABELS: dict[str, Metric] = {
    "accuracy": accuracy,
    "balanced_accuracy": balanced_accuracy,
    "matthews_corrcoef": matthews,
    **{
        name + average: partial(per_class, name, average)
        for name in ("precision", "recall", "f1", "jaccard")
        for average in ("", "_macro", "_weighted")
    },
}
OF_RANKS: dict[str, Metric] = {"roc_auc": roc_auc, "average_precision": average_precision}
OF_PROBABILITIES: dict[str, Metric] = {
    "neg_log_loss": _negated(log_loss),
    "neg_brier_score": _negated(brier),
    "roc_auc_ovr": partial(_one_against_rest, _roc_auc),
}
OF_CLASSES = OF_LABELS | OF_RANKS | OF_PROBABILITIES
