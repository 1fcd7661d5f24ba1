"""Move the size and the threshold of the classic recipe, and watch the vector and the score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.data.dataset import Dataset
from helpers.explorers.controls import choice_slider, switch
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.metrics import accuracy
from helpers.models.knn import knn_predict
from helpers.plots.images import as_gray
from helpers.plots.parts import draw_image
from helpers.plots.picture import Picture
from helpers.plots.style import TEST
from helpers.vectors.binary import binarize, flatten, resize

SIZES = [2, 3, 5, 8, 12, 20, 28]
THRESHOLDS = range(15, 256, 10)


def explore_binary(examples: Dataset, questions: Dataset, on_gray: Sequence[NDArray]) -> Explorer:
    """The model learns from `examples`. It is asked `questions`, or their copies `on_gray`."""
    taught = at_each_size(examples.images)
    asked = {False: at_each_size(questions.images), True: at_each_size(on_gray)}
    shown = len(questions) // 2

    picture = Picture(say("Size and threshold explorer"), height=3.2)
    *panels, score_axes = picture.subplots(1, 4, width_ratios=[3, 3, 3, 1])
    draw_image(panels[0], questions.images[shown], say("an original question"))
    for axes, title in zip(panels[1:], [say("resize"), say("binarize")], strict=True):
        draw_image(axes, np.zeros((1, 1)), title)  # fixes the extent, whatever the size
        axes.images[0].set(animated=True, interpolation="none")
        axes.spines[:].set_position(("outward", 1))
    (bar,) = score_axes.bar([0], [0], color=TEST, animated=True)
    score_axes.set(title=say("accuracy"), xticks=[], xlim=(-0.6, 0.6), ylim=(0, 1))

    def update(size: int, threshold: int, gray_paper: bool) -> str:
        small = asked[gray_paper][size]
        X, X_asked = (flatten(binarize(grids, threshold)) for grids in (taught[size], small))
        score = accuracy(questions.labels, knn_predict(X, examples.labels, X_asked))
        panels[1].images[0].set_data(small[shown])
        panels[2].images[0].set_data(as_gray(X_asked[shown]).reshape(size, size))
        bar.set_height(score)
        return say(
            "This vector has {features} features, and {ink} of them are ink. "
            "Accuracy on all {n} questions: {score:.3f}.",
            features=size * size,
            ink=X_asked[shown].sum(),
            n=len(questions),
            score=score,
        )

    return Explorer(
        picture,
        update,
        size=choice_slider(SIZES, start=20),
        threshold=choice_slider(THRESHOLDS, start=255),
        gray_paper=switch(False),
    )


def at_each_size(images: Sequence[NDArray]) -> dict[int, NDArray]:
    """For each size, the resized images as one (n, size, size) array."""
    return {size: np.array([resize(image, size) for image in images]) for size in SIZES}
