"""Take away the lines of ruled or squared paper."""

import numpy as np

from helpers.images.sheet import is_photo
from helpers.images.windows import fill_dips
from helpers.vectors.lines import crop_lines, page_lines
from helpers.vectors.shreds import remove_shreds
from helpers.vectors.spacing import measure_ruling

FAINTEST_ON_PAGE = 24  # Out of 255. What is left of a page's lines and grain stays below this.


def remove_ruling(ink: np.ndarray, sheet: np.ndarray | None = None) -> np.ndarray:
    """The (height, width) uint8 ink without the lines that are printed on the sheet."""
    sheet = np.ones(ink.shape, bool) if sheet is None else sheet
    across, down = (measure_ruling(ink), measure_ruling(ink.T)) if is_photo(sheet) else (None, None)
    if sheet.all() and not (across or down):
        return _erase(ink, np.maximum(crop_lines(ink), crop_lines(ink.T).T))
    lines = np.maximum(page_lines(ink, sheet, across), page_lines(ink.T, sheet.T, down).T)
    left = remove_shreds(_erase(ink, lines), across, down)
    return left if left.max() >= FAINTEST_ON_PAGE else np.zeros_like(ink)


def _erase(ink: np.ndarray, lines: np.ndarray) -> np.ndarray:
    if not lines.any():
        return ink
    erased = ink * (ink > np.float32(1.35) * lines)
    # That cuts any stroke that is no darker than the line it crosses. Join the pieces again.
    return np.minimum(ink, fill_dips(erased, max(ink.shape) // 60 + 4))
