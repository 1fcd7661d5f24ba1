"""Images that are one drawing, saved again or turned a little, as "augmented" data sets hold."""

import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helpers.images.shapes import bounding_box
from helpers.labels import numbered
from helpers.models.search import nearest
from helpers.vectors.ink import find_ink
from helpers.vectors.recipes import vectorize

ANGLES = [angle for angle in range(-30, 31, 5) if angle]
SAMPLE = 100  # images that show whether a set has copies
# A copy is nearer than this share of the way to the tenth nearest image of its class. Simple
# characters come as near by chance, so a limit counts only if so many of the images meet it.
LIMITS = {0.45: 0.5, 0.3: 0.25, 0.15: 0.04}
SHARED_LIMIT, SHARED = 0.4, 0.75  # the same across writers: stricter, since it stops the run


def near_copies(images: list[NDArray], strokes: NDArray, y: NDArray, n_work: int) -> NDArray:
    """A number for each image, which its near copies share. Test images follow the first n_work."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    n, everything = len(y), np.arange(len(y))
    samples = [part[:: len(part) // SAMPLE + 1] for part in np.split(everything, [n_work])]
    ratios = [
        _nearest(images, strokes, y, rows, everything)[1].min(axis=1)
        for rows in samples
        if len(rows)
    ]
    met = [limit for limit, share in LIMITS.items() for r in ratios if np.mean(r < limit) > share]
    if not met:
        return everything
    others, ratio = _nearest(images, strokes, y, everything, everything)
    rows, ways = np.nonzero(ratio < max(met))
    links = coo_array((np.ones(len(rows)), (rows, others[rows, ways])), shape=(n, n))
    near = connected_components(links, directed=False)[1]
    # Most of a class is no set of copies, but a character as plain as a single stroke.
    is_plain = np.bincount(near)[near] > np.bincount(numbered(y))[numbered(y)] / 2
    return np.where(is_plain, n + everything, near)


def are_shared(images: list[NDArray], strokes: NDArray, y: NDArray, writers: NDArray) -> bool:
    """Whether most images have a near copy under another writer."""
    rows = np.arange(0, len(writers), len(writers) // SAMPLE + 1)
    ratios = _nearest(images, strokes, y, rows, writers)[1].min(axis=1)
    return bool(np.mean(ratios < SHARED_LIMIT) > SHARED)


def _nearest(
    images: list[NDArray], strokes: NDArray, y: NDArray, rows: NDArray, owners: NDArray
) -> tuple[NDArray, NDArray]:
    """For each row, as it is and at each angle: the nearest of its class by another owner."""
    shape = len(rows), len(ANGLES) + 1
    others, ratios, has_ink = np.zeros(shape, int), np.full(shape, np.inf), np.any(strokes, 1)
    for label in np.unique(y[rows]):
        same = np.flatnonzero((y == label) & has_ink)
        if len(same) < 3:  # too few to show how far apart the class's images usually are
            continue
        asked = np.flatnonzero(np.isin(rows, same))
        lists = same[nearest(strokes[same], strokes[rows[asked]], min(len(same), 50))]
        some = strokes[same[:: len(same) // 50 + 1]]
        for at, row, listed in zip(asked, rows[asked], lists, strict=True):
            if len(near := listed[owners[listed] != owners[row]]) == 0:
                continue
            ways = np.vstack([strokes[row], _turned(images[row])])
            distances = np.linalg.norm(ways[:, None] - strokes[near], axis=2)
            others[at] = near[distances.argmin(axis=1)]
            # Among very many copies, even the tenth nearest image is one.
            usual = np.median(np.linalg.norm(some - strokes[row], axis=1)) / 2
            ratios[at] = distances.min(axis=1) / max(distances[0, :10].max(), usual, 1)
    return others, ratios


def _turned(image: NDArray) -> NDArray:
    ink = find_ink(image)
    small = Image.fromarray((255 - ink[bounding_box(ink > 0)]).astype(np.uint8))
    small.thumbnail((48, 48))
    turned = (small.rotate(a, Image.Resampling.BICUBIC, expand=True, fillcolor=255) for a in ANGLES)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a dot may turn blank
        return vectorize([np.asarray(each) for each in turned], "strokes")
