"""One call that loads a table from a file."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from helpers.data.readers.paths import as_path
from helpers.data.tables.files import MOST_ROWS, Rows, Sheet, filled_rows, sheets_in, too_large
from helpers.data.tables.header import as_name, columns_under, find_header, likely_names, named
from helpers.data.tables.numbers import GAPS, as_number, as_numbers, decimal_marks
from helpers.data.tables.roles import heads_ids
from helpers.data.tables.table import Table
from helpers.errors import DataError
from helpers.labels import EXACT, MOST_FRACTIONS, one_spelling, plain, quoted
from helpers.language import say
from helpers.text import sentences

Names = str | Iterable[str] | None

WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]*)([.,]0+)?")  # 7 and 7.0, but not 007 or (7)
LONGEST_NAME = 200  # characters in a label or a group


def load_table(
    path: str | os.PathLike[str],
    label: str,
    *,
    group: str | None = None,
    ignore: Names = (),
    keep: Names = (),
    categories: Names = (),
    sheet: str | None = None,
    quantity: bool = False,
) -> Table:
    """Load a CSV, TSV or XLSX file that has one row for each sample, under a row of names.

    label       the column to predict
    group       the column that says which rows belong together, such as one patient's visits
    ignore      columns to leave out
    keep        columns that are features, although they look like names or row numbers
    categories  columns whose numbers are only codes, such as 1 for red and 2 for green
    sheet       a workbook's sheet. Otherwise, the first that has the label's column
    quantity    True if the label is a measurement to predict, and not a class
    """
    import pandas as pd

    path = as_path(path)
    source, rows, header, note = _find_table(path, label, sheet)
    columns, numbers, skipped = columns_under(rows, header, is_csv=bool(source.separator))
    del rows
    if len(numbers) > MOST_ROWS:
        raise too_large(path)
    label, group = named(label, columns), None if group is None else named(group, columns)
    ignore, keep, categories = (_each_named(names, columns) for names in (ignore, keep, categories))
    if group == label:
        raise DataError(
            say("{label!r} can't be both the label and the group. Leave out `group`.", label=label)
        )

    _check_filled(say("label"), label, columns[label], numbers)
    used = {name: cells for name, cells in columns.items() if name == label or name not in ignore}
    texts = {*categories, group}
    marks = decimal_marks({n: c for n, c in used.items() if n not in texts}, source.separator)
    X = {}
    for name, cells in used.items():
        if name not in (label, group):
            values = None
            with suppress(DataError) if heads_ids(name) else nullcontext():
                values = None if name in texts else as_numbers(name, cells, marks[name], numbers)
            X[name] = _as_words(cells) if values is None else values

    if quantity:
        labels = _as_quantity(label, columns[label], marks.get(label, "."), numbers)
    else:
        labels = _as_classes(label, columns[label], marks.get(label))
    if group is not None:
        _check_filled(say("group"), group, columns[group], numbers)
    return Table(
        pd.DataFrame(X, index=pd.Index(numbers, name="row")),
        labels,
        None if group is None else _as_words(columns[group]),
        label=label,
        group=group or say("group"),
        ignored=tuple(name for name in ignore if name not in (label, group)),
        keep=keep + categories,
        notes=(note, *skipped),
    )


def _find_table(path: Path, label: str, wanted: str | None) -> tuple[Sheet, Rows, int, str]:
    """The sheet that holds the label, its rows, its header's number, and a note that names it."""
    sheets = sheets_in(path, str(label))
    names, wanted = [sheet.name for sheet in sheets], None if wanted is None else str(wanted)
    if wanted is not None and wanted not in names:
        has = (
            say("Its sheets are {names}.", names=quoted(names))
            if any(names)
            else say("Only a workbook has sheets.")
        )
        raise DataError(
            sentences(say("{file} has no sheet {wanted!r}.", file=path.name, wanted=wanted), has)
        )
    seen = []
    for sheet in sheets:
        if wanted in (None, sheet.name) and (rows := filled_rows(sheet.lines, path)):
            if (header := find_header(rows, label)) is not None:
                note = say("The rows come from {file}.", file=path.name)
                if len(sheets) > 1:
                    note = say(
                        "The rows come from the sheet {sheet!r} of {file}.",
                        sheet=sheet.name,
                        file=path.name,
                    )
                return sheet, rows, header, note
            seen += likely_names(rows)
    if seen:
        named(label, seen)  # which says what there is instead
        raise DataError(
            say(
                "{label!r} is a value in {file}, and no column's name. Put a row of names above "
                "the data.",
                label=label,
                file=path.name,
            )
        )
    raise DataError(say("{file} is empty.", file=path.name))


