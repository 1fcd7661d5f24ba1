"""Hold an answer against the right one, and against what each likely mistake gives.

All of these are lists with one result for each case. A result is a number, a label or a list.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

from helpers.exercises.reading import is_number
from helpers.language import say, to_say

IN_PERCENT = to_say("That is right, but in percent. Give it as a fraction of 1.")
TOO_FEW_DECIMALS = to_say(
    "The right value rounds to that, but a wrong method leads there too. "
    "Give more decimals. If your value has no more, it is not the right one."
)
NOT_EXPECTED = to_say("That differs from what was expected.")


def find_fault(given: list, right: list, mistakes: Iterable[tuple[list, str]]) -> str | None:
    """What to tell the student; None if the answer is right.

    >>> find_fault([0.67], right=[2 / 3], mistakes=[([1 / 3], "Upside down.")])
    >>> find_fault([33.3], right=[2 / 3], mistakes=[([1 / 3], "Upside down.")])
    'Upside down.'
    """
    if equal(given, right):
        return None
    mistakes = [(wrong, cause) for wrong, cause in mistakes if not equal(wrong, right)]
    readings: list[tuple[list, str | None]] = [(given, None)]
    if could_be_percent(given, right):
        readings.append(([number / 100 for number in given], say(IN_PERCENT)))
    for reading, fault in readings:
        exact = {cause for wrong, cause in mistakes if equal(reading, wrong)}
        causes = exact or {cause for wrong, cause in mistakes if rounded(reading, wrong)}
        if rounded(reading, right):
            return say(TOO_FEW_DECIMALS) if causes and not equal(reading, right) else fault
        if causes:  # of two mistakes that give the same, we can't know which was made
            return causes.pop() if len(causes) == 1 else say(NOT_EXPECTED)
    return say(NOT_EXPECTED)


def could_be_percent(given: list, right: list) -> bool:
    is_fraction = all(isinstance(value, float) and 0 <= value <= 1 for value in right)
    return is_fraction and all(is_number(number) and abs(number) <= 100 for number in given)


def equal(given: Any, value: Any) -> bool:
    return agree(given, value, is_close)


def rounded(given: Any, value: Any) -> bool:
    """Whether `given` is `value`, either in full or sensibly rounded."""
    return agree(given, value, lambda a, b: is_close(a, b) or is_rounding(a, b))


def agree(given: Any, value: Any, numbers_agree: Callable[[float, float], bool]) -> bool:
    if isinstance(given, list) and isinstance(value, list):
        pairs = zip(given, value, strict=False)
        return len(given) == len(value) and all(agree(*pair, numbers_agree) for pair in pairs)
    if is_number(given) and is_number(value):
        return numbers_agree(given, value)
    return isinstance(given, str) and given == value


def is_close(number: float, value: float) -> bool:
    """Equal, but for the error of computing in float32."""
    return math.isclose(number, value, rel_tol=1e-6, abs_tol=1e-7)


def is_rounding(number: float, value: float) -> bool:
    """Whether `value` rounds to `number`, keeping at least two decimals or two significant digits.

    A count is never rounded, and nothing is rounded to 0.

    >>> [is_rounding(number, 12.3456) for number in (12, 12.3, 12.35, 12.34, 10)]
    [True, True, True, False, False]
    """
    if isinstance(value, int) or value == 0 or number == 0 or not math.isfinite(value):
        return False
    fewest = min(2, 1 - math.floor(math.log10(abs(value))))
    either_side = (value - 1e-9, value + 1e-9)  # 0.625 may become 0.62 or 0.63
    roundings = (round(side, places) for side in either_side for places in range(fewest, 8))
    return any(is_close(number, rounding) for rounding in roundings)
