"""The language in which the course speaks. The English stands in the source, inside `say`.

The translations are gettext catalogs in locale/, one folder for each language.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locale")
DOMAIN = "course"

_catalog = gettext.NullTranslations()


def languages() -> list[str]:
    """The codes that `set_language` takes, English first."""
    return [ENGLISH, *sorted(path.parts[-3] for path in LOCALES.glob(f"*/*/{DOMAIN}.mo"))]


def set_language(code: str) -> None:
    """From now on, write figures, checks, reports and errors in this language: "en" or "zh"."""
    global _catalog
    if code not in languages():
        raise ValueError(
            say("The language must be one of {codes}, not {code!r}.", codes=languages(), code=code)
        )
    _catalog = gettext.translation(DOMAIN, LOCALES, [code], fallback=code == ENGLISH)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language inside a `with` block, and then go back to the one before."""
    global _catalog
    before = _catalog
    try:
        set_language(code)
        yield
    finally:
        _catalog = before


def locale_name() -> str:
    """The present language with its region, such as zh_CN, as its catalog gives it."""
    return _catalog.info().get("language", ENGLISH)


def say(message: str, /, **values: object) -> str:
    """The message in the present language, with the values filled in as by `str.format`.

    >>> say("The score is {score:.2f}.", score=2 / 3)
    'The score is 0.67.'
    """
    text = _catalog.gettext(message) if message else ""  # gettext keeps its header under ""
    return text.format(**values) if values else text


def say_n(one: str, many: str, n: int, /, **values: object) -> str:
    """The same for a message that depends on a count, which fills in `{n}`.

    >>> say_n("{n} image", "{n:,} images", 5000)
    '5,000 images'
    """
    return _catalog.ngettext(one, many, int(n)).format(n=n, **values)


def to_say(message: str) -> str:
    """Mark a message that is written down before the language is known. `say` it where it shows."""
    return message
