"""The numbers that a report gives for one set of predictions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.experiment import Trial
from helpers.evaluation.intervals import Interval
from helpers.evaluation.reporting.interval import score_interval
from helpers.evaluation.reporting.material import Rows
from helpers.evaluation.result import Result
from helpers.evaluation.roc import auc
from helpers.labels import numbered
from helpers.metrics import balanced_accuracy, classes_in, confusion_matrix, f1, precision, recall
from helpers.splits.rules import time_blocks


class ClassScores(NamedTuple):
    name: str
    size: int
    recall: float
    precision: float
    f1: float


class GroupScore(NamedTuple):
    name: str
    size: int
    accuracy: float


@dataclass(frozen=True, eq=False)
class Findings:
    """`at` says which of `rows` each prediction is for."""

    trial: Trial
    rows: Rows
    at: NDArray
    rare_class: object
    factor: float  # on the variance: 1 for a test set, and more for cross-validation

    @property
    def result(self) -> Result:
        return self.trial.result

    @property
    def is_grouped(self) -> bool:
        return self.rows.together is not None or self.rows.times is not None

    @cached_property
    def interval(self) -> Interval:
        return self._interval(np.ones(len(self.at)))

    @cached_property
    def balanced_interval(self) -> Interval:
        class_of = numbered(self.result.actual)
        return self._interval(1 / np.bincount(class_of)[class_of])

    def _interval(self, weights: NDArray) -> Interval:
        """Mistakes go together within a group, and within a stretch of time."""
        correct, together, times = self.result.correct, self.rows.together, self.rows.times
        found = [score_interval(correct, weights, self.factor)]
        if together is not None:
            groups, classes = together[self.at], self.result.actual
            found.append(score_interval(correct, weights, self.factor, groups, classes))
        if times is not None:
            found.append(
                score_interval(correct, weights, self.factor, time_blocks(times[self.at], 10))
            )
        return Interval(min(each.low for each in found), max(each.high for each in found))

    @cached_property
    def most_common(self) -> tuple[str, float]:
        """The class to answer without looking, and the accuracy of doing so."""
        largest = max(self.by_class, key=lambda each: each.size)
        return largest.name, largest.size / len(self.at)

    @cached_property
    def by_class(self) -> list[ClassScores]:
        """The classes that were tested."""
        pairs = self.result.actual, self.result.predictions
        sizes = confusion_matrix(*pairs).sum(axis=1).tolist()
        scores = (np.asarray(score(*pairs)).tolist() for score in (recall, precision, f1))
        rows = zip(map(str, classes_in(*pairs)), sizes, *scores, strict=True)
        return [ClassScores(*row) for row in rows if row[1] > 0]

    @property
    def macro_f1(self) -> float:
        return float(np.mean([each.f1 for each in self.by_class]))

    @cached_property
    def balanced(self) -> float:
        return balanced_accuracy(self.result.actual, self.result.predictions)

    @cached_property
    def ranked_folds(self) -> list[tuple[NDArray, NDArray]]:
        """Which rows are of the rare class, and their scores, in each fold that tests both classes.

        Each fold has a model of its own, so scores from two folds can't be ranked together.
        """
        if self.trial.scores is None:
            return []
        cuts = np.cumsum(self.result.fold_sizes)[:-1]
        is_rare = self.result.actual == self.rare_class
        folds = zip(np.split(is_rare, cuts), np.split(self.trial.scores, cuts), strict=True)
        return [(rare, scores) for rare, scores in folds if rare.any() and not rare.all()]

    @cached_property
    def auc(self) -> float | None:
        areas = [auc(*fold) for fold in self.ranked_folds]
        return float(np.mean(areas)) if areas else None

    @cached_property
    def confused(self) -> list[tuple[str, str, int]]:
        """The five most common mistakes: the label, the answer, and how often."""
        wrong = ~self.result.correct
        pairs = np.column_stack([self.result.actual[wrong], self.result.predictions[wrong]])
        if len(pairs) == 0:
            return []
        kinds, counts = np.unique(pairs.astype(str), axis=0, return_counts=True)
        most = np.argsort(-counts, kind="stable")[:5]
        return [(str(kinds[at, 0]), str(kinds[at, 1]), int(counts[at])) for at in most]

    @cached_property
    def by_group(self) -> list[GroupScore]:
        """The lowest score first."""
        if self.rows.groups is None:
            return []
        names, group_of = np.unique(self.rows.groups[self.at], return_inverse=True)
        sizes = np.bincount(group_of)
        scores = np.bincount(group_of, self.result.correct) / sizes
        found = map(GroupScore, names.tolist(), sizes.tolist(), scores.tolist())
        return sorted(found, key=lambda each: each.accuracy)
