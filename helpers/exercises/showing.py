"""Inputs, results and errors as short, aligned text."""

from contextlib import suppress

import numpy as np

from helpers.splits.folds import Folds
from helpers.text import beside_names, wrap

WIDTH = 76  # with a name in front, a line still fits on a slide
MOST_LINES = 15  # for one value


def as_lines(shown: dict[str, object]) -> list[str]:
    """Each value beside its name.

    >>> print(*as_lines({"table": [[1, 2], [30, 40]], "total": 73}), sep="\\n")
    table: [[ 1,  2],
            [30, 40]]
    total: 73
    """
    return beside_names((name, cut_short(as_text(value))) for name, value in shown.items())


def as_text(value: object) -> str:
    if isinstance(value, BaseException):
        error = f"{type(value).__name__}: {value}".replace("`", "'")
        return "\n".join(wrap(error[: WIDTH * MOST_LINES], WIDTH))
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, Folds):
        return f"Folds({value.fold_of.tolist()})"
    if isinstance(value, np.ndarray):
        return array_text(value)
    if isinstance(value, list):
        return list_text(value)
    try:
        return repr(value)
    except Exception:  # a number with thousands of digits, or a half-built model
        return f"<{type(value).__name__}>"


def list_text(values: list) -> str:
    """Like an array, if the values make one. If not, part by part."""
    kinds = kinds_in(values)
    if kinds <= {int, float} or kinds in ({str}, {bool}):
        with suppress(ValueError):  # its rows differ in length
            return array_text(np.array(values))
    between = ",\n" if any(isinstance(value, list) for value in values) else ", "
    return "[" + between.join(map(as_text, values)).replace("\n", "\n ") + "]"


def kinds_in(value: object) -> set[type]:
    return set().union(*map(kinds_in, value)) if isinstance(value, list) else {type(value)}


def array_text(array: np.ndarray) -> str:
    return np.array2string(
        array, WIDTH, precision=4, suppress_small=True, separator=", ", threshold=100
    )


def cut_short(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line] or [""]
    if len(lines) > MOST_LINES:
        lines = [*lines[: MOST_LINES - 1], "…"]
    return [line if len(line) <= WIDTH else line[: WIDTH - 1] + "…" for line in lines]
