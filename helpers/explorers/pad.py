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


class Pad(AnyWidget, ValueWidget):
    """`value` is the list of strokes. The Save button writes them, as a PNG, under `folder`."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    value = traitlets.List[Any]().tag(sync=True)
    pen_width = traitlets.Float(PEN_WIDTH).tag(sync=True)

    def __init__(self, strokes: Strokes, folder: str | PathLike[str]) -> None:
        super().__init__(value=[[list(point) for point in stroke] for stroke in strokes])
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
        return {"outcome": "saved", "text": f"Saved as {saved.path}"}

    def _take_back(self) -> dict[str, Any]:
        if self._last_save is None:
            raise DataError("There is no save to take back.")
        saved, strokes = self._last_save
        saved.take_back()
        self._last_save = None
        text = f"Removed {saved.path}. Correct the label, and save again."
        return {"outcome": "taken back", "text": text, "strokes": strokes}
