"""Which rows of a table stay together in every split."""

import re
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.table import FEW, as_word
from helpers.errors import DataError
from helpers.labels import loosely, numbered, plain
from helpers.language import say

if TYPE_CHECKING:
    from pandas import DataFrame


def as_id(name: object) -> str:
    """P013 and p13 are one patient. Were they two, keeping them together would do no harm.

    >>> as_id("P 013"), as_id("001"), as_id(1.0), as_id("100")
    ('p13', '1', '1', '100')
    """
    return re.sub(r"(?<!\d)0+(?=\d)|(?<=\d)\.0+$", "", loosely(plain(as_word(name))))


def linked_rows(groups: NDArray | None, copies: NDArray) -> NDArray | None:
    """One number for all rows that are linked by a group, or by being copies of one another."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    n, copy_of = len(copies), numbered(copies)
    if groups is None or len(set(groups)) == 1:
        return copy_of if 1 < copy_of.max() + 1 < n else None
    group_of = numbered(groups)
    links = coo_array((np.ones(n), (group_of, n + copy_of)), shape=(2 * n, 2 * n))
    together = connected_components(links, directed=False)[1][group_of]
    if len(set(together)) == 1:
        raise DataError(
            say(
                "Every group shares identical rows with another, so no group can be tested on rows "
                "that are new. Remove the rows that were copied from one group into another."
            )
        )
    return together


def kinds_of_row(features: "DataFrame") -> NDArray:
    """A number from 0 for each row, which equal rows share."""
    from pandas.util import hash_pandas_object

    return numbered(hash_pandas_object(features, index=False))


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
