"""The numbers that a report gives for one set of predictions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.experiment import Trial
from helpers.evaluation.intervals import Interval, group_interval, wilson_interval
from helpers.evaluation.reporting.material import Rows
from helpers.evaluation.result import Result
from helpers.evaluation.roc import auc
from helpers.metrics import balanced_accuracy, classes_in, confusion_matrix, f1, precision, recall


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
    together: NDArray | None  # for each of `rows`, a number that dependent rows share
    rare_class: object

    @property
    def result(self) -> Result:
        return self.trial.result

    @property
    def is_grouped(self) -> bool:
        return self.together is not None and len(set(self.together)) > 1

    @cached_property
    def interval(self) -> Interval:
        correct = self.result.correct
        if self.together is not None and self.is_grouped:
            return group_interval(correct, self.together[self.at])
        return wilson_interval(int(correct.sum()), len(correct))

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

    @property
    def is_rare(self) -> NDArray:
        return self.result.actual == self.rare_class

    @property
    def some_fold_lacks_a_class(self) -> bool:
        """Then the models lean different ways, and their scores can't be ranked together."""
        folds = np.split(self.is_rare, np.cumsum(self.result.fold_sizes)[:-1])
        return any(fold.all() or not fold.any() for fold in folds)

    @cached_property
    def auc(self) -> float | None:
        if self.trial.scores is None or len(self.by_class) != 2 or not self.is_rare.any():
            return None
        if self.is_grouped and self.some_fold_lacks_a_class:
            return None
        return auc(self.is_rare, self.trial.scores)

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
