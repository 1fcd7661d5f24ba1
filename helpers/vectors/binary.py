"""The steps of the classic "binary" recipe: resize, binarize, flatten."""

import numpy as np
from PIL import Image


def resize(image: np.ndarray, size: int = 20) -> np.ndarray:
    """The whole image squeezed into (size, size) pixels, whatever its shape."""
    halfway = resize_one_side(Image.fromarray(image), size)
    return np.array(halfway.resize((size, size), Image.Resampling.BILINEAR))


def binarize(image: np.ndarray, threshold: int = 255) -> np.ndarray:
    """1 (ink) where a pixel is darker than `threshold`, and 0 (paper) elsewhere.

    >>> binarize(np.array([[255, 254], [0, 255]]))
    array([[0, 1],
           [1, 0]])
    """
    return (image < threshold).astype(int)


def flatten(grid: np.ndarray) -> np.ndarray:
    """The rows laid end to end: (height, width) becomes (height * width,).

    >>> flatten(np.array([[0, 1], [1, 0]]))
    array([0, 1, 1, 0])
    """
    return grid.reshape(*grid.shape[:-2], -1)


def resize_one_side(picture: Image.Image, size: int) -> Image.Image:
    """The width goes first, unless the height must shrink more than twice as much.

    Pillow rounds after each side, so the order shows in the result, and its versions choose
    differently. This is the choice of Pillow 13.
    """
    is_tall = picture.height - size > max(2 * (picture.width - size), 0)
    new_size = (picture.width, size) if is_tall else (size, picture.height)
    return picture.resize(new_size, Image.Resampling.BILINEAR)
