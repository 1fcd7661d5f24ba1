"""Save a drawing where load_dataset will find it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from helpers.data.readers.chinese_mnist import is_chinese_mnist
from helpers.data.readers.layout import check_not_split, split_levels
from helpers.data.readers.listing import Listing, list_folder
from helpers.data.readers.names import label_folders
from helpers.data.readers.paths import as_path, as_text, is_clutter
from helpers.data.readers.unread import check_unread_files
from helpers.errors import DataError, reason_of
from helpers.labels import plain
from helpers.language import say
from helpers.text import sentences

MAX_LABEL = 50  # characters
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.I)


@dataclass(frozen=True)
class SavedDrawing:
    """All that one save put on the disk."""

    path: Path
    png: bytes
    new_folders: list[Path]  # the innermost first

    def take_back(self) -> None:
        """Remove the file, and the folders that were made for it if they hold nothing else."""
        try:
            with suppress(FileNotFoundError):  # it was removed by hand
                if self.path.read_bytes() != self.png:
                    raise DataError(
                        say("{path} has changed since it was saved, so it stays.", path=self.path)
                    )
                self.path.unlink()
        except OSError as error:
            raise DataError(
                say("Can't remove {path} ({reason}).", path=self.path, reason=reason_of(error))
            ) from error
        _remove_if_empty(self.new_folders)


def save_drawing(image: np.ndarray, label: str, folder: str | os.PathLike[str]) -> Path:
    """Save the image as a new PNG, such as folder/七/0001.png, and return its path.

    Nothing is overwritten. load_dataset(folder) will give the image this label; where it
    couldn't, on this or another computer, nothing is saved and a DataError says why.
    """
    return save_with_receipt(image, label, folder).path


def save_with_receipt(
    image: np.ndarray, label: str, folder: str | os.PathLike[str]
) -> SavedDrawing:
    """Like `save_drawing`, but the save can be taken back."""
    png = _as_png(image)
    _check_label(label)
    root, levels = split_levels(as_path(folder))
    if levels:
        raise DataError(
            say(
                "{folder} names levels, not one folder. Save in a new folder instead.",
                folder=folder,
            )
        )
    try:
        target = _class_folder(root, label)
        with _new_folder(target) as new_folders:
            _check_made_as_meant(root, target)
            return SavedDrawing(_write_new(png, target), png, new_folders)
    except OSError as error:
        raise DataError(
            say(
                "Can't save in {folder} ({reason}). Choose another folder.",
                folder=error.filename or root,
                reason=reason_of(error),
            )
        ) from error


def _as_png(image: np.ndarray) -> bytes:
    if not (isinstance(image, np.ndarray) and image.ndim == 2 and image.dtype == np.uint8):
        raise ValueError(say("image must be a 2-D uint8 array, as read_image gives."))
    if image.size == 0 or image.min() == image.max():
        raise DataError(say("The image is blank, so it was not saved. Draw something first."))
    buffer = BytesIO()
    Image.fromarray(image).save(buffer, "PNG")
    return buffer.getvalue()


def _check_label(label: str) -> None:
    """A label becomes a folder's name, so it must be a plain one on Windows, macOS and Linux."""
    if not isinstance(label, str):
        raise ValueError(say("label must be text, such as '7', not {label!r}.", label=label))
    if not label.strip():
        raise DataError(say("The label is empty. Type what the drawing shows, such as 7 or 七."))
    if len(label) > MAX_LABEL:
        raise DataError(
            say(
                "The label is longer than {max_label} characters. Type a shorter one.",
                max_label=MAX_LABEL,
            )
        )
    if re.search(r'[<>:"/\\|?*]', label):
        fault = say(
            "The label {label!r} can't name a folder: it holds one of < > : \" / \\ | ? *.",
            label=label,
        )
    elif not label.isprintable() or "\N{REPLACEMENT CHARACTER}" in label:
        fault = say(
            "The label {label!r} can't name a folder: it holds an invisible or garbled character.",
            label=label,
        )
    elif label != label.strip(". "):
        fault = say(
            "The label {label!r} can't name a folder: it starts or ends with a dot or a space.",
            label=label,
        )
    elif is_clutter(label) or WINDOWS_DEVICE.fullmatch(label):
        fault = say(
            "The label {label!r} can't name a folder: it is reserved for the computer's own use.",
            label=label,
        )
    elif as_text(_on_disk(label)) != label:
        fault = say(
            "The label {label!r} can't name a folder: it holds a character that some disks store "
            "as another.",
            label=label,
        )
    else:
        return
    raise DataError(sentences(fault, say("Type another label.")))


