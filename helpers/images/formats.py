"""The image formats that the course reads, and which of them this Python lacks a decoder for."""

from contextlib import suppress
from functools import cache

from PIL import Image, features

with suppress(ImportError):  # Then only HEIC files are refused.
    from pillow_heif import register_heif_opener

    register_heif_opener()

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP", "AVIF", "HEIF")
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")


class NoDecoder(Exception):
    """The file may be sound, but `package` is missing or was built without its format."""

    def __init__(self, format_name: str, package: str) -> None:
        self.format_name, self.package = format_name, package


@cache
def known_formats() -> list[str]:
    """Pillow raises KeyError when it is asked to try a format that it has never heard of."""
    Image.init()
    return [name for name in FORMATS if name in Image.OPEN]


def check_decoder(data: bytes) -> None:
    """HEIC and AVIF files start with a length, "ftyp", and the brands that they conform to."""
    brands = data[8 : int.from_bytes(data[:4])] if data[4:8] == b"ftyp" else b""
    if (b"avif" in brands or b"avis" in brands) and not features.check("avif"):
        raise NoDecoder("AVIF", "pillow")
    if any(brand in brands for brand in HEIC_BRANDS) and "HEIF" not in known_formats():
        raise NoDecoder("HEIC", "pillow-heif")
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP" and not features.check("webp"):
        raise NoDecoder("WebP", "pillow")
