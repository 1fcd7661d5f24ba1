"""Which of a table's columns are features. Row numbers, dates and free text are not.

They describe the file rather than the sample, and can give the answer away: in a file that is
sorted by class, the row number alone predicts the label. Only a column's values count here, and
never their order or its heading.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from helpers.data.tables.dates import readings
from helpers.data.tables.table import FEW, Table, as_word, holds_numbers
from helpers.language import to_say

if TYPE_CHECKING:
    from pandas import Series

MOST_CATEGORIES = 100  # each takes a column of its own
ROW_NUMBERS, DATES = to_say("row numbers"), to_say("dates or times")


class Role(NamedTuple):
    """What becomes of one column, and why. The reason is said where it shows."""

    is_used: bool
    reason: str


def column_roles(table: Table) -> dict[str, Role]:
    """For each column: whether it is a feature, and as what or why not."""
    roles = {name: _role(column, table) for name, column in table.X.items()}
    return roles | {name: Role(False, to_say("ignored")) for name in table.ignored}


def as_feature(column: "Series") -> Role:
    return Role(True, to_say("numbers") if holds_numbers(column) else to_say("categories"))


def are_whole(column: "Series") -> bool:
    return holds_numbers(column) and bool((column.dropna().astype(float) % 1 == 0).all())


def _role(column: "Series", table: Table) -> Role:
    values, n_values = column.dropna(), column.nunique()
    if n_values == 0:
        return Role(False, to_say("empty"))
    if n_values == 1 and (len(values) == len(column) or holds_numbers(column)):
        return Role(False, to_say("the same in every row"))
    if column.name in table.keep:
        return as_feature(column)
    if column.name == table.time or (not holds_numbers(column) and readings(values)):
        return Role(False, DATES)
    if table.groups is not None and all(map(str.__eq__, map(as_word, column), table.groups)):
        return Role(False, to_say("the groups"))
    if are_whole(values):
        if values.min() > 19_000_000 and readings(values):  # such as 20260131
            return Role(False, DATES)
        if _count_rows(len(values), n_values, span=np.ptp(values.to_numpy(float)) + 1):
            return Role(False, ROW_NUMBERS)
    elif not holds_numbers(column):
        if n_values > max(len(values) / 3, min(FEW, 0.75 * len(values))):
            return Role(False, to_say("text that seldom repeats"))
        if n_values > MOST_CATEGORIES:
            return Role(False, to_say("too many categories"))
    return as_feature(column)


def _count_rows(n: int, n_values: int, span: float) -> bool:
    """Whether n numbers fill their range, or coincide far less often than measurements would."""
    by_chance = n * (n - 1) / 2 / span
    return n == n_values == span > 3 or (n_values > 0.9 * n and by_chance > 5 + 10 * (n - n_values))
