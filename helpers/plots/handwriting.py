"""Figures about stroke features, and about a report's mistakes."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.data.dataset import Dataset
from helpers.evaluation.duplicates import nearest_other
from helpers.evaluation.result import Result
from helpers.language import say
from helpers.plots.gallery import caption_room, plot_gallery
from helpers.plots.images import as_gray
from helpers.plots.names import short_names, text_width
from helpers.plots.parts import draw_image, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, OTHER

ARROWS = "→↘↓↙←↖↑↗"
MOST_MISTAKES = 20


def plot_recipes_by_k(ks: Sequence[int], scores: Mapping[str, NDArray]) -> Picture:
    """The accuracy of two recipes at each k."""
    picture = Picture(say("The accuracy of two recipes at each k"), height=3.5)
    axes = picture.subplots()
    looks = (OTHER, 11), (ESTIMATE, 6)  # both show where they score the same
    for (recipe, curve), (color, size) in zip(scores.items(), looks, strict=True):
        axes.plot(ks, curve, "o-", color=color, markersize=size, label=f'"{recipe}"')
    axes.set_title(say("The same images and the same KNN, with different features"))
    axes.set(
        xlabel=say("k"), ylabel=say("LOO accuracy"), xticks=ks, ylim=score_limits(*scores.values())
    )
    picture.legend_below()
    return picture


def plot_tiny_images(**grids: NDArray) -> Picture:
    """Named grids of zeros and ones, with a line around every pixel."""
    picture = Picture(say("Tiny images of one stroke each"), height=2.6)
    for axes, (name, grid) in zip(picture.subplots(1, len(grids)), grids.items(), strict=True):
        axes.pcolormesh(grid[::-1], cmap="gray_r", edgecolors=FAINT)
        axes.set(title=say("the image {name}", name=name), aspect="equal")
        axes.set_axis_off()
    return picture


def plot_directions(grid: NDArray, planes: NDArray, zones: NDArray) -> Picture:
    """A character, its 8 planes of edges, and below each its zones."""
    description = say("A character's edges in 8 directions, and their sums in zones")
    picture = Picture(description, height=2.7)
    picture.set_layout_engine("none")
    draw_image(picture.add_axes((0.01, 0.1, 0.17, 0.6)), as_gray(grid), say("the ink"))
    margins = {"left": 0.225, "right": 0.99, "bottom": 0.03, "top": 0.75, "wspace": 0.06}
    upper, lower = picture.subplots(2, 8, gridspec_kw=margins | {"hspace": 0.06})
    for at, (plane, zone) in enumerate(zip(as_gray(planes), as_gray(zones), strict=True)):
        draw_image(upper[at], plane, ARROWS[at])
        draw_image(lower[at], zone)
    upper[0].set_ylabel(say("edges"))
    lower[0].set_ylabel(say("zones"))
    picture.suptitle(say("The direction in which the ink grows"), x=0.6)
    return picture


def plot_nearest_by_recipe(data: Dataset, vectors: Mapping[str, NDArray]) -> Picture:
    """Images whose nearest neighbor is of another class under the first of two recipes, if any."""
    others = [nearest_other(X) for X in vectors.values()]
    shuffled = np.random.default_rng(0).permutation(len(data))
    is_right = data.labels[others[0]] == data.labels
    shown = shuffled[np.argsort(is_right[shuffled], kind="stable")[:9]]
    rows = np.array([shown, *(other[shown] for other in others)])
    labels = data.labels[rows]
    first, second = vectors
    title = say(
        'An image, and below it its nearest neighbor by "{first}", then by "{second}"',
        first=first,
        second=second,
    )
    short = short_names(data.labels, caption_room(len(shown)))
    return plot_gallery(
        [data.images[row] for row in rows.ravel()],
        [short[label] for label in labels.ravel()],
        title=title,
        columns=len(shown),
        wrong=(labels != labels[0]).ravel(),
    )


def plot_mistakes(dataset: Dataset, result: Result) -> Picture:
    """The images that were misread; of many, an even selection."""
    wrong = np.flatnonzero(~result.correct)
    wrong = wrong[np.argsort(result.actual[wrong], kind="stable")]
    shown = wrong[np.linspace(0, len(wrong) - 1, min(len(wrong), MOST_MISTAKES)).astype(int)]
    if len(wrong) == 0:
        title = say("There are no mistakes to show")
    elif len(shown) == len(wrong):
        title = say("Every mistake: label → what KNN read")
    else:
        title = say(
            "{shown} of {n:,} mistakes: label → what KNN read", shown=len(shown), n=len(wrong)
        )
    short = short_names(dataset.labels, caption_room(10) - text_width("→ "))
    return plot_gallery(
        [dataset.images[row] for row in result.tested[shown]],
        [f"{short[result.actual[at]]}\n→ {short[result.predictions[at]]}" for at in shown],
        title=title,
    )
