"""Checks for lesson 05."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.exercises.checking import (
    Function,
    exercise,
    expect_function,
    expect_number,
    expect_rule,
)
from helpers.exercises.reading import are_whole_numbers, read_list, read_number
from helpers.language import say


@exercise
def check_counts(n_train: object, times_trained: object) -> str:
    expect_number(
        n_train,
        right=250,
        mistakes=[
            (50, say("That is the size of one fold, the test set. All the other folds train.")),
            (300, say("That is all the images. One fold is always left out, for testing.")),
        ],
        name=say("images per model"),
    )
    expect_number(
        times_trained,
        right=5,
        mistakes=[
            (1, say("That is how many models are tested on an image. How many train on it?")),
            (
                6,
                say("That is all the models. The one tested on an image doesn't train on it."),
            ),
        ],
        name=say("models per image"),
    )
    return say("Any two of the models share most of their training data.")


@exercise
def check_pooled(pooled: Function) -> str:
    folds = [([1.0, 0.5], [3, 2]), ([0.5, 0.9, 0.75], [2, 10, 4]), ([0, 1, 0.8, 0.5], [1, 4, 5, 8])]
    folds.append(([15 / 22, 0.5], [22, 2]))  # in floats, 15 / 22 * 22 is just below 15
    expect_function(
        pooled,
        right=lambda scores, sizes: scores @ sizes / sizes.sum(),
        cases=[
            {"fold_scores": np.array(scores), "fold_sizes": np.array(sizes)}
            for scores, sizes in folds
        ],
        mistakes=[
            (
                lambda scores, sizes: scores.mean(),
                say("That is the plain mean. A larger fold must count for more."),
            ),
            (
                lambda scores, sizes: scores @ sizes,
                say("That is the number of right answers. Divide by the number of tests."),
            ),
            (
                lambda scores, sizes: scores @ sizes / len(sizes),
                say("That divides by the number of folds. Divide by the number of tests."),
            ),
            (
                lambda scores, sizes: scores @ sizes / scores.sum(),
                say("That divides by the sum of the scores. Divide by the number of tests."),
            ),
            (
                lambda scores, sizes: scores.sum() / sizes.sum(),
                say(
                    "That adds up the scores. A fold's right answers are its score times its size."
                ),
            ),
        ],
        read=read_number,
    )
    return say("The pooled accuracy is the mean of the fold scores, weighted by fold size.")


@exercise
def check_fold_numbers(fold_numbers: Function) -> str:
    tasks = [
        ("aabb", 2),
        ("abab", 2),
        ("aaaabb", 3),
        ("aaaabbbbc", 3),
        ("abcabcabcabc", 3),
        ("cabbacbcaacb", 4),
        ("dbadcbbdabcdbbadbcdbbda", 5),
    ]
    expect_rule(
        fold_numbers,
        rule=folds_fault,
        cases=[{"labels": np.array(list(labels)), "n_folds": count} for labels, count in tasks],
        mistakes=[
            (
                lambda labels, n_folds: np.argsort(labels) % n_folds,
                say("`argsort` gives row numbers. Apply `%` to their positions in that list."),
            ),
            (
                dealt_class_by_class,
                say("Each class starts again at fold 0. Go on dealing from the next fold instead."),
            ),
        ],
        read=read_list,
    )
    return say("Even folds and even classes: compare yours with `stratified_k_fold`.")


def folds_fault(fold_of: Any, labels: NDArray, n_folds: int) -> str | None:
    if not are_whole_numbers(fold_of) or len(fold_of) != len(labels):
        return say(
            "Return a list with one fold number for each of the {n} rows, and no text.",
            n=len(labels),
        )
    if strays := set(fold_of) - set(range(n_folds)):
        return say(
            "There is no fold {fold}. The folds are numbered from 0 to {last}.",
            fold=min(strays),
            last=n_folds - 1,
        )
    folds = np.array(fold_of, dtype=int)
    for label in np.unique(labels):
        counts = np.bincount(folds[labels == label], minlength=n_folds).tolist()
        if max(counts) - min(counts) > 1:
            return say(
                "Your folds hold {counts} rows of class {label}, which could be more equal.",
                counts=counts,
                label=label,
            )
    sizes = np.bincount(folds, minlength=n_folds).tolist()
    if max(sizes) - min(sizes) > 1:
        return say("Your folds have the sizes {sizes}, which could be more equal.", sizes=sizes)
    return None


def dealt_class_by_class(labels: NDArray, n_folds: int) -> list[int]:
    return [np.sum(labels[:row] == label) % n_folds for row, label in enumerate(labels)]
