"""Figures about choosing k."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from numpy.typing import NDArray

from helpers.language import say, to_say
from helpers.plots.parts import draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, OTHER, TEST, TRAIN, TRUTH, WRONG

ROLES = {to_say("training"): TRAIN, to_say("validation"): OTHER, to_say("test"): TEST}


def plot_three_sets() -> Picture:
    """The three jobs that data can do."""
    picture = Picture(say("Training, validation and test set, and the job of each"), height=2.0)
    axes = picture.subplots()
    jobs = [
        (0, 6, say("training set\nfits one model for each k")),
        (6, 2, say("validation set\nchooses k")),
        (8, 2, say("test set\ngrades")),
    ]
    for color, (start, width, job) in zip(ROLES.values(), jobs, strict=True):
        axes.barh(0, width, left=start, color=color, edgecolor="white", linewidth=4)
        axes.text(start + width / 2, 0, job, ha="center", va="center", size=16)
    axes.set(title=say("Three sets, three jobs"), xlim=(0, 10))
    axes.set_axis_off()
    return picture


def plot_validation_curve(ks: Sequence[int], curve: NDArray, truths: NDArray | None) -> Picture:
    """The CV accuracy for each k with its winner, against the truth for each k."""
    picture = Picture(
        say("The validation curve")
        if truths is None
        else say("The validation curve, and the truth for each k")
    )
    axes = picture.subplots()
    axes.plot(ks, curve, "o-", color=ESTIMATE, label=say("10-fold CV"))
    if truths is not None:
        axes.plot(ks, truths, "--", color=TRUTH, label=say("truth"))
    top = int(curve.argmax())
    axes.plot(ks[top], curve[top], "o", ms=18, mfc="none", mec=WRONG, mew=3, label=say("winner"))
    label_k_axes(axes, say("The validation curve"), score_limits(curve, truths))
    picture.legend_below()
    return picture


def plot_chance_curves(ks: Sequence[int], curves: NDArray) -> Picture:
    """Validation curves on two classes of meaningless labels, each with its highest point."""
    picture = Picture(say("Validation curves on shuffled labels, and the winner of each"))
    axes = picture.subplots()
    lines = axes.plot(ks, curves.T, color=FAINT, linewidth=1)
    lines[0].set_label(say("one shuffle"))
    winners = curves.max(axis=1)
    axes.plot(
        np.take(ks, curves.argmax(axis=1)), winners, "o", color=WRONG, label=say("its winner")
    )
    axes.axhline(winners.mean(), color=WRONG, label=say("mean of the winners"))
    draw_truth(axes, 0.5)
    label_k_axes(axes, say("Validation curves with nothing to learn"), score_limits(curves))
    picture.legend_below()
    return picture


def label_k_axes(axes: Axes, title: str, limits: tuple[float, float]) -> None:
    axes.set(title=title, xlabel=say("k (neighbors)"), ylabel=say("accuracy"), ylim=limits)
    axes.locator_params(axis="x", integer=True)


def plot_nested_folds() -> Picture:
    """The outer loop, and the inner loop that runs on one outer training set."""
    picture = Picture(say("Nested CV: an inner loop inside each outer training set"), height=3.8)
    outer, inner = picture.subplots(1, 2, sharey=True)
    for row in range(5):
        is_held = np.arange(5) == row
        for axes, width, held in [(outer, 1, TEST), (inner, 0.8, OTHER)]:
            colors = np.where(is_held, held, TRAIN)
            axes.barh(row, width, 0.8, width * np.arange(5), color=colors, ec="white", lw=2)
    outer.barh(4, 4, 0.8, fill=False, edgecolor="black", linewidth=2.5)
    inner.barh(2, 4, 5, fill=False, edgecolor="black", linewidth=2.5)
    inner.text(4.55, 2, say("outer\ntest fold:\nnot here"), ha="center", va="center", size=13)
    outer.set(title=say("Outer loop: grades the choice"), ylim=(4.7, -0.7))
    inner.set(title=say("Inner loop on the framed rows: chooses k"))
    for axes in (outer, inner):
        axes.set_xlim(-0.1, 5.1)
        axes.set_axis_off()
    handles = [Patch(color=color, label=say(role)) for role, color in ROLES.items()]
    picture.legend(handles=handles, loc="outside lower center", ncols=3)
    return picture
