"""Where a column's meaning would change the score, the report stops and asks what it is."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.dates import readings
from helpers.data.tables.header import UNNAMED
from helpers.data.tables.roles import DATES, ROW_NUMBERS, Role, are_whole
from helpers.data.tables.table import Table, holds_numbers
from helpers.errors import DataError
from helpers.evaluation.reporting.evidence import Neighbors, far_number, gives_away, standard_order
from helpers.evaluation.reporting.grouping import as_id
from helpers.labels import numbered
from helpers.language import say, to_say
from helpers.models.preparation import as_cells, prepare
from helpers.splits.rules import Rules
from helpers.text import aligned

if TYPE_CHECKING:
    from pandas import DataFrame, Series

NEAR_IN_TIME = 0.1  # of all rows, to each side: about as far as a forward split has to look ahead
# A heading may raise a question, but never settles one.
WHO = "person|patient|participant|subject|student|user|customer|animal|mouse|writer|speaker|donor"
WHEN = "date|datum|time|timestamp|year|quarter|month|week|day|hour|period"
HEADS_IDS = re.compile(
    rf"(\b(id|name|({WHO})\W?(id|no|nr|number|code)?)|编号|序号|姓名|学号|患者|病人|受试者)[ #.]*$",
    re.ASCII,
)
HEADS_TIMES = re.compile(rf"\b({WHEN})\b|^t$|日期|时间|年份|月份", re.ASCII)

# Each answer's setting, and when to choose it.
GROUP = "GROUP", to_say("if the model is meant for values that it has not seen")
TIME = "TIME", to_say("if the model will predict what comes later")
KEEP = "KEEP", to_say("if it is a feature, and will mean the same in new rows")
IGNORE = "IGNORE", to_say("if it is no feature")
NO_GROUP = "IGNORE", to_say("if it is no feature, but the same values will come again")
NO_TIME = "IGNORE", to_say("if it is no feature, and the model is for the same period")


class Question(NamedTuple):
    column: str
    seen: str
    answers: list[tuple[str, str]]


def ask_about_columns(
    table: Table, roles: dict[str, Role], columns: "DataFrame", features: "DataFrame", rules: Rules
) -> None:
    """Raise all the questions at once. In the last three, any test rows follow the others."""
    import pandas as pd

    n, settled = len(table), {table.group, table.time, *table.keep, *table.ignored}
    names = [name for name in columns if name not in settled]
    columns = pd.DataFrame(
        {name: (features if name in features else columns)[name] for name in names}
    )
    roles = {name: roles[name]._replace(is_used=name in features) for name in names}
    if columns.empty:
        return
    rows, neighbors = _neighbors(columns[:n], features[:n], rules.of(np.arange(n)), first=0)
    found, own, mine = {}, rules.of(rows), columns.iloc[rows].infer_objects()
    for name, column in mine.items():
        found[name] = [*_on_time(column, roles[name], neighbors)] if table.time is None else []
        found[name] = found[name] or [*_on_repeats(column, roles[name], neighbors, in_test=False)]
        if name in features:
            found[name] = (found[name] or [*_on_feature(column, own)]) + [*_on_scale(column)]
    if len(columns) > n:
        rows, across = _neighbors(columns, features, rules, first=n)
        for name, column in columns.iloc[rows].items():
            found[name] = found[name] or [*_on_repeats(column, roles[name], across, in_test=True)]
    questions = [question for its in found.values() for question in its]
    if not any(GROUP in question.answers for question in questions):
        unused = [name for name in names if not roles[name].is_used and not found[name]]
        questions += [
            each for name in unused for each in _on_hidden_ids(mine[name], roles[name], neighbors)
        ]
    if questions:
        raise DataError("\n\n".join(_paragraphs(questions, table)))


def _neighbors(
    columns: "DataFrame", features: "DataFrame", rules: Rules, first: int
) -> tuple[NDArray, Neighbors]:
    """The standard order of the rows, and 1-NN on those from `first` on, in that order."""
    import pandas as pd

    is_asked = np.arange(len(features)) >= first
    side = is_asked if first else rules.units
    roles = pd.DataFrame({"class": rules.classes, "side": side}).astype("category")
    others = columns.loc[:, ~columns.columns.isin(features.columns)]
    rows, order = standard_order(pd.concat([features, others, roles], axis=1))
    cells = as_cells(features.iloc[rows, order[order < features.shape[1]]]).numbered()
    X, rules = prepare(cells, cells), rules.of(rows)
    asked = np.flatnonzero(is_asked[rows])
    return rows, Neighbors(X, rules.classes, asked, side[rows], rules.times)


def _on_time(column: "Series", role: Role, neighbors: Neighbors) -> Iterator[Question]:
    import pandas as pd

    is_counted = holds_numbers(column) and HEADS_TIMES.search(_heading(column))
    ways = readings(column) if role.reason == DATES else [column] if is_counted else []
    shares = (pd.Series(times).rank(pct=True).to_numpy(float, na_value=np.nan) for times in ways)
    if any(neighbors.lean_on(each, NEAR_IN_TIME) for each in shares):
        seen = say("may be a time, and rows that are near in it give each other's labels away.")
        as_group, as_feature = [GROUP] * (not column.is_unique), [KEEP] * role.is_used
        yield Question(column.name, seen, [TIME, *as_group, *as_feature, NO_TIME])


def _on_repeats(
    column: "Series", role: Role, neighbors: Neighbors, in_test: bool
) -> Iterator[Question]:
    is_named = bool(HEADS_IDS.search(_heading(column))) and role.reason != ROW_NUMBERS
    if holds_numbers(column) and not (is_named or are_whole(column)):
        return
    value_of, values = column.factorize(sort=holds_numbers(column))
    is_lopsided = np.bincount(value_of + 1)[1:].max(initial=0) > 0.6 * len(column)  # as counts are
    if len(values) < 3 or (not is_named and (len(values) < 5 or is_lopsided)):
        return
    ids = numbered([as_id(value) for value in values])
    values = np.append(ids, np.nan).astype(np.float32)[value_of]
    recurring, agreement = neighbors.sharing(values)
    agrees, leans = ids.max() >= 7 and agreement >= 0.9, recurring and neighbors.lean_on(values)
    if holds_numbers(column) and role.is_used:  # a good measurement does both, but for its size
        agrees = agrees and neighbors.sharing(values, apart=1)[1] < 0.5
        leans = leans and neighbors.without(column).lean_on(values)
    if agrees or leans:
        seen = say(
            "has {n:,} values, and rows that share one give each other's labels away.",
            n=ids.max() + 1,
        )
    elif is_named and recurring >= 0.1:
        seen = say("is named like an id, and its {n:,} values repeat.", n=ids.max() + 1)
    else:
        return
    if in_test:
        seen = say("has values that are in both the data and the test set.")
    yield Question(column.name, seen, [GROUP, KEEP, NO_GROUP])


def _on_hidden_ids(column: "Series", role: Role, neighbors: Neighbors) -> Iterator[Question]:
    """Ids that can't be groups as they stand: in names such as M07_2, or only in a first row."""
    stems = column.map(lambda word: re.sub(r"[\W_]+[^\W_]+$", "", str(word)), na_action="ignore")
    if role.reason != DATES and any(_on_repeats(stems.rename("_"), role, neighbors, in_test=False)):
        seen = say(
            "has values that begin alike, and such rows give each other's labels away. If that "
            "part names a patient or the like, give it a column, and name that as GROUP. Otherwise:"
        )
        yield Question(column.name, seen, [NO_GROUP])
    elif HEADS_IDS.search(_heading(column)) and 0 < column.count() <= len(column) / 2:
        seen = say(
            "is named like an id, but is mostly empty. If each id holds for the rows below it, "
            "write it in all of them, and name the column as GROUP. Otherwise:"
        )
        yield Question(column.name, seen, [IGNORE])


