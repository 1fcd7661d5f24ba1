"""A table, made ready for an experiment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_same_length
from helpers.data.tables.dates import as_times
from helpers.data.tables.roles import Role, as_feature, column_roles
from helpers.data.tables.table import Table, as_word, holds_numbers
from helpers.errors import DataError
from helpers.evaluation.final_test import spelled_alike
from helpers.evaluation.reporting.columns import by_reason, count_gaps, describe_features
from helpers.evaluation.reporting.grouping import (
    as_id,
    copied_into_test,
    copy_numbers,
    kinds_of_row,
    linked_rows,
)
from helpers.evaluation.reporting.material import Material, Rows
from helpers.evaluation.reporting.questions import ask_about_columns
from helpers.evaluation.reporting.suspects import single_labels, spelled_two_ways, unlike_training
from helpers.labels import as_classes, numbered, quoted
from helpers.language import say, to_say
from helpers.models.preparation import as_cells
from helpers.splits.rules import Rules
from helpers.text import sentences

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_PREPARED = 20_000_000  # rows times columns after encoding: 160 MB, and a fold makes copies


def from_table(data: Table, X: Any, test: Table | None, as_it_is: bool) -> Material:
    """Pick the feature columns, unless X holds the features, and ask about doubtful ones."""
    import pandas as pd

    n, y = len(data), as_classes(data.labels, say("The column {name!r}", name=data.label))
    if len(set(y)) < 2:
        raise DataError(say("A report needs at least two classes, but this is {data}.", data=data))
    roles = column_roles(data)
    features = _picked(data, roles) if X is None else _given(data, X, has_test=test is not None)
    fates = roles if X is None else {name: as_feature(its) for name, its in features.items()}
    _check_numbers(features)
    both, columns = features.reset_index(drop=True), data.X.reset_index(drop=True)
    if test is not None:
        y = np.concatenate(spelled_alike(y, test.labels))
        both = pd.concat([features, _matched(test, features)], ignore_index=True)
        columns = pd.concat([data.X, test.X], ignore_index=True)[list(data.X)]
    _check_size(both)
    (groups, respelled), times = _groups(data, test), _times(data, test)
    kinds = kinds_of_row(pd.concat([both, pd.Series(times)], axis=1))
    copies = copy_numbers(both, kinds) if data.time is None else np.arange(len(y))

    def rows_of(table: Table, at: slice) -> Rows:
        its_groups, its_times = (a[at] if len(a[at]) else None for a in (groups, times))
        together = linked_rows(its_groups, copies[at])
        positions, names = np.arange(len(table)), table.X.index.to_numpy()
        return Rows(y[at], its_groups, positions, names, together, its_times)

    work = rows_of(data, slice(n))
    units = None if work.together is None else np.resize(work.together, len(y))
    ask_about_columns(
        data, roles, columns, both, Rules(numbered(y), units, times if len(times) else None)
    )
    given = both.to_numpy() if isinstance(X, np.ndarray | list) else both.iloc
    return Material(
        X=given if as_it_is else as_cells(both).numbered(),
        work=work,
        test=None if test is None else rows_of(test, slice(n, None)),
        copied_in_test=copied_into_test(kinds, n, copies),
        are_images=False,
        group=str(data.group or say("group")),
        label=data.label,
        time=data.time,
        features=sentences(*data.notes, describe_features(features, fates, as_it_is)),
        lines={
            to_say("Used"): by_reason(fates, True),
            to_say("Left out"): by_reason(fates, False),
            to_say("Gaps"): count_gaps(data.X),
            to_say("File"): sentences(*data.notes),
        },
        warnings={
            to_say("Typo?"): single_labels(work.y, work.names),
            to_say("Grouping"): _describe_groups(work),
            to_say("Copies"): _describe_copies(n - len(np.unique(copies[:n]))),
            to_say("Spelling"): sentences(respelled, spelled_two_ways(features)),
            to_say("Mismatch"): unlike_training(features, both.iloc[n:]) if test else "",
        },
    )


def _picked(data: Table, roles: dict[str, Role]) -> "DataFrame":
    if used := [name for name, role in roles.items() if role.is_used]:
        return data.X[used]
    left_out, advice = by_reason(roles, False), say("To use one all the same, name it in `keep`.")
    raise DataError(sentences(say("No column is left to learn from."), left_out, advice))


def _given(data: Table, X: Any, has_test: bool) -> "DataFrame":
    import pandas as pd

    features = pd.DataFrame(X)
    check_same_length(X=features, labels=data.labels)
    if has_test and not data.X.reindex(columns=features.columns).equals(features):
        raise ValueError(
            say(
                "X is not a choice of the table's columns, so the test rows can't be made to "
                "match. Put your own columns into both tables, and leave out X."
            )
        )
    return features.set_axis(data.X.index)


def _groups(data: Table, test: Table | None) -> tuple[NDArray, str]:
    """The known groups of both tables, each in its first spelling, and a word on any other."""
    if test is not None and data.group in test.X:
        test = replace(test, group=data.group)
    names = [] if data.groups is None else data.groups.tolist()
    if names and test is not None and test.groups is not None:
        names += test.groups.tolist()
    first: dict[str, str] = {}
    usual = {name: first.setdefault(as_id(name), name) for name in dict.fromkeys(names)}
    odd = next((name for name in usual if usual[name] != name), "")
    said = say("Groups such as {odd!r} and {usual!r} count as one.", odd=odd, usual=usual.get(odd))
    return np.array([usual[name] for name in names]), odd and said


def _times(data: Table, test: Table | None) -> NDArray:
    import pandas as pd

    if data.time is None:
        return np.empty(0)
    if test is not None:
        _check_has(test, [data.time])
    return as_times(pd.concat([table.X[data.time] for table in (data, test) if table is not None]))


def _check_has(test: Table, names: list[str]) -> None:
    if missing := [str(name) for name in names if name not in test.X]:
        said = say("The test table lacks the columns {names}.", names=quoted(missing))
        raise DataError(sentences(said, say("Add them, or leave them out of both tables.")))


def _matched(test: Table, features: "DataFrame") -> "DataFrame":
    """The test set's columns, in the order and of the kinds that training has."""
    _check_has(test, list(features))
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


def _describe_groups(work: Rows) -> str:
    n = 0 if work.groups is None else len(set(work.groups))
    if n == 1:
        return say("There is only one group. The score applies to that one; others may do worse.")
    said = say("Every group has one row. If several rows have one source, the score is too high.")
    return said if n == len(work) else ""


def _describe_copies(n: int) -> str:
    if n == 0:
        return ""
    return say(
        "Rows that repeat an earlier row: {n:,}. Each stays in the fold of its "
        "original, so that no row is tested against itself.",
        n=n,
    )
