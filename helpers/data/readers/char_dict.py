"""CASIA's PNG folders are numbered, and a file named char_dict says which character each holds."""

import pickletools
import re
from pathlib import Path

from helpers.errors import DataError
from helpers.language import say

FOLDER_NAME = re.compile(r"[0-9]{5}")
MAX_BYTES = 1_000_000  # CASIA's own has 59,073
TEXT = {"UNICODE", "BINUNICODE", "SHORT_BINUNICODE"}
NUMBER = {"INT", "LONG", "BININT", "BININT1", "BININT2"}
PACKAGING = {"PROTO", "FRAME", "MARK", "DICT", "EMPTY_DICT", "SETITEM", "SETITEMS", "STOP"}
PACKAGING |= {"PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"}


def read_char_dict(path: Path) -> dict[str, str]:
    """Each folder's character, such as {"00000": "一"}."""
    if path.stat().st_size > MAX_BYTES:
        raise _refusal(path, say("it is over {max_bytes:,} bytes", max_bytes=MAX_BYTES))
    try:
        return _characters(path.read_bytes())
    except ValueError as error:
        raise _refusal(path, say("it holds something else")) from error


def _refusal(path: Path, reason: str) -> DataError:
    return DataError(
        say(
            "{path} is not CASIA's list of characters and class numbers ({reason}). Download it "
            "again, or move it elsewhere.",
            path=path,
            reason=reason,
        )
    )


def _characters(pickled: bytes) -> dict[str, str]:
    """Loading a pickle can run any code. So we only list its steps, and pick out the values."""
    steps = [(step.name, value) for step, value, _ in pickletools.genops(pickled)]
    values = [(name, value) for name, value in steps if name not in PACKAGING]
    characters: dict[str, str] = {}
    for (first, character), (second, number) in zip(values[::2], values[1::2], strict=False):
        if first not in TEXT or second not in NUMBER or f"{number:05}" in characters:
            break
        characters[f"{number:05}"] = str(character)
    if not characters or 2 * len(characters) != len(values):
        raise ValueError("not pairs of a character and a number")  # not said
    return characters
