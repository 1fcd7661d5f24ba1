"""Holdout: train on one part of the data, and test on the rest."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.labels import as_labels
from helpers.language import say
from helpers.splits.folds import Split


def holdout(y: ArrayLike, train_size: float = 0.7, *, shuffle: bool = True, seed: int = 0) -> Split:
    """Shuffle the rows and cut once: the first `train_size` of them train, the rest test.

    >>> holdout(list("aaaaabbbbb"), 0.7, shuffle=False)
    Split(train=array([0, 1, 2, 3, 4, 5, 6]), test=array([7, 8, 9]))
    """
    n = len(as_labels(y))
    order = row_order(n, shuffle, seed)
    cut = training_count(n, train_size)
    return Split(train=np.sort(order[:cut]), test=np.sort(order[cut:])).made_for(n)


def stratified_holdout(
    y: ArrayLike, train_size: float = 0.7, *, shuffle: bool = True, seed: int = 0
) -> Split:
    """Cut each class on its own, so that both sides keep the classes' proportions.

    >>> stratified_holdout(list("aaaaaabbb"), 2 / 3, shuffle=False)
    Split(train=array([0, 1, 2, 3, 6, 7]), test=array([4, 5, 8]))
    """
    y = as_labels(y)
    _, class_sizes = np.unique(y, return_counts=True)
    classes = np.split(class_by_class(y, shuffle, seed), np.cumsum(class_sizes)[:-1])
    cuts = class_quotas(class_sizes, train_size, row_order(len(classes), shuffle, seed))
    train = np.concatenate([rows[:cut] for rows, cut in zip(classes, cuts, strict=True)])
    test = np.concatenate([rows[cut:] for rows, cut in zip(classes, cuts, strict=True)])
    return Split(train=np.sort(train), test=np.sort(test)).made_for(len(y))


def training_count(n: int, train_size: float) -> int:
    """How many of n rows train. Rounded, because 0.7 * 90 is 62.99999999999999.

    >>> training_count(90, 0.7)
    63
    """
    if not isinstance(train_size, Real) or not 0 < train_size < 1:
        raise ValueError(
            say(
                "train_size must be between 0 and 1, such as 0.7, not {train_size!r}.",
                train_size=train_size,
            )
        )
    count = round(n * float(train_size))
    if count == 0:
        raise ValueError(
            say(
                "train_size={train_size} of {n} samples leaves the training set empty. Move it "
                "toward 0.5, or use more data.",
                train_size=train_size,
                n=n,
            )
        )
    if count == n:
        raise ValueError(
            say(
                "train_size={train_size} of {n} samples leaves the test set empty. Move it toward "
                "0.5, or use more data.",
                train_size=train_size,
                n=n,
            )
        )
    return count


def class_quotas(class_sizes: NDArray, train_size: float, tie_order: NDArray) -> NDArray:
    """How many rows of each class train: its exact share, rounded so that the total is right.

    Shares round down, and the rows left over go to the classes that lost most by that. A class
    with no training row yet is served first; one that would give up its last test row, last.

    >>> class_quotas(np.array([3, 197]), 0.9, tie_order=np.arange(2))
    array([  2, 178])
    """
    n = int(class_sizes.sum())
    total = training_count(n, train_size)
    quotas, lost = np.divmod(class_sizes * total, n)
    need = (quotas == 0).astype(int) - (quotas + 1 == class_sizes)
    queue = np.lexsort((tie_order, -lost, -need, lost == 0))  # the last key counts most
    quotas[queue[: total - quotas.sum()]] += 1
    return quotas


def row_order(n: int, shuffle: bool, seed: int) -> NDArray:
    """The row numbers 0 to n - 1, shuffled or as they stand."""
    return np.random.default_rng(seed).permutation(n) if shuffle else np.arange(n)


def class_by_class(y: NDArray, shuffle: bool, seed: int) -> NDArray:
    """All the rows of one class, then all of the next, shuffled inside each class or not.

    >>> class_by_class(np.array(["b", "a", "b", "a"]), shuffle=False, seed=0)
    array([1, 3, 0, 2])
    """
    order = row_order(len(y), shuffle, seed)
    return order[np.argsort(y[order], kind="stable")]
