"""A table's columns together with its labels and, where known, its groups."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.labels import as_labels, listed
from helpers.language import say, say_n
from helpers.text import joined

if TYPE_CHECKING:
    from pandas import DataFrame, Series

FEW = 10  # different values. So few are categories or levels, and tell no rows apart


@dataclass(repr=False, eq=False)
class Table:
    """n rows, the label of each and, where rows belong together, the group of each.

    X       a DataFrame of numbers and text, with NaN in its gaps. The index numbers the rows:
            after `load_table`, as a spreadsheet does
    labels  an (n,) array
    groups  an (n,) array of str, such as the patient whom each row describes, or None.
            Without it, `group` may name the column of X that holds them
    """

    X: "DataFrame"
    labels: NDArray
    groups: NDArray | None = None
    label: str = field(default="label", kw_only=True)  # the names of those two columns
    group: str | None = field(default=None, kw_only=True)
    time: str | None = field(default=None, kw_only=True)  # the column of X that orders the rows
    ignored: tuple[str, ...] = field(default=(), kw_only=True)  # columns that are no features
    keep: tuple[str, ...] = field(default=(), kw_only=True)  # features, whatever they look like
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # where the rows come from

    def __post_init__(self) -> None:
        import pandas as pd

        self.X, self.labels = pd.DataFrame(self.X).infer_objects(), as_labels(self.labels, "labels")
        check_same_length(X=self.X, labels=self.labels)
        self.ignored, self.keep = as_names(self.ignored), as_names(self.keep)
        if self.groups is None and self.group in self.X:
            self.groups = self.X[self.group].to_numpy()
        if self.groups is not None:
            self.groups = np.array([as_word(name) for name in as_labels(self.groups, "groups")])
            check_same_length(X=self.X, groups=self.groups)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        parts = [
            say_n("{n} row", "{n:,} rows", len(self)),
            say_n("{n} column", "{n:,} columns", self.X.shape[1]),
        ]
        if self.groups is not None:
            parts.append(say_n("{n} group", "{n:,} groups", len(set(self.groups))))
        return say(
            "Table({sizes}; {label}: {classes})",
            sizes=joined(parts),
            label=self.label,
            classes=listed(self.labels),
        )

    def subset(self, rows: ArrayLike | slice) -> "Table":
        """The chosen rows, given as positions from 0, a mask of booleans or a slice."""
        numbers = np.arange(len(self))[rows]  # type: ignore[index]
        groups = None if self.groups is None else self.groups[numbers]
        return replace(self, X=self.X.iloc[numbers], labels=self.labels[numbers], groups=groups)


def as_names(asked: str | Iterable[str] | None) -> tuple[str, ...]:
    """One column's name, several or none."""
    if asked is None:
        return ()
    return (asked,) if isinstance(asked, str | int) else tuple(asked)


def as_word(value: object) -> str:
    """A cell as text, in which the number 7.0 is 7."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def holds_numbers(column: "Series") -> bool:
    return column.dtype.kind in "buif"
