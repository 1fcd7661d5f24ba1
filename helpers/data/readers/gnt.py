"""CASIA's .gnt files: one file per writer, one record per character."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.readers.choice import Choice
from helpers.errors import DataError
from helpers.language import say
from helpers.progress import progress
from helpers.text import sentences

# The record's size, the character in GBK, width and height. Then come the pixels, row by row.
HEADER = struct.Struct("<I2sHH")


def read_gnt(paths: list[Path], choice: Choice) -> Dataset:
    """The records in the files' own order. A file's name, less .gnt, is its writer."""
    _check_one_file_a_writer(paths)
    images, labels, writers = [], [], []
    with progress(paths, say("Loading"), say("file")) as bar:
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
        raise _damaged(
            say(
                "{path} is damaged, or not a .gnt file: the record at byte {start:,} is missing: "
                "the file is empty.",
                path=path,
                start=start,
            )
        )
    with path.open("rb") as file:
        while start < end:
            file.seek(start)
            if end - start < HEADER.size:
                raise _cut_short(path, start)
            size, code, width, height = HEADER.unpack(file.read(HEADER.size))
            if size != HEADER.size + width * height:
                raise _damaged(
                    say(
                        "{path} is damaged, or not a .gnt file: the record at byte {start:,} "
                        "claims {size:,} bytes for {width}×{height} pixels.",
                        path=path,
                        start=start,
                        size=size,
                        width=width,
                        height=height,
                    )
                )
            if size > end - start:
                raise _cut_short(path, start)
            label = code.strip(b"\0").decode("gbk", "replace")  # a letter or digit is one byte
            if choice.keeps(label):
                _check_record(path, start, code, label, width * height)
                pixels = np.frombuffer(file.read(width * height), np.uint8)
                yield label, pixels.reshape(height, width).copy()
            start += size


def _check_record(path: Path, start: int, code: bytes, label: str, n_pixels: int) -> None:
    """These faults spoil one record, so they matter only in a class that is to be loaded."""
    if len(label) != 1 or not label.isprintable() or label == "\N{REPLACEMENT CHARACTER}":
        fault = say(
            "{path} is damaged: the record at byte {start:,} has the code {code}, which is no "
            "character.",
            path=path,
            start=start,
            code=code.hex(),
        )
    elif n_pixels == 0:
        fault = say(
            "{path} is damaged: the record at byte {start:,} has no pixels for its {label}.",
            path=path,
            start=start,
            label=label,
        )
    else:
        return
    remedy = say("Download it again, or pick the classes to load, and leave this one out.")
    raise DataError(sentences(fault, remedy))


def _cut_short(path: Path, start: int) -> DataError:
    return _damaged(
        say(
            "{path} is damaged, or not a .gnt file: the record at byte {start:,} is cut short.",
            path=path,
            start=start,
        )
    )


def _damaged(fault: str) -> DataError:
    return DataError(sentences(fault, say("Download or unpack it again.")))


def _check_one_file_a_writer(paths: list[Path]) -> None:
    files: dict[str, Path] = {}
    for path in paths:
        if files.setdefault(path.stem, path) != path:
            raise DataError(
                say(
                    "{first} and {path} have one name, so they seem to be copies of one writer's "
                    "file. Remove one, or rename it if they differ.",
                    first=files[path.stem],
                    path=path,
                )
            )
