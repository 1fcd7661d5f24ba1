"""One call that loads any data set."""

import warnings
from collections.abc import Iterable
from os import PathLike

from helpers.data.dataset import Dataset
from helpers.data.readers.choice import Choice
from helpers.data.readers.sources import read_source
from helpers.loading.evidence import check_inner_folders_are_classes


def load_dataset(
    source: str | PathLike[str] = "digits", *, classes: Iterable[object] | None = None
) -> Dataset:
    """Load "digits", the simulated "characters", or the data at a path.

    A path may lead to class folders, writer folders that hold class folders, Chinese MNIST,
    CASIA's .gnt files or an IDX pair: data/README.md shows each. For folders in another order,
    name the levels, as in "data/ours/<class>/<writer>". With `classes`, a list of labels, only
    those classes are loaded.

    >>> load_dataset("digits", classes=["4", "9"])
    Dataset(1,000 images, 2 classes: 4, 9)
    """
    choice = Choice(classes)
    data, remarks, guessed_in = read_source(source, choice)
    choice.check_all_found(source)
    if guessed_in is not None:
        check_inner_folders_are_classes(data, guessed_in)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return data
