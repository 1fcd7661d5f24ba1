"""The course's yardstick: work on a small sample, and keep the rest aside to measure the truth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples, check_count
from helpers.language import say
from helpers.metrics import accuracy
from helpers.models.knn import DEFAULT_K, knn_predict
from helpers.splits.holdout import holdout, stratified_holdout

FEWEST_ASIDE = 500  # with fewer, the "truth" would be as shaky as the estimates
FEWEST_OF_CLASS = 100  # for a true recall, whose standard error is then 0.05 at most
MOST_ASIDE = 5000  # more would cost time, and hardly move it


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """The rows that we work with (X, y), and the rows that no estimate may see."""

    X: NDArray
    y: NDArray
    X_aside: NDArray
    y_aside: NDArray

    @property
    def has_truth(self) -> bool:
        """Whether enough rows are left aside to measure it."""
        return len(self.y_aside) >= FEWEST_ASIDE

    def truth(self, k: int = DEFAULT_K) -> float | None:
        """The accuracy, on the rows kept aside, of KNN trained on the whole sample.

        None if too few rows are left aside to measure it.
        """
        if not self.has_truth:
            return None
        return accuracy(self.y_aside, knn_predict(self.X, self.y, self.X_aside, k))

    def true_recall(self, label: object, k: int = DEFAULT_K) -> float | None:
        """The same, on the rows of one class alone. None if too few of those are aside."""
        rows = self.y_aside == label
        if rows.sum() < FEWEST_OF_CLASS:
            return None
        return accuracy(self.y_aside[rows], knn_predict(self.X, self.y, self.X_aside[rows], k))

    def __repr__(self) -> str:
        return say(
            "<Sample of {n} rows, with {aside} kept aside>", n=len(self.y), aside=len(self.y_aside)
        )


def draw_sample(
    X: ArrayLike, y: ArrayLike, n: int, *, stratified: bool = False, seed: int = 0
) -> Sample:
    """Draw n rows at random, in their original order; all of them, if there are no more than n.

    With `stratified`, the sample keeps the classes' proportions.
    """
    X, y = as_samples(X, y)
    check_count("n", n)
    if n >= len(y):
        return Sample(X, y, X[:0], y[:0])
    splitter = stratified_holdout if stratified else holdout
    drawn, rest = splitter(y, n / len(y), seed=seed)
    aside = np.random.default_rng(seed).permutation(rest)[:MOST_ASIDE]
    return Sample(X[drawn], y[drawn], X[aside], y[aside])


def describe_truth(truth: float | None) -> str:
    """The truth as a lesson prints it."""
    return say("unknown (too few kept aside)") if truth is None else f"{truth:.3f}"
