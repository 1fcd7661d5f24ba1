"""Which rows of a table stay together in every split."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.roles import Role, likely_group
from helpers.data.tables.table import Table, as_word
from helpers.errors import DataError
from helpers.labels import loosely
from helpers.language import say


def with_found_groups(
    data: Table, test: Table | None, roles: dict[str, Role]
) -> tuple[Table, Table | None, str]:
    """Both tables, grouped by a column of repeated names if they had no groups, and why."""
    name = likely_group(data, roles) if data.groups is None else None
    if name is None:
        return data, test, ""
    if test is not None and test.groups is None and name in test.X:
        test = _grouped_by(test, name)
    said = say(
        "No group was given, but rows that share {name!r} seem to belong together, so every split "
        "keeps them together. If they are independent, name the column in `keep` or `ignore`. To "
        "group by another column, give it as `group`.",
        name=name,
    )
    return _grouped_by(data, name), test, said


def with_one_spelling(data: Table, test: Table | None) -> tuple[Table, Table | None, str]:
    """P013 and p013 are one patient. Were they two, keeping them together would do no harm."""
    tables = [table for table in (data, test) if table is not None and table.groups is not None]
    names = sorted({name for table in tables for name in np.asarray(table.groups).tolist()})
    first: dict[str, str] = {}
    usual = {name: first.setdefault(loosely(name), name) for name in names}
    if len(first) == len(names):
        return data, test, ""

    def respelled(table: Table) -> Table:
        groups = None if table.groups is None else np.array([usual[name] for name in table.groups])
        return replace(table, groups=groups)

    odd = next(name for name in names if usual[name] != name)
    said = say(
        "Groups that differ only in case or spaces, such as {odd!r} and {usual!r}, are one.",
        odd=odd,
        usual=usual[odd],
    )
    return respelled(data), test and respelled(test), said


def linked_rows(groups: NDArray | None, copies: NDArray) -> NDArray | None:
    """One number for all rows that are linked by a group, or by being copies of one another."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    n, copy_of = len(copies), np.unique(copies, return_inverse=True)[1]
    if groups is None or len(set(groups)) == 1:
        return copy_of if 1 < copy_of.max() + 1 < n else None
    group_of = np.unique(groups, return_inverse=True)[1]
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


def _grouped_by(table: Table, name: str) -> Table:
    """Rows without a name make one group, since they may belong together."""
    groups = table.X[name].map(as_word, na_action="ignore").astype(object).fillna("?")
    return replace(table, groups=groups.to_numpy(), group=str(name))
