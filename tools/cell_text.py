"""The comments and strings of a code cell, and the same cell with others in their place."""

import ast
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from io import StringIO
from typing import NamedTuple

from helpers.data.readers.sources import BUILT_IN
from helpers.vectors.recipes import RECIPES

NAMES = {*BUILT_IN, *RECIPES}  # strings that are code in every lesson
FIELD = re.compile(r"\{[^{}]*\}")


class Piece(NamedTuple):
    start: int  # in the source's UTF-8 bytes, as ast counts
    end: int
    text: str
    write: Callable[[str], str]  # from a text to the code that holds it
    is_comment: bool = False


def pieces(source: str) -> list[Piece]:
    """Each comment and string that has words in it, in order. An f-string keeps its {fields}."""
    lines = source.encode().splitlines(keepends=True)

    def place(line: int, column: int) -> int:
        return sum(map(len, lines[: line - 1])) + column

    found = []
    for token in tokenize.generate_tokens(StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            start = place(token.start[0], len(token.line[: token.start[1]].encode()))
            text = token.string.removeprefix("#").strip()
            found.append(
                Piece(start, start + len(token.string.encode()), text, "# {}".format, True)
            )
    for node, text, write in _strings(ast.parse(source)):
        end = place(node.end_lineno or 0, node.end_col_offset or 0)
        found.append(Piece(place(node.lineno, node.col_offset), end, text, write))
    worded = (p for p in found if re.search("[A-Za-z]{2}", FIELD.sub("", p.text)))
    return sorted(piece for piece in worded if piece.text not in NAMES)


def reworded(source: str, translate: Callable[[Piece], str]) -> str:
    code = source.encode()
    for piece in reversed(pieces(source)):
        if (translation := translate(piece)) != piece.text:
            code = code[: piece.start] + piece.write(translation).encode() + code[piece.end :]
    return code.decode()


def _strings(node: ast.AST) -> Iterator[tuple[ast.expr, str, Callable[[str], str]]]:
    if isinstance(node, ast.JoinedStr):
        yield node, _template(node), lambda text: f"f{_quoted(text)}"
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node, node.value, _quoted
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _template(node: ast.expr) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    if isinstance(node, ast.FormattedValue):
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        spec = f":{_template(node.format_spec)}" if node.format_spec else ""
        return f"{{{ast.unparse(node.value)}{conversion}{spec}}}"
    return re.sub("[{}]", r"\g<0>\g<0>", ast.literal_eval(node))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
