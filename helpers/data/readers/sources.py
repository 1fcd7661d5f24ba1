"""Work out what kind of data a source holds, and hand it to its reader."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

from helpers.data.characters import simulate_characters
from helpers.data.dataset import Dataset
from helpers.data.digits import load_digits
from helpers.data.readers.chinese_mnist import is_chinese_mnist, read_chinese_mnist
from helpers.data.readers.choice import Choice
from helpers.data.readers.folders import read_class_folders
from helpers.data.readers.gnt import read_gnt
from helpers.data.readers.idx import find_pair, read_idx
from helpers.data.readers.layout import check_not_split, find_places, split_levels
from helpers.data.readers.listing import IDX_NAME, Listing, Names, list_folder
from helpers.data.readers.names import names_files, unused
from helpers.data.readers.paths import TABLE_SUFFIXES, as_path, as_typed, did_you_mean, find_nearby
from helpers.data.readers.unread import ARCHIVE, check_unread_files
from helpers.errors import DataError, reason_of
from helpers.language import say
from helpers.text import sentences

BUILT_IN = {"digits": load_digits, "characters": simulate_characters}


class Reading(NamedTuple):
    """What came out of a source."""

    data: Dataset
    remarks: list[str]  # on whatever was there, but was not loaded
    guessed_in: Path | None = None  # a folder whose two levels were taken for writers and classes


def read_source(source: str | PathLike[str], choice: Choice) -> Reading:
    """The chosen classes of a built-in set, or of the data at a path."""
    if isinstance(source, str) and source in BUILT_IN:
        data = BUILT_IN[source]()
        return Reading(data.subset([choice.keeps(label) for label in data.labels.tolist()]), [])
    typed = as_path(source)
    try:
        path, levels = split_levels(typed)
        if path.is_dir():
            return _read_folder(path, levels, choice)
        if path.is_file():
            return Reading(_read_file(path, choice), [])
        raise _not_found(path, levels)
    except OSError as error:
        raise DataError(
            say(
                "{path} can't be read ({reason}). Check the path, and that you may open it.",
                path=error.filename or typed,
                reason=reason_of(error),
            )
        ) from error


def _not_found(path: Path, levels: Names) -> DataError:
    remedy = did_you_mean(path) or say(
        'Check the spelling, or use the built-in "digits" or "characters".'
    )
    if nearby := find_nearby(path):
        remedy = say(
            "A path starts at {start}, so write {path}.",
            start=Path.cwd(),
            path=as_typed(nearby.joinpath(*levels)),
        )
    elif packed := find_nearby(Path(f"{path}.zip")):
        remedy = say(
            "Unpack (unzip) {packed} first, and give the path of the folder that comes out.",
            packed=packed,
        )
    return DataError(
        sentences(say("There is no folder or file at {path}.", path=path.absolute()), remedy)
    )


def _read_file(path: Path, choice: Choice) -> Dataset:
    if path.suffix.lower() == ".gnt":
        return read_gnt([path], choice)
    if IDX_NAME.fullmatch(path.name):
        beside = sorted(other for other in path.parent.iterdir() if IDX_NAME.fullmatch(other.name))
        return read_idx(*find_pair([path], [file for file in beside if file.is_file()]), choice)
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise DataError(
            say(
                "{path} is a table, and not images. Lesson 16 and load_table read tables.",
                path=path,
            )
        )
    if ARCHIVE.search(path.name):
        raise DataError(
            say("{path} is an archive. Unpack (unzip) it, and give the folder's path.", path=path)
        )
    raise DataError(
        say(
            "{path} is a single file, not a data set. Give a folder with one sub-folder for each "
            "class, a .gnt file, or an IDX file named like train-images-idx3-ubyte.",
            path=path,
        )
    )


def _read_folder(folder: Path, levels: Names, choice: Choice) -> Reading:
    listing = list_folder(folder)
    check_not_split(folder, {f.inside for f in listing.images}, {f.inside for f in listing.gnt})
    remarks = check_unread_files(listing)
    _check_one_format(listing)
    if listing.idx:
        paths = [Path(file.path) for file in listing.idx]
        return Reading(read_idx(*find_pair(paths, paths), choice), remarks)
    if listing.gnt:
        data = read_gnt([Path(file.path) for file in listing.gnt], choice)
    elif not levels and is_chinese_mnist(listing.images):
        data = read_chinese_mnist(listing.images, choice)
    else:
        data, on_folders = read_class_folders(listing, find_places(listing, levels), choice)
        is_guess = data.writers is not None and not levels
        return Reading(data, remarks + on_folders, folder if is_guess else None)
    return Reading(data, remarks + [unused(file) for file in names_files(listing)])


def _check_one_format(listing: Listing) -> None:
    examples = [files[0].path for files in (listing.images, listing.gnt, listing.idx) if files]
    if not examples:
        raise DataError(
            say(
                "{root} is empty, or holds no images. Make one sub-folder for each class, and put "
                "that class's images in it.",
                root=listing.root,
            )
        )
    if len(examples) > 1:
        kinds = say(" and ").join(examples)  # Translators: a and b
        raise DataError(
            say(
                "{root} mixes kinds of data: {kinds}. Give each kind a folder of its own, and "
                "load one of them.",
                root=listing.root,
                kinds=kinds,
            )
        )
