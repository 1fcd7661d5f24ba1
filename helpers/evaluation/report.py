"""An honest report on a data set: a split that suits it, a score, and what the score is worth."""

import textwrap
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples
from helpers.data.dataset import Dataset, lone_labels
from helpers.errors import DataError
from helpers.evaluation.duplicates import usable_rows
from helpers.evaluation.intervals import wilson_interval
from helpers.evaluation.result import Result
from helpers.evaluation.table import NeighborTable
from helpers.labels import listed
from helpers.metrics import f1
from helpers.models.knn import DEFAULT_K
from helpers.splits.folds import Folds
from helpers.splits.k_fold import group_k_fold, leave_one_out, stratified_k_fold


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The predictions, by the data set's own row numbers, and what there is to say about them."""

    result: Result
    lines: dict[str, str]

    def __repr__(self) -> str:
        return "\n".join(
            textwrap.fill(f"{topic + ':':10}{text}", 90, subsequent_indent=" " * 10)
            for topic, text in self.lines.items()
        )


def make_report(dataset: Dataset, X: ArrayLike) -> Report:
    """Cross-validate KNN on X, the data set's vectors. No choice depends on any score."""
    X, labels = as_samples(X, dataset.labels)
    rows = usable_rows(X, labels)
    data = dataset.subset(rows)
    check_two_classes(data)
    folds, method = choose_folds(data.labels, data.writers)
    k = choose_k(data.labels, folds)
    result = NeighborTable(X[rows], data.labels).cross_validate(folds, k)

    n_right, n = int(result.correct.sum()), len(rows)
    macro_f1 = f1(result.actual, result.predictions, "macro")
    lines = {
        "Data": f"{n:,} images in {len(set(data.labels)):,} classes",
        "Classes": listed(data.labels),
        "Left out": f"{len(X) - n:,} more, each blank or a copy of another" if n < len(X) else "",
        "Method": f"KNN with k={k}, scored by {method}",
        "Accuracy": f"{result.accuracy:.3f} ({n_right:,} right), macro F1 {macro_f1:.3f}",
        "Interval": f"{wilson_interval(n_right, n)} (Wilson, 95%), only a rough guide under CV",
        "Writers": describe_writers(result, data.writers),
        "Too few": describe_untaught(data, folds),
    }
    said = {topic: text for topic, text in lines.items() if text}
    return Report(replace(result, tested=rows[result.tested]), said)


def choose_folds(y: NDArray, writers: NDArray | None) -> tuple[Folds, str]:
    """The folds that suit the data, and their name."""
    if writers is not None and len(set(writers)) > 1:
        n_folds = min(10, len(set(writers)))
        return group_k_fold(writers, n_folds), f"{n_folds} folds by writer"
    if len(y) <= 200:
        return leave_one_out(y), "leave-one-out"
    return stratified_k_fold(y, 10), "stratified 10-fold CV"


def choose_k(y: NDArray, folds: Folds | None = None) -> int:
    """The usual k; or 1, if a typical class has too few training images to fill that vote."""
    training_share = 1 if folds is None else 1 - np.bincount(folds.fold_of).max() / len(y)
    typical_class = np.median(np.unique(y, return_counts=True)[1])
    return DEFAULT_K if typical_class * training_share >= DEFAULT_K else 1


def describe_writers(result: Result, writers: NDArray | None) -> str:
    if writers is None or len(set(writers)) == 1:
        who = "not recorded" if writers is None else "only one"
        return f"{who}. The score applies to this handwriting; others may do worse."
    _, writer_of = np.unique(writers[result.tested], return_inverse=True)
    scores = np.bincount(writer_of, result.correct) / np.bincount(writer_of)
    return (
        f"{len(scores):,}, who score from {scores.min():.3f} to {scores.max():.3f}, each as a "
        "stranger. One writer's mistakes go together, so expect the interval to be too narrow."
    )


def describe_untaught(data: Dataset, folds: Folds) -> str:
    """A class that lies wholly in one fold is never trained on when it is tested."""
    y, writer_of = data.labels, lone_labels(data)
    folds_met = Counter(label for label, _ in set(zip(y.tolist(), folds.fold_of, strict=True)))
    untaught = sorted(label for label, count in folds_met.items() if count == 1)
    if not untaught:
        return ""
    names = [f"{its} (only by {writer_of[its]})" if its in writer_of else its for its in untaught]
    return (
        f"{listed(names)}. No training set held such a class when it was tested, which "
        f"explains {np.isin(y, untaught).sum():,} of the mistakes. Add images of it, by several "
        "writers if you can."
    )


def check_two_classes(data: Dataset) -> None:
    if len(set(data.labels)) < 2:
        raise DataError(
            f"A report needs at least two classes, but without blanks and copies this is {data}. "
            "Add images under another label."
        )
