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


def exported_before(folder: Path) -> set[Path]:
    """The files that the last export wrote, and that nobody has changed since."""
    if not (folder / RECORD).is_file():
        return set()
    marks = json.loads((folder / RECORD).read_bytes())
    there = (name for name in marks if (folder / name).is_file())
    same = (name for name in there if fingerprint((folder / name).read_bytes()) == marks[name])
    return {RECORD, *map(Path, same)}


def can_replace(path: Path, content: bytes) -> bool:
    """Even with no record, nothing is lost with an exported page, or with an equal file."""
    if not path.is_file():
        return not os.path.lexists(path)
    old = path.read_bytes()
    return old == content or path.suffix == ".html" and SIGNATURE.encode() in old


def check_room(folder: Path, files: dict[Path, bytes]) -> None:
    """Stop if the folder can't be written to, or if someone's file is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()
    unknown = sorted(files.keys() - exported_before(folder))
    foreign = [folder / name for name in unknown if not can_replace(folder / name, files[name])]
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
    old = exported_before(folder) | {name for name in files if (folder / name).exists()}
    with TemporaryDirectory(prefix=".export-", dir=folder) as aside, ExitStack() as undo:
        for name, content in files.items():
            write_new(Path(aside, "new", name), content)
        moves = [(folder / name, Path(aside, "old", name)) for name in old]
        for source, target in moves + [(Path(aside, "new", name), folder / name) for name in files]:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
