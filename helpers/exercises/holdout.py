"""Checks for lesson 03."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.loop import cross_validate
from helpers.exercises.checking import Mistake, as_numbers, call, exercise, expect_number
from helpers.models.knn import KNNClassifier
from helpers.splits.holdout import holdout


@exercise
def check_one_mistake(drop: object) -> str:
    expect_number(
        drop,
        right=1 / 25,
        mistakes=[
            (1 / 250, "That divides by all 250 images. Only the test images are scored."),
            (1 / 225, "That divides by the training images. Only the test images are scored."),
            (4, "That is in percent. Give it as a fraction of 1."),
            (-1 / 25, "Give the size of the drop, as a positive number."),
            (24 / 25, "That is the accuracy with one mistake. How far did it fall?"),
        ],
        otherwise="Count the test images first. Each is an equal share of the score.",
        tolerance=1e-4,
    )
    return "With 25 test images, the score can only move in steps of 0.04."


@exercise
def check_my_holdout(my_holdout: Callable[..., Any]) -> str:
    for n, train_size, expected in [(10, 0.7, 7), (50, 0.2, 10), (90, 0.7, 63)]:
        train, test = _two_sides(call(my_holdout, n, train_size, 0))
        if np.intersect1d(train, test).size:
            raise Mistake("Some rows are on both sides. Shuffle once, and cut that one order.")
        if not np.array_equal(np.sort(np.concatenate([train, test])), np.arange(n)):
            raise Mistake(f"With n={n}, each row from 0 to {n - 1} must appear exactly once.")
        if len(test) == expected:
            raise Mistake("The sides are swapped. Return the training rows first.")
        if len(train) != expected:
            hint = " int() cuts 62.999… down; use round()." if len(train) == 62 else ""
            raise Mistake(f"{train_size} of {n} is {expected} rows, not {len(train)}.{hint}")
    first, again, other = (set(_two_sides(call(my_holdout, 90, 0.7, s))[1]) for s in (0, 0, 1))
    if first in (set(range(63, 90)), set(range(27))):
        raise Mistake("The rows are not shuffled. Sorted data would put whole classes in the test.")
    if first != again:
        raise Mistake("The same seed gave two different splits. Use default_rng(seed).")
    if first == other:
        raise Mistake("Two seeds gave the same split. Pass `seed` on to default_rng.")
    return "Every row is on exactly one side, and the shuffle is repeatable."


def _two_sides(answer: Any) -> tuple[NDArray, NDArray]:
    try:
        train, test = answer
    except (TypeError, ValueError) as error:
        raise Mistake("Return two things: the training rows, then the test rows.") from error
    return as_numbers(train).ravel(), as_numbers(test).ravel()


@exercise
def check_luck(luck: object, X: NDArray, y: NDArray) -> str:
    splits = [holdout(y, 0.8, seed=seed) for seed in range(20)]
    scores = cross_validate(KNNClassifier(), X, y, splits).fold_scores
    right = scores.max() - scores.mean()
    expect_number(
        luck,
        right,
        mistakes=[
            (scores.max(), "That is the best score itself. Subtract the mean score."),
            (np.ptp(scores), "That is the best minus the worst. Subtract the mean instead."),
            (-right, "The sign is reversed: the best score minus the mean."),
            (0, "All your scores are equal. Does each split get its own seed?"),
        ],
        otherwise="Use train_size=0.8, k=4 and the seeds 0 to 19.",
    )
    if np.ptp(scores) == 0:
        return "On this data all 20 seeds give the same score, so there is no luck to pick from."
    return f"Picking the seed adds {right:.3f} to the report, and nothing to the model."
