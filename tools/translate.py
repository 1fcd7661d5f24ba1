"""Build the Chinese edition from the English lessons and the prose in notebooks/zh/text/.

Each block of notebooks/zh/text/NN.md starts with `<!-- cell-id fingerprint -->`, and replaces one
Markdown cell. The fingerprint is that of the English that was translated. Code and outputs are
taken over as they are.
"""

import hashlib
import re
from pathlib import Path

from nbformat import NotebookNode

from helpers.starting.fingerprints import is_published
from tools.lessons import ROOT, chosen_lessons, publish, read_notebook

MARKER = re.compile(r"^<!-- (\S+) ([0-9a-f]{8}) -->\n", re.MULTILINE)


class OutOfDate(Exception):
    """The Chinese prose no longer matches the English."""


def fingerprint(english: str) -> str:
    return hashlib.sha256(english.encode("utf-8")).hexdigest()[:8]


def text_path(lesson: Path) -> Path:
    return lesson.parent / "zh" / "text" / f"{lesson.name[:2]}.md"


def chinese_path(lesson: Path) -> Path:
    return lesson.parent / "zh" / lesson.name


def read_blocks(path: Path) -> list[tuple[str, str, str]]:
    """Each block's cell id, fingerprint and prose. A lesson not yet translated has none."""
    parts = MARKER.split(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    if parts[0].strip():
        raise OutOfDate(f"{path.name} must start with a line like <!-- cell-id fingerprint -->.")
    return list(zip(parts[1::3], parts[2::3], map(str.strip, parts[3::3]), strict=True))


def translated(lesson: Path) -> NotebookNode:
    """The lesson with its prose in Chinese. Raises `OutOfDate`, naming every cell to look at."""
    notebook, path = read_notebook(lesson), text_path(lesson)
    waiting = {cell.id: cell for cell in notebook.cells if cell.cell_type == "markdown"}
    problems = []
    for cell_id, mark, prose in read_blocks(path):
        if cell_id not in waiting:
            problems.append(f"Remove the block {cell_id}: it is a repeat, or its cell is gone.")
        elif prose and mark == fingerprint(waiting[cell_id].source):
            waiting.pop(cell_id).source = prose
    for cell in waiting.values():
        marker = f"<!-- {cell.id} {fingerprint(cell.source)} -->"
        problems.append(f"{marker}\n{cell.source}")
    if problems:
        advice = f"{path.name} is out of date. Translate each block below, and keep its first line."
        raise OutOfDate("\n\n".join([advice, *problems]))
    return notebook


def translate(lessons: list[Path]) -> None:
    """Write every lesson whose translation is current, and report the others."""
    problems = []
    for lesson in lessons:
        try:
            if not is_published(ROOT, lesson.name, lesson.read_bytes()):
                raise OutOfDate(f"{lesson.name} has changed. Run python -m tools.refresh first.")
            publish(translated(lesson), chinese_path(lesson))
        except OutOfDate as problem:
            problems.append(str(problem))
    if problems:
        raise SystemExit("\n\n".join(problems))


if __name__ == "__main__":
    translate(chosen_lessons(__doc__))
