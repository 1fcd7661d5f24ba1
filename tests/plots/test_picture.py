import numpy as np
import pytest
from matplotlib import font_manager, rcParams
from matplotlib.colors import to_rgb
from noto_cjk_sans_otc import FONT_PATH

from helpers.plots.confusion import plot_confusion
from helpers.plots.picture import Picture
from helpers.plots.style import WRONG


def titled(title):
    picture = Picture("A title")
    picture.suptitle(title)
    return picture.png()


@pytest.mark.filterwarnings("error")
def test_chinese_comes_from_the_bundled_font():
    path = font_manager.findfont(rcParams["font.family"][1], fallback_to_default=False)
    assert FONT_PATH.name in str(path)
    assert titled("万") != titled("与")  # two missing glyphs would be the same box


@pytest.mark.filterwarnings("error")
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
