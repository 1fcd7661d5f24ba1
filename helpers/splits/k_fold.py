"""K-fold and its relatives. Each one only has to give every row a fold number."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import check_count
from helpers.labels import as_labels
from helpers.language import say
from helpers.splits.folds import Folds
from helpers.splits.holdout import class_by_class, row_order
from helpers.text import sentences


def k_fold(y: ArrayLike, n_folds: int = 10, *, shuffle: bool = True, seed: int = 0) -> Folds:
    """Cut the rows into `n_folds` folds whose sizes differ by at most one.

    >>> k_fold(list("abcdefg"), 3, shuffle=False).fold_of
    array([0, 0, 0, 1, 1, 2, 2])
    """
    n = len(as_labels(y))
    check_n_folds(n_folds, n)
    fold_of = np.empty(n, dtype=int)
    for number, rows in enumerate(np.array_split(np.arange(n), n_folds)):
        fold_of[rows] = number
    return Folds(fold_of[row_order(n, shuffle, seed)])  # the fold numbers, shuffled or not


def stratified_k_fold(
    y: ArrayLike, n_folds: int = 10, *, shuffle: bool = True, seed: int = 0
) -> Folds:
    """Line the rows up class by class, then deal them to the folds like cards.

    >>> stratified_k_fold(list("aaaabbb"), 3, shuffle=False).fold_of
    array([0, 1, 2, 0, 1, 2, 0])
    """
    y = as_labels(y)
    check_n_folds(n_folds, len(y))
    lined_up = class_by_class(y, shuffle, seed)
    fold_of = np.empty(len(y), dtype=int)
    fold_of[lined_up] = np.arange(len(y)) % n_folds  # 0, 1, 2, …, and round again
    return Folds(fold_of)


def group_k_fold(groups: ArrayLike, n_folds: int) -> Folds:
    """Keep each group whole: the largest goes first, always into the emptiest fold.

    >>> group_k_fold(["w1", "w1", "w2", "w3", "w1", "w2"], 2).fold_of
    array([0, 0, 1, 1, 0, 1])
    """
    # Number the groups 0, 1, 2, …: group_of has each row's group, and sizes each group's size.
    _, group_of, sizes = np.unique(as_groups(groups), return_inverse=True, return_counts=True)
    check_n_folds(n_folds, len(sizes), "groups")
    fold_of_group = np.empty(len(sizes), dtype=int)
    fold_sizes = np.zeros(n_folds, dtype=int)
    for group in np.argsort(-sizes, kind="stable"):  # the largest first
        emptiest = fold_sizes.argmin()
        fold_of_group[group] = emptiest
        fold_sizes[emptiest] += sizes[group]
    return Folds(fold_of_group[group_of])


def leave_one_out(y: ArrayLike) -> Folds:
    """Every row is a fold of its own.

    >>> leave_one_out(list("abc"))[1]
    Split(train=array([0, 2]), test=array([1]))
    """
    return Folds(np.arange(len(as_labels(y))))


def check_n_folds(n_folds: int, available: int, what: str = "samples") -> None:
    check_count("n_folds", n_folds, smallest=2)
    if n_folds <= available:
        return
    if what == "groups":
        fault = say(
            "n_folds={n_folds} is more than the {available} groups, so a fold would be empty.",
            n_folds=n_folds,
            available=available,
        )
    else:
        fault = say(
            "n_folds={n_folds} is more than the {available} samples, so a fold would be empty.",
            n_folds=n_folds,
            available=available,
        )
    raise ValueError(sentences(fault, say("Use fewer folds.")))


def as_groups(groups: ArrayLike | None) -> np.ndarray:
    if groups is None:
        raise ValueError(say("groups is None: this data doesn't say who wrote what. Use k_fold."))
    return as_labels(groups, "groups")