def column_names(path: str | os.PathLike[str], label: str, sheet: str | None = None) -> list[str]:
    """The names in the row that `load_table` takes for the header."""
    _, rows, header, _ = _find_table(as_path(path), label, sheet)
    return [as_name(cell) for cell in rows[header]]


def as_names(asked: Names) -> list[str]:
    """One name, several or none, as a list."""
    if asked is None:
        return []
    return [asked] if isinstance(asked, str | int) else list(asked)


def _each_named(asked: Names, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(named(name, names) for name in as_names(asked))


def _as_words(cells: Sequence[str]) -> NDArray:
    spelled = one_spelling(set(cells))
    return np.array([np.nan if cell in GAPS else spelled[cell] for cell in cells], dtype=object)


def _check_filled(role: str, name: str, cells: Sequence[str], rows: list[int]) -> None:
    if gaps := [at for at, cell in enumerate(cells) if cell in GAPS]:
        raise DataError(
            say(
                "Row {row} has no {role}: its cell in the column {name!r} is {cell!r}, which is a "
                "gap (such rows in all: {n:,}). Write the {role} in every row (a merged cell fills "
                "only one), or delete such rows.",
                row=rows[gaps[0]],
                role=role,
                name=name,
                cell=cells[gaps[0]],
                n=len(gaps),
            )
        )
    if len(longest := max(cells, key=len)) > LONGEST_NAME:
        raise DataError(
            say(
                "Row {row} has {n:,} characters in the column {name!r}, and a {role} may "
                "have {limit}. Is this the right column?",
                row=rows[cells.index(longest)],
                n=len(longest),
                name=name,
                role=role,
                limit=LONGEST_NAME,
            )
        )


def _as_quantity(name: str, cells: Sequence[str], mark: str, rows: list[int]) -> NDArray:
    values = np.array([as_number(cell, mark) for cell in cells])
    if len(odd := np.flatnonzero(~np.isfinite(values))):
        raise DataError(
            say(
                "The column {name!r} must hold a number in every row, but row {row} has {text!r}.",
                name=name,
                row=rows[odd[0]],
                text=cells[odd[0]][:40],
            )
        )
    return values


def _as_classes(name: str, cells: Sequence[str], mark: str | None) -> NDArray:
    """Whole numbers as numbers, and all else as text. Without a mark, they are known as classes."""
    if mark is None:
        return _as_words(cells).astype(str)
    value_of = {cell: as_number(cell, mark) for cell in set(cells)}
    values = np.unique(list(value_of.values()))  # all text makes one NaN, at the end
    _check_are_classes(name, values, len(value_of), len(cells))
    if all(WHOLE.fullmatch(plain(cell)) for cell in value_of) and (abs(values) < EXACT).all():
        return np.array([int(value_of[cell]) for cell in cells])
    return _as_words(cells).astype(str)


def _check_are_classes(name: str, values: NDArray, n_different: int, n_rows: int) -> None:
    numbers = values[np.isfinite(values)]
    hardly_repeat = n_different > max(12, 0.75 * n_rows)
    count_up = any(np.array_equal(numbers, first + np.arange(len(numbers))) for first in (0, 1))
    many = len(numbers) > MOST_FRACTIONS and not count_up
    if many or (len(numbers) > max(5, n_rows / 2) and ((numbers % 1).any() or hardly_repeat)):
        raise DataError(
            say(
                "The column {name!r} holds {n:,} different numbers, from {low:g} to "
                "{high:g}: a quantity, and not classes. Choose a column of classes as the "
                "label. Lesson 10 predicts a quantity, with `quantity=True`. If these "
                "numbers are codes for classes, name the column in `categories`.",
                name=name,
                n=len(numbers),
                low=numbers[0],
                high=numbers[-1],
            )
        )
    if hardly_repeat:
        raise DataError(
            say(
                "The column {name!r} has {n_different:,} different values in {n_rows:,} "
                "rows, so they are names, and not classes. Choose a column whose values "
                "repeat as the label.",
                name=name,
                n_different=n_different,
                n_rows=n_rows,
            )
        )
