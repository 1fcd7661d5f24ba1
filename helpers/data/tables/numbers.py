"""Which columns hold numbers, however they are written, and which cells are gaps or typos."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.header import Columns
from helpers.data.tables.table import FEW
from helpers.errors import DataError
from helpers.labels import NARROW
from helpers.language import say

# "None" and "-" can be classes or categories, so they are gaps only among numbers.
GAPS = {"", "?", "？", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N"}
GAPS |= {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"}
GAPS_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "/", "na", "n.a.", "none", "missing", "无", "缺失"}
GAPS_AMONG_NUMBERS |= {gap.lower() for gap in GAPS}

SAMPLE = 200  # cells that show how a column is written
OFTEN = 5  # a word that is written this often is no slip of the hand

OTHER_MARK = {".": ",", ",": "."}
TYPESET = NARROW | str.maketrans("−–\u00a0\u202f\u2009’", "--   '", "$€£¥￥＄")
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=\{mark}?\d)([1-9]\d{{0,2}}([{other} ']\d{{3}})+|\d*)(\{mark}\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in OTHER_MARK.items()
}
PLAIN = re.compile(r"(-?\d{1,15}(\.\d+)?)?")  # or empty
LONG_ID = re.compile(r"\d{16,}")  # a float would round it
CURRENCY = "[$€£¥￥＄]"
WITH_UNIT = re.compile(
    rf"[-+(]?({CURRENCY}?)[-+]?[\d., ]*\d(?:[eE][-+]?\d+)?"
    rf"\s?((?:[^\W\d_]|[%％°℃↑↓]|{CURRENCY})\S{{0,9}})?\)?"
)


def as_number(cell: str, mark: str = ".") -> float:
    """The number in a cell whose decimal mark is `mark`, or NaN.

    >>> as_number("1.234,5", ","), as_number("$1,200"), as_number("12 %"), as_number("1,2")
    (1234.5, 1200.0, 0.12, nan)
    """
    if (match := NUMBER[mark].fullmatch(cell)) and not match[2]:
        return float(cell.replace(mark, "."))
    text = cell.translate(TYPESET).strip()
    text = re.sub(r"^\((.*)\)$|^(.*\.\d+)-$", r"-\1\2", text)  # an accountant's minus
    digits = text.removesuffix("%").rstrip()
    if not NUMBER[mark].fullmatch(digits):
        return math.nan
    digits = re.sub(f"[{OTHER_MARK[mark]} ']", "", digits).replace(mark, ".")
    return float(digits) / (100 if text.endswith("%") else 1)


def decimal_marks(columns: Columns, separator: str) -> dict[str, str]:
    """Each column's decimal mark. 1,234 can't show it, but other cells or the separator may."""
    own = {name: _mark_shown_by(cells) for name, cells in columns.items()}
    if separator == "," and "." in own.values():  # then "1,2" is a list, and no number
        return dict.fromkeys(columns, ".")
    shown = {*own.values(), None if separator else "."} - {None}  # a workbook has real numbers too
    usual = shown.pop() if len(shown) == 1 else None
    return {
        name: mark or usual or _mark_that_suits(separator, name, columns[name])
        for name, mark in own.items()
    }


def as_numbers(name: str, cells: Sequence[str], mark: str, rows: list[int]) -> NDArray | None:
    """The column as numbers, with NaN in its gaps; None if it is text.

    All numbers must share one unit or none. Another unit is refused, as a typo is.
    """
    if mark == "." and all(map(PLAIN.fullmatch, cells)):  # as most columns are, and much quicker
        return np.array([float(cell or "nan") for cell in cells])
    times = Counter(cells)
    read = {c: _read(c, mark) for c in times if c.lower() not in GAPS_AMONG_NUMBERS}
    numbers = {cell: value for cell, (value, _) in read.items() if math.isfinite(value)}
    if not numbers or any(map(LONG_ID.fullmatch, numbers)):
        return np.full(len(cells), np.nan) if set(times) <= GAPS else None
    units = Counter(read[cell][1] for cell in cells if cell in numbers)
    usual = max(sorted(units), key=units.__getitem__)
    odd = {c: times[c] for c, (_, unit) in read.items() if c not in numbers or unit != usual}
    if not odd:
        return np.array([numbers.get(cell, math.nan) for cell in cells])
    n_odd, kinds = sum(odd.values()), {read[c][1] if c in numbers else c for c in odd}
    if len(set(numbers.values())) > FEW:  # measurements, unless codes such as 17599 and "PC 17599"
        are_slips = n_odd <= units[usual] / 10 or len(kinds) <= FEW
    else:  # levels, unless the words are rare: 0, 1, 2 and "3+"
        are_slips = n_odd < units[usual] and max(odd.values()) < OFTEN
    if not are_slips:
        return None
    at = next(at for at, cell in enumerate(cells) if cell in odd)
    raise DataError(
        say(
            "The column {name!r} holds numbers such as {usual!r}, but row {row} has {text!r} (such "
            "cells in all: {n:,}). Write all its numbers in one form and unit, and leave gaps "
            "empty. If this is no column of numbers, name it in `categories`, `group` or `ignore`.",
            name=name,
            usual=next(cell for cell in numbers if cell not in odd),
            row=rows[at],
            text=cells[at][:40],
            n=n_odd,
        )
    )


def _read(cell: str, mark: str) -> tuple[float, str]:
    """A cell's number, or NaN, and its unit.

    >>> _read("5.2 mmol/L", "."), _read("$3", "."), _read("12%", "."), _read("1e5", ".")
    ((5.2, 'mmol/L'), (3.0, '$'), (0.12, '%'), (100000.0, ''))
    """
    match = WITH_UNIT.fullmatch(cell)
    before, after = (match[1], match[2] or "") if match else ("", "")
    return as_number(cell if after in "%％" else cell.removesuffix(after), mark), before + after


def _mark_shown_by(cells: Sequence[str]) -> str | None:
    marked = sorted({cell for cell in cells if "," in cell or "." in cell})
    sample = marked[:: len(marked) // SAMPLE + 1]
    by_point, by_comma = (sum(math.isfinite(_read(c, m)[0]) for c in sample) for m in ".,")
    return None if by_point == by_comma else "." if by_point > by_comma else ","


def _mark_that_suits(separator: str, name: str, cells: Sequence[str]) -> str:
    """A comma between semicolons, or in a workbook that shows some; else a point. Or it is open."""
    mark = "," if separator in (";", "") else "."
    for cell in cells if separator != "," else []:
        if OTHER_MARK[mark] in cell and not math.isnan(as_number(cell, mark)):
            raise DataError(
                say(
                    "In the column {name!r}, {cell!r} can be {by_comma:g} or {by_point:g}, and "
                    "no other cell shows which is the decimal mark. Save the table as .xlsx, or "
                    "without thousands separators.",
                    name=name,
                    cell=cell,
                    by_comma=as_number(cell, ","),
                    by_point=as_number(cell, "."),
                )
            )
    return mark
