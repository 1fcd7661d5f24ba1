"""Lesson 15's samples, in which one class is rare and all others count as one, and their truth."""

import copy

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.imbalance import draw_imbalanced
from helpers.evaluation.loop import cross_validate
from helpers.evaluation.roc import as_scored_rows, auc, average_precision
from helpers.evaluation.thresholds import (
    Scorer,
    TunedThreshold,
    cheapest_threshold,
    cost,
    held_out_scores,
)
from helpers.evaluation.truth import FEWEST_OF_CLASS, Sample
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.splits.k_fold import stratified_k_fold

TEST_SIZE = 10_000  # at a prevalence of 1%, such a test set still holds 100 positives


def draw_rare(X: NDArray, is_positive: NDArray, *, seed: int = 0) -> Sample:
    """Up to 500 rows. The positives are 2% of the data's size, but from 5 to 10.

    It takes fewer negatives, though at least half of them, if that makes the truth known.
    """
    n, n_rare = 500, min(max(len(X) // 50, 5), 10)
    n_positive = int(np.sum(is_positive))
    spare_negatives = len(X) - n_positive - FEWEST_OF_CLASS
    if min(n_positive - n_rare, spare_negatives) >= FEWEST_OF_CLASS:
        n = min(n, n_rare + spare_negatives)
    return draw_imbalanced(X, is_positive, n, rare=True, n_rare=n_rare, seed=seed)


class Truth:
    """How a model that was fitted on the whole sample does on the rows kept aside.

    Each measure is None unless enough positives and enough negatives are aside.
    """

    def __init__(self, model: Scorer, sample: Sample) -> None:
        self.actual, self.prevalence = sample.y_aside, float(sample.y.mean())
        self.known = min(self.actual.sum(), (~self.actual).sum()) >= FEWEST_OF_CLASS
        fitted = copy.deepcopy(model).fit(sample.X, sample.y)
        self.scores = fitted.predict_proba(sample.X_aside)[:, 1]

    def sensitivity(self, threshold: float) -> float | None:
        return float(np.mean(self.scores[self.actual] >= threshold)) if self.known else None

    def specificity(self, threshold: float) -> float | None:
        return float(np.mean(self.scores[~self.actual] < threshold)) if self.known else None

    def auc(self) -> float | None:
        return auc(self.actual, self.scores) if self.known else None

    def average_precision(self) -> float | None:
        return average_precision(*self.as_rare_as_sample()) if self.known else None

    def cost(self, threshold: float, miss_cost: float) -> float | None:
        if not self.known:
            return None
        actual, scores = self.as_rare_as_sample()
        return cost(actual, scores >= threshold, miss_cost)

    def as_rare_as_sample(self) -> tuple[NDArray, NDArray]:
        """The labels and scores at the sample's prevalence, which the rows aside don't share."""
        return at_prevalence(self.actual, self.scores, self.prevalence)


def at_prevalence(actual: NDArray, scores: NDArray, prevalence: float) -> tuple[NDArray, NDArray]:
    """A test set of 10,000 labels and scores, in which this share is positive.

    Rows are repeated or skipped evenly, so each class keeps its mix of high and low scores.
    """
    actual, scores = as_scored_rows(actual, scores)
    n_positive = round(prevalence * TEST_SIZE)
    if not 0 < n_positive < TEST_SIZE:
        raise ValueError(
            say("prevalence must be from 0.0001 to 0.9999, not {value!r}.", value=prevalence)
        )
    positives = evenly_picked(scores[actual], n_positive)
    negatives = evenly_picked(scores[~actual], TEST_SIZE - n_positive)
    return np.arange(TEST_SIZE) < n_positive, np.concatenate([positives, negatives])


def evenly_picked(scores: NDArray, n: int) -> NDArray:
    """n of the scores, at equal steps from the lowest to the highest.

    >>> evenly_picked(np.array([6, 5, 4, 3, 2, 1]), 2), evenly_picked(np.array([2, 1]), 4)
    (array([2, 5]), array([1, 1, 2, 2]))
    """
    middles = (np.arange(n) + 0.5) / n
    return np.sort(scores)[(middles * len(scores)).astype(int)]


def compare_costs(
    samples: list[Sample], k: int, miss_cost: float
) -> tuple[dict[str, list[float]], float | None]:
    """Two 10-fold estimates of what each sample's chosen threshold costs, and the mean truth."""
    winners, nested, truths = [], [], []
    for sample in samples:
        X, y, folds = sample.X, sample.y, stratified_k_fold(sample.y, 10)
        scores = held_out_scores(KNNClassifier(k), X, y, folds)
        chosen = cheapest_threshold(y, scores, miss_cost)
        result = cross_validate(TunedThreshold(k, miss_cost), X, y, folds)
        winners.append(cost(y, scores >= chosen, miss_cost))
        nested.append(cost(result.actual, result.predictions, miss_cost))
        truths.append(Truth(KNNClassifier(k), sample).cost(chosen, miss_cost))
    known = [truth for truth in truths if truth is not None]
    costs = {say("winner's own cost"): winners, say("nested CV"): nested}
    return costs, float(np.mean(known)) if known else None
