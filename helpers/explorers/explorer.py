"""The machinery behind every figure with sliders."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numpy as np
import traitlets
from anywidget import AnyWidget
from ipywidgets import HTML, HBox, Image, ValueWidget, VBox
from matplotlib.transforms import IdentityTransform

from helpers.language import say
from helpers.plots.picture import Picture
from helpers.plots.style import INK, WRONG
from helpers.text import joined, width_of, wrap

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Bundle = tuple[dict[str, Any], dict[str, Any]]  # what a notebook shows, and its metadata


class Explorer:
    """Controls, a picture that follows them, and a sentence with the numbers.

    `update` gets each control's value by name. It changes the artists that were made with
    `animated=True`, and returns the sentence. All else in the picture is drawn only once.
    """

    def __init__(
        self, picture: Picture, update: Callable[..., str], **controls: ValueWidget
    ) -> None:
        self.picture, self.update, self.controls = picture, update, controls
        self.summary = update(**self.values)
        self.error: Exception | None = None
        self._draw_background()
        self.image = Image(format="png", layout={"max_width": "100%", "align_self": "flex-start"})
        self.caption = HTML()
        for name, control in controls.items():
            if hasattr(control, "description") and not control.description:
                _label(control, name)
            control.observe(self._on_change, "value")
        self._row = HBox(layout={"flex_flow": "row wrap"})  # not said
        self._notice = KernelNotice()
        self.widget = VBox().add_class("knn-explorer")
        self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls stand. Rounded, as a slider may say 0.7000000000000001."""
        values = {name: control.value for name, control in self.controls.items()}
        return {name: round(v, 9) if isinstance(v, float) else v for name, v in values.items()}

    def move(self, **values: object) -> str:
        """Set controls from code, as a hand would, and return the new sentence."""
        for name, value in values.items():
            self.controls[name].value = value
        return self.summary

    def _on_change(self, _: object) -> None:
        try:
            self.summary, self.error = self.update(**self.values), None
            self._redraw()
        except Exception as error:  # JupyterLab would show nothing, so put it on the page
            self.summary, self.error = str(error), error
            self._write_caption()

    def _draw_background(self) -> None:
        moving = self.picture.findobj(lambda artist: artist.get_animated())
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.picture.draw_without_rendering()  # lay out with everything in place, then freeze
        self.picture.set_layout_engine("none")
        shown = [artist for artist in moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self.picture.canvas.draw()
        self.background = self.picture.canvas.copy_from_bbox(self.picture.bbox)
        for artist in shown:
            artist.set_visible(True)

    def _redraw(self) -> None:
        self.picture.canvas.restore_region(self.background)
        for artist in self._moving:
            self.picture.draw_artist(artist)
        self.image.value = self.picture.canvas_png(compress_level=1)
        self._write_caption()

    def _write_caption(self) -> None:
        """The sentence goes below the picture, and an error beside the control that caused it."""
        color = WRONG if self.error else "inherit"
        text = html.escape(self.summary).replace("$", "<span>$</span>")  # neither HTML nor math
        self.caption.value = (
            f'<div style="font-size:1.3em;line-height:1.4;color:{color}">{text}</div>'
        )
        self.image.layout.visibility = "hidden" if self.error else "visible"
        self.caption.layout.flex = "1 1 20em" if self.error else None  # fill the row, then wrap
        beside, below = ([self.caption], []) if self.error else ([], [self.caption])
        self._row.children = [*self.controls.values(), *beside]
        self.widget.children = [self._row, self._notice, self.image, *below]

    def snapshot(self) -> Picture:
        """The picture with its sentence and settings, for readers who haven't run the notebook."""
        settings = joined(
            _setting(name, self.controls[name], at) for name, at in self.values.items()
        )
        said = wrap(self.summary, 92)
        lines = said + wrap(say("Run the notebook to change: {settings}", settings=settings), 100)
        strip = 12 + 24 * len(lines)
        still = Picture(self.summary, height=self.picture.get_figheight() + strip / 100)
        still.figimage(np.array(self.picture.canvas.buffer_rgba()), yo=strip)
        for row, line in enumerate(lines, 1):
            color = INK if row <= len(said) else "#666666"
            still.text(12, strip - 24 * row, line, c=color, size=13, transform=IdentityTransform())
        return still

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self.snapshot()._repr_mimebundle_()
        # A box can't describe itself in ipywidgets 7, so the notice's description is adapted.
        # That also brings the metadata without which Colab shows no custom widget.
        notice, for_the_host = cast(Bundle, self._notice._repr_mimebundle_())
        view = notice[WIDGET_VIEW] | {"model_id": self.widget.model_id}
        return data | {WIDGET_VIEW: view}, metadata | for_the_host


def _label(control: ValueWidget, name: str) -> None:
    """A translated label is longer, and must not take its room from the slider."""
    control.description, control.style.description_width = say(name), "initial"
    if hasattr(control, "readout") and (extra := width_of(say(name)) - len(name)) > 0:
        control.layout.width = f"calc(var(--jp-widgets-inline-width) + {extra / 2}em)"


def _setting(name: str, control: ValueWidget, value: object) -> str:
    """A control's label, and where it stands as the control shows it."""
    if isinstance(value, bool):
        value = say("on") if value else say("off")
    elif hasattr(control, "options") and isinstance(
        chosen := control.options[control.index], tuple
    ):
        value = chosen[0]  # a menu's choice is (label, value)
    text = f"{say(name)} = {value}" if isinstance(value, int | float | str) else say(name)
    return text.replace(" ", "\N{NO-BREAK SPACE}")


class KernelNotice(AnyWidget):
    """Unseen, until the kernel ends. Then it grays out its explorer, and says what to do."""

    _esm = Path(__file__).with_name("kernel_notice.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("kernel_notice.css").read_text(encoding="utf-8")
    words = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        gone = say("Python has restarted or stopped. To go on, choose Run → Run All Cells.")
        out_of_reach = say(
            "Python can't be reached. If the course was stopped, start it again, and choose "
            "Run → Run All Cells in the tab that opens."
        )
        super().__init__(words={"gone": gone, "outOfReach": out_of_reach})
