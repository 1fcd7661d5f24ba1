"""Write each lesson's exercises as a homework notebook: with checks and hints, without solutions.

No existing file is ever changed.
"""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.starting.files import write_new
from tools.editions import EDITIONS, Edition, lesson_title
from tools.export_command import run_export
from tools.lessons import ROOT, has_exercises, has_tag, read_published

COURSE_LINK = re.compile(r"\[([^\[\]]*)\]\([\w./-]+\.(?:ipynb|md)\)")


def split_lesson(cells: list[NotebookNode]) -> tuple[list[NotebookNode], list[NotebookNode]]:
    """The cells before the first exercise's heading, and from there to the last solution."""
    parts = [at for at, c in enumerate(cells) if has_tag(c, "exercise") or has_tag(c, "solution")]
    start = max(at for at in range(parts[0]) if starts_exercise(cells[at]))
    return cells[:start], cells[start : parts[-1] + 1]


def starts_exercise(cell: NotebookNode) -> re.Match[str] | None:
    return re.search("^### ", cell.source, re.MULTILINE) if cell.cell_type == "markdown" else None


def is_set_up(cell: NotebookNode) -> bool:
    """The imports, and the cells that the lesson's author has tagged as needed by an exercise."""
    return cell.id == "imports" or has_tag(cell, "homework")


def handed_out(cell: NotebookNode) -> NotebookNode:
    """A copy with no output, no slide break, and no link to files that don't come with it."""
    metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    if cell.cell_type == "code":
        return new_code_cell(cell.source, id=cell.id, metadata=metadata)
    # What stands above the first heading is the lesson's advice, which may speak of solutions.
    heading = starts_exercise(cell)
    source = cell.source[heading.start() :] if heading else cell.source
    return new_markdown_cell(COURSE_LINK.sub(r"\1", source), id=cell.id, metadata=metadata)


def homework(root: Path, path: Path, edition: Edition) -> NotebookNode:
    notebook = read_published(path, root)
    lesson, exercises = split_lesson(notebook.cells)
    note = edition.homework_note.format(number=path.name[:2])
    cells = [
        new_markdown_cell(f"# {lesson_title(lesson)} · {edition.homework}\n\n{note}", id="title"),
        *(handed_out(cell) for cell in lesson if is_set_up(cell)),
        *(handed_out(cell) for cell in exercises if not has_tag(cell, "solution")),
    ]
    return new_notebook(cells=cells, metadata=notebook.metadata)


def export_homework(root: Path, folder: Path) -> str:
    """Write the files that `folder` lacks. If one that it has is different, write nothing."""
    files = {}
    for edition in EDITIONS:
        for lesson in edition.lessons(root):
            if has_exercises(read_published(lesson, root).cells):
                target = folder / edition.folder / f"{lesson.stem}_homework.ipynb"
                files[target] = f"{nbformat.writes(homework(root, lesson, edition))}\n".encode()
    there = [path for path in files if os.path.lexists(path)]
    if different := [p for p in there if not p.is_file() or p.read_bytes() != files[p]]:
        raise FileExistsError(
            "nothing was written, because these files differ from fresh homework and may hold "
            "someone's work. Move them away, or name another folder."
            + "".join(f"\n  {path}" for path in different)
        )
    for path in files:
        if path not in there:
            write_new(path, files[path])
    return f"Homework in {folder}: {len(files) - len(there)} written, {len(there)} up to date."


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.export_homework", description=__doc__)
    run_export(parser, export_homework, ROOT / "build" / "homework", argv)


if __name__ == "__main__":
    main()
