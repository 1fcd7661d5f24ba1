"""Which files make up the course, and how to write one safely.

Only the standard library is imported, because building the wheel runs this file too.
"""

import json
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLE = "course"  # where a wheel keeps the course files, inside the package
NOTEBOOKS = "notebooks"
MY_LESSONS = "my-lessons"  # the working copy in a checkout: beside notebooks/, so links still work
FIRST_LESSON = "00_start_here.ipynb"
CONTENTS = f"{NOTEBOOKS}/contents.json"

# What the lessons link to.
PAGES = (
    "docs/**/*.md",
    "docs/images/*.*",
    "data/README.md",
    "README*.md",
    "CHANGELOG.md",
    "LICENSE",
)


def course_root() -> Path:
    """The folder that holds the course files: the wheel's copy, or else the checkout itself."""
    bundle = PACKAGE / BUNDLE
    return bundle if bundle.is_dir() else PACKAGE.parent


def contents(root: Path) -> dict[str, str]:
    """Each lesson's name, such as "zh/03_holdout.ipynb", with its fingerprint as published."""
    return json.loads((root / CONTENTS).read_bytes())


def editions(root: Path) -> list[str]:
    """The folders that hold the lessons in other languages, such as "zh"."""
    names = contents(root) if (root / CONTENTS).is_file() else {}
    return sorted({name.partition("/")[0] for name in names if "/" in name})


def pages(root: Path) -> list[str]:
    found = (path for pattern in PAGES for path in root.glob(pattern))
    return sorted(path.relative_to(root).as_posix() for path in found if path.name[0] != ".")


def course_files(root: Path) -> list[str]:
    return [CONTENTS, *(f"{NOTEBOOKS}/{name}" for name in contents(root)), *pages(root)]


def write_new(path: Path, content: bytes) -> None:
    """Write a file that must not exist yet. A half-written one would be kept forever: remove it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
