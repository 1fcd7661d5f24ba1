"""Checks for lesson 04."""

from collections import Counter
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
from helpers.exercises.reading import are_whole_numbers, read_number, read_rows
from helpers.language import say
from helpers.metrics import accuracy, f1, precision, recall


@exercise
def check_by_hand(p: object, r: object) -> str:
    for_both = [
        (94 / 100, say("That is the accuracy over both classes. Look at the sevens alone.")),
        (6 / 100, say("That divides by all 100 images. Use one row or one column.")),
        (88 / 92, say("That is the precision of the class one.")),
        (88 / 90, say("That is the recall of the class one.")),
    ]
    expect_number(
        p,
        right=6 / 8,
        mistakes=[
            (6 / 10, say("That is the recall. Divide by the images called seven.")),
            *for_both,
        ],
        name=say("your precision"),
    )
    expect_number(
        r,
        right=6 / 10,
        mistakes=[(6 / 8, say("That is the precision. Divide by the real sevens.")), *for_both],
        name=say("your recall"),
    )
    return say("The accuracy is 0.94, yet four sevens in ten are missed.")


@exercise
def check_test_rows(pick_test_rows: Function) -> str:
    rng = np.random.default_rng(0)
    large = np.repeat(list("abcd"), [30, 5, 400, 65])  # too large to get right by chance
    small = ["aaaaabbbbbbbbbb", "babbbbaabbababb", "abbbbabbbbaaabb"]
    all_labels = [*map(list, small), rng.permutation(large)]
    expect_rule(
        pick_test_rows,
        rule=fifth_fault,
        cases=[{"labels": np.array(labels)} for labels in all_labels],
        read=read_rows,
    )
    return say("Each class gives the same share of itself to the test set.")


def fifth_fault(rows: Any, labels: NDArray) -> str | None:
    if isinstance(rows, list) and any(isinstance(part, list) for part in rows):
        return say("That is a list of lists. Return one flat list of row numbers.")
    if not are_whole_numbers(rows):
        return say("Return one flat list of row numbers.")
    for row, times in Counter(rows).items():
        if row not in range(len(labels)):
            return say(
                "There is no row {row}. The rows are numbered from 0 to {last}.",
                row=row,
                last=len(labels) - 1,
            )
        if times > 1:
            return say(
                "Row {row} appears {times} times. Each row can be picked only once.",
                row=row,
                times=times,
            )
    for label, size in Counter(labels).items():
        if (picked := np.sum(labels[rows] == label)) != size // 5:
            return say(
                "You pick {picked} of the {size} rows of class {label}. A fifth is {fifth}.",
                picked=picked,
                size=size,
                label=label,
                fifth=size // 5,
            )
    return None


@exercise
def check_macro_f1(macro_f1: Function) -> str:
    # Every class is found at least once, so that P + R is never 0.
    pairs = [("aaaab", "aabbb"), ("aaaaaaaaab", "aaaaaaabbb"), ("aaaaabbbcc", "abbbcbbacc")]
    expect_function(
        macro_f1,
        right=lambda actual, predicted: f1(actual, predicted, "macro"),
        cases=[{"actual": np.array(list(a)), "predicted": np.array(list(p))} for a, p in pairs],
        mistakes=[
            (f1, say("Those are the F1 scores of the classes. Now take their mean.")),
            (accuracy, say("That is the accuracy.")),
            (
                lambda *pair: 2 * accuracy(*pair) / (accuracy(*pair) + 1),
                say(
                    "That is made from the accuracy, which can't give F1. Use precision and recall."
                ),
            ),
            (f1_of_the_means, say("That averages too early. Get each class's F1 first.")),
            (
                lambda *pair: np.mean([precision(*pair), recall(*pair)]),
                say("That is the plain mean of P and R. F1 is 2PR / (P + R)."),
            ),
            (
                lambda actual, predicted: f1(actual, predicted, "macro") / 2,
                say("That is half of it. F1 is 2PR / (P + R)."),
            ),
            (
                lambda actual, predicted: f1(actual, predicted, "weighted"),
                say("That weights by class size. Count the classes equally."),
            ),
        ],
        read=read_number,
    )
    return say("A class of one image counts as much here as a class of nine.")


def f1_of_the_means(actual: NDArray, predicted: NDArray) -> float:
    p, r = np.mean(precision(actual, predicted)), np.mean(recall(actual, predicted))
    return float(2 * p * r / (p + r))
