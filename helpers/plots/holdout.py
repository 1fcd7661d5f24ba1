"""Figures about holdout."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.holdout_curves import TRAIN_SIZES
from helpers.evaluation.loop import cross_validate
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.plots.parts import SplitGrid, draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT
from helpers.splits.holdout import holdout


def plot_two_splits(X: NDArray, y: NDArray, seeds: Sequence[int]) -> Picture:
    """The splits that two seeds give, side by side, with the rows that KNN gets wrong."""
    picture = Picture(say("Two holdout splits of the same sample"), height=3.6)
    panels = picture.subplots(1, 2)
    for axes, seed in zip(panels, seeds, strict=True):
        split = holdout(y, seed=seed)
        result = cross_validate(KNNClassifier(), X, y, split)
        SplitGrid(axes, len(y)).show(split, result.mistakes)
        right, n = result.correct.sum(), len(split.test)
        axes.set_title(say("seed {seed}: {right} of {n} right", seed=seed, right=right, n=n))
    picture.suptitle(say("The same images, one square each, split in two ways"))
    picture.legend(handles=panels[0].lines, loc="outside lower center", ncols=3)
    return picture


def plot_scores_by_seed(scores: ArrayLike, truth: float | None) -> Picture:
    """One dot per seed, against the truth."""
    scores = np.asarray(scores)
    picture = Picture(say("The holdout score for each seed"), height=3.6)
    axes = picture.subplots()
    axes.plot(scores, "o", color=ESTIMATE, markersize=9, label=say("holdout score"))
    draw_truth(axes, truth)
    axes.set(
        title=say("Same data, same method: only the seed changes"),
        xlabel=say("seed"),
        ylabel=say("accuracy"),
    )
    axes.set_ylim(score_limits(scores, truth))
    axes.locator_params(axis="x", integer=True)
    picture.legend_below()
    return picture


def plot_holdout_curve(curve: NDArray, truth: float | None) -> Picture:
    """One seed's score at each training size, every point labelled."""
    picture = Picture(say("One seed's holdout score at 16 training sizes"))
    axes = picture.subplots()
    axes.plot(TRAIN_SIZES, curve, "o-", color=ESTIMATE, label=say("holdout score"))
    draw_truth(axes, truth)
    around = np.pad(curve, 1, mode="edge")
    in_dip = curve < (around[:-2] + around[2:]) / 2
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    for size, score, below in zip(TRAIN_SIZES, curve, in_dip, strict=True):
        offset = (0, -20 if below else 11)
        text = f"{score:.2f}"
        label = axes.annotate(text, (size, score), offset, textcoords="offset points")
        label.set(horizontalalignment="center", size=13, bbox=backing)
    low, high = score_limits(curve, truth)
    axes.set_ylim(low - 0.08 * (high - low), high + 0.08 * (high - low))
    axes.set(
        title=say("One seed, 16 places to cut"), xlabel=say("train_size"), ylabel=say("accuracy")
    )
    picture.legend_below()
    return picture


def plot_holdout_curves(curves: NDArray, truth: float | None) -> Picture:
    """Every seed's curve, and their mean."""
    picture = Picture(say("The holdout curves of many seeds, and their mean"))
    axes = picture.subplots()
    draw_curves(axes, curves, truth)
    axes.plot(
        TRAIN_SIZES, curves.mean(axis=0), color=ESTIMATE, linewidth=4, label=say("their mean")
    )
    axes.set_title(say("The holdout score for {n} seeds", n=len(curves)))
    picture.legend_below()
    return picture


def draw_curves(axes: Axes, curves: NDArray, truth: float | None) -> None:
    lines = axes.plot(TRAIN_SIZES, curves.T, color=FAINT, linewidth=1)
    lines[0].set_label(say("one line per seed"))
    draw_truth(axes, truth)
    axes.set(xlabel=say("train_size"), ylabel=say("accuracy"), ylim=score_limits(curves, truth))
