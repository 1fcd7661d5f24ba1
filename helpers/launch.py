"""The `knn-course` command, which start.py runs too: update your lessons, and open JupyterLab."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from helpers.language import ENGLISH, languages, locale_name, say, speaking, to_say
from helpers.starting.files import (
    CONTENTS,
    FIRST_LESSON,
    MY_LESSONS,
    NOTEBOOKS,
    contents,
    course_root,
    editions,
)
from helpers.starting.fingerprints import NotAsPublished
from helpers.starting.lab import open_lab
from helpers.starting.working_copy import RECORD, WorkingCopy

DEFAULT_FOLDER = "knn-lessons"
HEADINGS = {
    "carried": to_say(
        "Copied from the course's own notebooks/, where they had been worked in. "
        "With Git, `git checkout HEAD -- notebooks/NAME` puts an original back, ready for updates."
    ),
    "kept": to_say(
        "Kept with your work in them, so updates pass them by. "
        "To get a fresh lesson too, start with --fresh and its number."
    ),
    "missing": to_say(
        "Missing, and the course's own have been changed. Take them from a new download."
    ),
}
# What argparse says by itself, listed so that it gets translated.
ARGPARSE_SAYS = (
    to_say("usage: "),
    to_say("positional arguments"),
    to_say("options"),
    to_say("show this help message and exit"),
    to_say("%(prog)s: error: %(message)s\n"),
    to_say("argument %(argument_name)s: %(message)s"),
    to_say("expected one argument"),
    to_say("invalid choice: %(value)r (choose from %(choices)s)"),
    to_say("unrecognized arguments: %s"),
)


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


def choose_language(argv: Sequence[str], codes: list[str]) -> tuple[str, list[str]]:
    """The language that zh, --zh or the like names, and the other arguments."""
    language, others = ENGLISH, []
    for at, word in enumerate(argv):
        code = word.lower().removeprefix("--")
        # A bare zh is the edition, as for start.py, unless someone has worked in such a folder.
        if code in codes and not (at == 0 and word == code and is_in_use(Path(word))):
            language = code
        else:
            others.append(word)
    return language, others


def parse_arguments(
    argv: list[str], lessons: dict[str, str], codes: list[str]
) -> argparse.Namespace:
    argparse._ = say  # type: ignore[attr-defined]  # its gettext, which knows no catalog of ours
    parser = argparse.ArgumentParser(
        prog="knn-course",
        description=say("Open your copy of the lessons in JupyterLab. Never overwrites your work."),
    )
    where = say(
        "where your copy lives (default: the one that you are in, or else {folder})",
        folder=DEFAULT_FOLDER,
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=where)
    for code in codes:  # only for the help: choose_language has taken them
        edition = say("open the edition in that language; so does {code}", code=code)
        parser.add_argument(f"--{code}", action="store_true", help=edition)
    parser.add_argument(
        "--fresh",
        type=lambda number: number.zfill(2),
        choices=lessons,
        metavar="NN",
        help=say("open this lesson as it came, and keep your work beside it"),
    )
    parser.add_argument(
        "--no-launch", action="store_true", help=say("copy, but don't open JupyterLab")
    )
    return parser.parse_args(argv)


def report(done: dict[str, list[Path]], folder: Path) -> None:
    copied, renewed = (len(done.get(outcome, [])) for outcome in ("copied", "renewed"))
    if copied or renewed:
        print(
            say(
                "Files copied: {copied}. Untouched files renewed: {renewed}.",
                copied=copied,
                renewed=renewed,
            )
        )
    for outcome, heading in HEADINGS.items():
        if paths := done.get(outcome):
            print(say(heading), *(f"  {path.relative_to(folder)}" for path in paths), sep="\n")


def terminal_can_show() -> bool:
    """Whether its encoding has the letters of the present language."""
    try:
        "".join(map(say, HEADINGS.values())).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def open_course(argv: list[str], language: str, locale: str, codes: list[str]) -> int:
    root = course_root()
    if not (root / CONTENTS).is_file():
        sys.exit(
            say(
                "{path} is missing. Run `git restore notebooks`, or unpack it again.",
                path=root / CONTENTS,
            )
        )
    lessons = {name[:2]: name for name in contents(root) if "/" not in name}
    options = parse_arguments(argv, lessons, codes)
    lesson = lessons.get(options.fresh, FIRST_LESSON)
    if language in editions(root):
        lesson = f"{language}/{lesson}"
    try:
        copy = WorkingCopy(root, choose_folder(options.folder))
        print(say("Your lessons are in {folder}", folder=copy.lessons))
        done = copy.update()
        if options.fresh and (aside := copy.start_afresh(lesson)):
            done.pop("kept", None)
            print(
                say(
                    "Lesson {number} is fresh. Your work is in {name}, beside it.",
                    number=options.fresh,
                    name=aside.name,
                )
            )
        report(done, copy.folder)
    except NotAsPublished as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(say("Can't copy the lessons: {error}", error=error), file=sys.stderr)
        print(say("Choose a folder that you can write to: knn-course FOLDER"), file=sys.stderr)
        return 1
    if not options.no_launch:
        with contextlib.suppress(KeyboardInterrupt):
            open_lab(copy, lesson, locale)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    # A folder's name may not fit the encoding of redirected output.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    codes = sorted({*languages()[1:], *editions(course_root())})
    language, others = choose_language(sys.argv[1:] if argv is None else argv, codes)
    # An edition opens even if its catalog is missing, or the terminal must stay English.
    with speaking(language if language in languages() else ENGLISH):
        locale = locale_name()
        with contextlib.nullcontext() if terminal_can_show() else speaking(ENGLISH):
            return open_course(others, language, locale, codes)


if __name__ == "__main__":
    sys.exit(main())
