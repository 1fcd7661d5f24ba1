"""The `knn-course` command, which start.py runs too: update your lessons, and open JupyterLab."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from helpers.starting.files import (
    CONTENTS,
    FIRST_LESSON,
    MY_LESSONS,
    NOTEBOOKS,
    contents,
    course_root,
)
from helpers.starting.fingerprints import NotAsPublished
from helpers.starting.lab import open_lab
from helpers.starting.working_copy import RECORD, WorkingCopy

DEFAULT_FOLDER = "knn-lessons"
HEADINGS = {
    "carried": "Copied from the course's own notebooks/, where they had been worked in. "
    "With Git, `git checkout HEAD -- notebooks/NAME` puts an original back, ready for updates.",
    "kept": "Kept with your work in them, so updates pass them by. "
    "To get a fresh lesson too, start with --fresh and its number.",
    "missing": "Missing, and the course's own have been changed. Take them from a new download.",
}


def is_course(folder: Path) -> bool:
    return any((folder / NOTEBOOKS / name).exists() for name in (FIRST_LESSON, RECORD))


def is_in_use(folder: Path) -> bool:
    return is_course(folder) and WorkingCopy(course_root(), folder).is_in_use()


def choose_folder(named: str | None) -> Path:
    """The folder that was named, unless that would be a blank course inside the one in use."""
    # Windows shells leave "~" for the program to expand.
    wanted = Path(os.path.expanduser(named or DEFAULT_FOLDER)).resolve()  # noqa: PTH111
    for course in [] if is_in_use(wanted) else filter(is_course, wanted.parents):
        among_lessons = wanted.relative_to(course).parts[0] in (NOTEBOOKS, MY_LESSONS)
        if among_lessons or wanted.name == course.name or not named:
            return course
    return wanted


def parse_arguments(argv: Sequence[str], lessons: dict[str, str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="knn-course",
        description="Open your copy of the lessons in JupyterLab. Never overwrites your work.",
    )
    where = f"where your copy lives (default: the one that you are in, or else {DEFAULT_FOLDER})"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=where)
    parser.add_argument("--zh", action="store_true", help="open the Chinese edition; so does zh")
    parser.add_argument(
        "--fresh",
        type=lambda number: number.zfill(2),
        choices=lessons,
        metavar="NN",
        help="open this lesson as it came, and keep your work beside it",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy, but don't open JupyterLab")
    # A bare zh is the edition, as for start.py, unless someone has worked in such a folder.
    words = ["--zh" if word.lower() == "zh" else word for word in argv]
    if argv and argv[0] == "zh" and is_in_use(Path("zh")):
        words[0] = "zh"
    return parser.parse_args(words)


def report(done: dict[str, list[Path]], folder: Path) -> None:
    copied, renewed = (len(done.get(outcome, [])) for outcome in ("copied", "renewed"))
    if copied or renewed:
        print(f"Files copied: {copied}. Untouched files renewed: {renewed}.")
    for outcome, heading in HEADINGS.items():
        if paths := done.get(outcome):
            print(heading, *(f"  {path.relative_to(folder)}" for path in paths), sep="\n")


def main(argv: Sequence[str] | None = None) -> int:
    root = course_root()
    if not (root / CONTENTS).is_file():
        sys.exit(f"{root / CONTENTS} is missing. Run `git restore notebooks`, or unpack it again.")
    lessons = {name[:2]: name for name in contents(root) if "/" not in name}
    options = parse_arguments(sys.argv[1:] if argv is None else argv, lessons)
    lesson = ("zh/" if options.zh else "") + lessons.get(options.fresh, FIRST_LESSON)
    # A folder's name may not fit the encoding of redirected output.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        copy = WorkingCopy(root, choose_folder(options.folder))
        print(f"Your lessons are in {copy.lessons}")
        done = copy.update()
        if options.fresh and (aside := copy.start_afresh(lesson)):
            done.pop("kept", None)
            print(f"Lesson {options.fresh} is fresh. Your work is in {aside.name}, beside it.")
        report(done, copy.folder)
    except NotAsPublished as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"Can't copy the lessons: {error}", file=sys.stderr)
        print("Choose a folder that you can write to: knn-course FOLDER", file=sys.stderr)
        return 1
    if not options.no_launch:
        with contextlib.suppress(KeyboardInterrupt):
            open_lab(copy, lesson)
    return 0


if __name__ == "__main__":
    sys.exit(main())
