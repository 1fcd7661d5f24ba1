"""Checks for lesson 06."""

import numpy as np

from helpers.evaluation.table import NeighborTable
from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_list
from helpers.language import say


@exercise
def check_by_hand(loo_accuracy: object) -> str:
    expect_number(
        loo_accuracy,
        right=3 / 5,
        mistakes=[
            (1, say("That is the training accuracy. In LOO, a point can't be its own neighbor.")),
            (2 / 5, say("That is the share of mistakes. Give the share that is right.")),
            (4 / 5, say("That counts only one mistake. Look at the points at 4 and at 5.")),
            (3, say("That is the number of right answers. Divide it by the number of points.")),
        ],
    )
    return say("The points at 4 and 5 mislead each other, and the other three are right.")


@exercise
def check_loo_1nn(loo_1nn: Function) -> str:
    lines = [([0, 1, 3, 7], "ABBA"), ([9, 0, 4, 15, 1, 22, 6], "ABCABCD")]
    tables = [NeighborTable(np.array(places)[:, None], list(labels)) for places, labels in lines]
    expect_function(
        loo_1nn,
        right=lambda neighbors, labels: labels[neighbors[:, 1]],
        cases=[{"neighbors": table.neighbors, "labels": table.y} for table in tables],
        mistakes=[
            (
                lambda neighbors, labels: labels[neighbors[:, 0]],
                say("Those are the rows' own labels. LOO must leave each row itself out."),
            ),
            (
                lambda neighbors, labels: labels[neighbors[:, 2]],
                say("That is the second nearest of the others. Columns count from 0."),
            ),
            (
                lambda neighbors, labels: neighbors[:, 1],
                say("Those are row numbers. Look up their labels."),
            ),
            (
                lambda neighbors, labels: labels[neighbors[1]],
                say("That reads row 1 of the table. You need a column."),
            ),
            (
                lambda neighbors, labels: np.mean(labels[neighbors[:, 1]] == labels),
                say("That is the accuracy. Return the predictions themselves."),
            ),
        ],
        read=read_list,
    )
    return say("All n splits, in one line and with no fitting.")


@exercise
def check_hours(hours: object) -> str:
    expect_number(
        hours,
        right=50,
        mistakes=[
            (3000, say("That is in minutes.")),
            (3000 * 60, say("That is in seconds.")),
            (10 / 60, say("That is 10-fold. LOO fits one model for each image.")),
            (2999 / 60, say("That counts 2,999 fits. Each of the 3,000 images is left out once.")),
            (3001 / 60, say("That counts 3,001 fits. LOO itself fits one model for each image.")),
        ],
    )
    return say("10-fold would take about ten minutes, and give nearly the same estimate.")
