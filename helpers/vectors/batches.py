"""Check images, and stack those of similar size so that NumPy handles many in one call."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import say
from helpers.text import sentences

BATCH_CELLS = 2**17  # Small enough for a batch to stay in the processor's cache.


def as_image(image: ArrayLike, number: int | None = None) -> np.ndarray:
    """The image as a (height, width) uint8 array, or a ValueError that says why it isn't one."""
    pixels = np.asarray(image)
    if pixels.ndim != 2 or pixels.size == 0 or getattr(image, "mode", "L") != "L":
        if pixels.ndim:
            fault = say(
                "{name} must be a gray array of shape (height, width), but it has shape {shape}.",
                name=_name(number),
                shape=pixels.shape,
            )
        else:
            fault = say(
                "{name} must be a gray array of shape (height, width), but it is a {kind}.",
                name=_name(number),
                kind=type(image).__name__,
            )
        remedy = say("read_image(path) gives such an array for any picture, in color or not.")
        raise ValueError(sentences(fault, remedy))
    if pixels.dtype == np.uint8:
        return pixels
    if pixels.dtype.kind not in "iuf" or not (pixels.min() >= 0 and 1 < pixels.max() <= 255):
        raise ValueError(
            say(
                "{name} must hold gray levels from 0 (black) to 255 (white), not {dtype} values "
                "on another scale. If they run from 0 to 1, multiply them by 255.",
                name=_name(number),
                dtype=pixels.dtype,
            )
        )
    return np.rint(pixels).astype(np.uint8)


def _name(number: int | None) -> str:
    return "image" if number is None else say("Image {number}", number=number)


def as_images(images: Iterable[ArrayLike]) -> list[np.ndarray]:
    """A list of checked images."""
    if isinstance(images, str) or not isinstance(images, Iterable):
        raise ValueError(
            say(
                "images must be a list of images, not a {kind}. Pass dataset.images, or "
                "[read_image(path)].",
                kind=type(images).__name__,
            )
        )
    if isinstance(images, np.ndarray) and images.dtype != object:
        is_color = images.ndim == 3 and images.shape[2] in (3, 4) and images.shape[1] > 4
        if images.ndim == 2 or is_color:
            raise ValueError(
                say(
                    "An array of shape {shape} looks like one image, not a list of gray images. "
                    "Pass [image], or [read_image(path)] if it is in color.",
                    shape=images.shape,
                )
            )
    return [as_image(image, i) for i, image in enumerate(images)]


def batches(images: Sequence[np.ndarray], grid_cells: int) -> Iterator[list[int]]:
    """The images' positions, in groups of similar shape that each fill about BATCH_CELLS."""
    by_shape = defaultdict(list)
    for i, image in enumerate(images):
        height, width = image.shape
        by_shape[height // 16 + 1, width // 16 + 1].append(i)
    for (rows, columns), members in by_shape.items():
        count = BATCH_CELLS // max(rows * columns * 16 * 16, grid_cells) + 1
        for start in range(0, len(members), count):
            yield members[start : start + count]


def stack(images: Sequence[np.ndarray], fill: int) -> np.ndarray:
    """One (n, height, width) array, with `fill` below and to the right of the smaller images."""
    heights, widths = zip(*(image.shape for image in images), strict=True)
    stacked = np.full((len(images), max(heights), max(widths)), fill, dtype=np.uint8)
    for layer, image, height, width in zip(stacked, images, heights, widths, strict=True):
        layer[:height, :width] = image
    return stacked
