"""Are two levels of folders really writers, then classes? The images can tell.

Images of one class look alike, whoever wrote them. So an image's nearest neighbor in *another*
outer folder should mostly be in an inner folder of the same name.
"""

import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.data.dataset import Dataset
from helpers.data.readers.layout import how_to_say
from helpers.errors import DataError
from helpers.evaluation.duplicates import usable_rows
from helpers.labels import listed
from helpers.language import say
from helpers.text import sentences
from helpers.vectors.recipes import vectorize

MOST_FOLDERS = 10  # of each level, so that images have partners in the sample
MOST_IMAGES = 200
# On real and simulated handwriting, the lead of classes is typically 0.6 to 1, and of writers 0.2.
UNLIKE_CLASSES = 0.35
FEWEST_IMAGES = 30  # among fewer, a low lead may be bad luck


class Lead(NamedTuple):
    """How much more often than by chance neighbors share a name: 0 for chance, 1 for always."""

    size: float
    error: float  # the most that its standard error can be


def check_inner_folders_are_classes(data: Dataset, root: Path) -> None:
    """Refuse only on clear evidence: few images, or blank ones, prove nothing."""
    assert data.writers is not None
    X, inner, outer = _sample(data, data.writers)
    squares = (X**2).sum(axis=1)
    distances = squares[:, None] - 2 * X @ X.T + squares
    as_meant, swapped = lead(distances, inner, outer), lead(distances, outer, inner)
    if swapped.size > max(as_meant.size + swapped.error, 2 * swapped.error):
        finding = say(
            "In {root}, the inner folders ({inner}) would be the classes, but the outer folders "
            "({outer}) look more like classes.",
            root=root,
            inner=listed(data.labels),
            outer=listed(data.writers),
        )
    elif len(X) >= FEWEST_IMAGES and as_meant.size + as_meant.error < UNLIKE_CLASSES:
        finding = say(
            "In {root}, the inner folders ({inner}) would be the classes, but images under one "
            "such name look hardly more alike than any others.",
            root=root,
            inner=listed(data.labels),
        )
    else:
        return
    raise DataError(sentences(finding, how_to_say(root)))


def lead(distances: NDArray, names: NDArray, apart: NDArray) -> Lead:
    """Does each image's nearest neighbor, among those of another `apart`, share its name?"""
    allowed = apart[:, None] != apart
    partners = allowed & (names[:, None] == names)
    rows = np.flatnonzero(partners.any(axis=1) & (partners != allowed).any(axis=1))
    if len(rows) == 0:
        return Lead(0, np.inf)
    nearest = np.where(allowed, distances, np.inf)[rows].argmin(axis=1)
    hits = partners[rows, nearest].mean()
    chance = (partners[rows].sum(axis=1) / allowed[rows].sum(axis=1)).mean()
    return Lead(max(hits - chance, 0) / (1 - chance), 0.5 / np.sqrt(len(rows)) / (1 - chance))


def _sample(data: Dataset, writers: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Vectors from the best-filled folders, without blanks and copies, and their two folders."""
    inner, outer = (np.unique(names, return_inverse=True)[1] for names in (data.labels, writers))
    _, first, cell = np.unique(inner * len(data) + outer, return_index=True, return_inverse=True)
    cells = first[np.isin(inner[first], _most_common(inner[first]))]
    cells = cells[np.isin(outer[cells], _most_common(outer[cells]))]
    each = MOST_IMAGES // len(cells)
    rows = np.concatenate([np.flatnonzero(cell == cell[row])[:each] for row in cells])
    with warnings.catch_warnings(action="ignore"):  # about blanks, which are not the point here
        X = vectorize([data.images[row] for row in rows], "strokes").astype(float)
    kept = usable_rows(X, cell[rows])
    return X[kept], inner[rows][kept], outer[rows][kept]


def _most_common(numbers: NDArray) -> NDArray:
    return np.argsort(-np.bincount(numbers), kind="stable")[:MOST_FOLDERS]
