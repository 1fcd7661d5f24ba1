"""Bring each language's catalog up to date with the English, compile it, and list what it lacks.

Name a locale, such as es_ES, to start a new language.
"""

import argparse
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from helpers.language import DOMAIN, LOCALES, languages
from tools.cell_text import FIELD
from tools.drift import numbers_differ
from tools.messages import all_messages

HEADER = "# What the course says. docs/maintaining.md tells how to translate it."
CODE = re.compile("`[^`]+`")


def po_path(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalog(language: str) -> Catalog:
    with po_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def save(catalog: Catalog, language: str) -> None:
    path, file = po_path(language), BytesIO()
    write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.getvalue())
    path.with_suffix(".mo").write_bytes(compiled(read_catalog(language)))


def update(catalog: Catalog, english: Catalog) -> None:
    """A changed sentence keeps its old translation, marked fuzzy, which is not used."""
    catalog.update(english, update_creation_date=False)


def problems(catalog: Catalog, english: Catalog) -> Iterator[str]:
    """What is missing, outdated or unlike the English, each with its place."""
    for message in (message for message in english if message.id):
        if fault := fault_of(message, catalog.get(message.id, message.context)):
            yield f"{message.locations[0][0]}: {message.id!r} {fault}"
    for message in catalog:
        if message.id and english.get(message.id, message.context) is None:
            yield f"{message.id!r} is no longer said. Run python -m tools.catalog."


def fault_of(english: Message, translation: Message | None) -> str | None:
    if translation is None or not all(texts := forms(translation.string)):
        return "has no translation."
    if translation.fuzzy:
        return "has changed since it was translated. Check it, and remove the mark `fuzzy`."
    original = forms(english.id)[-1]  # of several, the plural, which shows its count
    for text in texts:
        for what, pattern in (("placeholders", FIELD), ("code", CODE)):
            if set(pattern.findall(text)) != set(pattern.findall(original)):
                return f"differs from its translation in the {what}."
        if numbers := numbers_differ(FIELD.sub(" ", original), FIELD.sub(" ", text)):
            return f"differs from its translation in the numbers {numbers}."
    return None


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.catalog", description=__doc__)
    parser.add_argument("locale", nargs="?")
    catalogs = {language: read_catalog(language) for language in languages()[1:]}
    if locale := parser.parse_args().locale:
        new = Catalog(locale, header_comment=HEADER, project="knn-course", fuzzy=False)
        catalogs.setdefault(locale.partition("_")[0], new)
    english, found = all_messages(), []
    for language, catalog in catalogs.items():
        update(catalog, english)
        save(catalog, language)
        found += [f"{language}: {problem}" for problem in problems(catalog, english)]
    if found:
        raise SystemExit("\n".join(found))


if __name__ == "__main__":
    main()
