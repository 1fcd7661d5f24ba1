"""Pieces that many figures share."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps

from helpers.language import say
from helpers.plots.names import text_width
from helpers.plots.style import FAINT, INK, NAME_SIZE, TEST, TRAIN, TRUTH
from helpers.splits.folds import Split


def draw_truth(
    axes: Axes, truth: float | None, *, vertical: bool = False, animated: bool = False
) -> Line2D | None:
    """The dashed green line that estimates are held against; nothing, if it is unknown."""
    if truth is None:
        return None
    draw = axes.axvline if vertical else axes.axhline
    return draw(truth, color=TRUTH, linestyle="--", label=say("truth"), animated=animated)


def score_limits(*scores: ArrayLike | None) -> tuple[float, float]:
    """Axis limits with a little air around all the given accuracies."""
    values = np.concatenate([np.ravel(each) for each in scores if each is not None])
    margin = max(0.1 * np.ptp(values), 0.02)
    low = max(values.min() - margin, -0.03)
    return low, min(values.max() + margin, 1 + 0.04 * (1 - low))  # no room for a tick above 1


def draw_image(axes: Axes, image: NDArray, title: str = "") -> None:
    """One image, dark on light, in a thin frame."""
    axes.imshow(image, cmap="gray", vmin=0, vmax=255)
    axes.set(xticks=[], yticks=[], title=title)
    axes.spines[:].set(visible=True, color=FAINT)


def framed(image: NDArray, side: int, color: str = FAINT, width: int = 1) -> Image.Image:
    """A gray image fitted into a (side, side) frame. In RGBA, which matplotlib draws fastest."""
    inner = side - 2 * width
    scale = inner / max(image.shape)
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    fitted = Image.fromarray(image.astype(np.uint8)).resize(size, Image.Resampling.BOX)
    square = ImageOps.pad(fitted, (inner, inner), Image.Resampling.NEAREST, color=255)
    return ImageOps.expand(square.convert("RGBA"), width, color)


def name_columns(axes: Axes, names: Sequence[str], width: float) -> None:
    """Write names under the columns 0, 1, 2, … of axes `width` inches wide; slanted, if need be."""
    axes.set_xticks(range(len(names)), names, size=NAME_SIZE)
    if max(map(text_width, names)) > 0.9 * width / len(names):
        for name in axes.get_xticklabels():
            name.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")


class SplitGrid:
    """One square per sample, read like text, colored by its side of a split."""

    def __init__(self, axes: Axes, n: int, *, animated: bool = False) -> None:
        self.columns = math.ceil(math.sqrt(2 * n))
        rows = math.ceil(n / self.columns)
        axes.set(xlim=(-0.6, self.columns - 0.4), ylim=(rows - 0.4, -0.6), aspect="equal")
        axes.set_axis_off()
        self.size = min(215 / self.columns, 22)
        self.axes, self.animated = axes, animated
        self.layers = [
            self.layer("s", TRAIN, say("training")),
            self.layer("s", TEST, say("test")),
            self.layer("x", INK, say("mistake"), scale=0.65),
        ]

    def layer(self, marker: str, color: str, label: str, scale: float = 1) -> Line2D:
        """An empty set of markers, to `place` on some of the rows."""
        (line,) = self.axes.plot([], [], marker, c=color, label=label, animated=self.animated)
        line.set(markersize=self.size * scale, markeredgewidth=0 if marker == "s" else 2)
        return line

    def place(self, layer: Line2D, rows: NDArray | Sequence[int]) -> None:
        down, across = np.divmod(rows, self.columns)
        layer.set_data(across, down)

    def show(self, split: Split, mistakes: NDArray | Sequence[int] = ()) -> None:
        """Color the squares, and cross out the rows in `mistakes`."""
        for layer, rows in zip(self.layers, (*split, mistakes), strict=True):
            self.place(layer, rows)
