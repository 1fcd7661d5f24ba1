"""Take away blots and punched holes: round, solid marks that no pen of this width would leave."""

import numpy as np

from helpers.images.shapes import rim
from helpers.images.sheet import is_photo
from helpers.vectors.specks import find_blobs

# A blob's depth is its area over its rim: 0.2 of a disk's diameter, and 0.4 of a stroke's width.
ROUND = 0.165  # depth over length, at least
WIDER_THAN_PEN = 1.3  # depth over the pen's: a disk about 2.5 strokes wide


def remove_blots(ink: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """The (height, width) uint8 ink without blots. A photo of nothing but blots is blank."""
    marked = ink > ink.max() // 8
    rows, columns, blob = find_blobs(marked)
    if len(blob) == 0:
        return ink
    area = np.bincount(blob)
    depth = area / np.bincount(blob, rim(marked)[rows, columns])
    length = np.maximum(_spans(rows, blob), _spans(columns, blob))
    is_round = depth > ROUND * length
    if is_round.all():
        return np.zeros_like(ink) if is_photo(sheet) else ink
    stroke = np.argmax(area * ~is_round)
    is_blot = is_round & (depth > WIDER_THAN_PEN * depth[stroke]) & (length < length[stroke])
    cleaned = ink.copy()
    cleaned[rows[is_blot[blob]], columns[is_blot[blob]]] = 0
    return cleaned


def _spans(positions: np.ndarray, blob: np.ndarray) -> np.ndarray:
    """How many rows, or columns, each blob covers."""
    first, last = np.full(blob.max() + 1, positions.max()), np.zeros(blob.max() + 1, np.intp)
    np.minimum.at(first, blob, positions)
    np.maximum.at(last, blob, positions)
    return last - first + 1
