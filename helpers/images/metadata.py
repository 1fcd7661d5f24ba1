"""What a file says about its picture. Only the orientation matters, and any of it may be broken."""

import re
import struct
from contextlib import suppress

from PIL import Image
from PIL.ExifTags import Base as Tag

from helpers.images.tiff import SIGNATURES, Tiff

# What sets a picture upright, for each orientation of the EXIF standard. 1 is upright already.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
PNG_PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT", b"IEND"}


def upright(gray: Image.Image, orientation: int) -> Image.Image:
    return gray.transpose(TURNS[orientation]) if orientation in TURNS else gray


def orientation_of(picture: Image.Image) -> int:
    """The picture's EXIF orientation, from 1 to 8, or 0 if it has none that can be read."""
    exif = (picture.info.get("exif") or b"").removeprefix(b"Exif\0\0")
    with suppress(struct.error, StopIteration):
        if exif.startswith(SIGNATURES):
            tags = Tiff(exif)
            if orientation := tags.number(next(tags.directories()), Tag.Orientation):
                return orientation
    with suppress(Exception):  # Pillow knows other places to look, but can raise nearly anything.
        return int(picture.getexif().get(Tag.Orientation, 0)) if picture.info else 0
    return 0


def split_off_metadata(data: bytes) -> tuple[bytes, bytes]:
    """The file without the notes that can keep it from opening, and the EXIF block among them."""
    if data.startswith(b"\xff\xd8"):
        return _split_jpeg(data)
    if data.startswith(b"\x89PNG"):
        return _split_png(data)
    # HEIC and AVIF list their contents, and readers skip an item of unknown type.
    return re.sub(rb"(?s)(infe.{8,10})(Exif|mime)", rb"\1skip", data), b""


def _split_jpeg(data: bytes) -> tuple[bytes, bytes]:
    """Up to the pixels, a JPEG is a row of segments: 0xFF, a marker, a length and the contents."""
    kept, exif, at = [data[:2]], b"", 2
    while found := re.match(rb"(?s)\xff+([^\xda\xff])(..)", data[at : at + 64]):
        start, end = at + found.end(), at + found.start(2) + int.from_bytes(found[2])
        contents = data[start:end]
        is_note = b"\xe0" <= found[1] <= b"\xef"
        says_color_space = contents.startswith(b"Adobe") and len(contents) >= 12
        if says_color_space or not is_note:
            kept.append(data[at:end])
        elif contents.startswith(b"Exif"):
            exif = exif or contents
        at = end
    return b"".join([*kept, data[at:]]), exif


def _split_png(data: bytes) -> tuple[bytes, bytes]:
    """A PNG is a row of chunks: a length, a name, the contents and a checksum."""
    kept, exif, at = [data[:8]], b"", 8
    while at < len(data):
        name, end = data[at + 4 : at + 8], at + 12 + int.from_bytes(data[at : at + 4])
        if name in PNG_PIXEL_CHUNKS:
            kept.append(data[at:end])
        elif name == b"eXIf":
            exif = data[at + 8 : end - 4]
        at = end
    return b"".join(kept), exif