def _on_feature(column: "Series", rules: Rules) -> Iterator[Question]:
    n_values, is_unnamed = column.nunique(), str(column.name).startswith(UNNAMED)
    if gives_away(column, numbered(rules.classes), rules.units):
        if are_whole(column) and 5 <= n_values <= len(column) / 2:  # numbered class by class
            seen = say("tells nearly every label by itself. Is it an id, or known only afterward?")
            yield Question(column.name, seen, [GROUP, KEEP, IGNORE])
        else:
            seen = say("tells nearly every label by itself. Is it known before the label is?")
            yield Question(column.name, seen, [KEEP, IGNORE])
    elif (is_unnamed or HEADS_IDS.search(_heading(column))) and n_values > 0.9 * len(column):
        seen = say("differs in nearly every row, and has an id's heading or none.")
        yield Question(column.name, seen, [KEEP, IGNORE])


def _on_scale(column: "Series") -> Iterator[Question]:
    if holds_numbers(column) and (far := far_number(column)) is not None:
        seen = say(
            "holds {number:.10g}, so far out that scaling would flatten its other numbers. If that "
            "stands for a gap or is a typo, empty those cells. Otherwise:",
            number=far,
        )
        yield Question(column.name, seen, [KEEP, IGNORE])


def _heading(column: "Series") -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(column.name)).lower()


def _paragraphs(questions: list[Question], table: Table) -> Iterator[str]:
    def line(setting: str, name: str) -> str:
        so_far = {"KEEP": table.keep, "IGNORE": table.ignored}
        value = [*so_far[setting], name] if setting in so_far else name
        return f"{setting} = {json.dumps(value, ensure_ascii=False, default=str)}"

    yield say(
        "The score depends on what these columns mean. Choose a line for each, and run again."
    )
    if table.groups is not None and len(set(table.groups)) == len(table):
        yield say("The group {name!r} differs in every row, so it joins no rows.", name=table.group)
    for name, seen, answers in questions:
        lines = aligned(line(setting, name) for setting, _ in answers)
        choices = (
            f"  {line}  # {say(when)}" for line, (_, when) in zip(lines, answers, strict=True)
        )
        yield "\n".join([f"{name!r} {seen}", *choices])
    if len(questions) > 1:
        yield say("KEEP and IGNORE take several columns in one list; GROUP and TIME take one.")
    yield say("These are lesson 16's settings. load_table takes the same, in small letters.")
