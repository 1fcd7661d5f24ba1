"""The steps of the "strokes" recipe: which way the edges face, and roughly where.

Each takes one image's array or a stack of them.
"""

import numpy as np

from helpers.vectors.pixels import bell_weights, blur, center_and_scale

ZONES = 7


def fine_grid(ink: np.ndarray, size: int = 20) -> np.ndarray:
    """The ink centered and blurred as for "pixels", but sharper, on a grid 1.5 times as fine."""
    return blur(center_and_scale(ink, size * 3 // 2), width=size / 30)


def direction_planes(grid: np.ndarray) -> np.ndarray:
    """Split a (size, size) grid into (8, size, size): the edges that face each of 8 directions.

    Plane 0 holds the edges where the ink grows to the right. Each next plane turns 45 degrees
    clockwise: down and right, down, and so on. An edge between two directions counts in both.
    """
    padded = with_margin(grid)
    right = padded[..., 1:-1, 2:] - padded[..., 1:-1, :-2]
    down = padded[..., 2:, 1:-1] - padded[..., :-2, 1:-1]

    # A gradient of (5, 2) is 3 steps to the right and 2 diagonal steps, each 1.4 long.
    across, along = abs(right), abs(down)
    planes = [
        right - along, 1.4 * np.minimum(right, down),
        down - across, 1.4 * np.minimum(-right, down),
        -right - along, 1.4 * np.minimum(-right, -down),
        -down - across, 1.4 * np.minimum(right, -down),
    ]  # fmt: skip
    return np.rint(np.stack(planes, axis=-3).clip(0, 512))


def with_margin(grid: np.ndarray) -> np.ndarray:
    """The grid with one pixel of paper all around, so that every pixel has four neighbors."""
    *stack, height, width = grid.shape
    padded = np.zeros((*stack, height + 2, width + 2), np.float32)
    padded[..., 1:-1, 1:-1] = grid
    return padded


def pool(planes: np.ndarray) -> np.ndarray:
    """Add each plane up over 7 x 7 overlapping zones: (8, size, size) becomes (8, 7, 7).

    The square root at the end keeps one long or heavy stroke from outweighing the others.
    """
    size = planes.shape[-1]
    zone = size / ZONES
    weights = bell_weights((np.arange(ZONES) + 0.5) * zone - 0.5, size, 0.55 * zone)
    return np.rint(np.sqrt(weights @ planes @ weights.T))
