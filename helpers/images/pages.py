"""Pick the one picture that a file stands for, and refuse a file of several pages."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

FAINTEST_MARK = 12  # Gray levels. A frame with nothing stronger is empty.
PREVIEW_NOISE = 40  # Gray levels by which resizing and compression may change a preview.


class SeveralPages(Exception):
    """Reading the file as one image would lose the others."""


def only_page(pages: Iterable[Image.Image]) -> Image.Image:
    """The page among some gray pictures, of which all the others must be its previews."""
    pages = iter(pages)
    page = next(pages)
    for other in pages:
        page, other = (page, other) if page.width >= other.width else (other, page)
        if not _is_preview(other, page):
            raise SeveralPages
    return page


def first_drawing(frames: Iterable[Image.Image]) -> Image.Image:
    """An animation's first picture or, if later frames go on drawing it, the finished one."""
    frames = iter(frames)
    drawing = next(frames)
    before = _marks(drawing)
    for frame in frames:
        after = _marks(frame)
        if after.sum() > before.sum() and (before & ~after).sum() <= 0.02 * before.sum():
            drawing, before = frame, after
    return drawing


def _marks(frame: Image.Image) -> np.ndarray:
    """The pixels that stand out from the usual shade."""
    shades = np.asarray(frame)
    return np.asarray(abs(shades - np.median(shades)) > max(_contrast(frame) / 2, FAINTEST_MARK))


def _is_preview(small: Image.Image, page: Image.Image) -> bool:
    """Whether it is a copy of the page, at half the size or less. Not all programs mark those."""
    scale = small.width / page.width
    if scale > 0.5 or abs(small.height - scale * page.height) > 2:
        return False
    small = small.reduce(2)  # This evens out the differences between ways of resizing.
    copy = page.resize(small.size, Image.Resampling.BOX)
    return _difference(small, copy) <= min(PREVIEW_NOISE, _contrast(copy) / 2)


def _contrast(picture: Image.Image) -> int:
    return int(np.ptp(np.asarray(picture)))


def _difference(a: Image.Image, b: Image.Image) -> int:
    return int(abs(np.asarray(a, np.int16) - np.asarray(b)).max())
