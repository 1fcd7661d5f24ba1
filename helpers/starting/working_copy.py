"""The student's own copy of the lessons: made once, renewed by updates, and never at their cost."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from helpers.starting.files import MY_LESSONS, NOTEBOOKS, contents, editions, pages, write_new
from helpers.starting.fingerprints import (
    NotAsPublished,
    from_git,
    is_published,
    published,
    work_fingerprint,
)

RECORD = ".fingerprints"  # in the lessons' folder: what was put there, one line for each file
FIRST_RECORD = Path(__file__).with_name("record-0.1.0.txt")  # that version wrote none


def is_checkout(folder: Path) -> bool:
    """Is this the course's own folder, whose notebooks/ must stay as published?"""
    return all((folder / name).exists() for name in ("start.py", "helpers", NOTEBOOKS))


class WorkingCopy:
    """The course in `root`, as one student has it in `folder`.

    A file there is replaced only if the record shows that it is as the course once gave it.
    """

    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder = root, folder
        self.lessons = folder / (MY_LESSONS if is_checkout(folder) else NOTEBOOKS)
        self.originals = (folder if is_checkout(folder) else root) / NOTEBOOKS
        self.record = set(read_lines(FIRST_RECORD) + read_lines(self.lessons / RECORD))

    def update(self) -> dict[str, list[Path]]:
        """Bring the copy up to date. Returns the files that were "copied", "renewed" and so on."""
        done = {"carried": self._carry_over_work()}
        for target, content in self._fresh_files().items():
            done.setdefault(self._give(target, content), []).append(target)
        lessons = (self.lessons / name for name in contents(self.root))
        return done | {"missing": [path for path in lessons if not os.path.lexists(path)]}

    def is_in_use(self) -> bool:
        """Whether anything has been written or drawn here."""
        notebooks = self._notebooks_in(self.lessons)
        return any(map(self._holds_work, notebooks)) or any(self.folder.glob("data/*/"))

    def start_afresh(self, name: str) -> Path | None:
        """Put a lesson back as it came. Returns where the work that was in it has gone, if any."""
        content, target, aside = published(self.root, name), self.lessons / name, None
        if self._holds_work(target):
            aside = target.rename(spare_name(target))
        replace(target, content)
        return aside

    def _notebooks_in(self, folder: Path) -> set[Path]:
        folders = [folder, *(folder / code for code in editions(self.root))]
        return {path for each in folders for path in each.glob("*.ipynb")}

    def _fresh_files(self) -> dict[Path, bytes]:
        files = {}
        for name in contents(self.root):
            with suppress(NotAsPublished):  # then it has been carried over as it is
                files[self.lessons / name] = published(self.root, name)
        for name in [] if is_checkout(self.folder) else pages(self.root):
            files[self.folder / name] = (self.root / name).read_bytes()
        return files

    def _give(self, target: Path, content: bytes) -> str:
        self._note("fresh", content)
        if not os.path.lexists(target):
            write_new(target, content)
            return "copied"
        if is_same_work(target, content):
            return "current"
        if self._holds_work(target):
            return "kept"
        replace(target, content)
        return "renewed"

    def _carry_over_work(self) -> list[Path]:
        """Copy, once, what was done among the course's own notebooks, where 0.1.0 had it done."""
        sources = {self.originals / name for name in contents(self.root)}
        if is_checkout(self.folder) and not self.lessons.exists():
            sources |= self._notebooks_in(self.originals)
        carried = []
        for source in sorted(filter(Path.is_file, sources)):
            name = source.relative_to(self.originals).as_posix()
            content = self._as_worked(name)
            if is_published(self.root, name, content) or self._is_noted("carried", content):
                continue
            target = self.lessons / name
            if not is_same_work(target, content):
                carried.append(spare_name(target) if self._holds_work(target) else target)
                replace(carried[-1], content)
            self._note("carried", content)
        return carried

    def _as_worked(self, name: str) -> bytes:
        """A merge conflict makes a notebook unreadable. Git has both sides: take the student's."""
        content = (self.originals / name).read_bytes()
        if b"\n<<<<<<< " not in content:
            return content
        sides = (from_git(self.originals / name, side) for side in (":2", ":3"))
        return next((s for s in sides if s and not is_published(self.root, name, s)), content)

    def _holds_work(self, path: Path) -> bool:
        is_fresh = path.is_file() and self._is_noted("fresh", path.read_bytes())
        return os.path.lexists(path) and not is_fresh

    def _is_noted(self, kind: str, content: bytes) -> bool:
        return f"{kind} {work_fingerprint(content)}" in self.record

    def _note(self, kind: str, content: bytes) -> None:
        if (line := f"{kind} {work_fingerprint(content)}") not in self.record:
            self.lessons.mkdir(parents=True, exist_ok=True)
            with (self.lessons / RECORD).open("a", encoding="ascii") as file:
                file.write(f"{line}\n")
            self.record.add(line)


def is_same_work(path: Path, content: bytes) -> bool:
    return path.is_file() and work_fingerprint(path.read_bytes()) == work_fingerprint(content)


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="latin-1").splitlines() if path.is_file() else []


def spare_name(path: Path) -> Path:
    """A name beside `path` that is free, such as 03_holdout-mine-1.ipynb."""
    names = (path.with_stem(f"{path.stem}-mine-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def replace(path: Path, content: bytes) -> None:
    """Only for a file that holds no work. If this is cut short, the next start copies it again."""
    path.unlink(missing_ok=True)
    write_new(path, content)
