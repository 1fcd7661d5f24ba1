"""Paths as people type them, and names as disks store them."""

import difflib
import json
import os
import unicodedata
from itertools import dropwhile
from pathlib import Path

from helpers.errors import DataError
from helpers.language import say

CLUTTER = {"__macosx", "__pycache__", "@eadir", "$recycle.bin"}
CLUTTER |= {"system volume information"}  # not said
TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xls", ".xlsx", ".xlsm", ".ods"}
NOTES = TABLE_SUFFIXES | {"", ".md", ".json", ".xml", ".yaml", ".yml", ".html", ".log", ".ini"}
NOTES |= {".db", ".py", ".ipynb"}


def as_path(typed: str | os.PathLike[str]) -> Path:
    """The path that was meant: ~ is the home folder, and pasted quotes are dropped."""
    if not isinstance(typed, str | os.PathLike) or typed == "":
        raise ValueError(say('Expected a path, such as "data/mine", not {typed!r}.', typed=typed))
    text = os.fspath(typed)
    controls = [character for character in text if character < " "]
    if controls:
        raise DataError(
            say(
                "The path {text!r} holds the control character {character!r}: in a Python string, "
                'a backslash changes the letter after it. Write r"C:\\data\\train", with an r '
                'before the quote, or "C:/data/train".',
                text=text,
                character=controls[0],
            )
        )
    # Unlike Path.expanduser, this leaves a name such as "~draft" alone instead of failing.
    return Path(os.path.expanduser(text.strip('"')))  # noqa: PTH111


def as_typed(path: Path) -> str:
    """The path as it can be pasted into Python, on Windows too: in quotes, with forward slashes."""
    return json.dumps(path.as_posix(), ensure_ascii=False)


def find_nearby(path: Path) -> Path | None:
    """Where a path that leads nowhere would lead, if it started in another of the course's folders.

    A lesson runs in notebooks/ or notebooks/zh/, while people count from the course's own folder.
    """
    rest = Path(*dropwhile(lambda part: part == "..", path.parts))
    starts = [Path(up, down) for up in ("", "..", "../..") for down in ("", "data")]
    return next((start / rest for start in starts if (start / rest).exists()), None)


def did_you_mean(path: Path) -> str:
    """A sentence that offers what lies nearby, or has a similar name. Windows hides extensions."""
    found, folder = find_nearby(path), find_nearby(path.parent)
    if found is None and folder is not None:
        names = sorted(each.name for each in folder.glob("*") if each.suffix != ".ipynb")
        same_stem = [name for name in names if name.lower().startswith(f"{path.stem.lower()}.")]
        close = same_stem or difflib.get_close_matches(path.name, names, cutoff=0.8)
        found = folder / close[0] if close else None
    return say("Did you mean {name}?", name=as_typed(found)) if found else ""


def is_note(name: str) -> bool:
    """Whether a file of this name holds notes, a table or settings, and so no handwriting."""
    return Path(name).suffix.lower() in NOTES


def is_clutter(name: str) -> bool:
    """Whether this is a hidden file or folder, or one that a computer made for its own use."""
    return name.startswith(".") or name.lower() in CLUTTER


def as_text(name: str) -> str:
    """A name from the disk, spelled the same way on every system and in every locale."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "replace"))
