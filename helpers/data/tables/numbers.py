"""Which columns hold numbers, however they are written, and which cells are gaps or typos."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.header import Columns
from helpers.data.tables.roles import FEW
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
    shown = set(own.values()) - {None} if separator else {"."}  # a workbook stores real numbers
    usual = shown.pop() if len(shown) == 1 else None
    return {
        name: mark or usual or _mark_that_suits(separator, name, columns[name])
        for name, mark in own.items()
    }


def as_numbers(name: str, cells: Sequence[str], mark: str, rows: list[int]) -> NDArray | None:
    """The column as numbers, with NaN in its gaps; None if it is text. A typo is refused."""
    values = _read(cells, mark)
    is_number = np.isfinite(values)
    others = np.flatnonzero(~is_number).tolist()
    odd = [at for at in others if cells[at].lower() not in GAPS_AMONG_NUMBERS]
    if not odd and (is_number.any() or set(cells) <= GAPS):
        return values
    if _are_typos([cells[at] for at in odd], values[is_number]):
        raise DataError(
            say(
                "The column {name!r} holds numbers, but row {row} has the text {text!r} (such "
                "cells in all: {n:,}). Write a number there, in the same unit as the others, or "
                "leave the cell empty. Delete a row that is no sample. If this is no column of "
                "numbers, name it in `categories` or in `ignore`.",
                name=name,
                row=rows[odd[0]],
                text=cells[odd[0]][:40],
                n=len(odd),
            )
        )
    return None


def _are_typos(words: list[str], numbers: NDArray) -> bool:
    """Whether these words are slips in a column of numbers, and not a part of a column of text."""
    times, n_values = Counter(words), len(np.unique(numbers))
    if n_values > FEW:  # measurements, unless they are codes such as 17599 and "PC 17599"
        kinds = {_unit(word) if WITH_UNIT.fullmatch(word) else word for word in times}
        return len(words) <= len(numbers) / 10 or len(kinds) <= FEW
    return len(words) < len(numbers) and min(times.values()) < OFTEN


def _read(cells: Sequence[str], mark: str) -> NDArray:
    """The numbers that are written in the column's usual unit. Any but % may be left off."""
    usual = _usual_unit(cells)
    allowed = {usual} if usual in ("%", "％") else {usual, ""}
    ending = "" if usual in ("%", "％") else usual
    numbers = (
        as_number(c.removesuffix(ending), mark) if _unit(c) in allowed else None for c in cells
    )
    return np.array(list(numbers), dtype=float)


def _unit(cell: str) -> str:
    """
    >>> _unit("5.2 mmol/L"), _unit("$3"), _unit("1e5")
    ('mmol/L', '$', '')
    """
    return match[1] + (match[2] or "") if (match := WITH_UNIT.fullmatch(cell)) else ""


def _usual_unit(cells: Sequence[str]) -> str:
    """That of nearly all cells or, among measurements in two or three units, that of most."""
    filled = list(islice((c for c in cells if c.lower() not in GAPS_AMONG_NUMBERS), SAMPLE))
    units = Counter(map(_unit, filled))
    are_measured = len(units) <= 3 and len(set(filled)) > FEW
    usual = (unit for unit, n in units.most_common(1) if are_measured or n >= 0.9 * len(filled))
    return next(usual, "")


def _mark_shown_by(cells: Sequence[str]) -> str | None:
    marked = list(islice((cell for cell in cells if "," in cell or "." in cell), SAMPLE))
    by_point, by_comma = (np.isfinite(_read(marked, mark)).sum() for mark in ".,")
    return None if by_point == by_comma else "." if by_point > by_comma else ","


def _mark_that_suits(separator: str, name: str, cells: Sequence[str]) -> str:
    """Between semicolons a comma is a decimal mark, and elsewhere a point is. The rest is open."""
    mark = "," if separator == ";" else "."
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
