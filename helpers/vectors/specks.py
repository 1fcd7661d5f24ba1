"""Take away specks of dirt, and keep the dots that belong to the character."""

import numpy as np

from helpers.images.shapes import number_regions

# In pixels from end to end. Anything smaller is a speck, or too small to read.
SMALLEST_IN_THUMBNAIL, SMALLEST_CHARACTER = 4, 12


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
