"""Read the tags of a TIFF file, or of an EXIF block, which is laid out like one.

Pillow gives up at the first broken tag, and so misses the orientation or the pages after it.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from PIL.ExifTags import Base as Tag

# The numbers in this file are from the TIFF 6.0 and BigTIFF specifications.
SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
WHOLE_NUMBERS = {1: "B", 3: "H", 4: "I", 8: "h", 9: "i", 13: "I", 16: "Q", 18: "Q"}  # by tag type
PIXEL_TAGS = frozenset(
    {256, 257, 258, 259, 262, 266, 277, 284, 317, 320, 338, 339}  # size, color and compression
    | {273, 278, 279, 322, 323, 324, 325}  # strips and tiles
    | {292, 293, 347, *range(512, 522), *range(529, 533)}  # the settings of fax and JPEG
)


class Directory(NamedTuple):
    """One picture's tags."""

    start: int  # where it lies in the file
    entries: dict[int, bytes]  # each tag's number, and its entry as stored


class Tiff:
    """A header that points to a chain of directories, one for each picture."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.order = "<" if data.startswith(b"II") else ">"
        is_big = b"+" in data[2:4]
        self.address = struct.Struct(self.order + ("Q" if is_big else "I"))
        self.count = struct.Struct(self.order + ("Q" if is_big else "H"))
        self.entry = struct.Struct(self.order + ("HHQ8s" if is_big else "HHI4s"))

    def directories(self) -> Iterator[Directory]:
        """Each directory in turn. A struct.error means that the file ends early."""
        waiting, seen = [*self.address.unpack_from(self.data, self.address.size)], {0}
        while waiting:
            if (start := waiting.pop()) in seen:
                continue
            seen.add(start)
            first = start + self.count.size
            end = first + self.entry.size * self.count.unpack_from(self.data, start)[0]
            directory = Directory(start, {})
            for at in range(first, min(end, len(self.data) - self.entry.size + 1), self.entry.size):
                tag = self.entry.unpack_from(self.data, at)[0]
                directory.entries[tag] = self.data[at : at + self.entry.size]
            yield directory
            if self._is_extra(directory):  # Some programs nest the page under its preview.
                waiting += self.numbers(directory, Tag.SubIFDs)
            waiting += self.address.unpack_from(self.data, end)

    def numbers(self, directory: Directory, tag: int) -> tuple[int, ...]:
        """A tag's whole numbers: none if it is missing or broken."""
        with suppress(KeyError, struct.error, OverflowError):
            _, kind, count, value = self.entry.unpack(directory.entries[tag])
            layout = struct.Struct(f"{self.order}{count}{WHOLE_NUMBERS[kind]}")
            if layout.size <= len(value):
                return layout.unpack_from(value)
            return layout.unpack_from(self.data, *self.address.unpack(value))
        return ()

    def number(self, directory: Directory, tag: int) -> int:
        """A tag's first whole number, or 0."""
        return next(iter(self.numbers(directory, tag)), 0)

    def pages(self) -> list[Directory]:
        """The pictures not marked as previews or masks, the widest first. At least one is given."""
        pictures = [each for each in self.directories() if Tag.ImageWidth in each.entries]
        pictures.sort(key=lambda each: -self.number(each, Tag.ImageWidth))
        return [each for each in pictures if not self._is_extra(each)] or [pictures[0]]

    def _is_extra(self, directory: Directory) -> bool:
        preview, mask = 1, 4
        return (
            self.number(directory, Tag.NewSubfileType) & (preview | mask) != 0
            or self.number(directory, Tag.SubfileType) == 2  # a preview, in older files
            or self.number(directory, Tag.PhotometricInterpretation) == mask
        )

    def with_only(self, page: Directory) -> bytes:
        """A TIFF file of that page alone, with just the tags that say how to decode it."""
        entries = [page.entries[tag] for tag in sorted(PIXEL_TAGS & page.entries.keys())]
        directory = self.count.pack(len(entries)) + b"".join(entries) + self.address.pack(0)
        data = bytearray(self.data)
        data[page.start : page.start + len(directory)] = directory
        self.address.pack_into(data, self.address.size, page.start)
        return bytes(data)
