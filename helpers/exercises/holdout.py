"""Checks for lesson 03."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.table import NeighborTable
from helpers.exercises.checking import Function, call, exercise, expect_number, expect_rule
from helpers.exercises.reading import are_whole_numbers, read_rows
from helpers.exercises.verdicts import Mistake
from helpers.language import say
from helpers.loading.load import load_dataset
from helpers.splits.holdout import holdout
from helpers.vectors.recipes import vectorize


@exercise
def check_one_mistake(drop: object) -> str:
    expect_number(
        drop,
        right=1 / 25,
        mistakes=[
            (1 / 250, say("That divides by all 250 images. Only the test images are scored.")),
            (1 / 225, say("That divides by the training images. Only the test images are scored.")),
            (-1 / 25, say("Give the size of the drop, as a positive number.")),
            (24 / 25, say("That is the accuracy with one mistake. How far did it fall?")),
            (25, say("That is the number of test images. What share of the score is each one?")),
        ],
    )
    return say("With 25 test images, the score can only move in steps of 0.04.")


@exercise
def check_my_holdout(my_holdout: Function) -> str:
    sizes = [(10, 0.7), (10, 0.68), (9, 0.25), (90, 0.7)]
    expect_rule(
        my_holdout,
        rule=split_fault,
        cases=[{"n": n, "train_size": train_size, "seed": 0} for n, train_size in sizes],
        read=read_sides,
    )
    expect_seeded_shuffle(my_holdout)
    return say("Every row is on exactly one side, and the shuffle is repeatable.")


def read_sides(answer: Any) -> Any:
    return [read_rows(side) for side in answer] if isinstance(answer, list) else answer


def split_fault(sides: Any, n: int, train_size: float, seed: int) -> str | None:
    if not (isinstance(sides, list) and len(sides) == 2 and all(map(are_whole_numbers, sides))):
        return say("Return two lists of row numbers: the training rows, then the test rows.")
    train, test = sides
    times = Counter(train + test)
    if strays := set(times) - set(range(n)):
        return say(
            "There is no row {row}. The rows are numbered from 0 to {last}.",
            row=min(strays),
            last=n - 1,
        )
    if on_both := set(train) & set(test):
        return say("Row {row} is on both sides.", row=min(on_both))
    for row in range(n):
        if times[row] != 1:
            return say(
                "Row {row} appears {n} times. Each row must appear exactly once.",
                row=row,
                n=times[row],
            )
    if len(train) != round(n * train_size):
        return say(
            "Your first list, the training rows, has {n} rows. "
            "`n * train_size` is {exact:.6g}, which rounds to {rounded}.",
            n=len(train),
            exact=n * train_size,
            rounded=round(n * train_size),
        )
    return None


def expect_seeded_shuffle(my_holdout: Function) -> None:
    sizes = {"n": 20, "train_size": 0.5}

    def test_rows(seed: int) -> list[int]:
        return read_sides(call(my_holdout, sizes | {"seed": seed}))[1]

    tests = [test_rows(seed) for seed in range(30)]
    for seed in (0, 1):
        if (again := test_rows(seed)) != tests[seed]:
            shown = sizes | {
                "seed": seed,
                say("test rows"): tests[seed],
                say("the next time"): again,
            }
            raise Mistake(say("The same seed gave two different splits."), shown)
    if all(test == tests[0] for test in tests):
        raise Mistake(
            say("The seeds 0 to 29 all give the same split."), sizes | {say("test rows"): tests[0]}
        )
    for row in range(20):  # a fair shuffle fails this less than once in ten million tries
        if len({row in test for test in tests}) == 1:
            raise Mistake(
                say("Row {row} stays on the same side for all the seeds 0 to 29.", row=row), sizes
            )


def sixty_digits() -> tuple[NDArray, NDArray]:
    """X and y for exercise 3, drawn so that each likely mistake gives a value of its own."""
    digits, _ = load_dataset("digits").sample(60, seed=47)
    return vectorize(digits.images), digits.labels


@exercise
def check_luck(luck: object, X: NDArray, y: NDArray) -> str:
    table = NeighborTable(X, y)

    def scores_with(train_size: float = 0.8, seeds: range = range(20)) -> NDArray:
        splits = [holdout(y, train_size, seed=seed) for seed in seeds]
        return table.cross_validate(splits, k=4).fold_scores

    def luck_in(scores: NDArray) -> float:
        return scores.max() - scores.mean()

    scores = scores_with()
    expect_number(
        luck,
        right=luck_in(scores),
        mistakes=[
            (scores.max(), say("That is the best score itself. Subtract the mean score.")),
            (scores.mean(), say("That is the mean score. How far above it is the best?")),
            (np.ptp(scores), say("That is the best minus the worst. Subtract the mean instead.")),
            (-luck_in(scores), say("The sign is reversed: take the best score minus the mean.")),
            (0, say("That is what 20 equal scores give. Each split needs its own seed.")),
            (luck_in(scores_with(train_size=0.7)), say("That is the value for `train_size=0.7`.")),
            (
                luck_in(scores_with(seeds=range(1, 21))),
                say("That is the value for the seeds 1 to 20."),
            ),
        ],
    )
    return say(
        "Picking the seed adds {luck:z.3f} to the report, and nothing to the model.",
        luck=luck_in(scores),
    )
