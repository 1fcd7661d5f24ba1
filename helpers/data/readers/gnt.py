"""CASIA's .gnt files: one file per writer, one record per character."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.readers.choice import Choice
from helpers.errors import DataError
from helpers.progress import progress

# The record's size, the character in GBK, width and height. Then come the pixels, row by row.
HEADER = struct.Struct("<I2sHH")


def read_gnt(paths: list[Path], choice: Choice) -> Dataset:
    """The records in the files' own order. A file's name, less .gnt, is its writer."""
    _check_one_file_a_writer(paths)
    images, labels, writers = [], [], []
    with progress(paths, "Loading", "file") as bar:
        for path in bar:
            for label, image in _records(path, choice):
                images.append(image)
                labels.append(label)
                writers.append(path.stem)
    return Dataset(images, np.array(labels), np.array(writers))


def _records(path: Path, choice: Choice) -> Iterator[tuple[str, np.ndarray]]:
    """Each chosen record's character and image. The pixels of the others are skipped."""
    start, end = 0, path.stat().st_size
    if end == 0:
        raise _damaged(path, start, "is missing: the file is empty")
    with path.open("rb") as file:
        while start < end:
            file.seek(start)
            if end - start < HEADER.size:
                raise _damaged(path, start, "is cut short")
            size, code, width, height = HEADER.unpack(file.read(HEADER.size))
            if size != HEADER.size + width * height:
                raise _damaged(path, start, f"claims {size:,} bytes for {width}×{height} pixels")
            if size > end - start:
                raise _damaged(path, start, "is cut short")
            label = code.strip(b"\0").decode("gbk", "replace")  # a letter or digit is one byte
            if choice.keeps(label):
                _check_record(path, start, code, label, width * height)
                pixels = np.frombuffer(file.read(width * height), np.uint8)
                yield label, pixels.reshape(height, width).copy()
            start += size


def _check_record(path: Path, start: int, code: bytes, label: str, n_pixels: int) -> None:
    """These faults spoil one record, so they matter only in a class that is to be loaded."""
    if len(label) != 1 or not label.isprintable() or label == "\N{REPLACEMENT CHARACTER}":
        fault = f"has the code {code.hex()}, which is no character"
    elif n_pixels == 0:
        fault = f"has no pixels for its {label}"
    else:
        return
    raise DataError(
        f"{path} is damaged: the record at byte {start:,} {fault}. Download it again, or pick "
        "the classes to load, and leave this one out."
    )


def _damaged(path: Path, start: int, fault: str) -> DataError:
    return DataError(
        f"{path} is damaged, or not a .gnt file: the record at byte {start:,} {fault}. "
        "Download or unpack it again."
    )


def _check_one_file_a_writer(paths: list[Path]) -> None:
    files: dict[str, Path] = {}
    for path in paths:
        if files.setdefault(path.stem, path) != path:
            raise DataError(
                f"{files[path.stem]} and {path} have one name, so they seem to be copies of one "
                "writer's file. Remove one, or rename it if they differ."
            )
