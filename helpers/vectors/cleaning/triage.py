"""Tell clean scans from the rest, so that only the rest pay for cleaning."""

from collections.abc import Sequence

import numpy as np

from helpers.images.sheet import LARGEST_SCAN
from helpers.vectors.cleaning.paper import FAINTEST_INK, PALE


def needs_cleaning(ink: np.ndarray, shapes: Sequence[tuple[int, ...]]) -> np.ndarray:
    """For an (n, height, width) stack of 255 - image, which of the n may hold more than strokes.

    `shapes` are the images' own, before padding. A false alarm costs only time.
    """
    heights, widths = np.array(shapes).T
    is_large = np.maximum(heights, widths) > LARGEST_SCAN
    if is_large.all():
        return is_large
    darkest = ink.max(axis=(1, 2))
    tinted = ink > (darkest // PALE)[:, None, None]  # All that would count as ink if left alone.
    marked = ink > (darkest // 8)[:, None, None]  # Dark enough not to be JPEG noise.
    in_row, in_column = (np.einsum(f"nrc->n{axis}", marked.view(np.uint8)) for axis in "rc")
    area = in_row.sum(axis=1, dtype=int)
    return np.asarray(
        is_large
        | (darkest < 2 * FAINTEST_INK)
        | (area < 10)
        | (tinted.sum(axis=(1, 2), dtype=np.int32) > 0.75 * heights * widths)  # Gray paper.
        | ((in_row == widths[:, None]).sum(axis=1) >= 2)  # Ruling, or a shadow across the page.
        | ((in_column == heights[:, None]).sum(axis=1) >= 2)
        | _has_slanted_ruling(marked, heights, widths)
        | _has_solid_patch(tinted)  # A shadow in a corner.
        | (_blobs_less_holes(marked) > 6)  # Specks all over.
        | _has_stray_mark(in_row, in_column)
    )


def _has_slanted_ruling(marked: np.ndarray, heights: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """Whether two opposite edges are each met by three marks or more."""
    each = np.arange(len(marked))
    edges = marked[:, :, 0], marked[each, :, widths - 1], marked[:, 0], marked[each, heights - 1]
    left, right, top, bottom = ((edge[:, 1:] > edge[:, :-1]).sum(axis=1) >= 3 for edge in edges)
    return (left & right) | (top & bottom)


def _has_solid_patch(marked: np.ndarray) -> np.ndarray:
    """Whether a square 13 pixels wide is marked all over, judged by every fourth pixel."""
    solid = np.ascontiguousarray(marked[:, ::4, ::4])
    for step in (1, 2):
        solid = solid[:, step:] & solid[:, :-step]
        solid = solid[:, :, step:] & solid[:, :, :-step]
    return np.asarray(solid.any(axis=(1, 2)))


def _blobs_less_holes(marked: np.ndarray) -> np.ndarray:
    """Euler's number: runs of marked pixels along the rows, less the joins between runs."""
    n, height, width = marked.shape
    framed = np.zeros((n, height + 1, width + 1), dtype=bool)
    framed[:, :-1, 1:] = marked
    flat = framed.reshape(n, -1)
    overlaps = flat[:, : -width - 1] & flat[:, width + 1 :]
    runs, joins = ((part[:, 1:] > part[:, :-1]).view(np.uint8) for part in (flat, overlaps))
    return runs.sum(axis=1, dtype=np.int32) - joins.sum(axis=1, dtype=np.int32)


def _has_stray_mark(in_row: np.ndarray, in_column: np.ndarray) -> np.ndarray:
    """Whether any mark lies more than 3.5 standard deviations from the middle of them all."""
    reaches, variances = [], []
    for counts in (in_row, in_column):
        place = np.arange(counts.shape[1])
        total = np.maximum(counts.sum(axis=1, dtype=int), 1)
        middle = counts @ place / total
        variances.append(counts @ place**2 / total - middle * middle)
        reaches.append((abs(place - middle[:, None]) * (counts > 0)).max(axis=1))
    return np.maximum(*reaches) ** 2 > 3.5**2 * np.maximum(*variances)
