"""Splits that keep each group whole, and the classes as even as whole groups allow."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.labels import as_labels, numbered
from helpers.splits.folds import Folds, Split
from helpers.splits.holdout import holdout, row_order
from helpers.splits.k_fold import as_groups, check_n_folds, stratified_k_fold


def stratified_group_k_fold(
    y: ArrayLike, groups: ArrayLike, n_folds: int = 10, *, seed: int = 0
) -> Folds:
    """Put each group, the largest first, into the fold that holds least of its classes so far.

    >>> stratified_group_k_fold(list("aaaabb"), [1, 1, 2, 2, 3, 4], 2).fold_of
    array([1, 1, 0, 0, 0, 1])
    """
    group_of, counts = count_by_group(y, groups)
    check_n_folds(n_folds, len(counts), "groups")
    shares = counts / counts.sum(axis=0)  # of each class, so that a rare one weighs as much
    shuffled = row_order(len(shares), True, seed)
    held, sizes = np.zeros((n_folds, shares.shape[1])), np.zeros(n_folds)
    fold_of_group = np.empty(len(shares), dtype=int)
    for group in shuffled[np.argsort(-shares[shuffled].max(axis=1), kind="stable")]:
        crowding = (held * shares[group]).sum(axis=1).round(12)
        fold = np.lexsort((sizes, crowding))[0]  # of equally crowded folds, the smallest
        fold_of_group[group] = fold
        held[fold] += shares[group]
        sizes[fold] += counts[group].sum()
    return Folds(fold_of_group[group_of])


def group_holdout(groups: ArrayLike, train_size: float = 0.7, *, seed: int = 0) -> Split:
    """Shuffle the groups and cut once: `train_size` of them train, with all their rows."""
    names, group_of = np.unique(as_groups(groups), return_inverse=True)
    trains = np.isin(group_of, holdout(names, train_size, seed=seed).train)
    return Split(np.flatnonzero(trains), np.flatnonzero(~trains)).made_for(len(group_of))


def count_by_group(y: ArrayLike, groups: ArrayLike) -> tuple[NDArray, NDArray]:
    """Each row's group as a number, and how many rows of each class (across) each group has."""
    y, groups = as_labels(y), as_groups(groups)
    check_same_length(y=y, groups=groups)
    (names, group_of), (classes, class_of) = (
        np.unique(a, return_inverse=True) for a in (groups, y)
    )
    counts = np.zeros((len(names), len(classes)), dtype=np.int32)
    np.add.at(counts, (group_of, class_of), 1)
    return group_of, counts


def ten_folds(y: NDArray, groups: NDArray | None, seed: int = 0, most: int = 10) -> Folds:
    """Stratified 10-fold, by group if there are groups, and with fewer folds if need be.

    If a class occurs in only 5 to 9 groups, there are that many folds, so that each can test it.
    For one of two classes, 3 groups will do. How classes and groups are spelled changes nothing.
    """
    if groups is None:
        return stratified_k_fold(numbered(y), min(most, len(y)), seed=seed)
    y, groups = numbered(y), numbered(groups)
    _, counts = count_by_group(y, groups)
    fewest = int(np.count_nonzero(counts, axis=0).min())
    is_enough = fewest >= (3 if counts.shape[1] == 2 else 5)
    n_folds = min(most, fewest if is_enough else len(counts))
    return stratified_group_k_fold(y, groups, n_folds, seed=seed)
