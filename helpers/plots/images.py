"""Figures about the way from an image to a vector."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import NDArray
from PIL import Image, ImageOps

from helpers.data.dataset import Dataset
from helpers.images.gray import to_gray
from helpers.images.polarity import dark_on_light
from helpers.language import say
from helpers.plots.gallery import plot_gallery
from helpers.plots.parts import draw_image
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK
from helpers.text import joined
from helpers.vectors.recipes import vectorize


def plot_classes(*datasets: Dataset, title: str) -> Picture:
    """One row per data set of ten classes, with the first image of each class."""
    rows = [data.subset(np.unique(data.labels, return_index=True)[1]) for data in datasets]
    images = [image for row in rows for image in row.images]
    return plot_gallery(images, np.concatenate([row.labels for row in rows]), title=title)


def plot_pixels(image: NDArray, height: int = 7, width: int = 11) -> Picture:
    """The image, and the numbers in a patch around its darkest pixel."""
    row, column = np.unravel_index(image.argmin(), image.shape)
    top = max(min(int(row) - height // 2, image.shape[0] - height), 0)
    left = max(min(int(column) - width // 2, image.shape[1] - width), 0)
    patch = image[top : top + height, left : left + width]

    picture = Picture(say("An image, and the numbers in a patch of it"), height=3.8)
    whole, close = picture.subplots(1, 2, width_ratios=[1, 1.5])
    draw_image(whole, image, say("The image"))
    corner = (left - 0.5, top - 0.5)
    whole.add_patch(Rectangle(corner, patch.shape[1], len(patch), fill=False, ec=ESTIMATE, lw=2))
    draw_image(close, patch, say("The pixels in the blue box"))
    for (down, across), value in np.ndenumerate(patch):
        color = "white" if value < 128 else INK
        close.text(across, down, str(value), c=color, size=13, ha="center", va="center")
    return picture


def plot_reading(image: NDArray) -> Picture:
    """The image as if in chalk on a green board, and the steps by which it is read."""
    board = ImageOps.colorize(Image.fromarray(image), black="#FFF3B0", white="#1F5F3F")
    gray = np.array(to_gray(board))
    steps = {
        say("A simulated color photo"): np.array(board),
        say("1. Gray"): gray,
        say("2. Dark ink on light paper"): dark_on_light(gray),
    }
    picture = Picture(say("A color photo, in gray, and as dark ink on light paper"), height=3.0)
    for axes, (title, step) in zip(picture.subplots(1, 3), steps.items(), strict=True):
        draw_image(axes, step, title)
    return picture


def plot_binary_steps(image: NDArray, small: NDArray, bits: NDArray, vector: NDArray) -> Picture:
    return _plot_steps(image, {say("resize"): small, say("binarize"): as_gray(bits)}, vector)


def plot_pixels_steps(image: NDArray, *steps: NDArray, vector: NDArray) -> Picture:
    """`steps` are the ink after find_ink, after center_and_scale and after blur."""
    titles = [say("find_ink"), say("center_and_scale"), say("blur")]
    return _plot_steps(image, dict(zip(titles, map(as_gray, steps), strict=True)), vector)


def _plot_steps(image: NDArray, steps: Mapping[str, NDArray], vector: NDArray) -> Picture:
    picture = Picture(say("From the image to its vector: {steps}", steps=joined(steps)), height=3.7)
    steps = {say("image"): image, **steps}
    panels = picture.subplot_mosaic([list(steps), ["vector"] * len(steps)], height_ratios=[6, 1])
    for title, step in steps.items():
        draw_image(panels[title], step, title)
    title = say("The vector: {n} numbers, one stripe each", n=len(vector))
    draw_image(panels["vector"], as_gray(vector)[None], title)
    panels["vector"].set_aspect("auto")
    return picture


def plot_recipe(originals: Sequence[NDArray], darker: Sequence[NDArray], recipe: str) -> Picture:
    """Four images and their darker copies, each above its vector, folded back into a square."""
    rows = np.linspace(0, len(originals) - 1, 6, dtype=int)[1:5]
    images = [scans[row] for scans in (originals, darker) for row in rows]
    vectors = vectorize(images, recipe)
    side = math.isqrt(vectors.shape[1])
    squares = [as_gray(vector).reshape(side, side) for vector in vectors]
    captions = [say("original")] * 4 + [say("darker")] * 4 + [say("vector")] * 8
    title = say(
        'The "{recipe}" recipe: each image above its vector, folded into a square', recipe=recipe
    )
    return plot_gallery(images + squares, captions, title=title, columns=8)


def as_gray(ink: NDArray) -> NDArray:
    """Amounts of ink as an image: white for none, and black for the most."""
    return np.rint(255 - 255 * (ink / max(ink.max(), 1))).astype(np.uint8)
