"""The command line that both exports share."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from helpers.starting.fingerprints import NotAsPublished, changed_lessons
from tools.lessons import ROOT


def run_export(
    parser: argparse.ArgumentParser,
    export: Callable[[Path, Path], str],
    default: Path,
    argv: Sequence[str] | None,
) -> None:
    """Call `export(course, folder)` with the folder that the user names, and print its report."""
    where = f"where to write (default: {default.relative_to(ROOT).as_posix()})"
    parser.add_argument("folder", nargs="?", default=default, metavar="FOLDER", help=where)
    # Windows shells leave "~" for the program to expand.
    folder = Path(os.path.expanduser(parser.parse_args(argv).folder)).resolve()  # noqa: PTH111
    # A folder's name may not fit the encoding of redirected output.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        print(export(ROOT, folder))
    except (OSError, NotAsPublished) as error:
        raise SystemExit(f"Can't export: {error}") from error
    except KeyboardInterrupt:
        raise SystemExit("The export was stopped.") from None
    if changed := changed_lessons(ROOT):
        print("Exported as published, without the changes made since:", *changed, sep="\n  ")
