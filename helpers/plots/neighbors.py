"""Figures about nearest neighbors."""

from collections.abc import Mapping

import numpy as np
from matplotlib.patches import Circle
from numpy.typing import NDArray

from helpers.data.dataset import Dataset
from helpers.language import say
from helpers.models.search import nearest
from helpers.plots.gallery import caption_room, plot_gallery
from helpers.plots.names import short_names, text_width
from helpers.plots.picture import Picture
from helpers.plots.style import FAINT, INK, TEST, TRAIN
from helpers.vectors.recipes import vectorize


def plot_neighbors(known: Dataset, new: Dataset, k: int = 7) -> Picture:
    """Three new images, each followed by its k nearest known images."""
    asked = new.subset(np.linspace(0, len(new) - 1, 5, dtype=int)[1:4])
    found = nearest(vectorize(known.images), vectorize(asked.images), k)
    room = caption_room(k + 1) - text_width(say("new: {label}", label=""))
    short = short_names([*known.labels, *new.labels], room)
    images, captions, wrong = [], [], []
    for image, label, rows in zip(asked.images, asked.labels, found, strict=True):
        neighbors = known.subset(rows)
        images += [image, *neighbors.images]
        captions.append(say("new: {label}", label=short[label]))
        captions += [short[each] for each in neighbors.labels]
        wrong += [False, *(neighbors.labels != label)]
    title = say("A new image, then its {k} nearest neighbors, nearest first", k=k)
    return plot_gallery(images, captions, title=title, columns=k + 1, wrong=wrong)


def plot_two_scores(scores: Mapping[str, tuple[float, float]]) -> Picture:
    """For each named model, a bar for its training accuracy and one for new images."""
    picture = Picture(say("Accuracy on the training data and on new images"), height=3.4)
    axes = picture.subplots()
    places = np.arange(len(scores))
    training, new = np.transpose(list(scores.values()))
    for shift, heights, color, label in [
        (-0.18, training, TRAIN, say("on the training data")),
        (0.18, new, TEST, say("on new images")),
    ]:
        bars = axes.bar(places + shift, heights, 0.34, color=color, label=label)
        axes.bar_label(bars, fmt="%.3f", padding=2)
    axes.set_xticks(places, list(scores))
    axes.set(title=say("Each model, scored in two ways"), ylabel=say("accuracy"), ylim=(0, 1.15))
    picture.legend_below()
    return picture


def plot_points(points: NDArray, labels: NDArray, query: NDArray) -> Picture:
    """Points of two classes on graph paper, and a circle around the query's three nearest."""
    picture = Picture(say("Six labeled points and a new one"), height=4.0)
    axes = picture.subplots()
    for label, marker in zip(np.unique(labels), "os", strict=True):
        across, up = points[labels == label].T
        axes.plot(
            across, up, marker, c=TRAIN, mec=INK, ms=15, label=say("class {label}", label=label)
        )
    for row, (point, label) in enumerate(zip(points, labels, strict=True)):
        offset = (0, -23 if point[1] < query[1] else 12)
        name = f"{row}: {label}"
        axes.annotate(name, point, offset, textcoords="offset points", ha="center")
    axes.plot(*query, "*", c=TEST, mec=INK, ms=24, label=say("new point"))
    radius = np.sort(np.linalg.norm(points - query, axis=1))[2]
    axes.add_patch(
        Circle(tuple(query), radius, fill=False, ls="--", lw=1.5, label=say("the 3 nearest"))
    )
    axes.set(xticks=range(11), yticks=range(9), xlim=(0, 10), ylim=(-0.3, 8.3), aspect="equal")
    axes.set(
        title=say("Six points, each with its row and label"),
        xlabel=say("feature 0"),
        ylabel=say("feature 1"),
    )
    axes.grid(color=FAINT, linewidth=0.5)
    axes.legend(loc="center left", bbox_to_anchor=(1.03, 0.5), labelspacing=1.2)
    return picture
