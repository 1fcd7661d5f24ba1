"""What in a table deserves a second look: copied rows, a column that knows too much, spellings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.repeats import by_value
from helpers.data.tables.roles import FEW, holds_numbers
from helpers.labels import loosely, quoted
from helpers.language import say
from helpers.splits.groups import count_by_group
from helpers.text import first_few, sentences

if TYPE_CHECKING:
    from pandas import DataFrame, Series

FEWEST_TO_JUDGE = 30  # rows. Among fewer, a column may separate the classes by luck
GAP_CODES = [-9999, -999, -99, 99, 999, 9999, 99999]


def kinds_of_row(features: "DataFrame") -> NDArray:
    """A number from 0 for each row, which equal rows share."""
    from pandas.util import hash_pandas_object

    return np.unique(hash_pandas_object(features, index=False), return_inverse=True)[1]


def copy_numbers(features: "DataFrame", kind: NDArray) -> NDArray:
    """A number for each row, which its copies share.

    Among a few columns of few values, rows are equal by chance, as new rows will be too. Equal
    rows count as copies only if independent columns would give a tenth as many pairs, or fewer,
    or if the table seems to have been pasted under itself.
    """
    n, times = len(features), np.bincount(kind)
    if len(times) == n:
        return kind
    shares = (column.value_counts(normalize=True, dropna=False) for _, column in features.items())
    by_chance = n * (n - 1) / 2 * np.prod([(share**2).sum() for share in shares])
    n_pairs = (times * (times - 1) / 2).sum()
    return kind if by_chance < min(n_pairs, n) / 10 or _were_pasted(times) else np.arange(n)


def _were_pasted(times: NDArray) -> bool:
    """Whether many rows occur equally often, and hardly any once more or once less.

    Under chance, however the columns go together, such a count is at most about the geometric mean
    of its two neighbors.
    """
    counts = np.bincount(times, minlength=times.max() + 2) + 1
    return bool(((counts[2:-1] > FEW) & (counts[2:-1] ** 2 > 6 * counts[1:-2] * counts[3:])).any())


def copied_into_test(kind: NDArray, n: int, copies: NDArray) -> NDArray:
    """True for each of the first n rows, which train, that the later rows hold too.

    Rows that could be equal by chance count if the test rows meet their equal far more often
    than training rows do.
    """
    in_training = np.bincount(kind[:n], minlength=kind.max() + 1)
    if (
        len(kind) - n >= FEW
        and (in_training[kind[n:]] > 0).mean() > (in_training[kind[:n]] > 1).mean() + 0.4
    ):
        copies = kind
    return np.isin(copies[:n], copies[n:])


def give_away(features: "DataFrame", y: NDArray) -> str:
    """A warning about each column that alone makes under 5% of the baseline's mistakes."""
    _, class_of, sizes = np.unique(y, return_inverse=True, return_counts=True)
    if len(y) - sizes.max() < FEWEST_TO_JUDGE / 2:
        return ""
    allowed = (len(y) - sizes.max()) / 20
    names = [str(name) for name in features if _mistakes(features[name], class_of) <= allowed]
    if not names:
        return ""
    return say(
        "One column is enough to tell nearly every label: {names}. If it is known "
        "only once the label is, it gives the answer away: name it in `ignore`.",
        names=quoted(names),
    )


def _mistakes(column: "Series", class_of: NDArray) -> int:
    """About how many rows the column gets wrong, if it is allowed to see the labels."""
    value_of, values = column.factorize(sort=holds_numbers(column), use_na_sentinel=False)
    if len(values) > FEW and holds_numbers(column):  # count the changes of class along the values
        return int(np.count_nonzero(np.diff(class_of[by_value(value_of)])) - class_of.max())
    if len(values) > max(FEW, len(column) / 5):  # such rare words would fit any labels
        return len(column)
    _, counts = count_by_group(class_of, value_of)
    return len(column) - int(counts.max(axis=1).sum())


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


def odd_numbers(features: "DataFrame") -> str:
    """A warning about numbers such as -999, which often stand for a gap."""
    for name, column in features.select_dtypes("number").items():
        is_code = column.isin(GAP_CODES)
        if is_code.any() and column[is_code].abs().min() > 3 * column[~is_code].abs().max():
            return say(
                "In {name!r}, {number:g} lies far from the other numbers. If it stands for a "
                "gap, here or in other columns, leave those cells empty.",
                name=name,
                number=column[is_code].iloc[0],
            )
    return ""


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
