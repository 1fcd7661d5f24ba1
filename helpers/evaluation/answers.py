"""Checks on what a model answers, so that a slip in it never passes for a low score."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_table, check_same_kind, check_same_length
from helpers.labels import as_labels, listed


def as_answers(predicted: ArrayLike, actual: NDArray) -> NDArray:
    """A copy of what `predict` gave: one answer for each test row, written as the labels are.

    For a y of numbers, a row may also get several answers, each with a PRESS of its own.
    """
    several = actual.dtype.kind in "buif" and np.shape(predicted)[1:] > (1,)
    answers = (as_table if several else as_labels)(predicted, "What the model predicted")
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
            f"The model answers {listed(strange)}, which y doesn't hold, and never "
            f"{listed(never)}. A classifier must answer with the labels that it was fitted on. "
            "For a regression model, read .press."
        )
