"""MNIST's IDX format: a file of images and a file of labels, each gzipped or not."""

import gzip
import math
import struct
import zlib
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.readers.choice import Choice
from helpers.data.readers.listing import IDX_NAME
from helpers.data.readers.names import label_codes
from helpers.data.readers.paths import as_typed
from helpers.errors import DataError
from helpers.language import say
from helpers.progress import progress
from helpers.text import sentences

MAX_IMAGES, MAX_SIDE, MAX_PIXELS = 1_000_000, 1_000, 1_000_000_000
BLOCK = 4 * MAX_SIDE**2  # bytes read at a time, so that memory follows the data, not the header


def read_idx(images_path: Path, labels_path: Path, choice: Choice) -> Dataset:
    """The images in the file's own order, inverted: IDX stores 0 for paper and 255 for ink."""
    with _open(labels_path) as file:
        (n_labels,) = _read_shape(file, labels_path, n_axes=1)
        codes = np.frombuffer(_read(file, labels_path, n_labels, last=True), np.uint8)
    classes, class_of = np.unique(codes, return_inverse=True)
    label_of = label_codes([str(code) for code in classes], labels_path.parent)
    labels = np.array(list(label_of.values()))[class_of]
    kept = np.array([choice.keeps(label) for label in label_of.values()])[class_of]

    images: list[np.ndarray] = []
    with _open(images_path) as file:
        n, height, width = _read_shape(file, images_path, n_axes=3)
        if n != n_labels:
            raise DataError(
                say(
                    "{images_path} has {n:,} images, but {labels_path} has {n_labels:,} labels. "
                    "Download the two again, from the same place.",
                    images_path=images_path,
                    n=n,
                    labels_path=labels_path,
                    n_labels=n_labels,
                )
            )
        step = BLOCK // (height * width)
        with progress(range(0, n, step), say("Loading"), say("block")) as bar:
            for start in bar:
                rows = kept[start : start + step]
                raw = _read(file, images_path, len(rows) * height * width, last=start + step >= n)
                images += list(255 - np.frombuffer(raw, np.uint8).reshape(-1, height, width)[rows])
    if images_path.name.startswith("emnist-"):  # this set stores its images column by column
        images = [image.T for image in images]
    return Dataset(images, labels[kept])


def find_pair(given: list[Path], available: list[Path]) -> tuple[Path, Path]:
    """Among the available files, the images and the labels of the one set that was given."""
    sets = {_set_and_role(path)[0]: path for path in sorted(given, reverse=True)}
    if len(sets) > 1:
        paths = say(" or ").join(map(as_typed, sets.values()))  # Translators: a or b
        raise DataError(
            say(
                "There are {n} IDX sets here, such as a training set and a test set. Give the "
                "path of one: {paths}.",
                n=len(sets),
                paths=paths,
            )
        )
    [(name, example)] = sets.items()
    # A set may be there both gzipped and unpacked. The file that was given comes first.
    files = {_set_and_role(path): path for path in [*available, example]}
    if (name, "images") not in files:
        raise DataError(
            say("{example} is half of a pair. Put its images file beside it.", example=example)
        )
    if (name, "labels") not in files:
        raise DataError(
            say("{example} is half of a pair. Put its labels file beside it.", example=example)
        )
    return files[name, "images"], files[name, "labels"]


def _set_and_role(path: Path) -> tuple[str, ...]:
    """For t10k-images-idx3-ubyte.gz, ("t10k-", "images")."""
    return IDX_NAME.findall(path.name.lower())[0]


def _open(path: Path) -> BufferedIOBase:
    with path.open("rb") as file:  # the name can't be trusted: some browsers unpack a download
        gzipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if gzipped else path.open("rb")


def _read_shape(file: BufferedIOBase, path: Path, n_axes: int) -> list[int]:
    """The header: 0, 0, 8 (for uint8), the number of axes, and then the length of each."""
    if _read(file, path, 4) != bytes([0, 0, 8, n_axes]):
        if n_axes == 1:
            raise _damaged(say("{path} is damaged: it does not start as IDX labels do.", path=path))
        raise _damaged(say("{path} is damaged: it does not start as IDX images do.", path=path))
    n, *sides = shape = list(struct.unpack(f">{n_axes}I", _read(file, path, 4 * n_axes)))
    if 0 in shape:
        raise _damaged(
            say(
                "{path} is damaged: its header gives the empty shape {shape}.",
                path=path,
                shape=shape,
            )
        )
    if n > MAX_IMAGES or max(sides, default=0) > MAX_SIDE or n * math.prod(sides) > MAX_PIXELS:
        raise DataError(
            say(
                "{path} claims the shape {shape}, but the limits are {max_images:,} images, "
                "{max_side:,} pixels a side and {max_pixels:,} in all. If that shape is wrong, "
                "the file is damaged: download it again.",
                path=path,
                shape=shape,
                max_images=MAX_IMAGES,
                max_side=MAX_SIDE,
                max_pixels=MAX_PIXELS,
            )
        )
    return shape


def _read(file: BufferedIOBase, path: Path, size: int, last: bool = False) -> bytes:
    """Exactly `size` bytes. After the last of them the file must end, and gzip checks its sum."""
    try:
        raw = file.read(size + 1 if last else size)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise _damaged(
            say("{path} is damaged: it can't be unpacked ({error}).", path=path, error=error)
        ) from error
    if len(raw) < size:
        raise _damaged(say("{path} is damaged: it is cut short.", path=path))
    if len(raw) > size:
        raise _damaged(say("{path} is damaged: it is longer than its header says.", path=path))
    return raw


def _damaged(fault: str) -> DataError:
    return DataError(sentences(fault, say("Download it again.")))
