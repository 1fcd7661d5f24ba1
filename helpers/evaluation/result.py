"""Every prediction of a cross-validation, and the scores that follow from them.

The model's answers are checked, so that a slip in it never passes for a low score.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_pairs, as_table, check_same_kind, check_same_length
from helpers.labels import as_labels, listed
from helpers.language import say


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One entry for each test that was made, split after split."""

    tested: NDArray  # which row was tested
    predictions: NDArray  # what the model said
    actual: NDArray  # what it should have said
    fold_sizes: NDArray  # how many of the entries belong to each split
    y: NDArray | None = None  # the labels of all rows, to check the predictions against

    @property
    def correct(self) -> NDArray:
        """True for each test that the model passed. The predictions must be labels."""
        actual, predictions = as_pairs(self.actual, self.predictions)
        if self.y is not None:
            check_named_alike(predictions, self.y)
        return predictions == actual

    @property
    def mistakes(self) -> NDArray:
        """The rows that the model got wrong."""
        return self.tested[~self.correct]

    @property
    def accuracy(self) -> float:
        """The pooled accuracy: right answers over all tests, whichever fold they were in."""
        return float(self.correct.mean())

    @property
    def fold_scores(self) -> NDArray:
        """The accuracy of each split on its own."""
        starts = np.cumsum(self.fold_sizes) - self.fold_sizes
        return np.add.reduceat(self.correct, starts, dtype=int) / self.fold_sizes

    @property
    def press(self) -> float | NDArray:
        """The sum of squared prediction errors; one sum per column, if there are several."""
        if self.actual.dtype.kind not in "buif":
            raise ValueError(say("PRESS needs a y of numbers. For class labels, use .accuracy."))
        errors = self.predictions.T - self.actual.astype(float)
        return (errors**2).sum(axis=-1)

    def __repr__(self) -> str:
        return say(
            "<Result of {n_tests} tests in {n_splits} splits>",
            n_tests=len(self.tested),
            n_splits=len(self.fold_sizes),
        )


def as_answers(predicted: ArrayLike, actual: NDArray) -> NDArray:
    """A copy of what `predict` gave: one answer for each test row, written as the labels are.

    For a y of numbers, a row may also get several answers, each with a PRESS of its own.
    """
    several = actual.dtype.kind in "buif" and np.shape(predicted)[1:] > (1,)
    answers = (as_table if several else as_labels)(predicted, say("What the model predicted"))
    check_same_length(test=actual, predictions=answers)
    check_same_kind(actual, answers)
    return answers.copy()  # the model may use its array again


def check_named_alike(predictions: NDArray, y: NDArray) -> None:
    """Refuse a model that has its own names for the classes, such as -1 and 1 for 0 and 1.

    It may answer "unsure", and it may never answer some class. Both at once point to a slip.
    """
    strange, never = np.setdiff1d(predictions, y), np.setdiff1d(y, predictions)
    if len(strange) > 0 and len(never) > 0:
        raise ValueError(
            say(
                "The model answers {strange}, which y doesn't hold, and never {never}. A "
                "classifier must answer with the labels that it was fitted on. For a regression "
                "model, read .press.",
                strange=listed(strange),
                never=listed(never),
            )
        )
