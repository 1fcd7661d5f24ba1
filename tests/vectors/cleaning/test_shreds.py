"""Simulated photos of notebook paper: ruled or squared, slanted, shadowed and grainy."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from helpers import is_blank, read_image
from helpers.images.pen import rasterize
from helpers.vectors.cleaning.marks import remove_specks
from helpers.vectors.cleaning.paper import remove_paper
from helpers.vectors.cleaning.ruling import remove_ruling
from helpers.vectors.ink import find_ink

SEVEN = np.pad(rasterize([[(20, 20), (80, 22), (45, 90)]], 150), [(60, 90), (170, 80)], "maximum")
papers = pytest.mark.parametrize("squared", [False, True])


def photo(seed, squared, pen=1.0):
    rng = np.random.default_rng(seed)
    down, across = np.indices(SEVEN.shape)
    slant, step, width = rng.uniform(-0.05, 0.05), rng.integers(25, 70), rng.integers(1, 4)
    on_line = (down + slant * across) % step < width
    if squared:
        on_line |= (across - slant * down) % step < width
    light = np.interp(across + rng.uniform(-1, 1) * down, [120, 400], [220, rng.uniform(110, 200)])
    page = light * np.where(on_line, rng.uniform(0.6, 0.9), 1) * pen
    page += rng.normal(0, rng.uniform(0, 5), page.shape)
    file = BytesIO()
    Image.fromarray(page.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=70)
    return read_image(file)


@papers
def test_an_empty_page_is_blank(squared):
    assert [seed for seed in range(30) if not is_blank(photo(seed, squared))] == []


@papers
def test_pencil_is_found_without_the_lines(squared):
    for seed in range(30):
        found = find_ink(photo(seed, squared, pen=0.55 + 0.45 * SEVEN / 255)) > 127
        assert (found & (SEVEN < 128)).sum() > 0.7 * (found | (SEVEN < 128)).sum(), seed


def test_the_steps_can_be_called_on_one_image_alone():
    image = photo(0, squared=False, pen=0.2 + 0.8 * SEVEN / 255)
    found = remove_specks(remove_ruling(remove_paper(image))) > 100
    assert (found & (SEVEN < 128)).sum() > 0.7 * (found | (SEVEN < 128)).sum()
