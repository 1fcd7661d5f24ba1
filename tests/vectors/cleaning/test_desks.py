"""A sheet on a desk, and the other things in a photo that are not ink."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from helpers import is_blank, load_dataset
from helpers.images.pen import rasterize
from helpers.vectors.ink import find_ink
from tests.vectors.cleaning.desks import random_scene, share_blank, share_kept

SEVEN = np.pad(rasterize([[(20, 20), (80, 22), (45, 90)]], 150), 125, "maximum")


def ordinary_scene(rng):
    """An even, dark desk, and paper that is plain or ruled from edge to edge."""
    ruling = str(rng.choice(["plain", "ruled", "squared"]))
    desk = rng.uniform(0, 70)
    return replace(random_scene(rng), desk=desk, wood=0, ruling=ruling, margin_line=False)


def test_characters_keep_their_answer():
    assert share_kept(150, seed=0) >= 0.94


def test_an_empty_sheet_on_a_dark_desk_is_blank():
    assert share_blank(60, seed=0, scene=ordinary_scene) == 1


def test_nearly_every_empty_sheet_is_blank_on_any_desk():
    assert share_blank(150, seed=0) >= 0.94


def overlap(found, ink):
    return (found & ink).sum() / (found | ink).sum()


def page(draw_on, writing=SEVEN):
    picture = Image.new("L", (400, 400), 220)
    draw_on(ImageDraw.Draw(picture))
    picture = Image.fromarray((np.array(picture) * (0.2 + 0.8 * (writing / 255))).astype(np.uint8))
    return np.array(picture.filter(ImageFilter.GaussianBlur(0.7)))


NOT_INK = {
    "a blot": lambda draw: draw.ellipse([290, 200, 320, 230], 40),
    "punched holes": lambda draw: [draw.ellipse([20, y, 50, y + 30], 30) for y in (90, 280)],
    "short lines": lambda draw: [draw.line([40, y, 360, y], 160, 2) for y in range(40, 380, 44)],
    "a printed box": lambda draw: draw.rectangle([100, 100, 300, 300], None, 140, 3),
    "wood grain": lambda draw: [draw.line([x, 30, x + 90, 34], 150, 5) for x in (20, 250)],
    "a cable's shadow": lambda draw: draw.line([100, -9, 290, 409], 140, 18),
}


@pytest.mark.parametrize("mark", NOT_INK)
def test_only_the_writing_is_found(mark):
    assert overlap(find_ink(page(NOT_INK[mark])) > 127, SEVEN < 200) > 0.75


@pytest.mark.parametrize("mark", ["a blot", "punched holes", "short lines"])
def test_without_the_writing_the_page_is_blank(mark):
    assert is_blank(page(NOT_INK[mark], writing=np.full((400, 400), 255)))


@pytest.mark.parametrize("left", [30, 230])
def test_pale_pencil_is_not_dropped_for_a_black_speck(left):
    pencil = 195 + SEVEN.astype(int) * 60 // 255
    found = find_ink(page(lambda draw: draw.rectangle([left, 220, left + 11, 224], 0), pencil))
    assert np.mean(found[SEVEN < 50] > 60) > 0.9


def test_writing_that_is_too_small_to_read_counts_as_blank():
    def written(side):
        small = Image.fromarray(SEVEN[125:-125, 125:-125]).resize((side, side))
        return page(lambda draw: None, np.pad(small, (200, 200 - side), "maximum"))

    assert is_blank(written(10))
    assert not is_blank(written(30))


@pytest.mark.parametrize("times", [4, 12])
@pytest.mark.parametrize("light_ink", [False, True])
def test_tight_crops_of_a_thick_pen_keep_their_ink(times, light_ink):
    overlaps = []
    for digit in load_dataset("digits").sample(50, seed=0)[0].images:
        large = Image.fromarray(digit).resize((28 * times,) * 2, Image.Resampling.BICUBIC)
        ink = np.array(large.filter(ImageFilter.MinFilter(7))) < 128
        ink = ink[np.ix_(ink.any(axis=1), ink.any(axis=0))]
        crop = np.where(ink == light_ink, 255, 0).astype(np.uint8)
        overlaps.append(overlap(find_ink(crop) > 127, ink))
    assert np.mean(np.array(overlaps) > 0.9) >= 0.94


def test_the_box_around_a_tight_character_is_no_desk():
    box = [(8, 92), (10, 8), (92, 12), (88, 93), (8, 88)]
    drawing = rasterize([box, [(35, 50), (65, 50)]], 160)
    ink = drawing < 128
    rows, columns = np.ix_(ink.any(axis=1), ink.any(axis=0))
    assert overlap(find_ink(drawing[rows, columns]) > 127, (drawing < 200)[rows, columns]) > 0.9


@pytest.mark.parametrize("paper", [255, 220])
@pytest.mark.parametrize("side", [150, 400])
def test_a_thin_stroke_along_the_edge_of_a_tight_crop_stays(paper, side):
    crop = Image.new("L", (3 * side // 4, side), paper)
    ImageDraw.Draw(crop).line([0, 2, crop.width - 3, 2, side // 4, side], 30, 5)
    crop = np.array(crop)
    assert overlap(find_ink(crop) > 127, crop < 128) > 0.9


def random_patches(rng):
    sides = rng.choice([1, 3, 17, 64, 65, 100, 130, 201, 333], 2)
    coarse = rng.choice(rng.choice([0, 1, 90, 200, 255], 3), rng.integers(1, 12, 2))
    resampling = rng.choice([Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
    return np.array(Image.fromarray(coarse.astype(np.uint8)).resize(tuple(sides), resampling))


@pytest.mark.filterwarnings("error")
def test_any_picture_gives_ink_of_its_own_shape():
    rng = np.random.default_rng(0)
    for image in (random_patches(rng) for _ in range(400)):
        ink = find_ink(image)
        assert ink.shape == image.shape
        assert 0 <= ink.min() <= ink.max() <= 255
