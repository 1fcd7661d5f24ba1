"""Splits for rows that are sorted by time."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import check_count
from helpers.labels import as_labels
from helpers.language import say
from helpers.splits.folds import Split


def forward_splits(y: ArrayLike, n_splits: int) -> list[Split]:
    """Cut rows that are sorted by time into blocks. Test on each, and train on its past.

    >>> forward_splits(list("abab"), 3)[1]
    Split(train=array([0, 1]), test=array([2]))
    """
    n = len(as_labels(y))
    check_n_splits(n_splits, n)
    blocks = np.array_split(np.arange(n), n_splits + 1)  # the first is never tested
    return [Split(train=np.arange(block[0]), test=block).made_for(n) for block in blocks[1:]]


def check_n_splits(n_splits: int, n: int) -> None:
    check_count("n_splits", n_splits)
    if n_splits >= n:
        raise ValueError(
            say(
                "n_splits={n_splits} needs at least {needed} rows, but there are {n}. Use fewer "
                "splits.",
                n_splits=n_splits,
                needed=n_splits + 1,
                n=n,
            )
        )
