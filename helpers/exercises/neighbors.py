"""Checks for lesson 02."""

import math

import numpy as np
from numpy.typing import NDArray

from helpers.exercises.checking import Case, Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_one
from helpers.language import say
from helpers.models.knn import knn_predict


@exercise
def check_distance(distance: object) -> str:
    expect_number(
        distance,
        right=13,
        mistakes=[
            (169, say("That is the squared distance. One step is left.")),
            (19, say("That adds the differences themselves. Square each one first.")),
            (math.sqrt(19), say("Square each difference before you add them.")),
            (5, say("That uses two features. The third counts in the same way.")),
        ],
    )
    return say("The same four steps work for 3 features and for 400.")


@exercise
def check_nearest_label(nearest_label: Function) -> str:
    wraps = say("That works on floats, but `uint8` wraps around. Convert before you subtract.")
    unsquared = say("That adds the sizes of the differences. Square them instead.")
    expect_function(
        nearest_label,
        right=lambda X, y, x: y[squared(X, x).argmin()],
        cases=nearest_label_cases(),
        mistakes=[
            (
                lambda X, y, x: squared(X, x).argmin(),
                say("That is the row number. Look up its label."),
            ),
            (
                lambda X, y, x: y[squared(X, x).argmax()],
                say("That is the label of the farthest row."),
            ),
            (lambda X, y, x: y[((X - x) ** 2).sum(axis=1).argmin()], wraps),
            (lambda X, y, x: y[np.linalg.norm(X - x, axis=1).argmin()], wraps),
            (lambda X, y, x: y[abs(X.astype(float) - x).sum(axis=1).argmin()], unsquared),
            (lambda X, y, x: y[abs(X - x).sum(axis=1).argmin()], unsquared),
            (
                lambda X, y, x: y[(X.astype(float) - x).sum(axis=1).argmin()],
                say("Square the differences before you add them."),
            ),
            (
                lambda X, y, x: y[((X.astype(float) - x) ** 2).sum(axis=0).argmin()],
                say("That adds down the columns. You need one distance for each row."),
            ),
            (
                lambda X, y, x: y[::-1][squared(X, x)[::-1].argmin()],
                say("Of rows at the same distance, that takes the last. The first must win."),
            ),
            (
                lambda X, y, x: knn_predict(X, y, [x], k=4)[0],
                say("That is the vote of 4 neighbors. Here only the nearest one counts."),
            ),
        ],
        read=read_one,
    )
    return say("That is a whole classifier: 1-NN, safe on raw pixels.")


def squared(X: NDArray, x: NDArray) -> NDArray:
    return ((X.astype(float) - x) ** 2).sum(axis=1)


def nearest_label_cases() -> list[Case]:
    """Labels repeat, so that a vote among several neighbors can overrule the nearest."""
    by_hand = [
        ([[9, 9], [1, 2], [3, 3], [4, 1], [0, 6]], "cabbc", [1, 1]),
        ([[5, 0], [3, 3], [9, 9], [0, 6], [8, 7]], "abcca", [0, 0]),  # abs() would choose row 0
        ([[9, 9], [5, 4], [3, 4], [4, 3], [0, 0]], "cbaac", [4, 4]),  # three are equally near
        ([[0, 9], [2, 2], [7, 1], [9, 9], [5, 6]], "aabbc", [5, 6]),  # x is one of the rows
    ]
    tasks = [(np.array(X, float), list(y), np.array(x, float)) for X, y, x in by_hand]
    rng = np.random.default_rng(0)
    # First a few different values, which make ties. Then pixels, whose differences wrap around.
    for n_values, n_features, dtype in [(3, 2, float), (256, 2, np.uint8), (256, 4, np.uint8)]:
        for rows in rng.integers(n_values, size=(10, 9, n_features)).astype(dtype):
            tasks.append((rows[1:], rng.permutation(list("aabbccdd")).tolist(), rows[0]))
    return [{"X_train": X, "y_train": np.array(y), "x": x} for X, y, x in tasks]


@exercise
def check_my_vote(my_vote: Function) -> str:
    ballots = "b ab ba abb baa aab cba abba baab cabba abccb bcaac aabbb cbaaba"  # not said
    # In the last five, a set's order is not the alphabet's.
    ballots += " abbcccd dacbcab efghijk lmnopqr stuvwxy ABCDEFG HIJKLMN"  # not said
    by_alphabet = say(
        "Your ties go by the alphabet. The tied class with the nearest member must win."
    )
    expect_function(
        my_vote,
        right=lambda voters: tied(voters)[0],
        cases=[{"voters": list(ballot)} for ballot in ballots.split()],
        mistakes=[
            (
                lambda voters: voters[0],
                say("That is always the nearest voter. The most votes win."),
            ),
            (lambda voters: min(tied(voters)), by_alphabet),
            (lambda voters: max(tied(voters)), by_alphabet),
            (
                lambda voters: max(set(voters), key=voters.count),
                say("Your ties go by the order of a set, which is arbitrary. Go through the list."),
            ),
            (
                lambda voters: tied(voters)[-1],
                say("Your ties go to the class with the farthest member. The nearest must win."),
            ),
            (
                lambda voters: voters[0] if len(set(tied(voters))) > 1 else tied(voters)[0],
                say("Only the classes with the most votes take part in a tie."),
            ),
            (
                lambda voters: max(map(voters.count, voters)),
                say("That is the winner's number of votes. Return its label."),
            ),
        ],
        read=read_one,
    )
    return say("Your vote agrees with the helper's, ties included.")


def tied(voters: list[str]) -> list[str]:
    """The voters whose class has the most votes, nearest first."""
    most = max(map(voters.count, voters))
    return [label for label in voters if voters.count(label) == most]
