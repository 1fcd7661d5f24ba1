"""Checks on splits that come from the caller."""

from collections.abc import Iterable, Iterator, Sized

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.language import say
from helpers.splits.folds import Folds, RepeatedFolds, Split

Splits = Split | Iterable[tuple[NDArray, NDArray]]


def each_split(splits: Splits, y: NDArray) -> Iterator[Split]:
    """Go through one split or many, each checked against `y`, its training rows sorted."""
    if isinstance(splits, Folds | RepeatedFolds):
        for folds in partitions(splits, y):
            yield from folds
        return
    if not isinstance(splits, Iterable):
        raise ValueError(
            say(
                "splits must be a Split or several, such as k_fold(y), not {splits!r}. For one of "
                "scikit-learn's splitters, pass its .split(X, y).",
                splits=splits,
            )
        )
    count = 0
    for count, split in enumerate([splits] if isinstance(splits, Split) else splits, 1):
        if not isinstance(split, Sized) or len(split) != 2 or np.isscalar(split[0]):
            raise ValueError(
                say("Write a single split as Split(train, test), and several as a list.")
            )
        yield _checked(split, len(y), count)
    if count == 0:
        raise ValueError(
            say("There are no splits. A generator can be used only once: make it again.")
        )


def partitions(splits: Folds | RepeatedFolds, y: NDArray) -> list[Folds]:
    """The partitions that `splits` consists of, checked to have been made for `y`."""
    repeats = [splits] if isinstance(splits, Folds) else splits.repeats
    for folds in repeats:
        check_same_length(y=y, folds=folds.fold_of)
    return repeats


def _checked(split: tuple[NDArray, NDArray], n: int, number: int) -> Split:
    made_for = getattr(split, "n_rows", None)
    if made_for not in (None, n):
        raise ValueError(
            say(
                "y has {n} rows, but split {number} was made for {made_for}. Make it again from "
                "this y.",
                n=n,
                number=number,
                made_for=made_for,
            )
        )
    train = _as_rows(split[0], n, say("The training set of split {number}", number=number))
    test = _as_rows(split[1], n, say("The test set of split {number}", number=number))
    if made_for is None and any(len(rows) == n and rows.max() <= 1 for rows in (train, test)):
        raise ValueError(
            say(
                "A side of split {number} is a mask of 0s and 1s. Give row numbers: "
                "np.flatnonzero(mask).",
                number=number,
            )
        )
    on_both_sides = test[np.bincount(train, minlength=n)[test] > 0]
    if len(on_both_sides) > 0:
        raise ValueError(
            say(
                "Row {row} is on both sides of split {number} ({count} in all), so the model "
                "would be tested on rows that it has seen. Keep each row on one side. For the "
                "training accuracy, use model.fit(X, y).score(X, y).",
                row=on_both_sides[0],
                number=number,
                count=len(on_both_sides),
            )
        )
    return Split(np.sort(train), test)


def _as_rows(values: ArrayLike, n: int, side: str) -> NDArray:
    rows = np.asarray(values)
    if rows.size == 0:
        raise ValueError(say("{side} is empty.", side=side))
    if rows.ndim != 1 or rows.dtype.kind not in "iu":
        raise ValueError(
            say("{side} must be a list of row numbers, as in Split(train, test).", side=side)
        )
    if rows.min() < 0 or rows.max() >= n:
        raise ValueError(
            say(
                "{side} names rows {first} to {last}, but the data has rows 0 to {end}.",
                side=side,
                first=rows.min(),
                last=rows.max(),
                end=n - 1,
            )
        )
    return rows.astype(np.intp, copy=False)
