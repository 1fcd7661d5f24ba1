"""Measure the shapes in a (height, width) array of True and False, and slide windows over one."""

import numpy as np
from PIL import Image, ImageDraw


def number_regions(marked: np.ndarray, by_corners: bool = False) -> np.ndarray:
    """0 where nothing is marked, and 1, 2, ... on each patch of marked pixels.

    Pixels join a patch by their sides or, with `by_corners`, by their corners too.
    """
    from scipy.ndimage import label

    return np.asarray(label(marked, np.ones((3, 3)) if by_corners else None)[0])


def widest_part(marked: np.ndarray) -> int:
    """The side of the largest square that is marked all over, give or take a pixel."""
    from scipy.ndimage import distance_transform_cdt

    return max(2 * int(distance_transform_cdt(np.pad(marked, 1)).max()) - 1, 0)


def outline(marked: np.ndarray) -> np.ndarray:
    """The (n, 2) corners, as (x, y), of a rubber band around the marked pixels: the convex hull."""
    from scipy.spatial import ConvexHull

    rows = np.flatnonzero(marked.any(axis=1))
    first, last = marked[rows].argmax(axis=1), marked.shape[1] - marked[rows, ::-1].argmax(axis=1)
    points = np.concatenate([np.c_[x, y] for x in (first, last) for y in (rows, rows + 1)])
    return points[ConvexHull(points).vertices]


def hull(marked: np.ndarray) -> np.ndarray:
    """The pixels within the rubber band."""
    picture = Image.new("1", marked.shape[::-1])
    ImageDraw.Draw(picture).polygon(outline(marked).ravel().tolist(), 1)
    return np.asarray(picture).view(np.uint8) > 0


def tightest_rectangle(marked: np.ndarray) -> tuple[float, float]:
    """The width and the length of the smallest rectangle, at any angle, around the marks."""
    corners = outline(marked)
    sides = corners - np.roll(corners, 1, axis=0)
    along = sides / np.hypot(*sides.T)[:, None]  # One of its sides lies along one of these.
    sizes = np.ptp([corners @ along.T, corners @ (along[:, ::-1] * [1, -1]).T], axis=1)
    width, length = sorted(sizes[:, sizes.prod(axis=0).argmin()])
    return width, length


def bounding_box(marked: np.ndarray) -> tuple[slice, slice]:
    """The rows and the columns from the first marked pixel to the last."""
    rows, columns = np.flatnonzero(marked.any(axis=1)), np.flatnonzero(marked.any(axis=0))
    return np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def largest_region(marked: np.ndarray) -> np.ndarray:
    """The largest patch of marked pixels."""
    regions = number_regions(marked)
    return regions == np.bincount(regions[marked]).argmax()


def border(image: np.ndarray) -> np.ndarray:
    """The pixels along the four edges of the array, in one row."""
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def rim(marked: np.ndarray) -> np.ndarray:
    """The marked pixels next to an unmarked one, or to the border."""
    return marked & ~window_min(np.pad(marked, 1), 3)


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
