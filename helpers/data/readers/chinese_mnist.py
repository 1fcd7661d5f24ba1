"""Chinese MNIST: each file's name gives the writer, the sample and the character's code."""

import re

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.readers.choice import Choice
from helpers.data.readers.folders import read_images
from helpers.data.readers.listing import Entry
from helpers.errors import DataError
from helpers.language import say

CHARACTERS = dict(enumerate("零一二三四五六七八九十百千万亿", start=1))
# Kaggle's input_7_1_15.jpg is the original's Locate{7,1,15}.jpg.
FILE_NAME = re.compile(r"(?:input_|Locate\{)(\d+)[_,](\d+)[_,](\d+)\}?\.jpe?g", re.IGNORECASE)


def is_chinese_mnist(files: list[Entry]) -> bool:
    """Whether most files have its names, unless someone has sorted them into class folders."""
    named = [(file.inside, match[3]) for file in files if (match := FILE_NAME.fullmatch(file.name))]
    n_folders = len({folder for folder, _ in named})
    one_class_a_folder = n_folders > 1 and len(set(named)) == n_folders
    return 2 * len(named) > len(files) and not one_class_a_folder


def read_chinese_mnist(files: list[Entry], choice: Choice) -> Dataset:
    """Sorted by character (零 to 亿), then writer, then sample."""
    by_key: dict[tuple[int, int, int], Entry] = {}
    for file in files:
        first = by_key.setdefault(_code_writer_sample(file), file)
        if first is not file:
            raise DataError(
                say(
                    "{first} and {path} are the same sample. Remove one copy.",
                    first=first.path,
                    path=file.path,
                )
            )
    keys = [key for key in sorted(by_key) if choice.keeps(CHARACTERS[key[0]])]
    labels = np.array([CHARACTERS[code] for code, _, _ in keys])
    writers = np.array([str(writer) for _, writer, _ in keys])
    return Dataset(read_images([by_key[key] for key in keys]), labels, writers)


def _code_writer_sample(file: Entry) -> tuple[int, int, int]:
    match = FILE_NAME.fullmatch(file.name)
    if not match or int(match[3]) not in CHARACTERS:
        raise DataError(
            say(
                "{path} is among Chinese MNIST's files, but its name gives no label: expected "
                "input_<writer>_<sample>_<code>.jpg, with a code from 1 to 15. Rename or remove "
                "it.",
                path=file.path,
            )
        )
    return int(match[3]), int(match[1]), int(match[2])
