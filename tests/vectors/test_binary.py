"""Resizing gives the same pixels on every Pillow."""

import numpy as np
import pytest
from PIL import Image

from helpers.vectors.binary import resize


def each_row_resized(image: np.ndarray, size: int) -> np.ndarray:
    """Only the width changes, so Pillow has no order to choose."""
    return np.array(Image.fromarray(image).resize((size, len(image)), Image.Resampling.BILINEAR))


@pytest.mark.parametrize(
    ("shape", "height_first"),
    [((28, 28), False), ((36, 28), False), ((37, 28), True), ((21, 10), True), ((19, 10), False)],
)
def test_the_shape_alone_decides_which_side_goes_first(
    shape: tuple[int, int], height_first: bool
) -> None:
    image = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    by_width = each_row_resized(each_row_resized(image, 20).T, 20).T
    by_height = each_row_resized(each_row_resized(image.T, 20).T, 20)
    assert not np.array_equal(by_width, by_height)
    assert np.array_equal(resize(image, 20), by_height if height_first else by_width)
