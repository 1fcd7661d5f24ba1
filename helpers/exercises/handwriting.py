"""Checks for lesson 12."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.table import NeighborTable
from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_list
from helpers.language import say
from helpers.loading.load import load_dataset
from helpers.splits.k_fold import leave_one_out
from helpers.vectors.recipes import vectorize


@exercise
def check_count_edges(count_edges: Function) -> str:
    pictures = [
        "0000 1111 0000",
        "00000 01000 01110 00000",
        "101 001 110 011 010",  # ink at every border
    ]
    grids = [np.array([list(map(int, row)) for row in picture.split()]) for picture in pictures]
    expect_function(
        count_edges,
        right=lambda grid: (changes(grid, axis=1), changes(grid, axis=0)),
        cases=[{"grid": grid} for grid in grids],
        mistakes=[
            (
                lambda grid: (changes(grid, axis=0), changes(grid, axis=1)),
                say("The two counts are swapped. Going along a row is `axis=1`."),
            ),
            (
                lambda grid: (changes(grid, axis=1), changes(grid, axis=1)),
                say("Both counts go along the rows. Going down a column is `axis=0`."),
            ),
            (
                lambda grid: (changes(grid, axis=0), changes(grid, axis=0)),
                say("Both counts go down the columns. Going along a row is `axis=1`."),
            ),
            (
                lambda grid: [np.diff(grid, axis=axis).sum() for axis in (1, 0)],
                say("Steps into the ink and out of it cancel. Count both as 1."),
            ),
            (
                lambda grid: [np.sum(np.diff(grid, axis=axis) > 0) for axis in (1, 0)],
                say("That counts only the steps into the ink. Count those out of it too."),
            ),
            (
                lambda grid: changes(grid, axis=1) + changes(grid, axis=0),
                say("That is the sum of the two counts. Return both."),
            ),
        ],
        read=read_list,
    )
    return say("Two numbers tell a horizontal stroke from a vertical one, wherever it lies.")


def changes(grid: NDArray, axis: int) -> int:
    return int(np.count_nonzero(np.diff(grid, axis=axis)))


def hundred_digits() -> tuple[NDArray, NDArray]:
    """X and y for exercise 2, drawn so that each likely mistake gives a score of its own."""
    digits, _ = load_dataset("digits").sample(100, seed=27)
    return vectorize(digits.images, "strokes"), digits.labels


@exercise
def check_without_directions(score: object, X: NDArray, y: NDArray) -> str:
    def score_of(table: NDArray, k: int = 1) -> float:
        k = min(k, len(y) - 1)  # there can't be more neighbors than other images
        return NeighborTable(table, y).cross_validate(leave_one_out(y), k).accuracy

    planes = X.reshape(len(y), 8, 49)
    right, full = score_of(planes.sum(axis=1)), score_of(X)
    expect_number(
        score,
        right,
        mistakes=[
            (full, say("That is the score with directions. Add the 8 planes together first.")),
            (score_of(planes.sum(axis=2)), say("That adds up the zones. Add up the directions.")),
            (
                score_of(X.reshape(len(y), 49, 8).sum(axis=2)),
                say(
                    "That is what the shape (n, 49, 8) gives. The 8 planes come first: (n, 8, 49)."
                ),
            ),
            (score_of(planes.sum(axis=1), k=4), say("That is the score with k=4, the default.")),
            (
                1,
                say(
                    "That is the training accuracy. Each image must be left out when it is tested."
                ),
            ),
        ],
    )
    return say(
        "The score is {full:.2f} with directions, and {plain:.2f} without.", full=full, plain=right
    )


@exercise
def check_enough_drawings(n: object) -> str:
    expect_number(
        n,
        right=35,
        mistakes=[
            (34, say("With that many, the interval still starts just below 0.9.")),
            (36, say("That is enough, but one fewer is too.")),
            (1, say("After one drawing, only the upper end is above 0.9. Look at the lower end.")),
        ],
    )
    return say("A few successes prove little. It takes 35 in a row.")
