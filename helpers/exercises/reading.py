"""One answer can be written in many ways. These functions bring them all to one form.

`unpack` comes first. Each `read_…` takes what it gives, and hands back unchanged what it can't
read, so that the check can show it.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

import numpy as np

from helpers.exercises.verdicts import Mistake, Unattempted
from helpers.language import say

MOST_VALUES = 20_000  # far more than any right answer holds

DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
NUMBER_IN_WORDS = re.compile(
    rf"""(?:about|approximately|大?约|[~≈])? \s*
    (?P<top>[-+]?{DECIMAL}) \s* (?:(?:[/⁄]|out\ of) \s* (?P<bottom>{DECIMAL}))? \s*
    (?P<percent>%|per\ ?cent|percentage\ points?|个百分点)? \s*
    (?:h|hrs?|hours?|images?|models?|times|drawings?|components?|个?(?:小时|模型|成分|字)?|张|次)
    [.。]?""",
    re.VERBOSE,
)
THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)", re.ASCII)
FILLER_WORDS = re.compile(
    r"\b(and|also|only|steps?|can|leak)\b|步骤|以及|还有|[和与及第步]", re.ASCII
)


def unpack(answer: object) -> Any:
    """The answer as Python's own numbers and text, in lists if there are several.

    >>> unpack((np.array([1, 2]), range(2), (np.float32(half) for half in [0.5])))
    [[1, 2], [0, 1], [0.5]]
    """
    count = itertools.count()

    def plain(value: Any) -> Any:
        if next(count) > MOST_VALUES:
            raise Mistake(
                say("That holds more than {n:,} values, which is far too many.", n=MOST_VALUES)
            )
        if hasattr(value, "__array__") and not isinstance(value, type):  # NumPy and pandas
            array = np.asarray(value)
            value = array if array.ndim else array.item()
        if value is ...:
            raise Unattempted
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
            return [plain(part) for part in value]
        if isinstance(value, Number) and not isinstance(value, int | complex):
            return float(value)  # type: ignore[arg-type]  # a Fraction or a Decimal
        return value

    return plain(answer)


def read_as_is(answer: Any) -> Any:
    return answer


def read_one(answer: Any) -> Any:
    """One value, even if it comes in a list of one."""
    while isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    return answer


def read_number(answer: Any) -> Any:
    """One number, even if it comes as text.

    >>> [read_number(text) for text in ["3/4", "75%", "０．７５", "50 hours", "many"]]
    [0.75, 0.75, 0.75, 50.0, 'many']
    """
    answer = read_one(answer)
    if not isinstance(answer, str):
        return answer
    found = NUMBER_IN_WORDS.fullmatch(THOUSANDS_COMMA.sub("", simplified(answer)))
    if not found:
        return answer
    bottom = float(found["bottom"] or 1) * (100 if found["percent"] else 1)
    return float(found["top"]) / bottom if bottom else answer


def read_list(answer: Any) -> Any:
    """A flat list, even if it comes as a table of one row or of one column."""
    if not isinstance(answer, list):
        return answer
    if len(answer) == 1 and isinstance(answer[0], list):  # np.where gives this
        answer = answer[0]
    return [read_one(part) for part in answer]


def read_rows(answer: Any) -> Any:
    """Row numbers in rising order, even if they come as a mask.

    >>> read_rows([False, True, True]), read_rows([2.0, 1.0])
    ([1, 2], [1, 2])
    """
    rows = read_list(answer)
    if not are_whole_numbers(rows):
        return rows
    if all(isinstance(row, bool) for row in rows):
        return np.flatnonzero(rows).tolist()
    return sorted(map(int, rows))


def read_letters(answer: Any) -> set[str] | None:
    """The letters that an answer lists; None if it isn't text.

    >>> sorted(read_letters("Steps B, d & e")), sorted(read_letters(["a", "c"]))
    (['b', 'd', 'e'], ['a', 'c'])
    """
    parts = answer if isinstance(answer, list) else [answer]
    if not all(isinstance(part, str) for part in parts):
        return None
    text = FILLER_WORDS.sub("", simplified(" ".join(parts)))
    return set(re.findall(r"\w", text))


def simplified(text: str) -> str:
    """In lower case, and with a Chinese keyboard's full-width characters made plain."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").lower().strip()


def is_number(value: object) -> bool:
    return isinstance(value, int | float)


def are_whole_numbers(values: object) -> bool:
    return isinstance(values, list) and all(is_number(each) and each % 1 == 0 for each in values)
