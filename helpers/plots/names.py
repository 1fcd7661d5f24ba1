"""Names of classes and writers, cut to fit a figure without making any two alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from helpers.plots.style import NAME_SIZE, use_course_style

use_course_style()  # letters are measured in the fonts that will draw them

LAST_WORD = r"(\d+|[^\W\d_]+)$"  # the digits, or the letters, that a text ends in


def short_names(labels: Iterable[object], room: float) -> dict[str, str]:
    """For each label, as text, a form that is at most `room` inches wide and that no other has.

    What sets a name apart is kept, wherever in the name it stands. Pass all the labels of the
    data, not only those on show, so that none is taken for one that is out of sight.

    >>> short_names(["scanned_six.png", "scanned_seven.png", "x"], room=1.0)["scanned_six.png"]
    's…six.png'
    """
    names = sorted({str(label) for label in labels})
    next_letters = defaultdict(set)
    for name in names:
        for at in range(len(name) + 1):
            next_letters[name[:at]].add(name[at : at + 1])
    short, forks = {}, {}
    for name in names:
        forks[name] = [at for at in range(len(name)) if len(next_letters[name[:at]]) > 1] or [0]
        short[name] = name if text_width(name) <= room else _cut(name, forks[name], room)

    # Names that came out alike differ in their later forks, so those get the room first.
    uses = Counter(short.values())
    for name in names:
        if uses[short[name]] > 1:
            short[name] = _cut(name, forks[name][::-1], room)

    # Where there is no room for what tells two names apart, their places in the order do it.
    uses = Counter(short.values())
    for place, name in enumerate(names, 1):
        if uses[short[name]] > 1:
            short[name] = _cut(name, [0], room - text_width(f"#{place}")) + f"#{place}"
    return short


def text_width(text: str) -> float:
    """How wide the text is in inches, at the size in which names are written."""
    return sum(map(_letter_width, text))


def _cut(name: str, forks: list[int], room: float) -> str:
    """Keep the forks, where the name parts from others, and as much around them as fits."""
    pieces = [{fork} for fork in forks]
    word_starts = [len(re.sub(LAST_WORD, "", name[:fork])) for fork in forks]
    pieces += [set(range(start, fork)) for start, fork in zip(word_starts, forks, strict=True)]
    kept: set[int] = set()
    for piece in pieces:
        if text_width(_with_gaps(name, kept | piece)) <= room:
            kept |= piece
    for at in reversed(range(len(name))):  # lengthen each piece, the last one first
        if at in kept:
            for after in range(at + 1, len(name)):
                if after in kept or text_width(_with_gaps(name, kept | {after})) > room:
                    break
                kept.add(after)
    return _with_gaps(name, kept)


def _with_gaps(name: str, kept: set[int]) -> str:
    """The letters at the kept positions, and one "…" for each run of the others."""
    return re.sub("…+", "…", "".join(name[at] if at in kept else "…" for at in range(len(name))))


@cache
def _letter_width(letter: str) -> float:
    font = FontProperties(size=NAME_SIZE)
    with_letter, without = (  # between bars, so that a space counts too
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return (with_letter - without) / 72
