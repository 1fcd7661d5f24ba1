"""Follow the shadows that are as narrow and sharp as a stroke, such as a finger's or a cable's.

A shadow is cast from outside, so it reaches in from the edge of the page. Writing stands alone.
"""

import numpy as np

from helpers.images.shapes import (
    border,
    fill_dips,
    hull,
    largest_region,
    rim,
    widest_part,
    window_max,
    window_min,
)

THUMBNAIL = 120  # Pixels on the longer side, at most, of the copy that is searched.


def with_shadows(paper: np.ndarray, image: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """The (height, width) estimate of the bare page, darkened where such a shadow lies."""
    factor = -(-max(image.shape) // THUMBNAIL)
    narrowest = max(max(image.shape) // 60, 5)  # Anything narrower is left to remove_ruling.
    wide = fill_dips(image, narrowest)
    small, lit, on_sheet = (each[::factor, ::factor] for each in (wide, paper, sheet))
    edge = rim(on_sheet)
    light = _fill_hollows(small, edge)
    if not (on_sheet & (light < 0.95 * lit)).any():
        return paper

    # A thick, pale stroke that touches a shadow would pass for part of it, so paint over it first.
    depth = on_sheet * _depth(small, light)
    if 0.15 < depth.max() < 0.45:
        pen = widest_part(depth > depth.max() / 2) * factor
        wide = fill_dips(image, max(2 * pen, narrowest))
        light = _fill_hollows(wide[::factor, ::factor], edge)
    if sheet.all() and not _is_band(_depth(light, lit), _depth(image, paper).max(), depth > 0.1):
        return paper
    light = window_min(np.pad(light, 1, mode="edge"), 3)
    light = light.repeat(factor, 0).repeat(factor, 1)[: image.shape[0], : image.shape[1]]
    return np.minimum(paper, np.maximum(wide, light))


def _fill_hollows(shades: np.ndarray, edge: np.ndarray) -> np.ndarray:
    """Raise each dark patch to the shade of the darkest path that leads to it from the edge."""
    filled = np.full(np.add(shades.shape, 2), 255, np.uint8)
    inside = filled[1:-1, 1:-1]
    inside[edge] = shades[edge]
    while not np.array_equal(spread := np.maximum(window_min(filled, 3), shades), inside):
        inside[:] = spread
    return inside


def _depth(shades: np.ndarray, light: np.ndarray) -> np.ndarray:
    """The share of the light that is missing."""
    return 1 - (shades + np.float32(1)) / (light + np.float32(1))


def _is_band(depth: np.ndarray, pen: float, is_stroke: np.ndarray) -> bool:
    """Whether it is a straight band, paler than the pen. With no desk, it could be a stroke."""
    if not 0 < depth.max() < pen / 1.4:
        return False
    band = largest_region(depth > depth.max() / 2)
    if not border(band).any():
        return False  # a stroke that starts in a wide shadow
    shadow = band & ~window_max(is_stroke, 5)[2:-2, 2:-2].view(bool)
    around = hull(shadow if shadow.any() else band)
    return bool(band[around].sum() > 0.75 * (around & ~rim(around)).sum())
