"""CASIA's PNG folders are numbered, and a file named char_dict says which character each holds."""

import pickletools
import re
from pathlib import Path

from helpers.errors import DataError

FOLDER_NAME = re.compile(r"[0-9]{5}")
MAX_BYTES = 1_000_000  # CASIA's own has 59,073
TEXT = {"UNICODE", "BINUNICODE", "SHORT_BINUNICODE"}
NUMBER = {"INT", "LONG", "BININT", "BININT1", "BININT2"}
PACKAGING = {"PROTO", "FRAME", "MARK", "DICT", "EMPTY_DICT", "SETITEM", "SETITEMS", "STOP"}
PACKAGING |= {"PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"}


def read_char_dict(path: Path) -> dict[str, str]:
    """Each folder's character, such as {"00000": "一"}."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES:,} bytes")
        return _characters(path.read_bytes())
    except ValueError as error:
        raise DataError(
            f"{path} is not CASIA's list of characters and class numbers ({error}). Download it "
            "again, or move it elsewhere."
        ) from error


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
        raise ValueError("it holds something else")
    return characters
