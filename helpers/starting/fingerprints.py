"""Tell a file as it was published from one that someone has worked in."""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import Any

from helpers.language import say
from helpers.starting.files import NOTEBOOKS, contents

STYLE_KEY = "@deathbeds/jupyterlab-fonts"  # where a notebook keeps the look of its slides


class NotAsPublished(Exception):
    """One of the course's own lessons has been changed, and the original is not to be had."""


def fingerprint(content: bytes) -> str:
    """Changes with any byte, apart from the line endings that Git may give a file on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def work_fingerprint(content: bytes) -> str:
    """Changes when a notebook is edited, but not when it is only run and saved."""
    try:
        notebook = json.loads(content)
        cells = [_as_edited(cell) for cell in notebook["cells"] if any(cell["source"])]
        edited = [cells, notebook["metadata"].get(STYLE_KEY)]
    except (ValueError, LookupError, TypeError):  # a page, or a notebook that is damaged
        return fingerprint(content)
    return fingerprint(json.dumps(edited, sort_keys=True).encode())


def _as_edited(cell: dict[str, Any]) -> list[Any]:
    kept = {key: cell["metadata"].get(key) or None for key in ("slideshow", "tags")}
    return [cell["cell_type"], "".join(cell["source"]), kept]


def is_published(root: Path, name: str, content: bytes) -> bool:
    return fingerprint(content) == contents(root).get(name)


def changed_lessons(root: Path) -> list[str]:
    """Those of the course's own lessons that are no longer as they were published."""
    paths = {name: root / NOTEBOOKS / name for name in contents(root)}
    return [
        name
        for name, path in paths.items()
        if not (path.is_file() and is_published(root, name, path.read_bytes()))
    ]


def published(root: Path, name: str) -> bytes:
    """A lesson exactly as it was published. If its file has changed, Git may still have it."""
    path = root / NOTEBOOKS / name
    if path.is_file() and is_published(root, name, content := path.read_bytes()):
        return content
    if is_published(root, name, content := from_git(path, "HEAD")):
        return content
    raise NotAsPublished(
        say(
            "{path} is not as it was published, and may hold someone's answers. Keep a copy if you "
            "need one, and put the file from a new download in its place.",
            path=path,
        )
    )


def from_git(path: Path, version: str) -> bytes:
    """Another version of the file, or nothing if Git doesn't have it."""
    try:
        show = ["git", "show", f"{version}:./{path.name}"]
        return subprocess.run(show, cwd=path.parent, capture_output=True).stdout
    except OSError:  # Git is not installed
        return b""
