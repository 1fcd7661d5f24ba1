"""Take away the paper: its shade, its shadows and its grain."""

import numpy as np
from PIL import Image

from helpers.images.polarity import corners, is_bold
from helpers.images.shapes import fill_dips, window_max, window_min
from helpers.images.sheet import LARGEST_SCAN, is_photo, is_tight_crop
from helpers.vectors.cleaning.shadows import with_shadows

FAINTEST_INK = 12  # Out of 255. An image with nothing darker than this is blank.
PALE = 12  # A mark this many times fainter than the darkest ink counts as paper.


def remove_paper(image: np.ndarray, sheet: np.ndarray | None = None) -> np.ndarray:
    """The share of the light that the ink takes: (height, width) uint8, 0 on the paper."""
    sheet = np.ones(image.shape, bool) if sheet is None else sheet
    if sheet.all() and np.mean(image == 255) > 0.1 and is_bold(image):
        return 255 - image  # Such strokes can be too wide to paint over.
    if sheet.all() and is_tight_crop(image):
        # A margin of paper shows that what lies along the edge is narrow.
        paper = estimate_paper(np.pad(image, 3, constant_values=np.median(image)))[3:-3, 3:-3]
    else:
        paper = estimate_paper(image * sheet)
    if is_photo(sheet):
        paper = with_shadows(paper, image * sheet, sheet)
    gap = (paper - image) * sheet
    grain = _grain(gap[sheet])
    if gap.max() < max(1.5 * grain, FAINTEST_INK) or _is_noise(image, int(gap.max())):
        return np.zeros_like(image)
    gap = np.maximum(gap, grain) - np.uint8(grain)
    # Dividing makes ink in the shade as strong as ink in the light, up to a point.
    light = np.maximum(paper, max(paper.max() // 2, 1))
    return (gap.astype(np.uint16) * 255 // light).astype(np.uint8)


def estimate_paper(image: np.ndarray) -> np.ndarray:
    """The page as it would look with nothing on it: every narrow dark mark is painted over."""
    side = max(image.shape)
    is_white = corners(image).count(255) >= 2
    page = image if is_white else _without_glints(image)
    window = max(side // 3, 5)
    paper = fill_dips(page, window)
    if is_white or side <= LARGEST_SCAN:
        paper = np.maximum(paper, _darkest_plausible(page, window))

    # A smaller window also follows narrow shadows, such as a hand's, but only suits a thin pen.
    for window in (side // 8, side // 20):
        if window < 12:
            break
        closer = fill_dips(page, window)
        if _has_sharp_edge(paper - closer, closer - page, step=window // 6):
            break
        paper = closer
    return np.maximum(paper, image)


def _without_glints(image: np.ndarray) -> np.ndarray:
    """Dim the tiny bright spots, which would pass for the paper's shade."""
    if min(image.shape) < 40:  # In a thumbnail or a strip, they may be all the paper there is.
        return image
    dimmed = 255 - fill_dips(255 - image, 3)
    return np.where(image - dimmed > 30, dimmed, image)


def _darkest_plausible(scan: np.ndarray, window: int) -> np.ndarray:
    """A bound under the paper's shade, which keeps strokes along the edge of a tight crop.

    fill_dips leaves whatever lies along an edge, as it should for a shadow or the desk in a photo.
    """
    height, width = scan.shape
    lightest = window_max(scan, window)
    nearby = lightest[window // 2 :, window // 2 :][:height, :width]
    inside = np.s_[window - 1 : height, window - 1 : width]
    lightest_inside = np.full_like(lightest, 255)
    lightest_inside[inside] = lightest[inside]
    return np.minimum(nearby, window_min(lightest_inside, window)) // 16 * 7


def _has_sharp_edge(dropped: np.ndarray, kept: np.ndarray, step: int) -> bool:
    """Whether the marks that a smaller window drops look like strokes, beside those it keeps."""
    pairs = (dropped[step:], dropped[:-step]), (dropped[:, step:], dropped[:, :-step])
    sharpest = max((np.maximum(a, b) - np.minimum(a, b)).max(initial=0) for a, b in pairs)
    return bool(sharpest > max(0.35 * kept.max(), FAINTEST_INK))


def _grain(gap: np.ndarray) -> int:
    """How far grain alone darkens the paper, judged by the lightest pixels: the rest may be ink."""
    counts = np.cumsum(Image.fromarray(gap).histogram())
    low, high = np.searchsorted(counts, [0.03 * gap.size, 0.2 * gap.size])
    return int(high + 3 * (high - low))


def _is_noise(image: np.ndarray, darkest: int) -> bool:
    """Whether the darkest mark is no more than the flicker between neighboring pixels explains."""
    a, b = image.ravel()[1:], image.ravel()[:-1]
    flicker = (np.maximum(a, b) - np.minimum(a, b)).mean()
    return bool(darkest < flicker * (10 if darkest < 4 * FAINTEST_INK else 3.5))
