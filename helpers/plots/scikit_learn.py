"""Figures about scikit-learn's data and its splitters."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from helpers.language import say, to_say
from helpers.plots.gallery import plot_gallery
from helpers.plots.k_fold import plot_folds
from helpers.plots.picture import Picture
from helpers.splits.folds import Folds

Pairs = Iterable[tuple[NDArray, NDArray]]
ROWS_LABEL = to_say("the flowers, sorted by species")


def plot_small_digits(X: NDArray, y: NDArray) -> Picture:
    """The first twenty of scikit-learn's digits, whose pixels count ink from 0 to 16."""
    images = 255 - X[:20].reshape(-1, 8, 8) * (255 / 16)
    return plot_gallery(images, y[:20], title=say("The first 20 of scikit-learn's 8×8 digits"))


def plot_splitters(y: NDArray, splits: Mapping[str, Pairs]) -> Picture:
    """The fold diagram of what each splitter's `split` gave on iris, under its title."""
    picture = plot_folds(y, {title: as_folds(pairs, len(y)) for title, pairs in splits.items()})
    for axes in picture.axes:
        axes.set_xlabel(say(ROWS_LABEL))
    return picture


def as_folds(pairs: Pairs, n: int) -> Folds:
    """(train, test) pairs that test each of n rows once, as one fold number per row."""
    tests = [test for _, test in pairs]
    tested = np.concatenate(tests)
    if not np.array_equal(np.sort(tested), np.arange(n)):
        raise ValueError(say("A fold diagram needs splits that test every row exactly once."))
    numbers = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
    return Folds(numbers[tested.argsort()])
