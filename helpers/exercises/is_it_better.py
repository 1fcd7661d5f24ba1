"""Checks for lesson 14."""

import numpy as np

from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_list, read_number
from helpers.language import say


@exercise
def check_mcnemar(p: object) -> str:
    one_side = (1 + 8 + 28) / 2**8  # B wins 0, 1 or 2 of the 8 images that only one gets right
    exactly = say("That is for a split of exactly 6 to 2. Count the more uneven splits too.")
    expect_number(
        p,
        right=2 * one_side,
        mistakes=[
            (one_side, say("That is one side only. A lead as large for B would count too.")),
            (28 / 2**8, exactly),
            (2 * 28 / 2**8, exactly),
            (2 * (1 + 8) / 2**8, say("That leaves out the split of 6 to 2 itself.")),
            (2 * (8 + 28) / 2**8, say("That leaves out the split of 8 to 0.")),
            (1 - 2 * one_side, say("That is the probability of a more even split.")),
            (2 / 8, say("That is B's share of the 8 images, and not a p-value.")),
            (4 / 200, say("That is the difference in accuracy, and not a p-value.")),
        ],
    )
    return say("A lead of 6 to 2 could well be luck. That doesn't show that the models are equal.")


@exercise
def check_p_value(p_value: Function) -> str:
    trials = [
        (0.7, [0.4, 0.8, 0.5, 0.6]),
        (0.6, [0.6, 0.4, 0.7, 0.5, 0.6, 0.3]),
        (0.9, [0.5, 0.4, 0.6]),
    ]
    rng = np.random.default_rng(0)
    trials += [(n / 20, (rng.integers(5, 16, n) / 20).tolist()) for n in range(7, 15)]
    expect_function(
        p_value,
        right=lambda score, scores: (1 + np.sum(scores >= score)) / (1 + len(scores)),
        cases=[{"score": score, "scores": np.array(scores)} for score, scores in trials],
        mistakes=[
            (
                lambda score, scores: np.mean(scores >= score),
                say(
                    "That leaves out the real labels, and can give 0. "
                    "Add 1 above and below the line."
                ),
            ),
            (
                lambda score, scores: (1 + np.sum(scores > score)) / (1 + len(scores)),
                say("A shuffle that ties with the real score has reached it. Use `>=`."),
            ),
            (
                lambda score, scores: np.mean(scores > score),
                say("That leaves out both the real labels and the shuffles that tie with them."),
            ),
            (
                lambda score, scores: (1 + np.sum(scores <= score)) / (1 + len(scores)),
                say("That counts the shuffles that score as low. Count those that score as high."),
            ),
            (
                lambda score, scores: (1 + np.sum(scores >= score)) / len(scores),
                say("The real labels count below the line too."),
            ),
            (
                lambda score, scores: np.sum(scores >= score) / (1 + len(scores)),
                say("The real labels count above the line too, since they reach their own score."),
            ),
            (
                lambda score, scores: 1 + np.sum(scores >= score) / (1 + len(scores)),
                say("That divides before it adds the 1. Put parentheses around the sum."),
            ),
        ],
        read=read_number,
    )
    return say("With 19 shuffles, p can't fall below 0.05. A smaller p takes more shuffles.")


@exercise
def check_bonferroni(still_significant: Function) -> str:
    tries = [
        [0.04, 0.001, 0.3],
        [0.025, 0.026],
        [0.2, 0.03, 0.6, 0.02],
        [0.009, 0.5, 0.011, 0.0001, 0.04],
        [0.05],
    ]
    rng = np.random.default_rng(0)
    tries += [(rng.integers(1, 200, n) / 10_000).tolist() for n in range(6, 12)]
    expect_function(
        still_significant,
        right=lambda p_values: p_values <= 0.05 / len(p_values),
        cases=[{"p_values": np.array(p_values)} for p_values in tries],
        mistakes=[
            (
                lambda p_values: p_values <= 0.05,
                say("That holds each try against 0.05, as if it were the only one."),
            ),
            (
                lambda p_values: p_values / len(p_values) <= 0.05,
                say("That makes it easier to pass. Divide the 0.05, and not the p-values."),
            ),
            (
                lambda p_values: p_values <= 0.05 / 20,
                say("That is for 20 tries. Divide by the number of p-values."),
            ),
            (
                lambda p_values: p_values < 0.05 / len(p_values),
                say("A p-value that equals the limit passes. Use `<=`."),
            ),
            (
                lambda p_values: p_values > 0.05 / len(p_values),
                say("Those are the tries that fail. It is a small p-value that is significant."),
            ),
            (
                lambda p_values: p_values[p_values <= 0.05 / len(p_values)],
                say("Those are the p-values that pass. Return True or False for every try."),
            ),
            (
                lambda p_values: np.flatnonzero(p_values <= 0.05 / len(p_values)),
                say("Those are the positions that pass. Return True or False for every try."),
            ),
        ],
        read=read_list,
    )
    return say("The list must hold every try, including those that you would rather forget.")
