import numpy as np
import pytest
from matplotlib import font_manager, rcParams
from matplotlib.colors import to_rgb
from matplotlib.ft2font import FT2Font

from helpers.plots.confusion import plot_confusion
from helpers.plots.font import chinese_font
from helpers.plots.picture import Picture
from helpers.plots.style import WRONG

# Matplotlib 3.10 itself calls names that pyparsing has since deprecated.
NO_WARNING = pytest.mark.filterwarnings("error", "ignore::DeprecationWarning:matplotlib")


def titled(title):
    picture = Picture("A title")
    picture.suptitle(title)
    return picture.png()


@NO_WARNING
def test_chinese_comes_from_the_bundled_font():
    known = [(font.name, font.fname) for font in font_manager.fontManager.ttflist]
    assert (rcParams["font.family"][1], str(chinese_font())) in known
    assert titled("万") != titled("与")  # two missing glyphs would be the same box


def test_the_font_is_written_once_and_opens_as_the_chinese_face(tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.get_cachedir", lambda: str(tmp_path))
    path = chinese_font()
    written = path.stat().st_mtime_ns
    assert FT2Font(str(path)).family_name == "Noto Sans CJK SC"
    assert chinese_font().stat().st_mtime_ns == written
    assert list(tmp_path.iterdir()) == [path]


@NO_WARNING
def test_a_class_name_is_never_read_as_a_formula():
    names = [r"$\no{$", "一"]
    picture = plot_confusion(names, names[::-1])
    picture.png()
    assert [label.get_text() for label in picture.axes[0].get_xticklabels()] == names


def test_a_confusion_matrix_of_many_classes_keeps_the_confused_ones():
    actual = list(range(100))
    picture = plot_confusion(actual, [*actual[:-1], 50])
    shown = [label.get_text() for label in picture.axes[0].get_yticklabels()]
    assert len(shown) == 15 and {"50", "99"} <= set(shown)
    assert "of 100 classes" in picture.description


@pytest.mark.parametrize("n_classes", [2, 15, 16, 100])
def test_a_confusion_matrix_counts_every_mistake_and_no_right_answer_as_one(n_classes):
    rng = np.random.default_rng(0)
    actual = np.repeat(range(n_classes), 10)
    predicted = np.where(rng.random(len(actual)) < 0.3, rng.permutation(actual), actual)
    (axes,) = plot_confusion(actual, predicted).axes
    cells = zip(axes.patches, axes.texts, strict=True)
    shown = [int(n.get_text()) for box, n in cells if box.get_facecolor()[:3] == to_rgb(WRONG)]
    assert sum(shown) == np.sum(actual != predicted)
