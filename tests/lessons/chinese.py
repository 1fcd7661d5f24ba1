"""Find the English that is left in a run of a Chinese lesson."""

import re

from matplotlib.text import Text

from helpers.explorers.explorer import Explorer
from helpers.plots.picture import Picture
from tests.lessons.running import ends

# Names in code, and of people, which stay as they are.
NAMES = {"binary", "pixels", "strokes", "inf", "nan", "array", "dtype", "float", "int", "uint"}
NAMES |= {
    "True",
    "False",
    "None",
    "Wilson",
    "scikit",
    "learn",
    "helpers",
    "report",
    "reports",
    "html",
}
NAMES |= {"pulse", "hemoglobin", "feeding", "patient", "diagnosis", "breast", "healthy", "ill"}
CODE = re.compile(
    r"`[^`]*`|\"[\w ]*\"|<[\w.]+ object>|\b\w+\(.*\)|\w*_\w*|\w+ ?=|\b[A-Z]\w*[A-Z]\w*"
)


def is_english(line):
    """Three English words in a row; or even one, in a line without any Chinese."""
    words = CODE.sub(" ", re.sub(r"^\[\d+ rows x \d+ columns\]$", "", line))  # not in pandas' HTML
    if re.search("[一-鿿]", line):
        return bool(re.search("[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}", words))
    return bool(set(re.findall("[A-Za-z]{3,}", words)) - NAMES)


def texts_of(shown):
    if isinstance(shown, Picture):
        yield shown.description
        yield from (text.get_text() for text in shown.findobj(Text) if text.get_visible())
    elif isinstance(shown, Explorer):
        for name, control in shown.controls.items():
            yield getattr(control, "description", "")
            yield from getattr(control, "_options_labels", [])
            for value in ends(control):
                yield shown.move(**{name: value})
                yield from texts_of(shown.picture)
    elif shown is not None:
        yield repr(shown)


def english_in(run, printed):
    texts = [printed, *(text for shown in run.shown.values() for text in texts_of(shown))]
    return sorted({line for text in texts for line in text.splitlines() if is_english(line)})
