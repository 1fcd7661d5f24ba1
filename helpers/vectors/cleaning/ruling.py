"""Take away the lines of ruled or squared paper."""

import numpy as np

from helpers.images.shapes import fill_dips, window_max, window_min
from helpers.images.sheet import is_photo
from helpers.vectors.cleaning.lines import Ruling, crop_lines, measure_ruling, page_lines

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


def remove_shreds(left: np.ndarray, across: Ruling | None, down: Ruling | None) -> np.ndarray:
    """Keep the parts of `left` that lie near sure ink: darker or thicker than the ruling.

    `left` is the (height, width) uint8 page without the lines that could be followed. Where grain
    or shade has broken a line up, shreds of it remain.
    """
    found = [ruling for ruling in (across, down) if ruling]
    if not found:
        return left
    shade, wider = max(each.shade for each in found), max(each.thickness for each in found) + 2
    marked = (left > 0.4 * shade).view(np.uint8)
    thick = np.pad(window_min(marked, wider), (wider // 2, (wider - 1) // 2))
    sure = thick | (left > 1.5 * shade)
    if np.count_nonzero(sure) >= max(left.shape) / 20:
        reach = wider + max(left.shape) // 100
        return left * window_max(sure, 2 * reach + 1)[reach:-reach, reach:-reach]
    # A pen as fine and pale as the lines still shows, where it runs at right angles to them.
    if len(found) == 1 and _has_upright_mark(marked if across else marked.T, 3 * wider):
        return left
    return np.zeros_like(left)


def _has_upright_mark(marked: np.ndarray, length: int) -> bool:
    """Whether any column, give or take a pixel, is marked for `length` rows in a row."""
    totals = (marked[:, :-2] | marked[:, 1:-1] | marked[:, 2:]).cumsum(axis=0, dtype=np.int32)
    return bool((totals[length:] - totals[:-length] == length).any())
