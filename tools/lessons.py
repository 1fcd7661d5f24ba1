"""Find, read and write the lessons."""

import argparse
import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.starting.files import CONTENTS, contents
from helpers.starting.fingerprints import fingerprint, published

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
QUIET = {"TQDM_DISABLE": "1"}  # whether a progress bar shows depends on the machine's speed


def lessons_in(root: Path, folder: str = "") -> list[Path]:
    """One edition's lessons. Other notebooks may lie among them, such as copies and notes."""
    paths = (root / "notebooks" / name for name in contents(root))
    return [path for path in paths if path.parent == root / "notebooks" / folder]


LESSONS = lessons_in(ROOT)


def read_notebook(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def read_published(path: Path, root: Path = ROOT) -> NotebookNode:
    """A lesson with nobody's answers, data or errors in it, whatever has been done to its file."""
    name = path.relative_to(root / "notebooks").as_posix()
    return nbformat.reads(published(root, name).decode("utf-8"), as_version=4)


def publish(notebook: NotebookNode, path: Path, root: Path = ROOT) -> None:
    """Write a lesson, and list it as the one that students and the exports get."""
    write_notebook(notebook, path)
    name = path.relative_to(root / "notebooks").as_posix()
    listed = contents(root) | {name: fingerprint(path.read_bytes())}
    text = json.dumps(listed, indent=1, sort_keys=True)
    (root / CONTENTS).write_text(f"{text}\n", encoding="utf-8", newline="\n")


def read_cells(path: Path) -> list[NotebookNode]:
    return read_notebook(path).cells


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def has_exercises(cells: list[NotebookNode]) -> bool:
    return any(has_tag(cell, "exercise") for cell in cells)


def chosen_lessons(description: str | None) -> list[Path]:
    """The lessons whose numbers stand on the command line; all of them, if none does."""
    by_number = {path.name[:2]: path for path in LESSONS}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("numbers", nargs="*", metavar="NN", help="lesson numbers (default: all)")
    numbers = parser.parse_args().numbers or list(by_number)
    for new in set(numbers) - set(by_number):
        found = list(NOTEBOOKS.glob(f"{new}_*.ipynb"))
        if len(found) != 1:
            parser.error(f"{len(found)} files match {new}_*.ipynb; write two digits, as in 03")
        by_number[new] = found[0]
    return [by_number[number] for number in numbers]
