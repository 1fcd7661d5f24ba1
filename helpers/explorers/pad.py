"""A control to draw on. Its browser half is pad.js."""

from os import PathLike
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import ValueWidget

from helpers.data.drawings import SavedDrawing, save_with_receipt
from helpers.errors import DataError
from helpers.images.pen import PEN_WIDTH, Strokes, rasterize
from helpers.language import say


class Pad(AnyWidget, ValueWidget):
    """`value` is the list of strokes. The Save button writes them, as a PNG, under `folder`."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    value: "traitlets.List[Any]" = traitlets.List().tag(sync=True)
    pen_width = traitlets.Float(PEN_WIDTH).tag(sync=True)
    words = traitlets.Dict().tag(sync=True)

    def __init__(self, strokes: Strokes, folder: str | PathLike[str]) -> None:
        value = [[list(point) for point in stroke] for stroke in strokes]
        super().__init__(value=value, words=_words())
        self.folder = folder
        self._last_save: tuple[SavedDrawing, Strokes] | None = None
        self.on_msg(self._on_request)

    def _on_request(self, _: object, request: dict[str, Any], buffers: object) -> None:
        try:
            if request["action"] == "save":
                reply = self._save(request["strokes"], request["label"].strip())
            else:
                reply = self._take_back()
        except Exception as error:  # whatever went wrong, the pad is waiting to hear
            reply = {"outcome": "failed", "text": str(error)}
        self.send(reply | {"can_take_back": self._last_save is not None})

    def _save(self, strokes: Strokes, label: str) -> dict[str, Any]:
        # The request brings its own strokes, since `value` lags behind while Python is busy.
        saved = save_with_receipt(rasterize(strokes), label, self.folder)
        self._last_save = saved, strokes
        return {"outcome": "saved", "text": say("Saved as {path}", path=saved.path)}

    def _take_back(self) -> dict[str, Any]:
        if self._last_save is None:
            raise DataError(say("There is no save to take back."))
        saved, strokes = self._last_save
        saved.take_back()
        self._last_save = None
        text = say("Removed {path}. Correct the label, and save again.", path=saved.path)
        return {"outcome": "taken back", "text": text, "strokes": strokes}  # not said


def _words() -> dict[str, str]:
    """All that pad.js shows without asking Python."""
    return {
        "pad": say("Drawing pad"),
        "undo": say("Undo"),  # Translators: a button that removes the last stroke
        "clear": say("Clear"),
        "label": say("Label"),
        "labelHint": say("label"),
        "save": say("Save"),
        "takeBack": say("Take back"),  # Translators: a button that undoes the last Save
        "takeBackHint": say("Remove the file that was saved last, and put its drawing back"),
        "saving": say("Saving… If a cell is running, this may wait for it."),
        "takingBack": say("Taking it back… If a cell is running, this may wait for it."),
        "newerWaits": say("Your newer drawing returns after Save or Clear."),
        "newerIsBack": say("Your newer drawing is back: type its label."),
    }
