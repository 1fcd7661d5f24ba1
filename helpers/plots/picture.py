"""A figure that shows itself in a notebook."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from helpers.plots.style import use_course_style

use_course_style()


class Picture(Figure):
    """A matplotlib figure, 1,000 pixels wide, with a sentence that stands in for it as text."""

    canvas: FigureCanvasAgg

    def __init__(self, description: str, height: float = 4.0) -> None:
        super().__init__(figsize=(10, height), dpi=100, layout="constrained", facecolor="white")
        FigureCanvasAgg(self)
        self.description = description

    def draw(self, renderer: RendererBase) -> None:
        for text in self.findobj(Text):
            text.set_parse_math(False)  # a class named "$5 or $10" is not a formula
        super().draw(renderer)

    def legend_below(self, columns: int = 5) -> None:
        """One legend for all panels, where it can't cover the data."""
        for line in self.legend(loc="outside lower center", ncols=columns).get_lines():
            line.set_markersize(min(line.get_markersize(), 18))  # a larger one would touch its text

    def canvas_png(self, compress_level: int = 6) -> bytes:
        """What is on the canvas now, as a PNG file."""
        file = BytesIO()
        pixels = Image.fromarray(np.asarray(self.canvas.buffer_rgba()))
        pixels.convert("RGB").save(file, "PNG", compress_level=compress_level)
        return file.getvalue()

    def png(self) -> bytes:
        self.canvas.draw()
        return self.canvas_png()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.png(), "text/plain": self.description}
        return data, {"image/png": {"alt": self.description}}
