"""Checks for lesson 01."""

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
from helpers.exercises.reading import is_number, read_number
from helpers.language import say

IS_INK = np.pad(np.ones((4, 2), dtype=bool), [(1, 1), (2, 2)])  # an upright stroke on a 6 × 6 page


@exercise
def check_position(position: object) -> str:
    expect_number(
        position,
        right=3 * 20 + 5,
        mistakes=[
            (5 * 20 + 3, say("That goes column by column. Flattening goes row by row.")),
            (3 * 5, say("That multiplies the row by the column. How many pixels fill one row?")),
            (2 * 20 + 5, say("Row 3 has three full rows before it: 0, 1 and 2.")),
            (
                2 * 20 + 4,
                say("Rows and columns count from 0, so three full rows come before row 3."),
            ),
            (3 * 20 + 6, say("That is one too far. Positions count from 0 too.")),
            (3 * 20 + 4, say("That is one short. Column 5 has five pixels before it: 0 to 4.")),
        ],
    )
    return say("The pixel just below it lands 20 places further on.")


@exercise
def check_to_vector(to_vector: Function) -> str:
    wide = np.array([[0, 255, 128], [200, 90, 30]], dtype=np.uint8)
    tall = np.array([[254, 255], [49, 50], [127, 0], [255, 51]], dtype=np.uint8)
    expect_function(
        to_vector,
        right=lambda image, threshold: (image < threshold).astype(int).ravel(),
        cases=[
            {"image": image, "threshold": threshold}
            for image, threshold in [(wide, 150), (wide, 128), (tall, 50), (tall, 255)]
        ],
        mistakes=[
            (lambda image, threshold: image < threshold, say("That is still a table. Flatten it.")),
            (
                lambda image, threshold: (image < threshold).reshape(1, -1),
                say("That is a table with one row. A vector has only one axis."),
            ),
            (
                lambda image, threshold: (image > threshold).ravel(),
                say(
                    "That marks the pixels above the threshold. Ink is dark, so its values are low."
                ),
            ),
            (
                lambda image, threshold: (image >= threshold).ravel(),
                say("Ink and paper are swapped. Ink is dark, so its values are low."),
            ),
            (
                lambda image, threshold: (image <= threshold).ravel(),
                say("A pixel equal to the threshold is paper, not ink."),
            ),
            (
                lambda image, threshold: (image < threshold).T.ravel(),
                say("That goes column by column. Flatten row by row."),
            ),
            (
                lambda image, threshold: image.ravel(),
                say("Those are still the gray values. Compare them with the threshold."),
            ),
        ],
    )
    return say("Resize first, and you have the classic recipe.")


@exercise
def check_my_threshold(my_threshold: Function) -> str:
    noise = np.random.default_rng(0).integers(-3, 4, IS_INK.shape)
    pages = [np.where(IS_INK, ink, paper) for ink, paper in [(3, 252), (10, 110), (160, 240)]]
    wraps = say("A sum of `uint8` values wraps around past 255. Apply `int()` to each first.")
    expect_rule(
        my_threshold,
        rule=threshold_fault,
        cases=[{"image": (page + noise).astype(np.uint8)} for page in pages],
        mistakes=[
            (lambda image: (image.min() + image.max()) / 2, wraps),
            (lambda image: (image.min() + image.max()) // 2, wraps),
        ],
        read=read_number,
    )
    return say("A rule that measures the page survives changes that break any fixed number.")


def threshold_fault(threshold: Any, image: NDArray) -> str | None:
    if not is_number(threshold):
        return say("The threshold should be one number.")
    ink, paper = int(image[IS_INK].max()), int(image[~IS_INK].min())
    if not ink < threshold:
        return say("The ink here is as light as {ink}, which is not below your threshold.", ink=ink)
    if paper < threshold:
        return say(
            "The paper here is as dark as {paper}, which is below your threshold.", paper=paper
        )
    return None
