"""What in a table deserves a second look: lone labels, spellings, a test set that differs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.table import FEW, holds_numbers
from helpers.labels import loosely, quoted
from helpers.language import say
from helpers.text import first_few, sentences

if TYPE_CHECKING:
    from pandas import DataFrame


def single_labels(y: NDArray, rows: NDArray) -> str:
    """A warning about each label that only one row has."""
    labels, first, sizes = np.unique(y, return_index=True, return_counts=True)
    found = [
        say("{label!r} (row {row})", label=label, row=rows[at])
        for label, at in zip(labels[sizes == 1].tolist(), first[sizes == 1], strict=True)
    ]
    if not found:
        return ""
    return say("These labels occur only once: {labels}.", labels=first_few(found, FEW))


def unlike_training(features: "DataFrame", test: "DataFrame") -> str:
    """A warning about columns in which most test rows hold what no training row does."""
    names = []
    for name, known in features.items():
        new = test[name]
        is_familiar = (
            new.between(known.min(), known.max()) if holds_numbers(known) else new.isin(known)
        )
        is_familiar |= new.isna() & (known.isna().mean() > 0.1)
        if is_familiar.mean() < 0.5:
            names.append(str(name))
    if not names:
        return ""
    return say(
        "Most test rows are empty, out of range or of a new category in {names}. "
        "Check that both tables have the same units and spellings before you trust "
        "the test score.",
        names=quoted(names),
    )


def spelled_two_ways(features: "DataFrame") -> str:
    found = [
        say(
            "In {name!r}, {alike} differ only in case or spaces, and count as different "
            "categories.",
            name=name,
            alike=alike,
        )
        for name, column in features.items()
        if not holds_numbers(column) and (alike := look_alikes(column.dropna()))
    ]
    return sentences(*found[:FEW])


def look_alikes(names: Iterable[object]) -> str:
    """The names that differ from another only in case or spaces.

    >>> look_alikes(["ill", "Ill", "well"])
    "'Ill', 'ill'"
    """
    spellings = defaultdict(set)
    for name in map(str, set(names)):
        spellings[loosely(name)].add(name)
    return quoted(name for its in spellings.values() if len(its) > 1 for name in its)
