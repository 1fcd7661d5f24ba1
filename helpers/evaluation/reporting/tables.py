"""A table, made ready for an experiment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.roles import Role, column_roles, holds_numbers
from helpers.data.tables.table import Table, as_word
from helpers.errors import DataError
from helpers.evaluation.final_test import spelled_alike
from helpers.evaluation.reporting.columns import by_reason, describe_features, fate_of
from helpers.evaluation.reporting.grouping import linked_rows, with_found_groups, with_one_spelling
from helpers.evaluation.reporting.material import Material, Rows
from helpers.evaluation.reporting.suspects import (
    copied_into_test,
    copy_numbers,
    give_away,
    kinds_of_row,
    odd_numbers,
    single_labels,
    spelled_two_ways,
    unlike_training,
)
from helpers.labels import as_classes, quoted
from helpers.language import say, to_say
from helpers.models.preparation import as_cells
from helpers.text import sentences

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_PREPARED = 20_000_000  # rows times columns after encoding: 160 MB, and a fold makes copies


def from_table(data: Table, X: Any, test: Table | None, as_it_is: bool) -> Material:
    """Pick the feature columns, unless X holds the features. They are prepared in each split."""
    import pandas as pd

    y = as_classes(data.labels, say("The column {name!r}", name=data.label))
    if len(set(y)) < 2:
        raise DataError(say("A report needs at least two classes, but this is {data}.", data=data))
    roles = column_roles(data)
    data, test, on_groups = with_found_groups(data, test, roles)
    data, test, respelled = with_one_spelling(data, test)
    table = data
    if X is not None:
        table = _with_features(data, X, has_test=test is not None)
        roles = column_roles(table)
    roles |= {name: Role(False, to_say("ignored")) for name in table.ignored}
    used = [name for name, role in roles.items() if role.is_used or (as_it_is and name in table.X)]
    if not used:
        advice = say("To use one all the same, name it in `keep`.")
        raise DataError(
            sentences(say("No column is left to learn from."), by_reason(roles, False), advice)
        )
    features, tested = table.X[used], None
    _check_numbers(features)
    both = features
    if test is not None:
        y, y_test = spelled_alike(y, test.labels)
        tested = _rows(test, y_test)
        both = pd.concat([features, _matched(test, features)], ignore_index=True)
    kinds = kinds_of_row(both)
    copies = copy_numbers(both, kinds)
    n_copies = len(y) - len(np.unique(copies[: len(y)]))
    work = _rows(table, y)

    if not as_it_is:
        _check_size(both)
    given = both.iloc if hasattr(X, "iloc") else both.to_numpy() if as_it_is else None
    return Material(
        X=given if as_it_is else as_cells(both).numbered(),
        work=work,
        test=tested,
        copied_in_test=copied_into_test(kinds, len(y), copies),
        together=linked_rows(work.groups, copies[: len(y)]),
        are_images=False,
        group=table.group,
        label=table.label,
        features=sentences(
            *table.notes, describe_features(features, as_it_is), _describe_copies(n_copies)
        ),
        lines={
            to_say("Used"): say("{n:,} columns, as given", n=len(used))
            if as_it_is
            else by_reason(roles, True),
            to_say("Left out"): "" if as_it_is else by_reason(roles, False),
            to_say("File"): sentences(*table.notes),
        },
        warnings={
            to_say("Typo?"): single_labels(y, work.names),
            to_say("Groups"): _describe_one_group(table),
            to_say("Grouping"): on_groups,
            to_say("Copies"): _describe_copies(n_copies),
            to_say("Too good"): give_away(features, y),
            to_say("Odd"): odd_numbers(features),
            to_say("Spelling"): sentences(respelled, spelled_two_ways(features)),
            to_say("Mismatch"): unlike_training(features, both.iloc[len(y) :]) if test else "",
        },
        columns={} if as_it_is else {str(n): fate_of(r, table.X.get(n)) for n, r in roles.items()},
    )


def _rows(table: Table, y: NDArray) -> Rows:
    return Rows(y, table.groups, np.arange(len(y)), table.X.index.to_numpy())


def _with_features(data: Table, X: Any, has_test: bool) -> Table:
    table = replace(data, X=X, ignored=())
    if has_test and not data.X.reindex(columns=table.X.columns).equals(table.X):
        raise ValueError(
            say(
                "X is not a choice of the table's columns, so the test rows can't be made to "
                "match. Put your own columns into both tables, and leave out X."
            )
        )
    table.X, table.keep = table.X.set_axis(data.X.index), tuple(table.X.columns)
    return table


def _matched(test: Table, features: "DataFrame") -> "DataFrame":
    """The test set's columns, in the order and of the kinds that training has."""
    if missing := [str(name) for name in features if name not in test.X]:
        raise DataError(
            say(
                "The test table lacks the columns {names}. Add them, or name them in `ignore`.",
                names=quoted(missing),
            )
        )
    matched = test.X[list(features)].copy()
    _check_numbers(matched)
    for name, column in matched.items():
        if holds_numbers(features[name]) and not holds_numbers(column) and column.notna().any():
            raise DataError(
                say(
                    "The column {name!r} holds numbers in the data, but text in the test table, "
                    "such as {text!r}. Name it in `categories`, or correct it.",
                    name=name,
                    text=column.dropna().iloc[-1],
                )
            )
        if holds_numbers(features[name]):
            matched[name] = column.astype(float)
        elif holds_numbers(column):  # of the categories 1, 2 and "3+", it may have only two
            matched[name] = column.map(as_word, na_action="ignore").astype(object)
    return matched


def _check_numbers(features: "DataFrame") -> None:
    for name, column in features.select_dtypes("floating").items():
        if (huge := column.abs() > 1e150).any():  # their squares would overflow
            raise DataError(
                say(
                    "The column {name!r} holds {number:g} in row {row}, which is too large to "
                    "compute with. Correct it, or leave the cell empty.",
                    name=name,
                    number=column[huge].iloc[0],
                    row=huge.idxmax(),
                )
            )


def _check_size(features: "DataFrame") -> None:
    widths = {n: 1 if holds_numbers(c) else c.nunique(dropna=False) for n, c in features.items()}
    if len(features) * sum(widths.values()) > MOST_PREPARED:
        widest = max(widths, key=widths.__getitem__)
        raise DataError(
            say(
                "With a column for each category, these {n_rows:,} rows have {n_columns:,} "
                "columns, and the limit is {limit:,} cells. Use fewer rows, or ignore "
                "columns such as {widest!r}, which takes {width:,}.",
                n_rows=len(features),
                n_columns=sum(widths.values()),
                limit=MOST_PREPARED,
                widest=widest,
                width=widths[widest],
            )
        )


def _describe_one_group(table: Table) -> str:
    if table.groups is None or len(set(table.groups)) > 1:
        return ""
    return say(
        "only one {group}. The score applies to that one; others may do worse.", group=table.group
    )


def _describe_copies(n: int) -> str:
    if n == 0:
        return ""
    return say(
        "Rows that repeat an earlier row: {n:,}. Each stays in the fold of its "
        "original, so that no row is tested against itself.",
        n=n,
    )
