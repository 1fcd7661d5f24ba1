"""Several ways of estimating, side by side, against the truth."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import say
from helpers.plots.parts import draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK


def plot_estimates(scores: Mapping[str, ArrayLike], truth: float | None, title: str) -> Picture:
    """One row per method, one dot per estimate."""
    picture = Picture(title, height=min(2.2 + 0.5 * len(scores), 4.4))
    axes = picture.subplots()
    rng = np.random.default_rng(0)
    for row, values in enumerate(map(np.asarray, scores.values())):
        heights = row + rng.uniform(-0.25, 0.25, len(values))  # so that equal scores stay apart
        dots = axes.plot(values, heights, "o", color=ESTIMATE, alpha=0.45, mew=0)
        mean = axes.plot([values.mean()] * 2, [row - 0.38, row + 0.38], color=INK, lw=3)
    dots[0].set_label(say("one estimate"))
    mean[0].set_label(say("their mean"))
    draw_truth(axes, truth, vertical=True)
    axes.set_yticks(range(len(scores)), list(scores))
    axes.set(xlim=score_limits(*scores.values(), truth), ylim=(len(scores) - 0.5, -0.5))
    axes.set(title=title, xlabel=say("accuracy"))
    picture.legend_below()
    return picture
