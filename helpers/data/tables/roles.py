"""Which of a table's columns are features. Names, notes, dates and row numbers are not.

They describe the file rather than the sample, and can give the answer away: in a file that is
sorted by class, the row number alone predicts the label.
"""

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.data.tables.header import UNNAMED
from helpers.data.tables.table import Table
from helpers.labels import fractions_in

if TYPE_CHECKING:
    from pandas import Series

FEW = 10  # different values. So few are categories or levels, and tell no rows apart
MOST_CATEGORIES = 100  # each takes a column of its own
NAMES, ROW_NUMBERS = "names or ids", "row numbers"

# Column names, in lower case and with spaces between their words.
WHO = re.compile(
    r"(person|patient|subject|participant|writer|speaker|student|user|customer)"
    r"( (id|no|nr|number|code|name))?|((first|last|full|sur|file) ?)?name"
    r"|(患者|病人|受试者|被试|学生|用户)(编号|id)?|.*(姓名|学号|工号|住院号)"
)
ID = re.compile(r"id( .*)?|.*(\b|[^\x00-\x7f])(id|uuid)|.*(编号|序号)")
NUMBERING = re.compile(r"(.* )?(no|nr|number)|index|idx|row")
DATED = re.compile(r".*(\b(date|timestamp)\b|日期).*")
NOTES = re.compile(r"(.* )?(comment|note|remark|description)s?|.*(备注|说明)")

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


def likely_group(table: Table) -> str | None:
    """A column of repeated names that says which rows belong together, if there is one.

    It is headed "patient" or the like, or each of its names goes with one label only. Of
    several, the one with the largest groups.
    """
    found = []
    for name in (
        name for name, role in column_roles(table).items() if role.reason in (NAMES, ROW_NUMBERS)
    ):
        number_of, names = table.X[name].factorize(use_na_sentinel=False)
        pairs = set(zip(table.labels.tolist(), number_of.tolist(), strict=True))
        names_by_class = list(Counter(label for label, _ in pairs).values())
        belong_together = len(pairs) == len(names) or WHO.fullmatch(_words_of(name))
        repeat = len(names) < 0.9 * len(table) and table.X[name].notna().mean() > 0.9
        if belong_together and repeat and np.median(names_by_class) >= 2:
            found.append((len(names), name))
    return min(found, key=lambda each: each[0])[1] if found else None


def holds_numbers(column: "Series") -> bool:
    return column.dtype.kind in "buif"


def _role(column: "Series", labels: NDArray, is_kept: bool) -> Role:
    is_filled = column.notna().to_numpy()
    values, its_labels = column[is_filled], labels[is_filled]
    n_values, is_number = column.nunique(), holds_numbers(column)
    if n_values == 0:
        return Role(False, "empty")
    if n_values == 1 and (is_filled.all() or is_number):
        return Role(False, "the same in every row")
    if not is_kept:
        if str(column.name).startswith(UNNAMED):
            return Role(False, "no column name")
        if _is_named_as_id(values, n_values):
            return Role(False, NAMES)
        if reason := _why_not_numbers(values) if is_number else _why_not_text(values, its_labels):
            return Role(False, reason)
    return Role(True, "numbers" if holds_numbers(column) else "categories")


def _words_of(name: object) -> str:
    """
    >>> _words_of("PatientID"), _words_of("sample_no.")
    ('patient id', 'sample no')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def _is_named_as_id(values: "Series", n_values: int) -> bool:
    if holds_numbers(values) and len(fractions_in(values.to_numpy(float))):
        return False
    words, mostly_differ = _words_of(values.name), n_values > len(values) / 2
    return bool(
        (WHO.fullmatch(words) and n_values > 2)  # "student" may hold yes and no
        or (ID.fullmatch(words) and (n_values > FEW or mostly_differ))
    )


def _names_groups(values: "Series", labels: NDArray) -> bool:
    """Many words, each of which goes with one label only, as a patient goes with a diagnosis."""
    words, n_words = values.tolist(), values.nunique()
    are_many = n_words > max(FEW, 2 * len(np.unique(labels)))
    return are_many and len(set(zip(words, labels.tolist(), strict=True))) == n_words


def _why_not_numbers(column: "Series") -> str:
    values = column.to_numpy(float)
    if DATED.fullmatch(_words_of(column.name)) and values.min() > 10_000:  # as Excel counts days
        return "dates or times"
    if len(values) < 4 or len(fractions_in(values)) or np.isinf(values).any():
        return ""
    if NUMBERING.fullmatch(_words_of(column.name)) and column.nunique() > len(values) / 2:
        return ROW_NUMBERS
    n, n_values, steps = len(values), len(np.unique(values)), np.diff(values)
    counts = n_values > max(FEW, n / 10) and max(np.mean(steps == 1), np.mean(steps == -1)) > 0.8
    counts_groups = n_values > FEW and values[0] in (0, 1) and np.isin(steps, (0, 1)).all()
    is_in_order = n >= FEW and ((steps > 0).all() or (steps < 0).all()) or (steps == 1).all()
    # Measurements in so narrow a range would coincide five times or more.
    never_coincide = n_values == n and n * (n - 1) / 2 / (np.ptp(values) + 1) > 5
    return ROW_NUMBERS if counts or counts_groups or is_in_order or never_coincide else ""


def _why_not_text(column: "Series", labels: NDArray) -> str:
    times = column.astype(str).value_counts()
    words = times.index.tolist()
    if column.dtype.kind in "mM" or np.mean([bool(DATE.fullmatch(w)) for w in words[:200]]) > 0.8:
        return "dates or times"
    is_long = np.median([len(word.encode()) for word in words]) > 24  # 8 Chinese characters
    if NOTES.fullmatch(_words_of(column.name)) or (is_long and np.mean(times == 1) > 0.5):
        return "free text"
    if len(words) > max(len(column) / 3, min(FEW, 0.75 * len(column))) or _names_groups(
        column, labels
    ):
        return NAMES
    return f"over {MOST_CATEGORIES} categories" if len(words) > MOST_CATEGORIES else ""
