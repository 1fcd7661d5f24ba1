"""A table, made ready for an experiment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.roles import Role, column_roles, holds_numbers, likely_group
from helpers.data.tables.table import Table
from helpers.errors import DataError
from helpers.evaluation.final_test import spelled_alike
from helpers.evaluation.reporting.material import Material, Rows
from helpers.evaluation.reporting.suspects import (
    copy_numbers,
    give_away,
    odd_numbers,
    spelled_two_ways,
    unlike_training,
)
from helpers.labels import as_classes, counted, quoted
from helpers.models.preparation import as_cells

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_PREPARED = 20_000_000  # rows times columns after encoding: 160 MB, and a fold makes copies
MOST_NAMED = 40  # columns that the printed report names; the saved page names all


def from_table(data: Table, X: Any, test: Table | None, as_it_is: bool) -> Material:
    """Pick the feature columns, unless X holds the features. They are prepared in each split."""
    import pandas as pd

    y = as_classes(data.labels, f"The column {data.label!r}")
    if len(set(y)) < 2:
        raise DataError(f"A report needs at least two classes, but this is {data}.")
    if (found := likely_group(data) if data.groups is None else None) is not None:
        data = _grouped_by(data, found)
        if test is not None and test.groups is None and found in test.X:
            test = _grouped_by(test, found)
    data, test, respelled = _groups_spelled_alike(data, test)
    table = data if X is None else _with_features(data, X, has_test=test is not None)
    roles = column_roles(table) | {name: Role(False, "ignored") for name in table.ignored}
    used = [name for name, role in roles.items() if role.is_used or (as_it_is and name in table.X)]
    if not used:
        raise DataError(
            f"No column is left to learn from. {_by_reason(roles, False) or 'There is no other.'} "
            "To use one all the same, name it in `keep`."
        )
    features, tested = table.X[used], None
    _check_numbers(features)
    both = features
    if test is not None:
        y, y_test = spelled_alike(y, test.labels)
        tested = _rows(test, y_test)
        both = pd.concat([features, _matched(test, features)], ignore_index=True)
    copies = copy_numbers(both)
    n_copies = len(y) - len(np.unique(copies[: len(y)]))
    work = _rows(table, y)

    if not as_it_is:
        _check_size(both)
    given = both.iloc if hasattr(X, "iloc") else both.to_numpy() if as_it_is else None
    return Material(
        X=given if as_it_is else as_cells(both).numbered(),
        work=work,
        test=tested,
        copied_in_test=np.isin(copies[: len(y)], copies[len(y) :]),
        together=_together(work.groups, copies[: len(y)]),
        noun="row",
        group=table.group,
        label=table.label,
        features=" ".join([*table.notes, _describe_features(features, as_it_is, n_copies)]),
        lines={
            "Used": f"{len(used):,} columns, as given" if as_it_is else _by_reason(roles, True),
            "Left out": "" if as_it_is else _by_reason(roles, False),
            "File": " ".join(table.notes),
        },
        warnings={
            "Groups": _describe_one_group(table),
            "Grouping": _describe_found_group(found),
            "Copies": _describe_copies(n_copies),
            "Too good": give_away(features, y),
            "Odd": odd_numbers(features),
            "Spelling": " ".join(filter(None, [respelled, spelled_two_ways(features)])),
            "Mismatch": "" if test is None else unlike_training(features, both.iloc[len(y) :]),
        },
        columns={
            str(name): _fate(role, table.X.get(name))
            for name, role in roles.items()
            if not as_it_is
        },
    )


def _rows(table: Table, y: NDArray) -> Rows:
    return Rows(y, table.groups, np.arange(len(y)), table.X.index.to_numpy())


def _with_features(data: Table, X: Any, has_test: bool) -> Table:
    table = replace(data, X=X, ignored=())
    if has_test and not data.X.reindex(columns=table.X.columns).equals(table.X):
        raise ValueError(
            "X is not a choice of the table's columns, so the test rows can't be made to match. "
            "Put your own columns into both tables, and leave out X."
        )
    table.X, table.keep = table.X.set_axis(data.X.index), tuple(table.X.columns)
    return table


def _matched(test: Table, features: "DataFrame") -> "DataFrame":
    """The test set's columns, in the order and of the kinds that training has."""
    if missing := [str(name) for name in features if name not in test.X]:
        raise DataError(f"The test table lacks the columns {quoted(missing)}. Add or ignore them.")
    matched = test.X[list(features)].copy()
    _check_numbers(matched)
    for name, column in matched.items():
        if holds_numbers(features[name]) and not holds_numbers(column) and column.notna().any():
            raise DataError(
                f"The column {name!r} holds numbers in the data, but text in the test table, such "
                f"as {column.dropna().iloc[-1]!r}. Name it in `categories`, or correct it."
            )
        if holds_numbers(features[name]):
            matched[name] = column.astype(float)
        elif holds_numbers(column):  # of the categories 1, 2 and "3+", it may have only two
            matched[name] = column.map(_as_word, na_action="ignore").astype(object)
    return matched


