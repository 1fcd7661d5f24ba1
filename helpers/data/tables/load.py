"""One call that loads a table from a file."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from helpers.data.readers.paths import as_path
from helpers.data.tables.dates import readings
from helpers.data.tables.files import MOST_ROWS, Rows, Sheet, filled_rows, sheets_in, too_large
from helpers.data.tables.header import columns_under, find_header, likely_names, named
from helpers.data.tables.numbers import GAPS, as_number, as_numbers, decimal_marks
from helpers.data.tables.table import Table, as_names
from helpers.errors import DataError
from helpers.labels import EXACT, MOST_FRACTIONS, one_spelling, plain, quoted
from helpers.language import say
from helpers.text import sentences

Names = str | Iterable[str] | None

WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]*)([.,]0+)?")  # 7 and 7.0, but not 007 or (7)
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d")  # how Excel writes a long id into a CSV file
LONGEST_NAME = 200  # characters in a label or a group


def load_table(
    path: str | os.PathLike[str],
    label: str,
    *,
    group: str | None = None,
    time: str | None = None,
    ignore: Names = (),
    keep: Names = (),
    categories: Names = (),
    sheet: str | None = None,
    encoding: str | None = None,
    quantity: bool = False,
) -> Table:
    """Load a CSV file or a workbook that has one row for each sample, under a row of names.

    label       the column to predict
    group       the column that says which rows belong together, such as one patient's visits
    time        the column of dates or numbers that orders the rows; all splits then go forward
    ignore      columns to leave out
    keep        columns that are features, whatever they look like
    categories  columns whose numbers are only codes, such as 1 for red and 2 for green
    sheet       a workbook's sheet. Otherwise, the first that has the label's column
    encoding    of a CSV file that is not Unicode, such as "gbk" or "cp1252"
    quantity    True if the label is a measurement to predict, and not a class
    """
    import pandas as pd

    path = as_path(path)
    source, rows, header = next(tables_in(path, label, sheet, encoding))
    columns, numbers, skipped = columns_under(rows, header, label, is_csv=bool(source.separator))
    del rows
    if len(numbers) > MOST_ROWS:
        raise too_large(path)
    label = named(label, columns)
    group, time = (None if name is None else named(name, columns) for name in (group, time))
    ignore, keep, categories = (_each_named(names, columns) for names in (ignore, keep, categories))
    if label in (group, time):
        raise DataError(say("{label!r} is the label, and can't be `group` or `time`.", label=label))

    _check_filled(say("label"), label, columns[label], numbers)
    used = {
        name: cells
        for name, cells in columns.items()
        if name in (label, time) or name not in ignore
    }
    is_dated = time is not None and readings(pd.Series(columns[time]))  # as 2026.9 and 2026.10 are
    texts = {*categories, group, time if is_dated else None}
    marks = decimal_marks({n: c for n, c in used.items() if n not in texts}, source.separator)
    X = {}
    for name, cells in used.items():
        if name == time or name not in (label, group):
            values = None if name in texts else as_numbers(name, cells, marks[name], numbers)
            X[name] = _as_words(cells) if values is None else values

    if quantity:
        labels = _as_quantity(label, columns[label], marks.get(label, "."), numbers)
    else:
        labels = _as_classes(label, columns[label], marks.get(label))
    if group is not None:
        _check_filled(say("group"), group, columns[group], numbers)
        _check_not_rounded(group, columns[group])
    return Table(
        pd.DataFrame(X, index=pd.Index(numbers, name="row")),
        labels,
        None if group is None else _as_words(columns[group]),
        label=label,
        group=group,
        time=time,
        ignored=tuple(name for name in ignore if name not in (label, group, time)),
        keep=keep,
        notes=(*_describe(source, path, used.values()), *skipped),
    )


def tables_in(
    path: Path, label: str, wanted: str | None, encoding: str | None
) -> Iterator[tuple[Sheet, Rows, int]]:
    """Each sheet that has the label's column, its rows and its header's number; at least one."""
    sheets = sheets_in(path, encoding)
    names, wanted = [sheet.name for sheet in sheets], None if wanted is None else str(wanted)
    if wanted is not None and wanted not in names:
        missing = say("{file} has no sheet {wanted!r}.", file=path.name, wanted=wanted)
        has = say("Its sheets are {names}.", names=quoted(names))
        raise DataError(
            sentences(missing, has if any(names) else say("Only a workbook has sheets."))
        )
    seen, is_found = [], False
    for sheet in sheets:
        if wanted in (None, sheet.name) and (rows := filled_rows(sheet.lines, path)):
            if (header := find_header(rows, label)) is not None:
                is_found = True
                yield sheet, rows, header
            seen += likely_names(rows)
    if is_found:
        return
    if not seen:
        raise DataError(say("{file} is empty.", file=path.name))
    named(label, seen)  # which says what there is instead
    said = say("{label!r} is a value in {file}, and no column's name.", label=label, file=path.name)
    raise DataError(sentences(said, say("Put a row of names above the data.")))


def _describe(sheet: Sheet, path: Path, columns: Iterable[Sequence[str]]) -> Iterator[str]:
    if sheet.separator:
        yield say("The rows come from {file}.", file=path.name)
    else:
        yield say(
            "The rows come from the sheet {sheet!r} of {file}.", sheet=sheet.name, file=path.name
        )
    if not sheet.separator and any("" in cells for cells in columns):
        yield say("Any formula with no saved value was read as a gap.")
    if sheet.assumed:
        yield say(
            "It is not Unicode, so its `encoding` was assumed to be {name}.", name=sheet.assumed
        )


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
                "gap (such rows in all: {n:,}). Write the {role} in every row, or delete such "
                "rows. A formula is a gap until a spreadsheet has saved its value.",
                row=rows[gaps[0]],
                role=role,
                name=name,
                cell=cells[gaps[0]],
                n=len(gaps),
            )
        )
    if len(longest := max(cells, key=len)) > LONGEST_NAME:
        row, n = rows[cells.index(longest)], len(longest)
        said = say(
            "Row {row} has {n:,} characters in the column {name!r}.", row=row, n=n, name=name
        )
        raise DataError(sentences(said, say("Is that really the {role}?", role=role)))


def _check_not_rounded(name: str, cells: Sequence[str]) -> None:
    if rounded := next(filter(ROUNDED.fullmatch, cells), None):
        said = say("The ids in {name!r} have lost digits, as in {cell}.", name=name, cell=rounded)
        raise DataError(sentences(said, say("Format the original column as text, and save again.")))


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
    if many or hardly_repeat or (len(numbers) > max(5, n_rows / 2) and (numbers % 1).any()):
        raise DataError(
            say(
                "The column {name!r} has {n:,} different values in {n_rows:,} rows: a quantity or "
                "names, and not classes. Choose another label, or predict a quantity in lesson 10. "
                "If numbers are codes for classes here, name the column in `categories`.",
                name=name,
                n=n_different,
                n_rows=n_rows,
            )
        )
