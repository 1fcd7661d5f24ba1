"""A sheet of images with captions."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from helpers.checks import check_count, check_same_length
from helpers.language import say
from helpers.plots.names import short_names
from helpers.plots.picture import Picture
from helpers.plots.style import FAINT, INK, NAME_SIZE, WRONG

# Lengths are in inches.
WIDTH, TALLEST = 9.7, 4.4
TITLE, CAPTION_LINE, GAP = 0.5, 0.25, 0.1
LARGEST_TILE = 2.2


def plot_gallery(
    images: Sequence[NDArray] | NDArray,
    captions: Sequence[object] | NDArray | None = None,
    *,
    title: str,
    columns: int = 10,
    wrong: Sequence[bool] | NDArray | None = None,
) -> Picture:
    """Images of any sizes, read like text, each above its caption; `wrong` ones in WRONG's color.

    A caption may have several lines. Long ones are cut short, but stay distinct.
    About three rows with captions, or six without, fill the picture.
    """
    texts = [""] * len(images) if captions is None else [str(each) for each in captions]
    marks = [False] * len(images) if wrong is None else wrong
    check_same_length(images=images, captions=texts, wrong=marks)
    check_count("columns", columns)
    columns = max(min(columns, len(images)), 1)
    rows = math.ceil(len(images) / columns)
    below = GAP + CAPTION_LINE * max((len(text.splitlines()) for text in texts), default=0)
    short = short_names(
        [line for text in texts for line in text.splitlines()], caption_room(columns)
    )
    pitch = caption_room(columns) + GAP / 2
    side = min(pitch - GAP, (TALLEST - TITLE) / max(rows, 1) - below, LARGEST_TILE)
    if side < 2 * GAP:
        raise ValueError(
            say("{n} rows of images don't fit. Show fewer, or raise `columns`.", n=rows)
        )
    if not any(texts):
        pitch = side + GAP

    height = TITLE + rows * (side + below)
    picture = Picture(title, height=height)
    picture.set_layout_engine("none")
    axes = picture.add_axes((0, 0, 1, 1), xlim=(-5, 5), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(0, TITLE / 2, title, size=16, ha="center", va="center")
    for at, (image, text, mark) in enumerate(zip(images, texts, marks, strict=True)):
        row, column = divmod(at, columns)
        x, y = (column - (columns - 1) / 2) * pitch, TITLE + row * (side + below)
        draw_tile(axes, image, (x, y + side / 2), side, WRONG if mark else FAINT)
        lines = [short[line] for line in text.splitlines()]
        caption = axes.text(x, y + side + GAP / 2, "\n".join(lines))
        caption.set(color=WRONG if mark else INK, size=NAME_SIZE, ha="center", va="top")
    return picture


def draw_tile(
    axes: Axes, image: NDArray, center: tuple[float, float], side: float, color: str = FAINT
) -> None:
    """One image in a square frame, its shape kept, on axes whose y runs downward."""
    x, y = center
    down, across = (side / 2 * length / max(image.shape) for length in image.shape)
    extent = (x - across, x + across, y + down, y - down)
    axes.imshow(image, cmap="gray", vmin=0, vmax=255, extent=extent, aspect="auto")
    frame = Rectangle((x - side / 2, y - side / 2), side, side, fill=False, edgecolor=color)
    axes.add_artist(frame).set(linewidth=1 if color == FAINT else 2.5)


def caption_room(columns: int) -> float:
    """How many inches wide a caption may be."""
    return min(WIDTH / columns, LARGEST_TILE + 4 * GAP) - GAP / 2
