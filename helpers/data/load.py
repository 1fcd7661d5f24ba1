"""One call that loads any data set: work out what the source is, and hand it to its reader."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from helpers.data.characters import simulate_characters
from helpers.data.chinese_mnist import is_chinese_mnist, read_chinese_mnist
from helpers.data.choice import Choice
from helpers.data.dataset import Dataset
from helpers.data.digits import load_digits
from helpers.data.folders import read_class_folders
from helpers.data.gnt import read_gnt
from helpers.data.idx import IDX_NAME, find_pair, read_idx
from helpers.data.listing import ARCHIVE, Listing, check_nothing_is_missed, list_folder
from helpers.data.parts import check_not_split
from helpers.data.paths import as_path
from helpers.errors import DataError

BUILT_IN = {"digits": load_digits, "characters": simulate_characters}


def load_dataset(
    source: str | PathLike[str] = "digits", *, classes: Iterable[object] | None = None
) -> Dataset:
    """Load "digits", the simulated "characters", or the data at a path.

    A path may lead to class folders, writer folders that hold class folders, Chinese MNIST,
    CASIA's .gnt files or an IDX pair: data/README.md shows each. With `classes`, a list of
    labels, only those classes are loaded.

    >>> load_dataset("digits", classes=["4", "9"])
    Dataset(1,000 images, 2 classes: 4, 9)
    """
    choice = Choice(classes)
    if isinstance(source, str) and source in BUILT_IN:
        data = BUILT_IN[source]()
        data = data.subset([choice.keeps(label) for label in data.labels.tolist()])
    else:
        data = _read_path(as_path(source), choice)
    choice.check_all_found(source)
    return data


def _read_path(path: Path, choice: Choice) -> Dataset:
    try:
        if path.is_dir():
            return _read_folder(path, choice)
        if path.is_file():
            return _read_file(path, choice)
    except OSError as error:
        raise DataError(
            f"{error.filename or path} can't be read ({error.strerror}). Check the path, and that "
            "you may open it."
        ) from error
    raise DataError(
        f"There is no folder or file at {path.absolute()}. Check the spelling, or use the "
        'built-in "digits" or "characters".'
    )


def _read_file(path: Path, choice: Choice) -> Dataset:
    if path.suffix.lower() == ".gnt":
        return read_gnt([path], choice)
    if IDX_NAME.fullmatch(path.name):
        beside = sorted(other for other in path.parent.iterdir() if IDX_NAME.fullmatch(other.name))
        return read_idx(*find_pair([path], [file for file in beside if file.is_file()]), choice)
    if ARCHIVE.search(path.name):
        raise DataError(f"{path} is an archive. Unpack (unzip) it, and give the folder's path.")
    raise DataError(
        f"{path} is a single file, not a data set. Give a folder with one sub-folder for each "
        "class, a .gnt file, or an IDX file named like train-images-idx3-ubyte."
    )


def _read_folder(folder: Path, choice: Choice) -> Dataset:
    listing = list_folder(folder)
    check_not_split(folder, {file.inside for file in listing.images + listing.gnt})
    check_nothing_is_missed(listing)
    _check_one_format(listing)
    if listing.gnt:
        return read_gnt([Path(file.path) for file in listing.gnt], choice)
    if listing.idx:
        paths = [Path(file.path) for file in listing.idx]
        return read_idx(*find_pair(paths, paths), choice)
    if is_chinese_mnist(listing.images):
        return read_chinese_mnist(listing.images, choice)
    return read_class_folders(listing, choice)


def _check_one_format(listing: Listing) -> None:
    examples = [files[0].path for files in (listing.images, listing.gnt, listing.idx) if files]
    if not examples:
        raise DataError(
            f"{listing.root} is empty, or holds no images. Make one sub-folder for each class, "
            "and put that class's images in it."
        )
    if len(examples) > 1:
        raise DataError(
            f"{listing.root} mixes kinds of data: {' and '.join(examples)}. Give each kind a "
            "folder of its own, and load one of them."
        )
