import hashlib
import tracemalloc

import numpy as np
import pytest
from PIL import Image

from helpers.loading.load import load_dataset
from helpers.vectors.binary import flatten
from helpers.vectors.ink import find_ink
from helpers.vectors.pixels import blur, center_and_scale, unit_length
from helpers.vectors.recipes import MAX_SIZE, RECIPES, vectorize
from helpers.vectors.strokes import direction_planes, fine_grid, pool


@pytest.fixture(scope="module")
def digits():
    return list(load_dataset("digits").images[::125])


@pytest.fixture(scope="module")
def mixed(digits):
    """Digits of many shapes, on white paper and on gray."""
    padded = [
        np.pad(digit, [(i % 7, i % 5), (i, 0)], constant_values=255)
        for i, digit in enumerate(digits)
    ]
    return padded + [image // 2 + 40 for image in padded]


def test_binary_is_exactly_the_classic_rule(mixed):
    small = [Image.fromarray(image).resize((20, 20), Image.Resampling.BILINEAR) for image in mixed]
    expected = [(np.array(image) != 255).ravel() for image in small]
    assert np.array_equal(vectorize(mixed, "binary"), expected)


def test_the_steps_on_one_image_give_its_row(mixed):
    for image in mixed[::9]:
        ink = find_ink(image)
        pixels = unit_length(flatten(blur(center_and_scale(ink))))
        strokes = unit_length(pool(direction_planes(fine_grid(ink))).ravel())
        assert np.array_equal(pixels, vectorize([image])[0])
        assert np.array_equal(strokes, vectorize([image], "strokes")[0])


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_row_does_not_depend_on_its_batch(mixed, recipe):
    alone = [vectorize([image], recipe)[0] for image in mixed]
    assert np.array_equal(vectorize(mixed, recipe), alone)


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("size", [2, 3, 7, 20, 64, MAX_SIZE])
def test_rows_are_whole_numbers_that_float32_multiplies_exactly(digits, recipe, size):
    X = vectorize(digits[::10], recipe, size).astype(float)
    assert X.shape == (4, 392 if recipe == "strokes" else size * size)
    assert np.array_equal(X, X.round().clip(0, 255))
    assert X.any(axis=1).all()
    assert 4 * (X**2).sum(axis=1).max() <= 2**24


@pytest.mark.parametrize(
    ("recipe", "digest"), [("pixels", "867b5b7da16e"), ("strokes", "67ecc41f5d58")]
)
def test_every_machine_gets_the_same_numbers(mixed, recipe, digest):
    """After changing a recipe on purpose, update this, the lessons and docs/recognition.md."""
    X = vectorize(mixed, recipe).astype(np.uint8)
    assert hashlib.sha256(X.tobytes()).hexdigest()[:12] == digest


@pytest.mark.parametrize("recipe", ["pixels", "strokes"])
def test_position_and_size_hardly_matter(digits, recipe):
    moved = [
        np.pad(Image.fromarray(digit).resize((84, 84)), [(5, 90), (70, 9)], constant_values=255)
        for digit in digits
    ]
    differences = vectorize(moved, recipe)[:, None] - vectorize(digits, recipe)
    assert np.array_equal((differences**2).sum(axis=2).argmin(axis=1), range(len(digits)))


@pytest.mark.parametrize("plane", range(8))
def test_each_plane_holds_its_own_direction(plane):
    down, right = round(np.sin(plane * np.pi / 4)), round(np.cos(plane * np.pi / 4))
    rows, columns = np.indices((5, 5))
    middle = direction_planes(100 + 10 * (down * rows + right * columns))[:, 2, 2]
    assert middle[plane] == middle.sum() == round(20 * np.hypot(down, right))


@pytest.mark.parametrize("recipe", RECIPES)
def test_blank_images_give_zero_rows_and_one_warning(digits, recipe):
    blank = np.full((30, 40), 255, np.uint8)
    with pytest.warns(UserWarning, match="2 of 4 images, at position 1, 3") as caught:
        X = vectorize([digits[0], blank, digits[1], blank], recipe)
    assert len(caught) == 1
    assert X.any(axis=1).tolist() == [True, False, True, False]


@pytest.mark.parametrize(("recipe", "width"), [("binary", 400), ("pixels", 400), ("strokes", 392)])
def test_no_images_give_no_rows(recipe, width):
    assert vectorize([], recipe).shape == (0, width)


@pytest.mark.parametrize(
    "convert",
    [np.array, iter, lambda d: np.array(d, float), lambda d: np.array(d).tolist()]
    + [lambda d: [Image.fromarray(image) for image in d]],
)
def test_other_containers_and_types_give_the_same_rows(digits, convert):
    assert np.array_equal(vectorize(convert(digits)), vectorize(digits))


IMAGE = 255 - 255 * np.eye(28, dtype=np.uint8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([IMAGE], "pixel"), "recipe must be one of"),
        (([IMAGE], 20), "recipe must be one of"),
        (([IMAGE], "pixels", 0), "size must be"),
        (([IMAGE], "pixels", 20.5), "size must be"),
        (([IMAGE], "pixels", 10**6), "at most 256"),
        ((IMAGE,), r"Pass \[image\]"),
        ((np.dstack([IMAGE] * 3),), "one image"),
        (([IMAGE, np.dstack([IMAGE] * 3)],), "Image 1 must be a gray array"),
        (([Image.fromarray(IMAGE).convert("P")],), "read_image"),
        (([IMAGE[:0]],), r"shape \(0, 28\)"),
        (([IMAGE / 255],), "multiply them by 255"),
        (([IMAGE > 0],), "multiply them by 255"),
        (([IMAGE * np.nan],), "gray levels"),
        (([IMAGE * np.uint16(257)],), "gray levels"),
        ((["seven.png"],), "read_image"),
        (("digits",), "dataset.images"),
        ((None,), "list of images"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        vectorize(*arguments)


def test_memory_beyond_the_result_stays_small(digits):
    tracemalloc.start()
    X = vectorize(digits * 200, "strokes")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes + 30e6
