"""Write each lesson's exercises as a homework notebook: with checks and hints, without solutions.

No existing file is ever changed.
"""

import argparse
import ast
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
from tools.lessons import ROOT, has_tag, read_published
from tools.setup_code import DEFINITIONS, bound_inside, inputs, needed_for, replaces

PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
QUOTED_CODE = re.compile(r"(`+)(.+?)\1", re.DOTALL)
NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*", re.ASCII)
COURSE_LINK = re.compile(r"\[([^\[\]]*)\]\([\w./-]+\.(?:ipynb|md)\)")
FOR_SHOW = ("helpers.plots", "helpers.explorers")


def split_lesson(cells: list[NotebookNode]) -> tuple[list[NotebookNode], list[NotebookNode]]:
    """The cells before the first exercise's heading, and from there to the last solution."""
    parts = [at for at, c in enumerate(cells) if has_tag(c, "exercise") or has_tag(c, "solution")]
    start = max(at for at in range(parts[0]) if starts_exercise(cells[at]))
    return cells[:start], cells[start : parts[-1] + 1]


def starts_exercise(cell: NotebookNode) -> re.Match[str] | None:
    return re.search("^### ", cell.source, re.MULTILINE) if cell.cell_type == "markdown" else None


def names_wanted(exercises: list[NotebookNode]) -> set[str]:
    """The names that the exercises and solutions use, or that a question or hint mentions."""
    groups: list[list[NotebookNode]] = []
    for cell in exercises:
        if starts_exercise(cell):
            groups.append([])
        groups[-1].append(cell)
    return {name for group in groups for name in names_in_exercise(group)}


def names_in_exercise(cells: list[NotebookNode]) -> set[str]:
    code, mentioned = [], set()
    for cell in cells:
        if cell.cell_type == "code":
            code.append(ast.parse(cell.source))
        elif has_tag(cell, "solution"):
            code += map(ast.parse, PYTHON_BLOCK.findall(cell.source))
        else:
            for _, quoted in QUOTED_CODE.findall(cell.source):
                mentioned.update(NAME.findall(quoted))
    used = {name for module in code for name in inputs(module.body)}
    its_own = {name for module in code for name in bound_inside(module)}
    return used | mentioned - its_own


def setup_cells(lesson: list[NotebookNode], names: set[str]) -> list[NotebookNode]:
    """The lesson's imports, and the least of its code that gives the names their values."""
    imports: list[ast.stmt] = []
    others: list[ast.stmt] = []
    text = {}
    for cell in lesson:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            (imports if is_import else others).append(statement)
            text[statement] = source_of(statement, cell.source)
    code = needed_for(names - {name for each in imports for name in replaces(each)}, others)
    used = names | inputs(code)
    # Imports that the solutions don't use stay too: another right answer may.
    imports = [each for each in imports if not is_for_show(each) or replaces(each) & used]
    sources = {
        "imports": "\n".join(text[each] for each in imports),
        "setup": re.sub(r"\n{4,}", "\n\n\n", "\n".join(text[each] for each in code)).strip(),
    }
    return [new_code_cell(source, id=name) for name, source in sources.items() if source]


def is_for_show(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and str(statement.module).startswith(FOR_SHOW)


def source_of(statement: ast.stmt, cell_source: str) -> str:
    """A statement's lines as they were written. A definition gets blank lines around it."""
    first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])
    text = "\n".join(cell_source.split("\n")[first - 1 : statement.end_lineno])
    return f"\n\n{text}\n\n" if isinstance(statement, DEFINITIONS) else text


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
        *setup_cells(lesson, names_wanted(exercises)),
        *(handed_out(cell) for cell in exercises if not has_tag(cell, "solution")),
    ]
    return new_notebook(cells=cells, metadata=notebook.metadata)


def export_homework(root: Path, folder: Path) -> str:
    """Write the files that `folder` lacks. If one that it has is different, write nothing."""
    files = {}
    for edition in EDITIONS:
        for lesson in edition.lessons(root):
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
