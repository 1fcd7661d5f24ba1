"""Checks for lesson 10."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.press import press_by_shortcut, press_curve, where_it_stops_falling
from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_number
from helpers.language import say
from helpers.loading.load import load_dataset
from helpers.models.regression import LeastSquares
from helpers.splits.k_fold import k_fold, leave_one_out


@exercise
def check_mean_press(press: object) -> str:
    expect_number(
        press,
        right=54,
        mistakes=[
            (
                24,
                say("That uses the mean of all three. Each row must be left out of its own mean."),
            ),
            (12, say("That adds the sizes of the residuals. Square each one first.")),
            (0, say("The residuals cancel if you add them as they are. Square each one first.")),
            (18, say("That is the mean of the squares. PRESS is their sum.")),
        ],
    )
    return say("The training sum of squares is only 24, so Q² is 1 − 54/24 = −1.25.")


@exercise
def check_my_press(my_press: Function) -> str:
    rng = np.random.default_rng(0)
    cases = [{"X": np.array([[0.0], [1], [2], [3]]), "y": np.array([1.0, 0, 2, 3])}]
    for n, d in [(7, 2), (12, 3)]:
        cases.append({"X": rng.normal(size=(n, d)).round(1), "y": rng.normal(5, 3, n).round(1)})
    expect_function(
        my_press,
        right=press_by_shortcut,
        cases=cases,
        mistakes=[
            (
                lambda X, y: np.sum((y - LeastSquares().fit(X, y).predict(X)) ** 2),
                say("That is the training error. Fit without the row that is tested."),
            ),
            (
                lambda X, y: np.mean(residuals(X, y) ** 2),
                say("That is the mean of the squares. PRESS is their sum."),
            ),
            (
                lambda X, y: np.abs(residuals(X, y)).sum(),
                say("That adds the sizes of the residuals. Square each one first."),
            ),
            (
                lambda X, y: residuals(X, y).sum(),
                say("That adds the residuals as they are. Square each one first."),
            ),
            (lambda X, y: residuals(X, y) ** 2, say("Those are the squares. Now add them up.")),
            (
                lambda X, y: residuals(X, y)[0] ** 2,
                say("That is the square for the first row alone."),
            ),
            (
                lambda X, y: residuals(X, y)[-1] ** 2,
                say("That is the square for the last row alone."),
            ),
        ],
        read=read_number,
    )
    return say("That is the number that the shortcut gets from a single fit.")


def residuals(X: NDArray, y: NDArray) -> NDArray:
    """The error on each row, of the fit that leaves it out."""
    return y - cross_validate(LeastSquares(), X, y, leave_one_out(y)).predictions


def forty_halves() -> tuple[NDArray, NDArray]:
    """X and y for exercise 3, drawn so that each likely mistake gives a count of its own.

    X holds the top halves of 40 digits, and y the ink in their bottom halves.
    """
    digits, _ = load_dataset("digits").sample(40, seed=74)
    ink = 1 - np.array(digits.images) / 255
    return ink[:, :14].reshape(40, -1), ink[:, 14:].mean(axis=(1, 2))


@exercise
def check_components(chosen: object, X: NDArray, y: NDArray) -> str:
    folds = k_fold(y, 5)
    press = press_curve(X, y, "pcr", 20, folds)
    right = where_it_stops_falling(press)
    expect_number(
        chosen,
        right,
        mistakes=[
            (
                int(press.argmin()),
                say("That is the minimum. Fewer components come within 10% of it."),
            ),
            (right + 1, say("That is one too many. Entry 0 of the curve stands for 0 components.")),
            (
                press[right],
                say("That is a PRESS. Give the number of components that it belongs to."),
            ),
            (
                where_it_stops_falling(press_curve(X, y, "pcr", 20)),
                say(
                    "That is what leave-one-out gives, the default. "
                    "Pass the five folds as `splits`."
                ),
            ),
            (
                where_it_stops_falling(press_curve(X, y, "pls", 20, folds)),
                say("That is what PLS gives. The question is about PCR."),
            ),
        ],
    )
    return say("Five fits instead of {n} point to {count} components.", n=len(y), count=right)
