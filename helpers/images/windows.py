"""Sliding-window operations on (height, width) uint8 arrays."""

import numpy as np


def window_max(values: np.ndarray, window: int) -> np.ndarray:
    """The maximum of every square of side `window` that overlaps the array, even by a corner."""
    margin = window - 1
    framed = np.zeros([length + 2 * margin for length in values.shape], np.uint8)
    framed[margin:-margin, margin:-margin] = values
    return _slide(np.maximum, framed, window)


def window_min(values: np.ndarray, window: int) -> np.ndarray:
    """The minimum of every square of side `window` that lies wholly inside the array."""
    return _slide(np.minimum, values, window)


def fill_dips(values: np.ndarray, window: int) -> np.ndarray:
    """Raise every dip narrower than `window` to the level around it. Also called a closing.

    >>> fill_dips(np.array([[9, 1, 9, 1, 1, 9]], dtype=np.uint8), 2)
    array([[9, 9, 9, 1, 1, 9]], dtype=uint8)
    """
    return window_min(window_max(values, window), window)


def _slide(pick: np.ufunc, values: np.ndarray, window: int) -> np.ndarray:
    """Each pass doubles the span covered, so a wide window costs little more than a narrow one."""
    covered = 1
    while covered < window:
        step = min(covered, window - covered)
        values = pick(values[step:], values[:-step])
        values = pick(values[:, step:], values[:, :-step])
        covered += step
    return values
