"""Read an image file, however it was saved, as dark ink on light paper."""

import warnings
from contextlib import suppress
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageSequence, UnidentifiedImageError

from helpers.errors import DataError, reason_of
from helpers.images.formats import NoDecoder, check_decoder, known_formats
from helpers.images.gray import to_gray
from helpers.images.metadata import orientation_of, split_off_metadata, upright
from helpers.images.pages import SeveralPages, first_drawing, only_page
from helpers.images.polarity import dark_on_light
from helpers.images.tiff import SIGNATURES, Directory, Tiff
from helpers.language import say

IMAGE_SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff", ".webp"}
    | {".heic", ".heif", ".avif", ".pbm", ".pgm", ".ppm"}
)
MAX_MEGAPIXELS = 170
LONGEST_SIDE = 1200

ImageSource = str | PathLike[str] | BinaryIO


def read_image(path: ImageSource) -> np.ndarray:
    """An upright (height, width) uint8 array, dark ink on light paper.

    `path` may also be a file opened in binary mode. A picture with a side longer than
    LONGEST_SIDE is reduced to that; one of more than MAX_MEGAPIXELS is refused unread.
    """
    if not isinstance(path, str | PathLike) and not hasattr(path, "read"):
        raise ValueError(
            say("read_image needs a path or an open file, not {kind}.", kind=type(path).__name__)
        )
    try:
        # Pillow warns about odd metadata, and about sizes that phones now produce.
        with warnings.catch_warnings(action="ignore"):
            gray = _read_file(_contents(path))
    except Exception as error:  # A damaged file can make a decoder raise nearly anything.
        name = path if isinstance(path, str | PathLike) else getattr(path, "name", say("The file"))
        raise DataError(_cause_and_remedy(name, error)) from error
    return dark_on_light(np.array(gray))


def _contents(path: ImageSource) -> bytes:
    if isinstance(path, str | PathLike):
        return Path(path).read_bytes()
    with suppress(AttributeError, OSError):  # A stream can't go back to its start.
        path.seek(0)
    return path.read()


def _read_file(data: bytes) -> Image.Image:
    """The one picture in a file: gray, upright and no larger than LONGEST_SIDE."""
    check_decoder(data)
    if data.startswith(SIGNATURES):
        tiff = Tiff(data)
        return only_page(_read_tiff_page(tiff, page) for page in tiff.pages())
    try:
        return _read_frames(_open(data))
    except (SeveralPages, Image.DecompressionBombError):
        raise
    except Exception:  # The pixels may be sound, and only the metadata broken.
        bare, exif = split_off_metadata(data)
        picture = _open(bare)
        picture.info.setdefault("exif", exif)
        return _read_frames(picture)


def _read_tiff_page(tiff: Tiff, page: Directory) -> Image.Image:
    gray = _decode(_open(tiff.with_only(page)))
    return upright(gray, tiff.number(page, ExifTags.Base.Orientation))


def _read_frames(picture: Image.Image) -> Image.Image:
    # What follows a JPEG's photo (MPO) is a preview, a depth map or a second view of it.
    if picture.format == "MPO" or not getattr(picture, "is_animated", False):
        return _decode(picture)
    frames = map(_decode, ImageSequence.Iterator(picture))
    return only_page(frames) if picture.format == "HEIF" else first_drawing(frames)


def _open(data: bytes) -> Image.Image:
    return Image.open(BytesIO(data), formats=known_formats())


def _decode(picture: Image.Image) -> Image.Image:
    """The current frame: gray, upright and no larger than LONGEST_SIDE."""
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    scale = LONGEST_SIDE / max(picture.size)
    if scale < 1:  # A JPEG decodes much faster when told how little of it is needed.
        picture.draft("L", (int(picture.width * scale) or 1, int(picture.height * scale) or 1))
    picture.load()
    gray = to_gray(picture)
    if scale < 1:
        gray.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BOX)
    return upright(gray, orientation_of(picture))


def _cause_and_remedy(name: object, error: Exception) -> str:
    match error:
        case Image.DecompressionBombError():
            return say(
                "{name} is over the limit of {max_megapixels} megapixels. Crop it, or save it "
                "smaller.",
                name=name,
                max_megapixels=MAX_MEGAPIXELS,
            )
        case SeveralPages():
            return say(
                "{name} holds several pages. Save each page as a file of its own.", name=name
            )
        case NoDecoder():
            return say(
                "{name} is in the {format} format, which this Python can't read. Save it as PNG "
                "or JPEG, or install a {package} that reads it and restart the kernel.",
                name=name,
                format=error.format_name,
                package=error.package,
            )
        case FileNotFoundError():
            return say("{name} does not exist. Check the spelling and the folder.", name=name)
        case IsADirectoryError() | PermissionError():
            return say(
                "{name} is a folder, or you may not read it. Give the path of a readable image "
                "file.",
                name=name,
            )
        case UnidentifiedImageError():
            return say(
                "{name} is not an image, or is damaged. Save it again as PNG or JPEG, or remove "
                "it.",
                name=name,
            )
        case _:
            detail = reason_of(error) if isinstance(error, OSError) else str(error)
            detail = " ".join(detail.split())
            return say(
                "{name} is damaged or cut short ({detail}). Copy or save it again, or remove it.",
                name=name,
                detail=detail,
            )
