"""Pick the one picture that a file stands for, and refuse a file that holds several."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

SAME_SHADE = 12  # Gray levels. Frames that differ by less than the faintest ink are the same.
PREVIEW_NOISE = 40  # Gray levels by which resizing and compression may change a preview.


class SeveralPictures(Exception):
    """Reading the file as one image would lose the others."""


def only_page(pages: Iterable[Image.Image]) -> Image.Image:
    """The page among some gray pictures, of which all the others must be its previews."""
    pages = iter(pages)
    page = next(pages)
    for other in pages:
        page, other = (page, other) if page.width >= other.width else (other, page)
        if not _is_preview(other, page):
            raise SeveralPictures("holds several pages. Save each page as a file of its own.")
    return page


def only_drawing(frames: Iterable[Image.Image]) -> Image.Image:
    """What an animation shows, apart from empty frames and repeats."""
    frames = iter(frames)
    drawing = next(frames)
    for frame in frames:
        if _is_empty(drawing):
            drawing = frame
        elif not _is_empty(frame) and _difference(frame, drawing) >= SAME_SHADE:
            raise SeveralPictures(
                "is an animation of several pictures. Save the frame that you mean as a PNG."
            )
    return drawing


def _is_preview(small: Image.Image, page: Image.Image) -> bool:
    """Whether it is a copy of the page, at half the size or less. Not all programs mark those."""
    scale = small.width / page.width
    if scale > 0.5 or abs(small.height - scale * page.height) > 2:
        return False
    small = small.reduce(2)  # This evens out the differences between ways of resizing.
    copy = page.resize(small.size, Image.Resampling.BOX)
    return _difference(small, copy) <= min(PREVIEW_NOISE, _contrast(copy) / 2)


def _is_empty(frame: Image.Image) -> bool:
    return _contrast(frame) < SAME_SHADE


def _contrast(picture: Image.Image) -> int:
    return int(np.ptp(np.asarray(picture)))


def _difference(a: Image.Image, b: Image.Image) -> int:
    return int(abs(np.asarray(a, np.int16) - np.asarray(b)).max())
