"""Checks for lesson 13."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_list, read_number
from helpers.language import say


@exercise
def check_standardized(z: object) -> str:
    train, new = np.array([110, 110, 130, 130]), 145
    above, with_new = new - train.mean(), np.append(train, new)
    expect_number(
        z,
        right=above / train.std(),
        mistakes=[
            (
                above,
                say("That is the difference from the mean. Divide it by the standard deviation."),
            ),
            (new / train.std(), say("That divides the pulse itself. Subtract the mean first.")),
            (above / train.var(), say("That divides by the variance. Divide by its square root.")),
            (above / np.ptp(train), say("That divides by the range. Use the standard deviation.")),
            (
                -above / train.std(),
                say("The sign is wrong. A pulse above the mean has a positive z."),
            ),
            (
                above / train.std(ddof=1),
                say(
                    "That standard deviation divides the squares by n − 1. "
                    "`standardize` divides by n."
                ),
            ),
            (
                (new - with_new.mean()) / with_new.std(),
                say("That mean and standard deviation include the new baby, which is the leak."),
            ),
        ],
    )
    return say(
        "In beats per second, every pulse would be 60 times smaller, and z would be the same."
    )


@exercise
def check_fill_with_median(fill_with_median: Function) -> str:
    gap = np.nan
    columns = [
        ([1, gap, 2, 9], [gap, 7]),
        ([12.5, 10, gap, 11, 30, gap], [14, gap, 0, 15, gap]),
        ([8, -3, 5, 5, 40, 6, 7], [9, 2, gap, -1, 20]),
        ([3, gap, 4], [6, 1]),
    ]
    expect_function(
        fill_with_median,
        right=lambda train, rows: filled(rows, np.nanmedian(train)),
        cases=[
            {"train": np.array(train, float), "rows": np.array(rows, float)}
            for train, rows in columns
        ],
        mistakes=[
            (
                lambda train, rows: filled(rows, np.nanmean(train)),
                say("That fills in the mean. The median is the middle one of the sorted values."),
            ),
            (
                lambda train, rows: filled(rows, np.nanmedian(rows)),
                say("That median is learned from `rows`. Learn it from `train`."),
            ),
            (
                lambda train, rows: filled(rows, np.nanmedian(np.append(train, rows))),
                say("That median includes the new rows, which is the leak."),
            ),
            (
                lambda train, rows: filled(rows, np.median(train)),
                say(
                    "One gap in `train` makes `np.median` give NaN. `np.nanmedian` skips the gaps."
                ),
            ),
            (
                lambda train, rows: filled(rows, np.median(filled(train, 0))),
                say("That median counts each gap in `train` as 0. Skip the gaps instead."),
            ),
            (
                lambda train, rows: filled(rows, 0),
                say("That fills the gaps with 0, not the median."),
            ),
            (
                lambda train, rows: rows,
                say(
                    "The gaps are still there. "
                    "Find them with `np.isnan`: NaN never equals anything."
                ),
            ),
            (
                lambda train, rows: rows[~np.isnan(rows)],
                say("That drops the rows with gaps. Those patients need an answer too."),
            ),
            (
                lambda train, rows: filled(train, np.nanmedian(train)),
                say("That is the training column, filled. Fill `rows` instead."),
            ),
            (
                lambda train, rows: np.nanmedian(train),
                say("That is the median. Now put it into the gaps of `rows`."),
            ),
        ],
        read=read_with_gaps,
    )
    return say("One mistyped value can drag a mean far away, but it hardly moves the median.")


def filled(column: NDArray, value: ArrayLike) -> NDArray:
    return np.where(np.isnan(column), value, column)


def read_with_gaps(answer: Any) -> Any:
    """A list with the word "gap" for each NaN, since a NaN doesn't even equal itself."""
    values = read_list(answer)
    if not isinstance(values, list):
        return values
    return ["gap" if isinstance(each, float) and math.isnan(each) else each for each in values]


@exercise
def check_baseline_accuracy(baseline_accuracy: Function) -> str:
    labels = [("aab", "abbb"), ("abbbcc", "aaaabbc"), ("cbacacc", "bbcbbabcc"), ("baccc", "abb")]
    expect_function(
        baseline_accuracy,
        right=lambda train, test: np.mean(test == most_common(train)),
        cases=[
            {"y_train": np.array(list(train)), "y_test": np.array(list(test))}
            for train, test in labels
        ],
        mistakes=[
            (
                lambda train, test: np.mean(test == most_common(test)),
                say(
                    "That answer is chosen by looking at the test labels. Choose it from `y_train`."
                ),
            ),
            (
                lambda train, test: np.mean(test == most_common(np.append(train, test))),
                say(
                    "That answer is chosen from both sets of labels. "
                    "Choose it from `y_train` alone."
                ),
            ),
            (
                lambda train, test: np.mean(train == most_common(train)),
                say("That is the accuracy on the training labels. Score the answer on `y_test`."),
            ),
            (
                lambda train, test: np.sum(test == most_common(train)),
                say("That is a count. Give it as a share of the test rows."),
            ),
            (
                lambda train, test: np.mean(test != most_common(train)),
                say("That is the share of mistakes. Give the share of right answers."),
            ),
            (
                lambda train, test: np.mean(test == max(train)),
                say(
                    "That answers the label that comes last in the alphabet. Compare their counts."
                ),
            ),
            (
                lambda train, test: 1 / len(set(train)),
                say("That is the accuracy of a random guess. Always answer the most common label."),
            ),
        ],
        read=read_number,
    )
    return say(
        "The baseline is a model too: it learns from the training rows, and is scored on others."
    )


def most_common(labels: NDArray) -> str:
    classes, counts = np.unique(labels, return_counts=True)
    return classes[counts.argmax()]
