"""Every prediction of a cross-validation, and the scores that follow from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.checks import as_pairs
from helpers.evaluation.answers import check_named_alike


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
            raise ValueError("PRESS needs a y of numbers. For class labels, use .accuracy.")
        errors = self.predictions.T - self.actual.astype(float)
        return (errors**2).sum(axis=-1)

    def __repr__(self) -> str:
        return f"<Result of {len(self.tested)} tests in {len(self.fold_sizes)} splits>"
