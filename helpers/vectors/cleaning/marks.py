"""Take away marks that the pen didn't make: specks of dirt, blots, and what is too pale."""

import numpy as np

from helpers.images.shapes import number_regions, rim
from helpers.images.sheet import is_photo

# In pixels from end to end. Anything smaller is a speck, or too small to read.
SMALLEST_IN_THUMBNAIL, SMALLEST_CHARACTER = 4, 12

# A blob's depth is its area over its rim: 0.2 of a disk's diameter, and 0.4 of a stroke's width.
ROUND = 0.165  # depth over length, at least
WIDER_THAN_PEN = 1.3  # depth over the pen's: a disk about 2.5 strokes wide
PALER_THAN_PEN = 0.6


def remove_specks(ink: np.ndarray) -> np.ndarray:
    """The (height, width) uint8 ink without blobs that are too small for where they lie."""
    rows, columns, blob = find_blobs(ink > ink.max() // 8)
    cleaned = np.zeros_like(ink)
    if len(blob) == 0:
        return cleaned
    full = ink.max() // 3 + 1  # Black dirt should not outweigh gray pencil.
    mass = np.bincount(blob, np.minimum(ink[rows, columns], full))
    is_main = mass >= 0.3 * mass.max()
    points = np.stack([rows, columns])
    main = points[:, is_main[blob]]
    low, high = main.min(axis=1, keepdims=True), main.max(axis=1, keepdims=True)
    extent = (high - low).max() + 1
    smallest = np.clip(max(ink.shape) // 25, SMALLEST_IN_THUMBNAIL, SMALLEST_CHARACTER)
    if extent < smallest or mass.max() < int(full) * extent / 4:
        return cleaned  # Nothing but specks.

    # The farther a blob lies outside the main strokes, the heavier it has to be.
    centers = np.stack([np.bincount(blob, axis) for axis in points]) / np.bincount(blob)
    outside = np.maximum(low - centers, centers - high).max(axis=0).clip(0) / extent
    needed = mass.max() * (0.01 + 0.25 * outside)
    if np.count_nonzero(~is_main) >= 10:  # On a dirty page, it has to outweigh the usual speck too.
        needed = np.maximum(needed, min(3 * np.median(mass[~is_main]), 0.2 * mass.max()))
    rows, columns = points[:, (mass >= needed)[blob]]
    cleaned[rows, columns] = ink[rows, columns]
    return cleaned


def find_blobs(marked: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, column and blob number of each marked pixel. Pixels that touch share a blob.

    >>> find_blobs(np.array([[1, 0, 0, 1], [0, 1, 0, 1]], dtype=bool))[2].tolist()
    [0, 1, 0, 1]
    """
    rows, columns = np.divmod(np.flatnonzero(marked), marked.shape[1])
    return rows, columns, number_regions(marked, by_corners=True)[rows, columns] - 1


def remove_blots(ink: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """The (height, width) uint8 ink without blots. A photo of nothing but blots is blank."""
    marked = ink > ink.max() // 8
    rows, columns, blob = find_blobs(marked)
    if len(blob) == 0:
        return ink
    area = np.bincount(blob)
    depth = area / np.bincount(blob, rim(marked)[rows, columns])
    length = _lengths(rows, columns, blob)
    is_round = depth > ROUND * length
    if is_round.all():
        return np.zeros_like(ink) if is_photo(sheet) else ink
    stroke = np.argmax(area * ~is_round)
    is_blot = is_round & (depth > WIDER_THAN_PEN * depth[stroke]) & (length < length[stroke])
    return _without(ink, rows[is_blot[blob]], columns[is_blot[blob]])


def remove_pale_marks(ink: np.ndarray) -> np.ndarray:
    """A photo's ink without separate, much paler marks, such as wood grain or a printed box."""
    rows, columns, blob = find_blobs(ink > ink.max() // 8)
    if len(blob) == 0:
        return ink
    shades = ink[rows, columns].astype(float)
    weight = np.bincount(blob, shades**3)
    darkness = weight / np.bincount(blob, shades**2)  # a mean in which a blurred rim counts little
    length = _lengths(rows, columns, blob)
    stroke = np.argmax(weight * (length > length.max() / 4))  # and not a black speck
    is_pale = darkness < PALER_THAN_PEN * darkness[stroke]

    # A light stroke lies among the others. What is longer than they are, or far off, is foreign.
    points = np.stack([rows, columns])
    pen = points[:, ~is_pale[blob]]
    extent = np.ptp(pen, axis=1).max()
    is_far = abs(points - pen.mean(axis=1, keepdims=True)).max(axis=0) > extent
    is_long = length > 1.1 * extent
    is_foreign = is_pale & (is_long | (np.bincount(blob, is_far) > np.bincount(blob) / 2))
    return _without(ink, *points[:, is_foreign[blob]])


def _without(ink: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    cleaned = ink.copy()
    cleaned[rows, columns] = 0
    return cleaned


def _lengths(rows: np.ndarray, columns: np.ndarray, blob: np.ndarray) -> np.ndarray:
    return np.maximum(_spans(rows, blob), _spans(columns, blob))


def _spans(positions: np.ndarray, blob: np.ndarray) -> np.ndarray:
    """How many rows, or columns, each blob covers."""
    first, last = np.full(blob.max() + 1, positions.max()), np.zeros(blob.max() + 1, np.intp)
    np.minimum.at(first, blob, positions)
    np.maximum.at(last, blob, positions)
    return last - first + 1
