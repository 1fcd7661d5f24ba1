"""List what a folder holds."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from helpers.data.readers.paths import as_text, is_clutter
from helpers.errors import DataError
from helpers.images.read import IMAGE_SUFFIXES
from helpers.language import say

IDX_NAME = re.compile(r"(.*?)(images|labels)[-._]idx[13][-._]ubyte(?:\.gz)?", re.IGNORECASE)

Names = tuple[str, ...]  # a path from the data set's own folder


class Entry(NamedTuple):
    """A file or folder. For root/ann/七/1.png, `inside` is ("ann", "七") and `name` is "1.png"."""

    path: str
    inside: Names
    name: str

    @property
    def parts(self) -> Names:
        return (*self.inside, self.name)


@dataclass
class Listing:
    """Everything under `root`, by kind, each kind sorted by name."""

    root: Path
    folders: list[Entry] = field(default_factory=list)
    images: list[Entry] = field(default_factory=list)
    gnt: list[Entry] = field(default_factory=list)
    idx: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)

    @property
    def files(self) -> list[Entry]:
        return self.images + self.gnt + self.idx + self.others


def list_folder(root: Path) -> Listing:
    """Go through root and all its sub-folders."""
    listing = Listing(root)
    for entry, is_folder in _walk(str(root), (), visited={}):
        suffix = "." + entry.name.rpartition(".")[2].lower() if "." in entry.name else ""
        if is_folder:
            listing.folders.append(entry)
        elif suffix in IMAGE_SUFFIXES:
            listing.images.append(entry)
        elif suffix == ".gnt":
            listing.gnt.append(entry)
        elif IDX_NAME.fullmatch(entry.name):
            listing.idx.append(entry)
        else:
            listing.others.append(entry)
    return listing


def _walk(folder: str, inside: Names, visited: dict[str, str]) -> Iterator[tuple[Entry, bool]]:
    first_visit = visited.setdefault(os.path.realpath(folder), folder)
    if first_visit != folder:
        raise DataError(
            say(
                "{folder} and {first_visit} are the same folder. Remove the link.",
                folder=folder,
                first_visit=first_visit,
            )
        )
    with os.scandir(folder) as items:
        named = sorted(((as_text(item.name), item) for item in items), key=lambda pair: pair[0])
    for name, item in named:
        if name.startswith(".") and name.endswith(".icloud"):
            raise DataError(
                say(
                    "{path} stands for a file in iCloud. Download {folder} first.",
                    path=item.path,
                    folder=folder,
                )
            )
        if is_clutter(name):
            continue
        if not (item.is_file() or item.is_dir()):
            raise DataError(
                say("{path} is a broken link, or not an ordinary file. Remove it.", path=item.path)
            )
        yield Entry(item.path, inside, name), item.is_dir()
        if item.is_dir():
            yield from _walk(item.path, (*inside, name), visited)
