"""Which of a table's columns are features. Names, notes, dates and row numbers are not.

They describe the file rather than the sample, and can give the answer away: in a file that is
sorted by class, the row number alone predicts the label.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.header import UNNAMED
from helpers.data.tables.repeats import Repeats
from helpers.data.tables.table import Table
from helpers.labels import fractions_in
from helpers.language import to_say

if TYPE_CHECKING:
    from pandas import Series

FEW = 10  # different values. So few are categories or levels, and tell no rows apart
MOST_CATEGORIES = 100  # each takes a column of its own
# What a column holds. These are said where they show.
NUMBERS, NAMES, ROW_NUMBERS = to_say("numbers"), to_say("names or ids"), to_say("row numbers")
RARE_TEXT, DATES = to_say("text that seldom repeats"), to_say("dates or times")

# Column names, in lower case and with spaces between their words.
WHO = re.compile(
    r"(person|patient|participant|proband|writer|speaker)( ?(id|no|nr|number|code|name))?"
    r"|(患者|病人|受试者|被试)(编号|id)?|.*(姓名|学号|工号|住院号|病历号)"
)
ID = re.compile(
    r"(subject|student|user|customer|animal|mouse|pat)( ?(id|no|nr|number|code|name))?"
    r"|((first|last|full|sur|file) ?)?name|id( .*)?|.*(\b|[^\x00-\x7f])(id|uuid|pid|mrn)"
    r"|(tele)?phone( no| number)?"
    r"|.*(nummer|编号|序号|证号|床号|手机号?|电话)|学生|用户"
)
FULL_NAME = re.compile("name|姓名", re.IGNORECASE)
NUMBERING = re.compile(
    r"((sample|specimen|record|case|row|line|serial|accession) ?)?(no|nr|number|id|code|index|idx)?"
    r"|.*(考号|编码)"
)
MEASURED = re.compile(r".*(\b(age|years?|income|salary|price|score)\b|年龄|收入|价格|成绩).*")
DATED = re.compile(r".*(\b(date|timestamp)\b|日期).*")
NOTES = re.compile(r"(.* )?(comment|note|remark)s?|.*备注")

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d{4}年\d|\d\d?:\d\d"
    rf"|\d\d?[- ]{MONTH}[- ]\d\d|{MONTH} \d\d?,? \d{{4}}).*",
    re.IGNORECASE,
)


class Role(NamedTuple):
    """What becomes of one column, and why."""

    is_used: bool
    reason: str


def column_roles(table: Table) -> dict[str, Role]:
    """For each column of `table.X`: whether it is a feature, and as what or why not."""
    return {name: _role(table.X[name], table.labels, name in table.keep) for name in table.X}


def feature_columns(table: Table) -> list[str]:
    """The names of the columns that a model gets to see."""
    return [name for name, role in column_roles(table).items() if role.is_used]


def likely_group(table: Table, roles: dict[str, Role]) -> str | None:
    """A column whose repeated values say which rows belong together, if there is one.

    Ids come before people's names, which two can share and a report would show. Features come
    last. Of equals, the column with the largest groups wins.
    """
    found, distinct = {}, table.subset(~table.X.duplicated().to_numpy())
    for name, role in roles.items():
        is_filled = distinct.X[name].notna().to_numpy()
        column, labels = distinct.X[name][is_filled], distinct.labels[is_filled]
        if (
            is_filled.mean() > 0.9
            and name not in table.keep
            and _makes_groups(column, labels, role)
        ):
            found[name] = role.is_used, bool(FULL_NAME.search(str(name))), column.nunique()
    return min(found, key=found.__getitem__, default=None)


def _makes_groups(column: "Series", labels: NDArray, role: Role) -> bool:
    if column.nunique() >= 0.9 * len(column):
        return False
    if role.reason in (ROW_NUMBERS, RARE_TEXT):
        repeats = Repeats(column, labels)
        go_together = repeats.stand_together or repeats.agreement > 0.3
    elif role.reason == NUMBERS:  # patients' numbers, under a heading that we don't know
        is_whole = len(fractions_in(column.to_numpy(float))) == 0 and column.nunique() > 2 * FEW
        if not is_whole:
            return False
        repeats = Repeats(column, labels)
        go_together = _follows_label(repeats) and not repeats.is_smooth
    else:
        go_together = role.reason == NAMES
    return go_together and column.groupby(labels).nunique().median() >= 2  # or none can be split


def heads_ids(name: str) -> bool:
    """Whether a column of this name may hold ids, among which 207a is no typo."""
    return bool(WHO.fullmatch(_words_of(name)) or ID.fullmatch(_words_of(name)))


def holds_numbers(column: "Series") -> bool:
    return column.dtype.kind in "buif"


def _role(column: "Series", labels: NDArray, is_kept: bool) -> Role:
    is_filled = column.notna().to_numpy()
    values, its_labels = column[is_filled], labels[is_filled]
    n_values, is_number = column.nunique(), holds_numbers(column)
    if n_values == 0:
        return Role(False, to_say("empty"))
    if n_values == 1 and (is_filled.all() or is_number):
        return Role(False, to_say("the same in every row"))
    if not is_kept:
        if str(column.name).startswith(UNNAMED):
            return Role(False, to_say("no column name"))
        if _is_named_as_id(values, n_values):
            return Role(False, NAMES)
        if reason := (_why_not_numbers if is_number else _why_not_text)(values, its_labels):
            return Role(False, reason)
    return Role(True, NUMBERS if is_number else to_say("categories"))


def _words_of(name: object) -> str:
    """
    >>> _words_of("PatientID"), _words_of("sample_no.")
    ('patient id', 'sample no')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def _is_named_as_id(values: "Series", n_values: int) -> bool:
    """A column "subject" may hold school subjects, but then it has only a few."""
    words, are_many = _words_of(values.name), n_values > min(FEW, len(values) / 2)
    if holds_numbers(values) and len(fractions_in(values.to_numpy(float))):
        return False
    return bool((WHO.fullmatch(words) and n_values > 2) or (ID.fullmatch(words) and are_many))


