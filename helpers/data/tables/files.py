"""The rows of a CSV, TSV or XLSX file, each as a list of text."""

import csv
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from helpers.data.readers.paths import as_typed, find_nearby
from helpers.errors import DataError, reason_of
from helpers.language import say
from helpers.text import sentences

MOST_MEGABYTES = 100
MOST_UNPACKED = 500  # megabytes of XML in a workbook: about 50 bytes for each cell
MOST_ROWS = 100_000
MOST_CELLS = 10_000_000
TOP = 100  # the header is looked for in this many rows

# Excel's encodings: a byte order mark decides, or else the first that fits. Western text often
# fits GBK (a part of GB 18030), but hardly ever GB 2312, which has only its common characters.
CHINESE = ["utf-8", "gb18030"]
ANY_LANGUAGE = ["utf-8", "gb2312", "cp1252", "gb18030"]

SEPARATORS = "\t;|,"  # the comma last, since it may be a decimal mark
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))

Rows = dict[int, list[str]]  # by row number, as a spreadsheet counts them; none is empty


class Sheet(NamedTuple):
    """A CSV file has one sheet, without a name. A workbook's sheets have no separator."""

    name: str
    separator: str
    lines: Iterable[list[str]]


def sheets_in(path: Path, label: str) -> list[Sheet]:
    """The file's sheets. The name of its label column shows which language to expect."""
    content = _content(path)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, path)
    text = _text(content, path, label)
    separator = max(SEPARATORS, key=lambda each: _rows_alike(text[:1_000_000], each))
    return [Sheet("", separator, _records(text, separator, path))]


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
            "{megabytes} MB. Save a random sample of its rows, or fewer columns.",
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
        nearby = find_nearby(path)
        hint = (
            say("Did you mean {name}?", name=as_typed(nearby))
            if nearby
            else say("Paths start in {folder}.", folder=Path.cwd())
        )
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


def _text(content: bytes, path: Path, label: str) -> str:
    from bs4 import UnicodeDammit

    encodings = CHINESE if re.search("[一-鿿]", label) else ANY_LANGUAGE
    text = UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise _not_a_table(path)
    return tidy(text).rstrip("\x1a")


def _rows_alike(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells, 2 or more."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for cells in islice(_reader(text, separator), 2 * TOP):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    lines = (line.decode() for line in text.encode().splitlines(keepends=True))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    number, width, has_quotes = 1, 2, '"' in text
    try:
        for cells in _reader(text, separator):
            width = max(width, len(cells))
            if has_quotes and any(_holds_rows(cell, separator, width) for cell in cells):
                raise csv.Error
            yield cells
            number += 1
    except csv.Error:
        raise DataError(
            say(
                'Row {number} of {file} opens a quote (") and does not close it, so the rows '
                "below run into one cell. Remove the quote, or close it.",
                number=number,
                file=path.name,
            )
        ) from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """A cell may hold line breaks, but not lines that are cut up exactly as the table's are."""
    return "\n" in cell and width > 2 and cell.split("\n")[1].count(separator) == width - 1


def _workbook(content: bytes, path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(BytesIO(content)).infolist())
        if unpacked <= MOST_UNPACKED * 10**6:
            with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
                book = load_workbook(BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Sheet(sheet.title, "", _cells_of(sheet, path)) for sheet in shown]
    except Exception as error:  # A damaged file can make the reader raise nearly anything.
        raise _not_a_table(path) from error
    raise too_large(path)


def _cells_of(sheet: Any, path: Path) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    try:
        for values in sheet.iter_rows(values_only=True):
            cells = [_as_text(value) for value in values]
            while cells and not cells[-1]:  # cells that have a color, but no value
                cells.pop()
            yield cells
    except Exception as error:
        raise _not_a_table(path) from error


def _as_text(value: object) -> str:
    """A cell as Excel would write it in a CSV file, with all its digits."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else tidy(str(value))


def _not_a_table(path: Path) -> DataError:
    return DataError(
        say(
            "{file} can't be read as a table: it is damaged, has a password, or is in "
            "another format, such as .xls or .ods. Open it in a spreadsheet, and save it "
            'as .xlsx or as "CSV UTF-8".',
            file=path.name,
        )
    )
