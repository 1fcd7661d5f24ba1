"""Figures about leakage."""

import numpy as np
from numpy.typing import NDArray

from helpers.data.dataset import Dataset
from helpers.evaluation.duplicates import distance_to_nearest
from helpers.language import say
from helpers.plots.gallery import caption_room, plot_gallery
from helpers.plots.names import short_names
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, WRONG
from helpers.splits.k_fold import as_groups


def plot_chosen_columns(chosen: NDArray, fresh: NDArray, y: NDArray) -> Picture:
    """The selected columns in the rows that they were selected on, and in new rows.

    Both tables are (n, n_features), and y holds two classes, one after the other.
    """
    picture = Picture(
        say("The chosen columns show a pattern in the old rows, and none in new rows")
    )
    first = y == y[0]
    order = np.argsort(chosen[first].mean(axis=0) < chosen[~first].mean(axis=0), kind="stable")
    titles = [say("The rows used for choosing"), say("New rows")]
    panels = picture.subplots(1, 2, sharey=True)
    for axes, table, title in zip(panels, [chosen, fresh], titles, strict=True):
        shades = axes.imshow(table[:, order], cmap="gray_r", vmin=-2, vmax=2, aspect="auto")
        axes.axhline(first.sum() - 0.5, color=WRONG)
        axes.set(title=title, xlabel=say("the {n} chosen columns", n=len(order)), xticks=[])
    middles = [np.flatnonzero(rows).mean() for rows in (first, ~first)]
    panels[0].set_yticks(middles, [say("class {name}", name=name) for name in (y[0], y[-1])])
    picture.colorbar(shades, ax=panels, label=say("value"), ticks=[-2, 0, 2], pad=0.02)
    return picture


def plot_writers(dataset: Dataset) -> Picture:
    """The most common class, writer after writer, with up to nine images from each."""
    labels, counts = np.unique(dataset.labels, return_counts=True)
    common = dataset.subset(dataset.labels == labels[counts == counts.max()][-1])
    writers = as_groups(common.writers)
    each = [np.flatnonzero(writers == name)[:9] for name in np.unique(writers)]
    shown = common.subset(np.concatenate(each)[:27])
    short = short_names(as_groups(dataset.writers), caption_room(9))
    captions = [short[name] for name in as_groups(shown.writers)]
    return plot_gallery(shown.images, captions, title=say("One class, and who wrote it"), columns=9)


def plot_nearest_distances(X: NDArray, X_with_copies: NDArray) -> Picture:
    """How far each row is from its nearest neighbor, without near-copies and with them."""
    picture = Picture(
        say("Distances to the nearest image, without and with near-copies"), height=3.4
    )
    distances = [distance_to_nearest(X), distance_to_nearest(X_with_copies)]
    bins = np.histogram_bin_edges(np.concatenate([[0], *distances]), 30).tolist()
    titles, colors = [say("The sample"), say("With near-copies added")], [ESTIMATE, WRONG]
    panels = picture.subplots(1, 2)
    for axes, values, title, color in zip(panels, distances, titles, colors, strict=True):
        axes.hist(values, bins, color=color)
        axes.set(
            title=title,
            xlabel=say("distance to the nearest other image"),
            ylabel=say("number of images"),
        )
        axes.locator_params(axis="y", integer=True)
    return picture
