import sys
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from helpers.explorers.controls import fraction_slider
from helpers.explorers.explorer import WIDGET_VIEW, Explorer
from helpers.plots.picture import Picture


@pytest.fixture
def explorer():
    picture = Picture("A dot")
    axes = picture.subplots()
    (dot,) = axes.plot([0, 1], [0, 1], "o", animated=True)

    def update(x):
        if x == 1:
            raise ValueError("<b>too far</b>")
        dot.set_data([x], [x])
        return f"x is {x}"

    return Explorer(picture, update, x=fraction_slider(0, 1, start=0.5))


def pixels(explorer):
    return np.asarray(Image.open(BytesIO(explorer.image.value)))


def test_a_move_leaves_no_trace_of_the_last_position(explorer):
    before = pixels(explorer)
    assert explorer.move(x=0.1 + 0.2) == "x is 0.3"
    assert not np.array_equal(pixels(explorer), before)
    explorer.move(x=0.5)
    assert np.array_equal(pixels(explorer), before)


def test_an_error_replaces_the_picture_as_plain_text_until_the_next_move(explorer):
    explorer.move(x=1)
    assert "&lt;b&gt;too far" in explorer.caption.value
    assert explorer.image.layout.visibility == "hidden"
    assert explorer.caption in explorer.widget.children[0].children  # the row of controls
    explorer.move(x=0)
    assert explorer.error is None
    assert explorer.image.layout.visibility == "visible"
    assert explorer.caption is explorer.widget.children[-1]


def test_it_shows_as_a_widget_a_picture_and_its_numbers(explorer):
    data, _ = explorer._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == explorer.widget.model_id
    assert Image.open(BytesIO(data["image/png"])).width == 1000
    assert data["text/plain"] == "x is 0.5"


def test_on_colab_it_names_the_manager_for_custom_widgets(explorer, monkeypatch):
    """Colab adds this by itself to what `display` shows, but not to a cell's last value."""
    output = SimpleNamespace(_widgets=SimpleNamespace(_installed_url=None))
    output.enable_custom_widget_manager = lambda: setattr(output._widgets, "_installed_url", "m.js")
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    _, metadata = explorer._repr_mimebundle_()
    assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "m.js"}}}
    assert metadata["image/png"] == {"alt": "x is 0.5"}