def _class_folder(root: Path, label: str) -> Path:
    """The folder whose images load under this label. It may not exist yet."""
    listing = list_folder(root) if root.exists() else Listing(root)
    _check_plain_class_folders(listing)
    folders = {folder.name: Path(folder.path) for folder in listing.folders if not folder.inside}
    labels = _labels(set(folders), listing)
    owners = [name for name in folders if plain(labels[name]) == plain(label)]
    name = min(owners, key=lambda name: labels[name] != label, default=label)
    _check_case(root, name, set(folders))
    check_not_split(root, {(folder,) for folder in [*folders, name]})
    loaded_as = _labels({*folders, name}, listing)[name]
    if plain(loaded_as) != plain(label):
        raise DataError(
            say(
                "{root} calls {name} {loaded_as!r}. Type that label instead.",
                root=root,
                name=name,
                loaded_as=loaded_as,
            )
        )
    return folders.get(name, root / _on_disk(name))


def _labels(names: set[str], listing: Listing) -> dict[str, str]:
    labels, _ = label_folders({(name,) for name in names}, listing)
    return {name: labels[name,] for name in names}


@contextmanager
def _new_folder(folder: Path) -> Iterator[list[Path]]:
    """Make the folder, and take it away again if nothing is saved: an empty class can't load."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield missing
    except BaseException:
        _remove_if_empty(missing)
        raise


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # someone else may have saved in it meanwhile
            folder.rmdir()


def _check_made_as_meant(root: Path, target: Path) -> None:
    # Look again: someone else may just have made "A", which on many disks is also "a".
    _check_case(root, as_text(target.name), {as_text(path.name) for path in root.iterdir()})
    if target.resolve().parent != root.resolve():
        raise DataError(
            say(
                "{target} is a link that leads outside {root}. Choose another folder.",
                target=target,
                root=root,
            )
        )


def _check_plain_class_folders(listing: Listing) -> None:
    misplaced = listing.gnt + listing.idx + [f for f in listing.images if len(f.inside) != 1]
    if misplaced or is_chinese_mnist(listing.images):
        raise DataError(
            say(
                "{root} is not a plain folder of class folders: it holds {path}. Save in one "
                "writer's folder, or a new one.",
                root=listing.root,
                path=(misplaced or listing.images)[0].path,
            )
        )
    check_unread_files(listing)


def _check_case(root: Path, name: str, present: set[str]) -> None:
    twins = sorted(other for other in present if other.casefold() == name.casefold())
    if twins and name not in twins:
        raise DataError(
            say(
                "{root} already holds {twin!r}, and Windows and macOS can't tell that from "
                "{name!r}. Type {twin!r} for the same class, or a longer label for a new one.",
                root=root,
                twin=twins[0],
                name=name,
            )
        )


def _on_disk(name: str) -> str:
    """The name as UTF-8 on the disk, whatever the locale."""
    return os.fsdecode(name.encode("utf-8"))


def _write_new(png: bytes, folder: Path) -> Path:
    number = len(list(folder.iterdir()))
    while True:
        number += 1
        path = folder / f"{number:04}.png"
        try:
            file = path.open("xb")  # "x" fails if the name is taken, even a moment ago
        except FileExistsError:
            continue
        try:
            with file:
                file.write(png)
        except BaseException:
            path.unlink()  # half a PNG would stop the whole folder from loading
            raise
        return path
