import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw

from helpers.vectors.cleaning.marks import find_blobs
from helpers.vectors.cleaning.paper import estimate_paper
from helpers.vectors.ink import clean_ink, find_ink, is_blank


def drawn(lines, size=(120, 120), width=4, shade=60):
    picture = Image.new("L", size, 255)
    for line in lines:
        ImageDraw.Draw(picture).line(line, shade, width)
    return np.array(picture)


def overlap(ink, clean):
    found, true = ink > 127, clean < 255
    return (found & true).sum() / (found | true).sum()


def blank_pages(side):
    rng = np.random.default_rng(side)
    rows, columns = np.indices((side, side)) / side
    grain = rng.normal(0, 1, (side, side))
    is_line = np.arange(side)[:, None] % (side // 4) == 3
    speck = np.full((side, side), 255)
    speck[9:11, 9:11] = 0
    return {
        "white": 255 + 0 * rows,
        "gray": 140 + 0 * rows,
        "black": 0 * rows,
        "fine grain": 200 + 2 * grain,
        "coarse grain": 180 + 15 * grain,
        "grain cut off at white": 255 + 5 * grain,
        "static": rng.integers(0, 256, (side, side)),
        "soft shadow": 250 - 125 * columns,
        "grainy shadow": 230 - 60 * (rows + columns) + 4 * grain,
        "hard shadow": np.where(rows + 0.4 * columns > 0.7, 130, 255),
        "dark corners": 230 - 150 * ((rows - 0.5) ** 2 + (columns - 0.5) ** 2),
        "lines": np.where(is_line, 180, 250 + 0 * rows),
        "one speck": speck,
        "dust": np.where(rng.random((side, side)) < 0.005, 0, 255),
    }


@pytest.mark.parametrize("side", [28, 64, 150, 500])
def test_paper_alone_is_blank(side):
    pages = {kind: page.clip(0, 255).astype(np.uint8) for kind, page in blank_pages(side).items()}
    assert [kind for kind, page in pages.items() if not is_blank(page)] == []


@pytest.mark.parametrize("kind", ["fine grain", "grainy shadow", "hard shadow", "lines", "dust"])
def test_the_same_strokes_are_found_on_any_paper(kind):
    seven = drawn([[40, 30, 100, 32, 60, 120]], size=(150, 150))
    image = (blank_pages(150)[kind] * (seven / 255)).clip(0, 255).astype(np.uint8)
    assert overlap(find_ink(image), seven) > 0.9


def test_faint_pencil_is_not_blank():
    assert not is_blank(drawn([[60, 20, 60, 100]], width=1, shade=235))


def test_light_ink_on_dark_paper_is_found_too():
    seven = drawn([[30, 30, 90, 32, 60, 100]])
    assert overlap(find_ink(255 - seven), seven) == 1


@pytest.mark.parametrize(
    "lines",
    [
        [[0, 60, 119, 60]],
        [[0, 60, 119, 60], [60, 0, 60, 119]],
        [[0, 4, 119, 6], [0, 60, 119, 58], [0, 115, 119, 114], [60, 4, 60, 115]],
        [[3, 3, 116, 3, 116, 116, 3, 116, 3, 3], [3, 60, 116, 60], [60, 3, 60, 116]],
    ],
    ids=["one", "ten", "king", "field"],
)
def test_strokes_that_cross_the_whole_image_are_not_ruling(lines):
    character = drawn(lines)
    assert overlap(clean_ink(character), character) > 0.95


def test_one_faint_stroke_across_a_tight_crop_is_not_ruling():
    character = np.minimum(drawn([[0, 60, 119, 60]], shade=170), drawn([[60, 0, 60, 119]]))
    assert overlap(find_ink(character), character) > 0.95


def test_a_dot_of_the_character_stays_and_a_far_one_goes():
    strokes = [[20, 20, 80, 20], [50, 20, 50, 80], [60, 40, 66, 46]]
    character = drawn(strokes, size=(300, 300))
    assert overlap(find_ink(drawn([*strokes, [260, 240, 266, 246]], (300, 300))), character) == 1


def test_a_narrow_shadow_across_a_photo_is_not_ink():
    seven = drawn([[200, 150, 320, 150, 250, 330]], size=(500, 500), width=6)
    shadow = 1 - 0.35 * np.exp(-(((np.arange(500) - 380) / 45) ** 4))
    assert overlap(find_ink((0.9 * seven * shadow).astype(np.uint8)), seven) > 0.9


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=24)))
def test_any_image_has_ink_of_its_own_shape_and_paper_no_darker_than_itself(image):
    ink = find_ink(image)
    assert ink.shape == image.shape
    assert ink.min() >= 0 and ink.max() <= 255
    assert (estimate_paper(image) >= image).all()


@pytest.mark.parametrize("density", [0.05, 0.3, 0.45, 0.9])
def test_blobs_match_scipy(density):
    from scipy.ndimage import label  # Comes with scikit-learn.

    marked = np.random.default_rng(0).random((60, 45)) < density
    rows, columns, blob = find_blobs(marked)
    assert np.array_equal(blob + 1, label(marked, np.ones((3, 3)))[0][rows, columns])
    assert len(blob) == marked.sum()


@pytest.mark.parametrize("paper", range(215, 256))
def test_black_ink_on_any_light_gray_leaves_no_paper_behind(paper):
    page = np.full((28, 28), paper, dtype=np.uint8)
    page[5:23, 12:15] = 0
    assert np.array_equal(find_ink(page) > 0, page == 0)
