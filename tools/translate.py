"""Build the other editions from the English lessons, run them, and list what needs translating.

Each block of notebooks/zh/text/NN.md starts with `<!-- cell-id fingerprint -->`, and replaces one
Markdown cell. The fingerprint is that of the English that was translated. Code cells stay the same
program, with comments and strings from the catalog.
"""

import re
from functools import partial
from pathlib import Path

from babel.messages import Catalog
from nbformat import NotebookNode

from helpers.language import languages, say, speaking
from helpers.starting.fingerprints import is_published
from tools.catalog import read_catalog
from tools.cell_text import Piece, reworded
from tools.drift import fingerprint, numbers_differ
from tools.editions import CHOICE_OF_LANGUAGE
from tools.lessons import ROOT, chosen_lessons, publish, read_notebook
from tools.messages import context_of
from tools.outputs import fill_in_outputs
from tools.pages import PAGES, page_problems

MARKER = re.compile(r"^<!-- (\S+) ([0-9a-f]{8}) -->\n", re.MULTILINE)


class OutOfDate(Exception):
    """A translation no longer matches the English."""


def text_path(lesson: Path, language: str) -> Path:
    return lesson.parent / language / "text" / f"{lesson.name[:2]}.md"


def edition_path(lesson: Path, language: str) -> Path:
    return lesson.parent / language / lesson.name


def read_blocks(path: Path) -> list[tuple[str, str, str]]:
    """Each block's cell id, fingerprint and prose. A lesson not yet translated has none."""
    parts = MARKER.split(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    if parts[0].strip():
        raise OutOfDate(f"{path.name} must start with a line like <!-- cell-id fingerprint -->.")
    return list(zip(parts[1::3], parts[2::3], map(str.strip, parts[3::3]), strict=True))


def translated(lesson: Path, language: str, catalog: Catalog) -> NotebookNode:
    """The lesson in another language, not yet run. Raises `OutOfDate`, naming what to look at."""
    notebook = read_notebook(lesson)
    translate_prose(notebook, text_path(lesson, language))
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = reworded(cell.source, partial(look_up, catalog, lesson))
        if cell.id == "imports":
            cell.source = f"{choice_of(language)}\n\n{cell.source}"
    return notebook


def choice_of(language: str) -> str:
    with speaking(language):
        remark = say(CHOICE_OF_LANGUAGE)
    return f'from helpers import set_language\n\nset_language("{language}")  # {remark}'


def look_up(catalog: Catalog, lesson: Path, piece: Piece) -> str:
    message = catalog.get(piece.text, context_of(piece, lesson))
    if message is None or message.fuzzy or not message.string:
        raise OutOfDate(f"{lesson.name}: translate {piece.text!r}, after python -m tools.catalog.")
    return str(message.string)


def translate_prose(notebook: NotebookNode, path: Path) -> None:
    waiting = {cell.id: cell for cell in notebook.cells if cell.cell_type == "markdown"}
    problems = []
    for cell_id, mark, prose in read_blocks(path):
        if cell_id not in waiting:
            problems.append(f"Remove the block {cell_id}: it is a repeat, or its cell is gone.")
        elif prose and mark == fingerprint(waiting[cell_id].source):
            if numbers := numbers_differ(waiting[cell_id].source, prose):
                problems.append(f"The block {cell_id} differs from the English in {numbers}.")
            waiting.pop(cell_id).source = prose
    for cell in waiting.values():
        marker = f"<!-- {cell.id} {fingerprint(cell.source)} -->"
        problems.append(f"{marker}\n{cell.source}")
    if problems:
        advice = f"{path.name} is out of date. Translate each block below, and keep its first line."
        raise OutOfDate("\n\n".join([advice, *problems]))


def translate(lessons: list[Path]) -> list[str]:
    """Run and publish every lesson whose translation is current, and say what the others lack."""
    problems = []
    for language in languages()[1:]:
        catalog = read_catalog(language)
        for lesson in lessons:
            try:
                if not is_published(ROOT, lesson.name, lesson.read_bytes()):
                    raise OutOfDate(
                        f"{lesson.name} has changed. Run python -m tools.refresh first."
                    )
                notebook = translated(lesson, language, catalog)
                fill_in_outputs(notebook, f"{language}/{lesson.name}")
                publish(notebook, edition_path(lesson, language))
            except OutOfDate as problem:
                problems.append(str(problem))
    return problems


def main() -> None:
    problems = translate(chosen_lessons(__doc__))
    for language in languages()[1:]:
        problems += [problem for page in PAGES for problem in page_problems(ROOT, page, language)]
    if problems:
        raise SystemExit("\n\n".join(problems))


if __name__ == "__main__":
    main()
