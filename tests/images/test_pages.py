"""A file is one image. Previews and masks don't count, and no page is lost silently."""

import io
import struct
from itertools import permutations

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from helpers.errors import DataError
from helpers.images.pen import rasterize
from helpers.images.read import read_image

SEVEN = Image.fromarray(rasterize([[(20, 20), (80, 22), (45, 90)]]))
ONE = Image.fromarray(rasterize([[(50, 10), (50, 90)]]))
EMPTY = Image.new("L", SEVEN.size, 255)

PAGE = SEVEN, {}
PREVIEW = SEVEN.resize((90, 90)).convert("RGB"), {254: 1}
OLD_PREVIEW = ONE.resize((16, 16)), {255: 2}
MASK = Image.new("1", SEVEN.size, 1), {254: 4}


def tiff(*pictures):
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for picture, tags in pictures:
            picture.save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
    return file


def saved(format, first, *others, **options):
    file = io.BytesIO()
    first.save(file, format, save_all=True, append_images=others, **options)
    return file


def shows_seven(file):
    image = read_image(file)
    return image.shape == SEVEN.size and abs(image - np.array(SEVEN, int)).mean() < 2


def test_previews_and_masks_anywhere_in_a_tiff():
    for pictures in permutations([PAGE, PREVIEW, OLD_PREVIEW, MASK]):
        assert shows_seven(tiff(*pictures))


def test_a_mask_that_pillow_cannot_decode_comes_first():
    black_is_zero, is_mask = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 4))
    data = tiff(MASK, PAGE).getvalue()
    assert shows_seven(io.BytesIO(data.replace(black_is_zero, is_mask, 1)))


def test_a_page_nested_under_its_preview():
    data = bytearray(tiff((PREVIEW[0], {254: 1, 331: 7}), PAGE).getvalue())
    link = 10 + 12 * data[8]
    at = data.index(struct.pack("<H", 331), 8)
    data[at : at + 12] = struct.pack("<HHI", 330, 4, 1) + data[link : link + 4]
    data[link : link + 4] = bytes(4)
    assert shows_seven(io.BytesIO(data))


def test_a_lone_picture_marked_as_a_preview_is_read():
    assert shows_seven(tiff((SEVEN, {254: 1})))


@pytest.mark.parametrize("side", [16, 32, 50, 64])
@pytest.mark.parametrize("format", ["TIFF", "HEIF"])
def test_a_small_copy_is_a_preview_even_if_unmarked(format, side):
    assert shows_seven(saved(format, SEVEN, SEVEN.resize((side, side))))
    assert shows_seven(saved(format, SEVEN.resize((side, side)), SEVEN))


@pytest.mark.parametrize("second", [ONE, ONE.resize((32, 32)), SEVEN.resize((32, 64))])
def test_a_second_page_is_refused_among_any_extras(second):
    for pictures in permutations([PAGE, PREVIEW, (second, {254: 2})]):
        with pytest.raises(DataError, match="several pages"):
            read_image(tiff(*pictures))
    with pytest.raises(DataError, match="several pages"):
        read_image(saved("HEIF", SEVEN, second))


def test_a_tiff_cut_off_before_its_second_page_is_refused():
    data = tiff(PAGE, (ONE, {})).getvalue()
    with pytest.raises(DataError, match="cut short"):
        read_image(io.BytesIO(data[: len(data) // 2]))


def test_a_photo_with_extras_from_the_camera():
    assert shows_seven(saved("MPO", SEVEN, ONE.resize((32, 32)), ONE))
    assert shows_seven(saved("HEIF", SEVEN, thumbnails=[32, 64]))


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_gives_its_first_drawing_when_that_is_finished(format):
    options = {"lossless": True, "quality": 100}
    half = np.array(SEVEN)
    half[len(half) // 2 :] = 255
    begun = Image.fromarray(half)
    for frames in [(EMPTY, SEVEN), (SEVEN, EMPTY), (SEVEN, ONE), (EMPTY, begun, SEVEN, begun)]:
        assert shows_seven(saved(format, *frames, **options))
    assert not shows_seven(saved(format, begun, **options))
