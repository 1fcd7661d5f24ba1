"""Spot a download that is already split, so that its parts are not taken for classes or writers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from helpers.data.listing import Names
from helpers.data.paths import as_typed
from helpers.errors import DataError

TRAIN = re.compile(r"\b(train|training|trn)(set|data)?\b|训练|訓練")
TEST = re.compile(r"\b(test|testing|tst|val|valid|validation)(set|data)?\b|测试|測試|验证|驗證")


def check_not_split(root: Path, with_images: set[Names], with_gnt: Iterable[Names] = ()) -> None:
    """Refuse a training folder beside a test folder."""
    children = defaultdict(set)
    for folder in with_images.union(with_gnt):
        for depth, name in enumerate(folder):
            children[folder[:depth]].add(name)
    for parent, names in sorted(children.items()):
        train = [name for name in sorted(names) if TRAIN.search(_words(name))]
        test = [name for name in sorted(names - set(train)) if TEST.search(_words(name))]
        if train and test:
            here = root.joinpath(*parent)
            first, second = as_typed(here / train[0]), as_typed(here / test[0])
            remedy = f"Give the path of one part, {first}, and keep {second} for a final test."
            if (*parent, train[0]) in with_images:
                remedy = (
                    "File the images as train/class/image.png and test/class/image.png, and give "
                    "the path of one part."
                )
            raise DataError(
                f"{here} holds {train[0]} and {test[0]}: two parts of a data set, not two classes "
                f"or writers. {remedy}"
            )


def _words(name: str) -> str:
    """
    >>> _words("Gnt1.1TrainPart1").split()
    ['gnt', 'train', 'part']
    """
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]", " ", name).lower()
