"""Joining, wrapping and aligning text, in scripts with spaces between words and without."""

import re
from collections.abc import Iterable
from unicodedata import east_asian_width

from helpers.language import say

WIDE = r"[\u2e80-\ud7af\uff00-\uff60]"  # Chinese, Japanese and Korean, with their punctuation
OPENING, CLOSING = "（“‘《(", "，。、；：？！）”’》),.;:?!…"

# A line break cuts neither a word nor a wide character from its punctuation.
WORD = rf"[{OPENING}]*(?:{WIDE}|(?:(?!{WIDE})[^ \xa0])+)[{CLOSING}]*"
PIECE = re.compile(rf"( *)(\xa0*{WORD}(?:\xa0+{WORD})*)")  # \xa0 is a no-break space


def joined(items: Iterable[object]) -> str:
    """
    >>> joined([4, 9])
    '4, 9'
    """
    return say(", ").join(map(str, items))  # Translators: between the items of a list


def first_few(names: list[str], at_most: int) -> str:
    """
    >>> first_few(list("abcd"), 2)
    'a, b and 2 more'
    """
    if len(names) <= at_most:
        return joined(names)
    return say("{first} and {n:,} more", first=joined(names[:at_most]), n=len(names) - at_most)


def sentences(*parts: str | None) -> str:
    """Those that are not empty, in a row. A full-width stop brings its own space.

    >>> sentences("One.", "", "Two.")
    'One. Two.'
    """
    said = [part for part in parts if part]
    return "".join(p if p[-1] in "。？！；：" else f"{p} " for p in said).removesuffix(" ")


def width_of(text: str) -> int:
    """In the columns of a terminal, where a Chinese character takes two."""
    return len(text) + _n_wide(text)


def wrap(text: str, width: int) -> list[str]:
    """The text in lines of up to `width` columns. A longer word gets a line of its own.

    >>> wrap("one two three", 8), wrap("一二，三四", 5)
    (['one two', 'three'], ['一', '二，', '三四'])
    """
    lines = [""]
    for space, piece in PIECE.findall(re.sub(r"[\t-\r]", " ", text)):
        if lines[-1] and width_of(lines[-1] + space + piece) > width:
            lines.append("")
        lines[-1] += space + piece if lines[-1] else piece
    return lines


def aligned(names: Iterable[str]) -> list[str]:
    """The names, padded to one width in any monospaced font.

    In a browser, a Chinese character is not exactly two letters wide. So wide characters are made
    up for by wide spaces, and letters by ordinary ones.

    >>> aligned(["k:", "score:"])
    ['k:    ', 'score:']
    """
    counts = [(name, _n_wide(name), len(name) - _n_wide(name)) for name in names]
    wide = max((n_wide for _, n_wide, _ in counts), default=0)
    narrow = max((n_narrow for _, _, n_narrow in counts), default=0)
    return [
        name + "\N{IDEOGRAPHIC SPACE}" * (wide - w) + " " * (narrow - n) for name, w, n in counts
    ]


def beside_names(rows: Iterable[tuple[str, list[str]]]) -> list[str]:
    """Each name, with its lines in a column beside it.

    >>> beside_names([("k", ["4"]), ("rows", ["one", "two"])])
    ['k:    4', 'rows: one', '      two']
    """
    rows = list(rows)
    # A space follows in every language: a browser halves a wide colon that meets a wide space.
    indent, *starts = aligned(
        ["", *(say("{name}: ", name=name).rstrip() + " " for name, _ in rows)]
    )
    return [
        (indent if at else start) + line
        for start, (_, lines) in zip(starts, rows, strict=True)
        for at, line in enumerate(lines)
    ]


def _n_wide(text: str) -> int:
    return 0 if text.isascii() else sum(east_asian_width(letter) in "WF" for letter in text)
