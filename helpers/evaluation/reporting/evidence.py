"""What a table's rows show about a column. Their order, and any spelling, change nothing."""

import re
from copy import copy
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.table import FEW, holds_numbers
from helpers.models.preparation import prepare
from helpers.splits.groups import count_by_group

if TYPE_CHECKING:
    from pandas import DataFrame, Series

DISTANCES = 10**7  # at most, unless that would leave fewer than FEWEST_TRIED rows
FEWEST_TRIED, MOST_TRIED = 300, 1000
LOSS = 0.05  # of accuracy, which is worth a question
FEWEST_PAIRS = 20  # of rows that share a value. Fewer can agree by luck
FAR = 20  # times the range of the other numbers. For a CODE, once will do
CODE = re.compile(r"-?(9+[6-9]|88+|77+)(\.9+)?")  # as people write for a gap


def standard_order(frame: "DataFrame") -> tuple[NDArray, NDArray]:
    """A random-looking order of the rows and of the columns, which follows from the cells alone.

    A number is known by its value, a category by the rows that hold it, and a row by its cells.
    """
    from pandas.util import hash_array

    columns = [(c, c.factorize(use_na_sentinel=False)[0]) for _, c in frame.items()]
    row_keys = np.ones(len(frame), np.uint64)
    for _ in range(3):  # each round tells more rows apart
        known, row_keys, column_keys = row_keys, np.zeros_like(row_keys), []
        for column, value_of in columns:
            value_keys = np.zeros(len(frame), np.uint64)
            np.add.at(value_keys, value_of, known)
            own = column.to_numpy(float, na_value=-1) if holds_numbers(column) else 0
            cell_keys = hash_array(value_keys[value_of] + np.asarray(own, float).view(np.uint64))
            row_keys += cell_keys
            column_keys.append(cell_keys.sum())
    rows = np.random.default_rng(0).permutation(np.argsort(row_keys))  # or equal rows would adjoin
    return rows, np.argsort(column_keys, kind="stable")


class Neighbors:
    """1-NN for some of the rows `asked`. A neighbor has another `side`, and an earlier time."""

    def __init__(
        self, X: NDArray, classes: NDArray, asked: NDArray, side: NDArray, times: NDArray | None
    ) -> None:
        self.asked = asked = asked[: np.clip(DISTANCES // len(X), FEWEST_TRIED, MOST_TRIED)]
        self.allowed = side[asked, None] != side
        if times is not None:
            self.allowed &= times[asked, None] > times
        self.agree = classes[asked, None] == classes
        X = X.astype(np.float32)
        self.distances = (X**2).sum(axis=1) - 2 * X[asked] @ X.T  # less a constant in each row
        self.distances[~self.allowed] = np.inf
        self.nearest = self.distances.argmin(axis=1)
        self.chance = np.bincount(classes)[classes[asked]] / len(X)  # that another row agrees

    def without(self, feature: "Series") -> "Neighbors":
        """The same, with one column of numbers taken out of the distances."""
        z, other = prepare(feature.to_frame(), feature.to_frame()).astype(np.float32), copy(self)
        other.distances = self.distances - (z[self.asked] - z.T) ** 2
        other.nearest = other.distances.argmin(axis=1)
        return other

    def sharing(self, values: NDArray, apart: int = 0) -> tuple[float, float]:
        """The share of rows whose value recurs, and 1 if such rows agree always, 0 if by chance."""
        pairs = (values[self.asked, None] + apart == values) & self.allowed
        n_pairs = np.count_nonzero(pairs, axis=1)
        if (recurs := n_pairs > 0).sum() < FEWEST_PAIRS:
            return recurs.mean(), 0
        agreed = np.count_nonzero(pairs & self.agree, axis=1)[recurs] / n_pairs[recurs]
        chance = self.chance[recurs].mean()
        return recurs.mean(), (agreed.mean() - chance) / max(1 - chance, 1e-9)

    def lean_on(self, values: NDArray, within: float = 0) -> bool:
        """Whether accuracy, plain or balanced, falls clearly without neighbors of a like value."""
        own = values[self.asked]
        moved = np.flatnonzero(abs(values[self.nearest] - own) <= within)
        others = np.where(abs(own[moved, None] - values) <= within, np.inf, self.distances[moved])
        lost = self.agree[moved, self.nearest[moved]] * 1.0 - self.agree[moved, others.argmin(1)]
        lost[np.isinf(others).all(axis=1)] = 0  # no other neighbor is left to compare with
        for weights in (np.ones(len(own)), 1 / self.chance):
            losses = lost * weights[moved] / weights.sum()
            if losses.sum() > max(LOSS, 2.5 * np.sqrt((losses**2).sum())):  # in standard errors
                return True
        return False


def gives_away(column: "Series", classes: NDArray, units: NDArray) -> bool:
    """Whether the column alone makes under 5% of the baseline's mistakes, and not by luck."""
    n, (value_of, values) = len(column), column.factorize(use_na_sentinel=False)
    if len(values) > FEW and holds_numbers(column):  # count the changes of class along the values
        along = classes[np.argsort(column.to_numpy(float, na_value=np.inf), kind="stable")]
        mistakes = np.count_nonzero(np.diff(along)) - classes.max()
    elif len(values) <= max(FEW, n / 5):  # rarer words would fit any labels
        mistakes = n - count_by_group(classes, value_of)[1].max(axis=1).sum()
    else:
        return False
    shares, sizes = np.bincount(classes) / n, np.bincount(units) / n
    luck = np.prod(shares**shares) ** (1 / (sizes**2).sum())  # of guessing every group's class
    is_copy = len(values) == len(shares)  # other columns have many more ways to fit by luck
    return bool(20 * mistakes <= n * (1 - shares.max()) and luck < (1e-2 if is_copy else 1e-6))


def far_number(column: "Series") -> float | None:
    """One of up to three numbers at each end that lie so far out that the others shrink to a dot.

    >>> import pandas as pd
    >>> far_number(pd.Series([30, 41, 52, 999])), far_number(pd.Series([30, 41, 52, 250]))
    (999.0, None)
    """
    values = np.unique(column.dropna().to_numpy(float)).tolist()
    for n_low, n_high in product(range(4), repeat=2):
        rest = values[n_low : max(len(values) - n_high, 0)]
        far = values[:n_low] + values[n_low + len(rest) :]
        if len(rest) > 1 and far:
            gaps = [max(rest[0] - x, x - rest[-1]) / (rest[-1] - rest[0]) for x in far]
            if all(
                gap > (1 if CODE.fullmatch(f"{x:g}") else FAR)
                for x, gap in zip(far, gaps, strict=True)
            ):
                return max(far, key=abs)
    return None
