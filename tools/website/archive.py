"""The course folder as one download, for a reader of the site who wants to run the notebooks."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from helpers.starting.files import CONTENTS, NOTEBOOKS, contents, pages
from helpers.starting.fingerprints import published

ARCHIVE = "knn-course.zip"
AT_THE_TOP = (
    "start.py",
    "conftest.py",
    "pyproject.toml",
    "requirements.txt",
    "environment.yml",
    ".gitignore",
)
FOLDERS = ("helpers", "tests", "tools", f"{NOTEBOOKS}/*/text")
SOURCE = (".css", ".html", ".js", ".json", ".md", ".mo", ".po", ".py", ".txt")


def course_archive(root: Path) -> bytes:
    """The lessons as published, and nobody's data or working copy."""
    found = (path for folder in FOLDERS for path in root.glob(f"{folder}/**/*"))
    names = [path.relative_to(root).as_posix() for path in found if path.suffix in SOURCE]
    names += [CONTENTS, *pages(root), *(name for name in AT_THE_TOP if (root / name).exists())]
    files = {name: (root / name).read_bytes() for name in names if "/." not in name}
    files |= {f"{NOTEBOOKS}/{name}": published(root, name) for name in contents(root)}
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(f"knn-course/{name}")  # undated, so that equal courses give equal bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return file.getvalue()
