"""Dates and times, as numbers that put the rows in order."""

import re
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.table import as_word, holds_numbers
from helpers.errors import DataError
from helpers.language import say

if TYPE_CHECKING:
    from pandas import Series

DATELIKE = re.compile(r"\d+\D+\d|[A-Za-z]{3,9}\W+\d|(19|20)\d{6}$")
WEEKDAY = r"^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\W+| ?(星期|周)."
DAY_AND_CLOCK = r"^(.*?)[ T]*(\d\d?:\d\d.*)?$"
# With a dash between the parts, however they were written. A quarter sorts as a month does.
FORMS = ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%Y%m%d"]
FORMS += ["%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%Y-%m", "%m-%Y", "%b-%Y", "%b-%y"]


def readings(column: "Series") -> list[NDArray]:
    """Each row's rank in time or NaN, for each way to read the most dates. Empty for other text."""
    import pandas as pd

    value_of, values = column.factorize()
    words = pd.Series([as_word(value) for value in values], dtype=str)
    words = words.str.replace(WEEKDAY, "", regex=True)
    if sum(bool(DATELIKE.match(word)) for word in words) <= 0.8 * len(words):
        return []
    parts = words.str.extract(DAY_AND_CLOCK).fillna("")
    days = parts[0].str.replace(r"[-/., 年月日Q]+", "-", regex=True).str.strip("-")
    days = days.str.replace(r"([A-Za-z]{3})[a-z]+", r"\1", regex=True)
    clocks = pd.to_datetime("2000-01-01 " + parts[1], format="mixed", errors="coerce", utc=True)
    found = []
    for form in FORMS:
        dates = pd.to_datetime(days, format=form, errors="coerce") + (clocks - clocks.min())
        # Years of two digits start anew at 69, which would put 1968 a century after 1969.
        if "%y" not in form or not dates.dt.year.max() - dates.dt.year.min() > 60:
            found.append(dates)
    most = max(dates.count() for dates in found)
    best = (dates for dates in found if dates.count() == most > 0.8 * len(words))
    return [np.append(dates.rank(method="dense"), np.nan)[value_of] for dates in best]


def as_times(column: "Series") -> NDArray:
    """A number for each row, which is larger for a later one."""
    name, is_plain = column.name, holds_numbers(column) or column.dtype.kind in "mM"
    found = (
        [column.rank(method="dense").to_numpy(float, na_value=np.nan)]
        if is_plain
        else readings(column)
    )
    if not found or np.isnan(found[0]).any():
        at = np.isnan(found[0]).argmax() if found else 0
        raise DataError(
            say(
                "The column {name!r} must hold a time in every row, but row {row} has {text!r}. "
                "Write them all as numbers, or all as dates such as 2026-01-31.",
                name=name,
                row=column.index[at],
                text=as_word(column.iloc[at]),
            )
        )
    if any((other != found[0]).any() for other in found):
        raise DataError(
            say(
                "In the column {name!r}, nothing shows which part of {text!r} is the day, and the "
                "order of the rows depends on it. Write dates such as 2026-01-31.",
                name=name,
                text=column.iloc[0],
            )
        )
    return found[0]
