"""The orientation is applied, and no broken note in a file keeps its pixels from being read."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from helpers.images.read import read_image

F = np.full((64, 48), 255, np.uint8)
F[8:56, 8:16] = F[8:16, 8:40] = F[24:32, 8:32] = 0
STORED = [F, F[:, ::-1], F[::-1, ::-1], F[::-1], F.T, F.T[::-1], F.T[::-1, ::-1], F.T[:, ::-1]]
SIDEWAYS = Image.fromarray(STORED[5])  # Orientation 6 sets it upright.


def saved(picture, format, **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def shows_f(source):
    return np.array_equal(
        read_image(io.BytesIO(source) if isinstance(source, bytes) else source) < 128, F < 128
    )


def exif_block(*entries):
    """Orientation 6, among entries of (tag, type, count, value or address)."""
    entries = sorted([*entries, (274, 3, 1, 6)])
    tags = b"".join(struct.pack("<HHII", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + tags + bytes(4) + b"\xff" * 8


def exif_of(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif.tobytes()


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw", "packbits", "tiff_adobe_deflate"])
@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "I;16", "I", "F", "RGB", "RGBA", "CMYK"])
def test_a_turned_tiff_on_disk(tmp_path, mode, compression):
    for orientation, stored in enumerate(STORED, start=1):
        path = tmp_path / f"{orientation}.tif"
        picture = Image.fromarray(stored).convert(mode)
        picture.save(path, compression=compression, tiffinfo={274: orientation})
        assert shows_f(path), orientation


@pytest.mark.parametrize(
    ("mode", "options"),
    [("1", {"compression": "group3"}), ("1", {"compression": "group4"})]
    + [("L", {"compression": "jpeg"}), ("RGB", {"compression": "jpeg"})]
    + [("YCbCr", {"compression": "jpeg"}), ("L", {"big_tiff": True}), ("I;16B", {})],
)
def test_other_kinds_of_turned_tiff(mode, options):
    assert shows_f(saved(SIDEWAYS.convert(mode), "TIFF", tiffinfo={274: 6}, **options))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_other_turned_files_on_disk(tmp_path, format):
    for orientation, stored in enumerate(STORED, start=1):
        Image.fromarray(stored).save(tmp_path / "f", format, exif=exif_of(orientation))
        assert shows_f(tmp_path / "f"), orientation


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("tag", [271, 282, 296, 330, 700, 34665, 34853])
def test_an_odd_tag_of_any_type_costs_neither_pixels_nor_orientation(format, tag):
    unit = [] if tag == 296 else [(296, 3, 1, 2)]
    for kind in range(14):
        for count, value in [(0, 0), (1, 50), (2, 49), (1, 2**32 - 1), (900, 10**6)]:
            exif = exif_block((tag, kind, count, value), *unit)
            assert shows_f(saved(SIDEWAYS, format, exif=exif)), (kind, count, value)


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
@pytest.mark.parametrize("tag", [270, 282, 296, 330, 700, 34665, 34675])
def test_an_odd_tag_in_a_tiff(compression, tag):
    data = saved(SIDEWAYS, "TIFF", compression=compression, tiffinfo={270: "a note", 274: 6})
    at = data.index(struct.pack("<HH", 270, 2))
    for kind in range(14):
        for count, value in [(1, 50), (1, 2**32 - 1), (900, 10**6)]:
            odd = struct.pack("<HHII", tag, kind, count, value)
            assert shows_f(data[:at] + odd + data[at + 12 :]), (kind, count, value)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_an_exif_block_of_random_bytes(format):
    exif = Image.Exif()
    exif[271] = "a camera"
    block = exif.tobytes()[6:]
    data = saved(Image.fromarray(F), format, exif=exif.tobytes())
    assert block in data
    rng = np.random.default_rng(0)
    for kept in range(0, len(block), 2):
        assert shows_f(data.replace(block, block[:kept] + rng.bytes(len(block) - kept))), kept


@pytest.mark.parametrize(
    ("marker", "contents"),
    [(0xE0, b"JFIF"), (0xE2, b"ICC_PROFILE\0"), (0xE2, b"MPF\0II*\0\xff"), (0xEE, b"Adobe")]
    + [(0xED, b"Photoshop 3.0\08BIM\x03\xed")],
)
def test_a_jpeg_with_a_note_cut_short(marker, contents):
    data = saved(SIDEWAYS, "JPEG", exif=exif_of(6))
    note = struct.pack(">BBH", 0xFF, marker, len(contents) + 2) + contents
    assert shows_f(data[:2] + note + data[2:])


@pytest.mark.parametrize("name", [b"iCCP", b"zTXt", b"pHYs", b"gAMA", b"sRGB", b"tEXt"])
@pytest.mark.parametrize("at", [33, -12], ids=["before the pixels", "after them"])
def test_a_png_with_a_broken_note(name, at):
    data = saved(SIDEWAYS, "PNG", exif=exif_of(6))
    for contents in (b"", b"a\0\7"):
        for checksum in (zlib.crc32(name + contents), 0):
            note = struct.pack(">I", len(contents)) + name + contents + struct.pack(">I", checksum)
            assert shows_f(data[:at] + note + data[at:])


@pytest.mark.parametrize("orientation", [0, 9, 65535])
def test_an_orientation_that_means_nothing_is_ignored(orientation):
    assert shows_f(saved(Image.fromarray(F), "JPEG", exif=exif_of(orientation)))


def test_an_orientation_given_in_xmp():
    assert shows_f(saved(SIDEWAYS, "JPEG", xmp=b'<x tiff:Orientation="6"/>'))
