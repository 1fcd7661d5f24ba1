"""A control that takes a file. Its browser half is upload.js.

ipywidgets has one too, but it sends a file whole, and Jupyter drops any message over 10 MB.
"""

from io import BytesIO
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import ValueWidget

from helpers.language import say


class NamedFile(BytesIO):
    """A file in memory, with a name for messages about it.

    If the browser could not send the file, `problem` says why.
    """

    def __init__(self, name: str, content: bytes, problem: str = "") -> None:
        super().__init__(content)
        self.name, self.problem = name, problem


class Upload(AnyWidget, ValueWidget):
    """`value` is the `NamedFile` that was chosen last."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    words = traitlets.Dict().tag(sync=True)

    def __init__(self, file: NamedFile) -> None:
        words = {  # upload.js fills in the placeholders
            "choose": say("Choose a photo"),
            "reading": say("Reading {name}…"),
            "tooLarge": say("It is over {limit} MB. Choose a smaller one."),
            "unreadable": say("The browser could not open it. Choose it again, or a copy of it."),
        }
        super().__init__(value=file, words=words)
        self._pieces: list[bytes] = []
        self.on_msg(self._on_piece)

    def _on_piece(self, _: object, piece: dict[str, Any], buffers: list[bytes]) -> None:
        self._pieces = [*([] if piece["first"] else self._pieces), *buffers]
        if piece["last"]:
            self.value = NamedFile(piece["name"], b"".join(self._pieces), piece.get("problem", ""))
            self._pieces = []
            self.send("done")
