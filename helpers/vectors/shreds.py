"""Take away what is left of a notebook's ruling, where grain or shade has broken the lines up."""

import numpy as np

from helpers.images.windows import window_max, window_min
from helpers.vectors.spacing import Ruling


def remove_shreds(left: np.ndarray, across: Ruling | None, down: Ruling | None) -> np.ndarray:
    """Keep the parts of `left` that lie near sure ink: darker or thicker than the ruling.

    `left` is the (height, width) uint8 page without the lines that could be followed.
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
