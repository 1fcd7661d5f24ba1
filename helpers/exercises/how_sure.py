"""Checks for lesson 08."""

import math

import numpy as np

from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_number, read_rows
from helpers.language import say


@exercise
def check_corrected_error(error: object, s: float = 0.06) -> str:
    small_j = say("That takes J too small. It counts every fold score of every run.")
    expect_number(
        error,
        right=s * math.sqrt(1 / 20 + 1 / 4),
        mistakes=[
            (s / math.sqrt(20), say("That is the naive standard error. Add the second term.")),
            (
                s * math.sqrt(1 / 20 + 1 / 5),
                say("Divide the test rows by the training rows, not by n."),
            ),
            (s * math.sqrt(1 / 5 + 1 / 4), small_j),
            (s * math.sqrt(1 / 4 + 1 / 4), small_j),
            (s * math.sqrt(1 / 20 + 1 / 9), say("That is for 10 folds. There are 5 here.")),
            (s * (1 / 20 + 1 / 4), say("The square root is missing.")),
            (s**2 * (1 / 20 + 1 / 4), say("That is the square of the standard error.")),
            (math.sqrt(s * (1 / 20 + 1 / 4)), say("That has s under the root. It stands outside.")),
        ],
    )
    return say("That is almost two and a half times the naive standard error.")


@exercise
def check_coverage(coverage: Function) -> str:
    intervals: list[tuple] = [
        ([0.6, 0.85, 0.7, 0.75], [0.9, 0.95, 0.85, 0.9], 0.8),
        ([0.6, 0.8], [0.7, 0.9], 0.75),
        ([0.7, 0.5, 0.6, 0.4, 0.8], [0.9, 0.7, 0.8, 0.6, 0.9], 0.7),
        ([0.9, 0.8, 1.0, 0.7, 0.6, 0.5, 0.9], [1.0, 0.9, 1.0, 0.8, 0.9, 0.7, 1.0], 1.0),
    ]
    rng = np.random.default_rng(0)
    for n in range(6, 16):
        low = rng.integers(50, 80, n)
        high = low + rng.integers(5, 20, n)
        intervals.append((low / 100, high / 100, int(rng.choice([*low, *high])) / 100))
    open_ends = say(
        "That leaves out intervals that begin or end at the truth. Use `<=` at both ends."
    )
    expect_function(
        coverage,
        right=lambda low, high, truth: np.mean((low <= truth) & (truth <= high)),
        cases=[
            {"low": np.array(low), "high": np.array(high), "truth": truth}
            for low, high, truth in intervals
        ],
        mistakes=[
            (
                lambda low, high, truth: np.sum((low <= truth) & (truth <= high)),
                say("That is how many contain the truth. Give their share."),
            ),
            (
                lambda low, high, truth: (low <= truth) & (truth <= high),
                say("That says which intervals contain the truth. Now find their share."),
            ),
            (
                lambda low, high, truth: np.mean((truth < low) | (high < truth)),
                say("That is the share that misses."),
            ),
            (
                lambda low, high, truth: np.mean(low <= truth),
                say("That checks only the low ends. An interval can also lie below the truth."),
            ),
            (
                lambda low, high, truth: np.mean(truth <= high),
                say("That checks only the high ends. An interval can also lie above the truth."),
            ),
            (
                lambda low, high, truth: np.mean((low <= truth) | (truth <= high)),
                say("That counts every interval. Both ends must pass, not just one."),
            ),
            (lambda low, high, truth: np.mean((low < truth) & (truth < high)), open_ends),
            (lambda low, high, truth: np.mean((low <= truth) & (truth < high)), open_ends),
            (lambda low, high, truth: np.mean((low < truth) & (truth <= high)), open_ends),
        ],
        read=read_number,
    )
    return say("For a rule that promises 95%, this share should be close to 0.95.")


@exercise
def check_out_of_bag(out_of_bag: Function) -> str:
    rounds = [[3, 0, 3, 1, 0], [2, 2, 2, 2], [1, 2, 0], [5, 1, 1, 4, 6, 4, 2]]
    rounds += [np.random.default_rng(n).integers(n, size=n).tolist() for n in range(8, 13)]
    expect_function(
        out_of_bag,
        right=lambda drawn: set(range(len(drawn))) - set(drawn),
        cases=[{"drawn": np.array(drawn)} for drawn in rounds],
        mistakes=[
            (set, say("Those are the rows that were drawn. They train.")),
            (
                lambda drawn: set(range(drawn.max())) - set(drawn),
                say("That stops at the highest row drawn. There are as many rows as draws."),
            ),
            (
                lambda drawn: set(range(1, len(drawn) + 1)) - set(drawn),
                say("That numbers the rows from 1. They count from 0."),
            ),
            (
                lambda drawn: len(drawn) - len(set(drawn)),
                say("That is how many rows are out-of-bag. Return their row numbers."),
            ),
        ],
        read=read_rows,
    )
    return say("A round can even leave nothing out. `bootstrap` draws such a round again.")
