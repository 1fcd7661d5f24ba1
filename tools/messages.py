"""Find everything that the course says: in the helpers, the launcher and the lessons' code."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

from tools.cell_text import Piece, pieces
from tools.lessons import LESSONS, ROOT, read_cells

SAYERS = {"say": 1, "to_say": 1, "say_n": 2}  # and how many of their arguments are messages
SOURCES = [*sorted(ROOT.glob("helpers/**/*.py")), ROOT / "start.py", ROOT / "tools" / "editions.py"]
TEMPLATES = sorted([*ROOT.glob("helpers/**/*.html"), *ROOT.glob("tools/**/*.html")])
NOTE = re.compile(r"# Translators: (.*)")
CONTROL_NOTE = "a control's label. Keep the name beside it, since the lessons refer to that"
CELL_NOTE = "in the lesson's code. Leave it as it is if the program depends on it"


def context_of(piece: Piece, lesson: Path) -> str:
    """A word may be a label in one lesson's code, and a name that must stay in another's."""
    return "comment" if piece.is_comment else f"lesson {lesson.name[:2]}"


def all_messages() -> Catalog:
    catalog = Catalog()

    def add(
        message: str | tuple[str, ...], path: Path, notes: list[str], context: str = ""
    ) -> None:
        place = (path.relative_to(ROOT).as_posix(), 0)
        catalog.add(message, locations=[place], auto_comments=notes, context=context or None)

    for path in SOURCES:
        for message, notes in messages_in(path.read_text(encoding="utf-8")):
            add(message, path, notes)
    for path in TEMPLATES:
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            match call:
                case nodes.Call(node=nodes.Name(name="say"), args=[nodes.Const(value=text)]):
                    add(text, path, [])
    for path in LESSONS:
        for cell in read_cells(path):
            for piece in pieces(cell.source) if cell.cell_type == "code" else []:
                add(
                    piece.text,
                    path,
                    [] if piece.is_comment else [CELL_NOTE],
                    context_of(piece, path),
                )
    return catalog


def messages_in(source: str) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    """Each message with the notes for its translator. An explorer says its controls' names."""
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if texts := [str(argument.value) for argument in said_in(call)]:
            yield (
                texts[0] if len(texts) == 1 else tuple(texts),
                NOTE.findall(lines[call.lineno - 1]),
            )
        elif getattr(call.func, "id", "") == "Explorer":
            yield from ((control.arg, [CONTROL_NOTE]) for control in call.keywords if control.arg)


def said_in(call: ast.Call) -> list[ast.Constant]:
    count = SAYERS.get(getattr(call.func, "id", ""), 0)
    return [argument for argument in call.args[:count] if isinstance(argument, ast.Constant)]
