"""The pages of the manual that exist in every language, and whether they are current.

In a translation, each section starts with `<!-- fingerprint -->`: that of the English section.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.drift import fingerprint, numbers_differ

PAGES = {
    "data/README.md": "data.md",
    "docs/hosted.md": "hosted.md",
    "docs/installing.md": "installing.md",
    "docs/teaching.md": "teaching.md",
    "docs/troubleshooting.md": "troubleshooting.md",
    "docs/which-method.md": "which-method.md",
}
MARKER = re.compile(r"^<!-- ([0-9a-f]{8}) -->\n", re.MULTILINE)


def twin_of(root: Path, page: str, language: str) -> Path:
    return root / "docs" / language / PAGES[page]


def page_problems(root: Path, page: str, language: str) -> Iterator[str]:
    twin = twin_of(root, page, language)
    parts = MARKER.split(twin.read_text(encoding="utf-8-sig") if twin.exists() else "")
    translations = dict(zip(parts[1::2], parts[2::2], strict=True))
    place = twin.relative_to(root).as_posix()
    for section in re.split(r"(?m)^(?=#{2,3} )", (root / page).read_text(encoding="utf-8")):
        mark, heading = fingerprint(section.strip()), section.partition("\n")[0]
        if mark not in translations:
            yield f"{place}: translate “{heading}” of {page}, under the line <!-- {mark} -->"
        elif numbers := numbers_differ(section, translations.pop(mark)):
            yield f"{place}: “{heading}” differs from the English in the numbers {numbers}."
    for mark in translations:
        yield f"{place}: the section under <!-- {mark} --> is outdated."
