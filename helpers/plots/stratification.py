"""Figures about rare classes and stratified splits."""

from collections.abc import Mapping

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from helpers.language import say
from helpers.plots.names import short_names
from helpers.plots.parts import SplitGrid, name_columns
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, TEST, TRAIN, WRONG
from helpers.splits.folds import Split


def plot_rare_in_test(counts: ArrayLike, n_rare: int) -> Picture:
    """How often 0, 1, 2, ... of the rare images landed in the test set."""
    splits = np.bincount(counts, minlength=n_rare + 1)
    picture = Picture(say("How many rare images each split tests"), height=3.4)
    axes = picture.subplots()
    shares = splits / splits.sum()
    bars = axes.bar(range(len(splits)), shares, color=[WRONG] + [ESTIMATE] * n_rare)
    axes.bar_label(bars, fmt="{:.2f}")
    axes.set_title(say("Where the rare class went in {n} splits", n=splits.sum()))
    axes.set_xticks(range(len(splits)))
    axes.set(xlabel=say("rare images in the test set"), ylabel=say("share of splits"))
    axes.margins(y=0.15)
    return picture


def plot_class_cuts(y: NDArray, splits: Mapping[str, Split]) -> Picture:
    """Where each split cuts each class, with the counts. Of many classes, the ten smallest."""
    names, sizes = np.unique(y, return_counts=True)
    classes, short = np.sort(names[np.argsort(sizes, kind="stable")[:10]]), short_names(names, 1.0)
    if len(classes) == len(names):
        picture = Picture(say("Training and test images of each class"))
    else:
        title = say("Training and test images of the 10 smallest of {n} classes", n=len(names))
        picture = Picture(title)
        picture.suptitle(title)
    for axes, (name, split) in zip(
        picture.subplots(1, 2, sharey=True), splits.items(), strict=True
    ):
        train, test = ((y[rows] == classes[:, None]).sum(axis=1) for rows in split)
        places = np.arange(len(classes))
        bars = [
            axes.bar(places, train, color=TRAIN, label=say("training")),
            axes.bar(places, test, bottom=train, color=TEST, label=say("test")),
        ]
        axes.bar_label(bars[1], labels=test, size=13)
        axes.set(
            title=name, xlabel=say("class (above its bar: images tested)"), ylabel=say("images")
        )
        name_columns(axes, [short[str(label)] for label in classes], width=4.0)
        axes.set_ylim(0, 1.15 * (train + test).max())  # room for the counts
        axes.locator_params(axis="y", integer=True)
        axes.label_outer()
    picture.legend(handles=bars, loc="outside lower center", ncols=2)
    return picture


def rare_rings(grid: SplitGrid) -> Line2D:
    """A layer of rings, to mark the rare class on a grid."""
    rings = grid.layer("o", INK, say("rare"), scale=1.6)
    rings.set(markerfacecolor="none", markeredgewidth=1.5, clip_on=False)
    return rings
