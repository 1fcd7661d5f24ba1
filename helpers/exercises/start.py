"""Checks for lesson 00: one for the set-up, and three for NumPy."""

from importlib.util import find_spec

import numpy as np

from helpers.exercises.checking import Function, exercise, expect_function
from helpers.exercises.reading import read_list, read_number
from helpers.exercises.verdicts import Mistake
from helpers.language import say
from helpers.text import joined

# Lesson 00 can get as far as the check without these.
NEEDED_LATER = {"anywidget": "anywidget", "sklearn": "scikit-learn"}


@exercise
def check_setup() -> str:
    missing = [package for module, package in NEEDED_LATER.items() if find_spec(module) is None]
    if missing:
        raise Mistake(
            say(
                "Later lessons need {packages}. Install the course as the top of this "
                "lesson says, and restart the kernel.",
                packages=joined(missing),
            )
        )
    return say("The course and the packages that later lessons need are installed.")


@exercise
def check_row_totals(row_totals: Function) -> str:
    tables = [
        [[1, 2, 3], [40, 50, 60]],
        [[7, -2], [0, 5], [-9, 3], [8, 8]],
        [[0.5, 2, 1, 4], [3, 0.25, 6, 1], [1, 1, 0.75, 0]],
    ]
    expect_function(
        row_totals,
        right=lambda table: table.sum(axis=1),
        cases=[{"table": np.array(table)} for table in tables],
        mistakes=[
            (np.sum, say("That is one total for the whole table. Each row needs its own.")),
            (lambda table: table.sum(axis=0), say("Those are the totals of the columns.")),
            (
                lambda table: table.mean(axis=1),
                say("Those are the means of the rows. Add up instead."),
            ),
            (lambda table: table[0].sum(), say("That is the total of the first row alone.")),
            (
                lambda table: table.sum(axis=1).cumsum(),
                say("Each total includes the rows above it. Start every row at 0."),
            ),
        ],
        read=read_list,
    )
    return say("The axis that you name is the one that disappears.")


@exercise
def check_rows_of_class(rows_of_class: Function) -> str:
    table = np.array([[5, 1], [2, 8], [3, 4], [9, 0], [7, 6], [2, 8]])
    cat, dog, owl = say("cat"), say("dog"), say("owl")
    labels = np.array([cat, dog, cat, owl, dog, dog])
    expect_function(
        rows_of_class,
        right=lambda table, labels, wanted: table[labels == wanted],
        cases=[
            {"table": table[:n], "labels": labels[:n], "wanted": wanted}
            for n, wanted in [(3, cat), (6, dog), (6, owl)]
        ],
        mistakes=[
            (
                lambda table, labels, wanted: labels[labels == wanted],
                say("Those are the labels. Pick from `table` instead."),
            ),
            (
                lambda table, labels, wanted: labels == wanted,
                say("That is the mask. Now use it to pick the rows from `table`."),
            ),
            (
                lambda table, labels, wanted: np.flatnonzero(labels == wanted),
                say("Those are row numbers. Now use them to pick the rows from `table`."),
            ),
            (
                lambda table, labels, wanted: table[labels != wanted],
                say("Those are the rows of all the other classes."),
            ),
            (
                lambda table, labels, wanted: table[labels == wanted][0],
                say("That is only the first row with that label. Return all of them."),
            ),
        ],
    )
    return say("The lessons pick out classes and mistakes in just this way.")


@exercise
def check_my_accuracy(my_accuracy: Function) -> str:
    pairs = [("abab", "abbb"), ("aabbccd", "abbcaca"), ("cab", "cab"), ("abcabc", "bbaacb")]
    expect_function(
        my_accuracy,
        right=lambda actual, predicted: np.mean(actual == predicted),
        cases=[{"actual": np.array(list(a)), "predicted": np.array(list(p))} for a, p in pairs],
        mistakes=[
            (
                lambda actual, predicted: np.sum(actual == predicted),
                say("That is the number of right answers. Divide by the number of answers."),
            ),
            (
                lambda actual, predicted: np.mean(actual != predicted),
                say("That is the share of wrong answers."),
            ),
            (
                lambda actual, predicted: actual == predicted,
                say("That says which answers are right. Now find their share."),
            ),
        ],
        read=read_number,
    )
    return say("The formula is the easy part. The course is about which images to use it on.")
