"""The rows of a CSV or TSV file, or of a workbook, each as a list of text."""

import csv
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from helpers.data.readers.paths import as_typed, did_you_mean
from helpers.errors import DataError, reason_of
from helpers.language import say
from helpers.text import sentences

MOST_MEGABYTES = 100
MOST_UNPACKED = 500  # megabytes of XML in a workbook: about 50 bytes for each cell
MOST_ROWS = 100_000
MOST_CELLS = 10_000_000
TOP = 100  # the header is looked for in this many rows

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .xls files begin
ENCODINGS = ["utf-8", "gb18030", "cp1252", "latin-1"]  # a byte order mark, or the first that fits
SEPARATORS = "\t;|,"  # the comma last, since it may be a decimal mark
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))

Rows = dict[int, list[str]]  # by row number, as a spreadsheet counts them; none is empty


class Sheet(NamedTuple):
    """A CSV file has one sheet, without a name. A workbook's sheets have no separator."""

    name: str
    separator: str
    lines: Iterable[list[str]]
    assumed: str = ""  # the encoding, if it was neither given nor Unicode


def sheets_in(path: Path, encoding: str | None = None) -> list[Sheet]:
    content = _content(path)
    if content.startswith(WORKBOOKS):
        return _workbook(content, path)
    text, assumed = _decoded(content, path, encoding)
    if "\0" in text:
        raise _not_a_table(path)
    text = tidy(text).rstrip("\x1a")
    separator = max(SEPARATORS, key=lambda each: _rows_alike(text[:1_000_000], each))
    return [Sheet("", separator, _records(text, separator, path), assumed)]


def filled_rows(lines: Iterable[list[str]], path: Path) -> Rows:
    """The rows that hold something, without stray spaces. Too many are refused."""
    rows, widest = {}, 0
    for number, line in enumerate(lines, 1):
        if any(cells := [cell.strip() for cell in line]):
            rows[number], widest = cells, max(widest, len(cells))
            if len(rows) > MOST_ROWS + TOP or len(rows) * widest > MOST_CELLS:
                raise too_large(path)
    return rows


def too_large(path: Path) -> DataError:
    return DataError(
        say(
            "{file} is too large. The limits are {rows:,} rows, {cells:,} cells and "
            "{megabytes} MB. Delete stray cells far from the table, or save a sample of its rows.",
            file=path.name,
            rows=MOST_ROWS,
            cells=MOST_CELLS,
            megabytes=MOST_MEGABYTES,
        )
    )


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(INVISIBLE)


def _content(path: Path) -> bytes:
    if not path.exists():
        hint = did_you_mean(path) or say("Paths start in {folder}.", folder=Path.cwd())
        raise DataError(sentences(say("There is no file {path}.", path=as_typed(path)), hint))
    if not path.is_file():
        raise DataError(
            say("{path} is a folder. A table is one .csv, .tsv or .xlsx file.", path=path)
        )
    if path.stat().st_size > MOST_MEGABYTES * 10**6:
        raise too_large(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise DataError(
            say(
                "{path} can't be read ({reason}). Close it in other programs, and try again.",
                path=path,
                reason=reason_of(error),
            )
        ) from error


def _decoded(content: bytes, path: Path, encoding: str | None) -> tuple[str, str]:
    from bs4 import UnicodeDammit

    if encoding is None:
        found = UnicodeDammit(content, user_encodings=ENCODINGS)
        used = str(found.original_encoding)
        return found.unicode_markup or "", "" if used.startswith("utf") else used
    try:
        return content.decode(str(encoding)), ""
    except (LookupError, UnicodeError) as error:
        said = say("{file} can't be read as {encoding!r}.", file=path.name, encoding=encoding)
        raise DataError(sentences(said, say("Change `encoding`, or leave it out."))) from error


def _rows_alike(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells, 2 or more."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for cells in islice(_reader(text, separator, strict=False), 2 * TOP):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0)


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = (line.decode() for line in text.encode().splitlines(keepends=True))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    number, width, has_quotes = 1, 2, '"' in text
    try:
        for cells in _reader(text, separator, strict=True):
            width = max(width, len(cells))
            if has_quotes and any(_holds_rows(c, separator, width) for c in cells):
                raise csv.Error
            yield cells
            number += 1
    except csv.Error:
        raise DataError(
            say(
                'Row {number} of {file} opens a quote (") that does not close at the end of its '
                "cell. Remove the quote, or close it there.",
                number=number,
                file=path.name,
            )
        ) from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Two stray quotes make one valid cell of the rows between. Prose has spaces after commas."""
    if (n_breaks := cell.count("\n") or cell.count("\r")) == 0:
        return False
    n_cuts = cell.count(separator)
    is_tight = n_cuts - cell.count(f"{separator} ") >= n_breaks * max(width - 2, 1)
    return is_tight or (n_breaks > 1 and n_cuts == n_breaks * (width - 1))


def _workbook(content: bytes, path: Path) -> list[Sheet]:
    from python_calamine import SheetVisibleEnum, load_workbook

    with _reading(path):
        parts = zipfile.ZipFile(BytesIO(content)).infolist() if content[:2] == b"PK" else []
        if sum(part.file_size for part in parts) > MOST_UNPACKED * 10**6:
            raise too_large(path)
        book = load_workbook(BytesIO(content))
    shown = (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
    return [Sheet(name, "", _cells_of(book, name, path)) for name in shown]


def _cells_of(book: Any, name: str, path: Path) -> Iterator[list[str]]:
    """A cell that is merged over several rows holds its value in each."""
    with _reading(path):
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
        raise too_large(path)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    for row in rows:
        yield [_as_text(value) for value in row]


def _as_text(value: object) -> str:
    """A cell as Excel would write it in a CSV file, with all its digits."""
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    return str(value).upper() if isinstance(value, bool) else tidy(str(value))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except Exception as error:  # A damaged file can make the reader raise nearly anything.
        is_huge = "Cell limit" in str(error)  # not said
        raise (too_large if is_huge else _not_a_table)(path) from error


def _not_a_table(path: Path) -> DataError:
    return DataError(
        say(
            "{file} can't be read as a table: it is damaged, has a password, or is in another "
            'format, such as .ods. Open it in a spreadsheet, and save it as .xlsx or "CSV UTF-8".',
            file=path.name,
        )
    )