def _follows_label(repeats: Repeats) -> bool:
    """Many values, each of which nearly always has one label, as a patient has one diagnosis."""
    return repeats.n_values > max(FEW, 2 * repeats.n_classes) and repeats.agreement >= 0.5


def _why_not_numbers(column: "Series", labels: NDArray) -> str:
    values = column.to_numpy(float)
    if DATED.fullmatch(_words_of(column.name)) and values.min() > 10_000:  # as Excel counts days
        return DATES
    if len(values) < 4 or len(fractions_in(values)) or np.isinf(values).any():
        return ""
    if MEASURED.fullmatch(_words_of(column.name)):  # the file may be sorted by it
        return ""
    if NUMBERING.fullmatch(_words_of(column.name)) and column.nunique() > 0.9 * len(values):
        return ROW_NUMBERS
    n, n_values, steps = len(values), len(np.unique(values)), np.diff(values)
    counts = n_values > max(FEW, n / 10) and max(np.mean(steps == 1), np.mean(steps == -1)) > 0.8
    rises = (steps >= 0).all() and n_values > FEW and len(set(steps) - {0}) == 1  # 1, 1, 2, 2, 3
    counts_groups = rises and (values[0] in (0, 1) or _follows_label(Repeats(column, labels)))
    is_in_order = n >= FEW and ((steps > 0).all() or (steps < 0).all()) or (steps == 1).all()
    # Measurements in so narrow a range would coincide far more often.
    expected = n * (n - 1) / 2 / (np.ptp(values) + 1)
    never_coincide = n_values > 0.9 * n and expected > 5 + 10 * (n - n_values)
    return ROW_NUMBERS if counts or counts_groups or is_in_order or never_coincide else ""


def _why_not_text(column: "Series", labels: NDArray) -> str:
    times = column.astype(str).value_counts()
    words = times.index.tolist()
    if column.dtype.kind in "mM" or np.mean([bool(DATE.fullmatch(w)) for w in words[:200]]) > 0.8:
        return DATES
    is_long = np.median([len(word.encode()) for word in words]) > 24  # 8 Chinese characters
    if NOTES.fullmatch(_words_of(column.name)) or (is_long and np.mean(times == 1) > 0.5):
        return to_say("free text")
    # An occupation may go with the label too, but it is a word, and many rows share it.
    are_codes = np.mean([bool(re.search(r"\d", word)) for word in words]) > 0.5
    if (are_codes or times.median() < FEW) and _follows_label(Repeats(column, labels)):
        return NAMES
    if len(words) > max(len(column) / 3, min(FEW, 0.75 * len(column))):
        return RARE_TEXT
    return to_say("too many categories") if len(words) > MOST_CATEGORIES else ""
