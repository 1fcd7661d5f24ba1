"""Figures about K-fold and leave-one-out."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.result import Result
from helpers.language import say
from helpers.plots.names import short_names, text_width
from helpers.plots.parts import draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, NAME_SIZE, TEST, TRAIN, WRONG
from helpers.splits.folds import Folds

# Lengths are in inches.
NARROWEST = 4.0  # of the fold diagrams
LINE = 0.22  # the height of a line of text
GAP = 0.05  # between two names


class FoldDiagram:
    """One band per split, from the first down to the last, and one column per image."""

    def __init__(self, axes: Axes, y: NDArray, *, animated: bool = False) -> None:
        axes.add_patch(Rectangle((0, 0), len(y), 1, color=TRAIN, alpha=0.55, label=say("training")))
        self.tests = PolyCollection([], facecolor=TEST, lw=0, label=say("test"), animated=animated)
        axes.add_collection(self.tests, autolim=False)
        (self.gaps,) = axes.plot([], [], color="white", linewidth=2, animated=animated)
        (self.crosses,) = axes.plot([], [], "x", color=INK, mew=2, ms=7, animated=animated)
        axes.set(xlim=(0, len(y)), ylim=(1, 0), ylabel=say("split"))
        axes.set_yticks([0.03, 0.97], [say("first"), say("last")])
        axes.yaxis.labelpad = -25
        axes.tick_params(axis="y", length=0)
        axes.spines[:].set_visible(False)
        label_rows(axes, y)

    def show(self, folds: Folds, mistakes: NDArray | Sequence[int] = ()) -> None:
        """Color each split's test rows, and cross out the rows in `mistakes`."""
        n, height = len(folds.fold_of), 1 / len(folds)
        corners = np.array([[0, 0], [1, 0], [1, height], [0, height]])
        places = np.column_stack([np.arange(n), folds.fold_of * height])
        self.tests.set_verts(places[:, None] + corners)
        between = np.arange(1, len(folds)) * height if len(folds) <= 30 else np.array([])
        self.gaps.set_data(np.tile([0, n, np.nan], len(between)), np.repeat(between, 3))
        self.crosses.set_data(*(places[np.asarray(mistakes, dtype=int)] + [0.5, height / 2]).T)


def label_rows(axes: Axes, y: NDArray) -> None:
    """Name the classes under the diagram if each is in one block, or else number the rows."""
    edges = np.flatnonzero(np.concatenate([[True], y[1:] != y[:-1], [True]]))
    short = short_names(y, room=0.7)
    if len(edges) - 1 > len(short):
        axes.set_xlabel(say("row"))
        return
    names = np.array([short[str(label)] for label in y[edges[:-1]]])
    middles, sizes = (edges[:-1] + edges[1:]) / 2, np.diff(edges)
    inches, widest = middles / len(y) * NARROWEST, max(map(text_width, names)) + GAP
    crowded = widest > LINE and bool(np.any(np.diff(inches) < widest))
    turned = crowded and max(map(len, names)) > 1  # on its side, 一 would read as 丨
    named = far_enough_apart(inches, sizes, LINE if turned else widest)
    axes.set_xticks(edges, [""] * len(edges))
    axes.set_xticks(middles[named], names[named], minor=True, size=NAME_SIZE, rotation=90 * turned)
    axes.tick_params(axis="x", which="major", length=6)
    axes.tick_params(axis="x", which="minor", length=0, pad=7)
    if named.all():
        axes.set_xlabel(say("the images, sorted by class"))
    else:
        axes.set_xlabel(
            say("sorted by class ({named} of the {n} are named)", named=named.sum(), n=len(names))
        )


def far_enough_apart(places: NDArray, sizes: NDArray, distance: float) -> NDArray:
    """True for each class that has room for its name. The largest classes are served first."""
    named = np.zeros(len(places), dtype=bool)
    for at in np.argsort(-sizes, kind="stable"):
        named[at] = np.all(abs(places[named] - places[at]) >= distance)
    return named


def plot_folds(y: NDArray, partitions: Mapping[str, Folds]) -> Picture:
    """The fold diagram of each partition, under its title."""
    picture = Picture(say("; ").join(partitions), height=3.6)  # Translators: between two titles
    panels = picture.subplots(1, len(partitions), squeeze=False)[0]
    for axes, (title, folds) in zip(panels, partitions.items(), strict=True):
        FoldDiagram(axes, y).show(folds)
        axes.set_title(title)
    picture.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return picture


def plot_fold_scores(result: Result, truth: float | None) -> Picture:
    """Each fold's score, their mean and the truth."""
    scores = result.fold_scores
    picture = Picture(say("The scores of {n} folds", n=len(scores)), height=3.6)
    axes = picture.subplots()
    size = 10 if len(scores) <= 30 else 5
    axes.plot(scores, "o", c=TEST, ms=size, label=say("one fold's score"))
    axes.axhline(scores.mean(), color=ESTIMATE, label=say("their mean"))
    draw_truth(axes, truth)
    axes.set(title=picture.description, xlabel=say("fold"), ylabel=say("accuracy"))
    axes.set_ylim(score_limits(scores, truth))
    axes.locator_params(axis="x", integer=True)
    picture.legend_below()
    return picture


def plot_zigzag(
    n_folds: Sequence[int], unshuffled: ArrayLike, shuffled: ArrayLike, truth: float | None
) -> Picture:
    """The estimate for each number of folds, with and without a shuffle."""
    picture = Picture(say("K-fold on data that is sorted by class"))
    axes = picture.subplots()
    axes.plot(n_folds, shuffled, "o-", color=ESTIMATE, label=say("shuffled"))
    axes.plot(n_folds, unshuffled, "s-", color=WRONG, label=say("not shuffled"))
    draw_truth(axes, truth)
    axes.set(title=picture.description, xlabel=say("n_folds"), ylabel=say("accuracy"))
    axes.set(xticks=n_folds, ylim=(-0.05, 1.05))
    picture.legend_below()
    return picture
