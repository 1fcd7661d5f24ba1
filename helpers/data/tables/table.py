"""A table's columns together with its labels and, where known, its groups."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.labels import as_labels, listed
from helpers.language import say, say_n
from helpers.text import joined

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(repr=False, eq=False)
class Table:
    """n rows, the label of each and, where rows belong together, the group of each.

    X       a DataFrame of numbers and text, with NaN in its gaps. The index numbers the rows:
            after `load_table`, as a spreadsheet does
    labels  an (n,) array
    groups  an (n,) array of str, such as the patient whom each row describes, or None
    """

    X: "DataFrame"
    labels: NDArray
    groups: NDArray | None = None
    label: str = field(default="label", kw_only=True)  # the names of those two columns
    group: str = field(default="group", kw_only=True)
    ignored: tuple[str, ...] = field(default=(), kw_only=True)  # columns that are not in X
    keep: tuple[str, ...] = field(default=(), kw_only=True)  # features, whatever they look like
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # where the rows come from

    def __post_init__(self) -> None:
        import pandas as pd

        self.X, self.labels = pd.DataFrame(self.X), as_labels(self.labels, "labels")
        check_same_length(X=self.X, labels=self.labels)
        if self.groups is not None:
            self.groups = as_labels(self.groups, "groups").astype(str)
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


def as_word(value: object) -> str:
    """A cell as text, in which the number 7.0 is 7."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)
