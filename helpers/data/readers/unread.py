"""See to it that no file is dropped without a word.

An archive may stay beside what came out of it, but only if all of it came out.
"""

import re
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import IO

from PIL import Image, UnidentifiedImageError

from helpers.data.readers.listing import Entry, Listing, Names
from helpers.data.readers.paths import is_clutter, is_note
from helpers.errors import DataError
from helpers.images.read import IMAGE_SUFFIXES
from helpers.labels import quoted
from helpers.language import say
from helpers.text import sentences

OTHER_PICTURE = re.compile(
    r"\.(jxl|jp2|hif|pnm|tga|pcx|ico|psd|xcf|kra|svg|eps|[ew]mf"
    r"|raw|dng|cr[23]|nef|arw|raf|orf|rw2|livp|gntx|dgrl)$",
    re.IGNORECASE,
)

ARCHIVE = re.compile(r"\.(zip|7z|rar|alz|tgz|tar(\.\w+)?|gnt\.gz)$", re.IGNORECASE)
PYTHON_CAN_OPEN = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
DAMAGED = OSError, EOFError, NotImplementedError, zlib.error, zipfile.BadZipFile, tarfile.TarError


def check_unread_files(listing: Listing) -> list[str]:
    """Refuse a file that surely holds images, and remark on one that may. Notes are ignored."""
    data_depth = min((len(entry.inside) for entry in listing.images), default=0)
    archives, unknown = [], []
    for entry in listing.others:
        path = Path(entry.path)
        # Above the images a PDF may be documentation; among them it is a scan.
        is_scan = path.suffix.lower() == ".pdf" and len(entry.inside) >= max(data_depth, 1)
        if ARCHIVE.search(entry.name):
            archives.append(entry)
        elif is_scan or OTHER_PICTURE.search(entry.name) or _opens_as_image(path):
            raise DataError(
                say(
                    "{path} seems to be an image, but is not named as one of the formats that can "
                    "be read ({formats}). Save it as PNG or JPEG, or move it elsewhere.",
                    path=path,
                    formats=" ".join(sorted(IMAGE_SUFFIXES)),
                )
            )
        elif not is_note(entry.name):
            unknown.append("/".join(entry.parts))
    remarks = check_unpacked(archives, listing)
    if unknown:
        remarks.append(
            say(
                "Not loaded from {root}: {files}. If there is handwriting in such a file, save it "
                "as images in class folders. If not, move the file elsewhere.",
                root=listing.root,
                files=quoted(unknown),
            )
        )
    return remarks


def _opens_as_image(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG", "JPEG", "GIF", "TIFF", "WEBP"]):
            return True
    except UnidentifiedImageError:
        return False
    except (OSError, ValueError, Image.DecompressionBombError):
        return True  # it starts like an image, but is damaged or huge


class FilesByName:
    """Files on the disk, looked up by the last few parts of their paths."""

    def __init__(self, files: Iterable[Entry], parts: slice) -> None:
        self.paths = defaultdict(list)
        for file in files:
            self.paths[_readable(file.parts[parts])].append(file.path)
        self.checksums = cache(lambda name: set(map(_checksum_of_file, self.paths[name])))

    def holds(self, parts: Names, checksum: int) -> bool:
        return checksum in self.checksums(_readable(parts))


def check_unpacked(archives: list[Entry], listing: Listing) -> list[str]:
    """Refuse an archive that holds a file which the disk lacks. Remark where there's no telling."""
    files_in = defaultdict(list)
    for file in listing.files if archives else []:
        for depth in range(len(file.parts)):
            files_in[file.inside[:depth]].append(file)
    beside = cache(lambda folder: FilesByName(files_in[folder], slice(len(folder), None)))

    remarks = []
    for archive in archives:
        namesake = (*archive.inside, ARCHIVE.sub("", archive.name))
        if PYTHON_CAN_OPEN.search(archive.name):
            in_namesake = FilesByName(files_in[namesake], slice(-2, None))  # in any wrappers
            for parts, checksum in _members(archive):
                in_place = beside(archive.inside).holds(parts, checksum)
                if not (in_place or in_namesake.holds((*namesake, *parts)[-2:], checksum)):
                    name = "/".join(parts)
                    raise _refusal(
                        say(
                            "{path} is an archive, and its {name!r} is missing or different on "
                            "the disk.",
                            path=archive.path,
                            name=name,
                        )
                    )
        elif all(is_note(file.name) for file in files_in[namesake]):
            raise _refusal(
                say(
                    "{path} is an archive, and no folder of its name holds its files.",
                    path=archive.path,
                )
            )
        else:
            remarks.append(
                say(
                    "{path} can't be opened here, so only the folder of its name was loaded. If "
                    "that holds all of it, move the archive elsewhere.",
                    path=archive.path,
                )
            )
    return remarks


def _members(archive: Entry) -> Iterator[tuple[Names, int]]:
    """The path and the checksum of each file in it, but for notes and clutter."""
    try:
        for name, checksum in _contents(archive.path):
            parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
            if parts and not any(map(is_clutter, parts)) and not is_note(parts[-1]):
                yield parts, checksum
    except (*DAMAGED, UnicodeDecodeError) as error:
        raise _refusal(
            say(
                "{path} is an archive, and can't be opened to see whether it was unpacked.",
                path=archive.path,
            )
        ) from error


def _contents(path: str) -> Iterator[tuple[str, int]]:
    if path.lower().endswith(".zip"):
        with zipfile.ZipFile(path) as packed:
            files = [each for each in packed.infolist() if not each.filename.endswith(("/", "\\"))]
        yield from ((file.filename, file.CRC) for file in files)
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, _checksum(file)


def _readable(parts: Names) -> Names:
    """Archives spell Chinese names in many encodings, so only ASCII names are compared."""
    return tuple(part if part.isascii() else "?" for part in parts)


def _checksum_of_file(path: str) -> int:
    with Path(path).open("rb") as file:
        return _checksum(file)


def _checksum(file: IO[bytes]) -> int:
    """The CRC-32, which a zip stores for each of its files."""
    checksum = 0
    while block := file.read(2**20):
        checksum = zlib.crc32(block, checksum)
    return checksum


def _refusal(fault: str) -> DataError:
    remedy = say(
        "Unpack (unzip) it or, if you already have all that you want from it, move it out of the "
        "data folder."
    )
    return DataError(sentences(fault, remedy))