def _check_numbers(features: "DataFrame") -> None:
    for name, column in features.select_dtypes("floating").items():
        if (huge := column.abs() > 1e150).any():  # their squares would overflow
            raise DataError(
                f"The column {name!r} holds {column[huge].iloc[0]:g} in row {huge.idxmax()}, "
                "which is too large to compute with. Correct it, or leave the cell empty."
            )


def _check_size(features: "DataFrame") -> None:
    widths = {n: 1 if holds_numbers(c) else c.nunique(dropna=False) for n, c in features.items()}
    if len(features) * sum(widths.values()) > MOST_PREPARED:
        widest = max(widths, key=widths.__getitem__)
        raise DataError(
            f"With a column for each category, these {len(features):,} rows have "
            f"{sum(widths.values()):,} columns, and the limit is {MOST_PREPARED:,} cells. Use "
            f"fewer rows, or ignore columns such as {widest!r}, which takes {widths[widest]:,}."
        )


def _together(groups: NDArray | None, copies: NDArray) -> NDArray | None:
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
            "Every group shares identical rows with another, so no group can be tested on rows "
            "that are new. Remove the rows that were copied from one group into another."
        )
    return together


def _by_reason(roles: dict[str, Role], is_used: bool) -> str:
    names: dict[str, list[str]] = {}
    for name, role in roles.items():
        if role.is_used == is_used:
            names.setdefault(role.reason, []).append(str(name))
    lists = {
        reason: ", ".join(its[:MOST_NAMED])
        + (f" and {len(its) - MOST_NAMED:,} more" if len(its) > MOST_NAMED else "")
        for reason, its in names.items()
    }
    return " ".join(f"{why.capitalize()}: {which}." for why, which in lists.items())


def _fate(role: Role, column: Any) -> str:
    if not role.is_used:
        return f"left out: {role.reason}"
    gaps = int(column.isna().sum())
    return f"used as {role.reason}" + (f", with {counted(gaps, 'gap', 'gaps')}" if gaps else "")


def _describe_features(features: "DataFrame", as_it_is: bool, n_copies: int) -> str:
    is_number = np.array([holds_numbers(column) for _, column in features.items()])
    has_gaps = features.isna().any().to_numpy()
    kinds = [
        counted(int(count), f"column of {kind}", f"columns of {kind}")
        for kind, count in (("numbers", is_number.sum()), ("categories", (~is_number).sum()))
        if count
    ]
    steps = {
        "gaps among numbers were filled with the column's mean": has_gaps[is_number].any(),
        "numbers were standardized": is_number.any(),
        "categories were one-hot encoded": not is_number.all(),
        "a gap among categories counted as a category": has_gaps[~is_number].any(),
    }
    done = "; ".join(step for step, was_done in steps.items() if was_done)
    how = f"In each split, and from its training rows alone, {done}."
    if as_it_is:
        how = "The model got them as the user supplied them."
    copies = " Identical rows were kept on one side of every split." if n_copies else ""
    return f"The features were {' and '.join(kinds)}. {how}{copies}"


def _grouped_by(table: Table, name: str) -> Table:
    """Rows without a name make one group, since they may belong together."""
    groups = table.X[name].map(_as_word, na_action="ignore").astype(object).fillna("?")
    return replace(table, groups=groups.to_numpy(), group=str(name))


def _groups_spelled_alike(data: Table, test: Table | None) -> tuple[Table, Table | None, str]:
    """P013 and p013 are one patient. Were they two, keeping them together would do no harm."""
    tables = [table for table in (data, test) if table is not None and table.groups is not None]
    names = sorted({name for table in tables for name in np.asarray(table.groups).tolist()})
    first: dict[str, str] = {}
    usual = {name: first.setdefault("".join(name.casefold().split()), name) for name in names}
    if len(first) == len(names):
        return data, test, ""

    def respelled(table: Table) -> Table:
        groups = None if table.groups is None else np.array([usual[name] for name in table.groups])
        return replace(table, groups=groups)

    odd = next(name for name in names if usual[name] != name)
    said = (
        f"Groups that differ only in case or spaces, such as {odd!r} and {usual[odd]!r}, are one."
    )
    return respelled(data), test and respelled(test), said


def _as_word(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _describe_one_group(table: Table) -> str:
    if table.groups is None or len(set(table.groups)) > 1:
        return ""
    return f"only one {table.group}. The score applies to that one; others may do worse."


def _describe_found_group(name: str | None) -> str:
    if name is None:
        return ""
    return (
        f"No group was given, but rows that share {name!r} seem to belong together, so every "
        "split keeps them together. If they are independent, name the column in `keep` or `ignore`."
    )


def _describe_copies(n_copies: int) -> str:
    if n_copies == 0:
        return ""
    return (
        f"Rows that repeat an earlier row: {n_copies:,}. Each stays in the fold of its original, "
        "so that no row is tested against itself."
    )
