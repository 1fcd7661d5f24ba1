"""Checks for lesson 15."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.roc import auc, roc_curve
from helpers.exercises.checking import Function, exercise, expect_function, expect_number
from helpers.exercises.reading import read_number
from helpers.language import say


@exercise
def check_share_ill(share_ill: object) -> str:
    found, false_alarms = 0.9 * 400, 0.05 * 9600
    expect_number(
        share_ill,
        right=found / (found + false_alarms),
        mistakes=[
            (
                0.9,
                say(
                    "That is the sensitivity: the share of the ill who are flagged. Turn it around."
                ),
            ),
            (0.95, say("That is the specificity. Count the flagged people, ill and healthy.")),
            (0.04, say("That is the prevalence: the share of everybody who is ill.")),
            (
                found / false_alarms,
                say("That divides by the false alarms. Divide by all the flagged."),
            ),
            (
                false_alarms / (found + false_alarms),
                say("That is the share of them who are healthy."),
            ),
            (
                400 / (400 + false_alarms),
                say("That counts all of the ill, but only 90% are flagged."),
            ),
            (
                found / (found + 0.05 * 10_000),
                say("That takes 5% of everybody. Only the healthy can be false alarms."),
            ),
            (
                found,
                say("That is the number of ill people who are flagged. Divide by all the flagged."),
            ),
        ],
    )
    return say("Most of the flagged people are healthy, though the test is seldom wrong.")


def scored(labels: str, scores: list[float]) -> dict[str, NDArray]:
    """A case in which "+" stands for a positive row."""
    return {"actual": np.array([label == "+" for label in labels]), "scores": np.array(scores)}


@exercise
def check_threshold_for(threshold_for: Function) -> str:
    few = scored("+-+-", [0.9, 0.7, 0.4, 0.2])
    more = scored("-+-++--+-+", [0.1, 0.3, 0.8, 0.9, 0.6, 0.5, 0.0, 0.2, 0.3, 0.7])
    tied = scored("+-++-+-", [0.6, 0.8, 0.6, 0.2, 0.4, 0.6, 0.0])
    tasks = [(few, 0.75), (few, 0.5), (more, 0.8), (more, 0.45), (more, 0.1), (tied, 0.3)]
    expect_function(
        threshold_for,
        right=lambda *task: reaching(*task).max(),
        cases=[rows | {"wanted": wanted} for rows, wanted in tasks],
        mistakes=[
            (
                lambda *task: reaching(*task).min(),
                say("That is the lowest threshold that will do. Take the highest."),
            ),
            (
                threshold_beyond,
                say(
                    "That passes over a sensitivity of exactly `wanted`, which is enough. Use `>=`."
                ),
            ),
            (
                threshold_by_negatives,
                say(
                    "That goes by the false positive rates. The sensitivities are the second array."
                ),
            ),
            (
                sensitivity_reached,
                say("That is the sensitivity. Return the threshold that gives it."),
            ),
            (nearest_threshold, say("That takes the nearest sensitivity, which may be too low.")),
            (reaching, say("Those are all the thresholds that will do. Return the highest.")),
        ],
        read=read_number,
    )
    return say("Choosing this threshold is learning too, so it belongs inside the folds.")


def reaching(actual: NDArray, scores: NDArray, wanted: float) -> NDArray:
    """The thresholds whose sensitivity is at least `wanted`."""
    _, sensitivities, thresholds = roc_curve(actual, scores)
    return thresholds[sensitivities >= wanted]


def threshold_beyond(actual: NDArray, scores: NDArray, wanted: float) -> float:
    _, sensitivities, thresholds = roc_curve(actual, scores)
    return float(thresholds[sensitivities > wanted].max())


def threshold_by_negatives(actual: NDArray, scores: NDArray, wanted: float) -> float:
    return float(reaching(~actual, scores, wanted).max())


def sensitivity_reached(actual: NDArray, scores: NDArray, wanted: float) -> float:
    return float(np.mean(scores[actual] >= reaching(actual, scores, wanted).max()))


def nearest_threshold(actual: NDArray, scores: NDArray, wanted: float) -> float:
    _, sensitivities, thresholds = roc_curve(actual, scores)
    return float(thresholds[np.abs(sensitivities - wanted).argmin()])


@exercise
def check_auc_by_pairs(auc_by_pairs: Function) -> str:
    expect_function(
        auc_by_pairs,
        right=auc,
        cases=[
            scored("+--", [0.6, 0.6, 0.2]),
            scored("-+-+-", [0.2, 0.8, 0.6, 0.4, 0.4]),
            scored("+-+--+-", [0.2, 0.2, 1.0, 1.0, 0.0, 0.0, 0.4]),
        ],
        mistakes=[
            (
                lambda *case: np.mean(leads(*case) > 0),
                say("That counts a tie as a loss. Give it half."),
            ),
            (
                lambda *case: np.mean(leads(*case) >= 0),
                say("That counts a tie as a win. Give it half."),
            ),
            (
                lambda *case: 1 - auc(*case),
                say("That is the share of the pairs that the negative wins."),
            ),
            (
                lambda *case: auc(*case) * leads(*case).size,
                say("That is the number of wins. Divide it by the number of pairs."),
            ),
            (
                wins_per_row,
                say("That divides by the number of rows. Divide by the number of pairs."),
            ),
            (
                auc_of_decisions,
                say(
                    "That compares decisions at a threshold of 0.5. Compare the scores themselves."
                ),
            ),
        ],
        read=read_number,
    )
    return say("Only the order of the scores matters to the AUC, and not their size.")


def leads(actual: NDArray, scores: NDArray) -> NDArray:
    """How far each positive's score is above each negative's."""
    return scores[actual][:, None] - scores[~actual]


def wins_per_row(actual: NDArray, scores: NDArray) -> float:
    return auc(actual, scores) * leads(actual, scores).size / len(actual)


def auc_of_decisions(actual: NDArray, scores: NDArray) -> float:
    return auc(actual, scores >= 0.5)
