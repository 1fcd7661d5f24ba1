"""Put a site in a folder: all of it or none, and without touching anyone else's file."""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from helpers.starting.files import write_new
from helpers.starting.fingerprints import fingerprint

SIGNATURE = '<meta name="generator" content="knn-course">'  # in every page
RECORD = Path(".knn-course-site.json")  # the fingerprints of all that the last export wrote


def recorded(folder: Path) -> dict[Path, str]:
    marks = json.loads((folder / RECORD).read_bytes()) if (folder / RECORD).is_file() else {}
    return {Path(name): mark for name, mark in marks.items()}


def is_exported(path: Path, mark: str | None) -> bool:
    """Whether an export wrote the file, and nobody has changed it. With no record, a page tells."""
    if not path.is_file():
        return False
    if mark is None:
        return path.suffix == ".html" and SIGNATURE.encode() in path.read_bytes()
    return fingerprint(path.read_bytes()) == mark


def check_room(folder: Path, files: dict[Path, bytes]) -> None:
    """Stop if the folder can't be written to, or if someone's file is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()
    marks = recorded(folder)
    foreign = [
        path
        for name, content in files.items()
        if os.path.lexists(path := folder / name)
        and not is_exported(path, marks.get(name))
        and not is_exported(path, fingerprint(content))  # equal to what would replace it
    ]
    if foreign:
        raise FileExistsError(
            "nothing was written, because these files are not as an earlier export left them. "
            "Move them away, or name another folder." + "".join(f"\n  {path}" for path in foreign)
        )


def write_site(folder: Path, files: dict[Path, bytes]) -> None:
    """Write the new files aside, and then swap them for the old. A failed swap is taken back."""
    check_room(folder, files)
    marks = {name.as_posix(): fingerprint(content) for name, content in files.items()}
    files = files | {RECORD: json.dumps(marks, indent=1, sort_keys=True).encode()}
    old = {name for name, mark in recorded(folder).items() if is_exported(folder / name, mark)}
    old |= {name for name in files if (folder / name).exists()}
    with TemporaryDirectory(prefix=".export-", dir=folder) as aside, ExitStack() as undo:
        for name, content in files.items():
            write_new(Path(aside, "new", name), content)
        moves = [(folder / name, Path(aside, "old", name)) for name in old]
        for source, target in moves + [(Path(aside, "new", name), folder / name) for name in files]:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
