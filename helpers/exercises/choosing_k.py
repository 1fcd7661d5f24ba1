"""Checks for lesson 07."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.result import Result
from helpers.evaluation.selection import TunedKNN, best_k, validation_curve
from helpers.evaluation.table import NeighborTable
from helpers.exercises.checking import Case, Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_number
from helpers.language import say
from helpers.splits.folds import Folds
from helpers.splits.k_fold import stratified_k_fold


@exercise
def check_best_of_three(winner: object) -> str:
    expect_number(
        winner,
        right=7 / 8,
        mistakes=[
            (1 / 2, say("That is the mean score of one model. You keep the best of three.")),
            (3 / 4, say("That is the mean score of the best of two models. Here there are three.")),
            (1 / 8, say("That is the chance that all three fail, or that all three are right.")),
            (3 / 2, say("A score can't exceed 1. Chances of events that overlap don't add up.")),
        ],
    )
    return say("The more candidates you try, the better the winner looks. Its truth is still 0.5.")


@exercise
def check_largest_good_k(largest_good_k: Function) -> str:
    # No score lies exactly `tolerance` below the best, where "within" could mean either.
    curves = [
        ([1, 3, 5, 7], [0.80, 0.90, 0.89, 0.70], 0.02),
        ([10, 20, 30], [0.75, 0.70, 0.25], 0.01),
        ([10, 20, 30], [0.25, 0.50, 0.30], 0.3),
        ([2, 4, 8, 16, 32], [0.60, 0.70, 0.55, 0.66, 0.62], 0.05),
        ([5, 7, 9, 11, 13, 15], [0.89, 0.90, 0.90, 0.885, 0.875, 0.70], 0.02),
    ]
    rng = np.random.default_rng(0)
    for tolerance in [0.005, 0.015, 0.035, 0.055, 0.085] * 4:
        curves.append((list(range(1, 11)), (rng.integers(45, 65, 10) / 100).tolist(), tolerance))
    expect_function(
        largest_good_k,
        right=lambda ks, curve, tolerance: ks[is_good(curve, tolerance)].max(),
        cases=[
            {"ks": np.array(ks), "curve": np.array(curve), "tolerance": tolerance}
            for ks, curve, tolerance in curves
        ],
        mistakes=[
            (
                lambda ks, curve, tolerance: np.flatnonzero(is_good(curve, tolerance)).max(),
                say("That is a position in the curve. Return the k at that position."),
            ),
            (
                lambda ks, curve, tolerance: ks[curve.argmax()],
                say("That is the k with the best score. A larger k can be good enough too."),
            ),
            (
                lambda ks, curve, tolerance: ks[is_good(curve, tolerance)].min(),
                say("That is the smallest k that is good enough. Return the largest."),
            ),
            (
                lambda ks, curve, tolerance: ks[is_good(curve, tolerance)],
                say("Those are all the values of k that are good enough. Return the largest."),
            ),
            (
                lambda ks, curve, tolerance: ks[is_good(curve, tolerance * curve.max())].max(),
                say(
                    "That takes `tolerance` as a share of the best score. It is a plain difference."
                ),
            ),
        ],
        read=read_number,
    )
    return say(
        "Among scores that luck could reorder, this takes the k that averages over most votes."
    )


def is_good(curve: NDArray, tolerance: float) -> NDArray:
    return curve >= curve.max() - tolerance


@exercise
def check_my_nested(my_nested: Function) -> str:
    on_all_rows = say(
        "That chooses k on all the rows. In each split, choose it on the training rows."
    )
    expect_function(
        my_nested,
        right=lambda X, y, folds, ks: nested(X, y, folds, ks).accuracy,
        cases=[noise(n, n_folds) for n, n_folds in [(15, 4), (23, 4), (34, 3), (42, 5)]],
        mistakes=[
            (lambda X, y, folds, ks: plain(X, y, folds, best_k(X, y, ks)).accuracy, on_all_rows),
            (lambda X, y, folds, ks: validation_curve(X, y, ks).max(), on_all_rows),
            (
                lambda X, y, folds, ks: NeighborTable(X, y).accuracy_by_k(folds, ks).max(),
                on_all_rows,
            ),
            (best_on_each_test_fold, say("That lets each test fold choose its own k.")),
            (
                lambda X, y, folds, ks: plain(X, y, folds, k=4).accuracy,
                say("That is the score of k=4, the default. Predict with the k that was chosen."),
            ),
            (
                lambda X, y, folds, ks: nested(X, y, folds, ks).fold_scores.mean(),
                say("That is the plain mean of the fold scores. Pool them: the folds are unequal."),
            ),
            (
                lambda X, y, folds, ks: nested(X, y, folds, ks).correct.sum(),
                say("That is the number of right answers. Divide by the number of tests."),
            ),
        ],
        read=read_number,
    )
    return say("No test row had a say in the k that it was tested with.")


def noise(n: int, n_folds: int) -> Case:
    """Random labels, on which the right and the wrong ways part clearly."""
    rng = np.random.default_rng(n)
    X, y = rng.integers(100, size=(n, 2)) / 10, rng.permutation(np.resize(["A", "B"], n))
    return {"X": X, "y": y, "folds": stratified_k_fold(y, n_folds, seed=1), "ks": range(1, n // 2)}


def nested(X: NDArray, y: NDArray, folds: Folds, ks: range) -> Result:
    return cross_validate(TunedKNN(ks), X, y, folds)


def best_on_each_test_fold(X: NDArray, y: NDArray, folds: Folds, ks: range) -> float:
    best = np.max([plain(X, y, folds, k).fold_scores for k in ks], axis=0)
    return float(np.average(best, weights=[len(test) for _, test in folds]))


def plain(X: NDArray, y: NDArray, folds: Folds, k: int) -> Result:
    return NeighborTable(X, y).cross_validate(folds, k)
