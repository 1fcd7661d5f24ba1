import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import Dataset, Result, holdout, k_fold, load_dataset, vectorize
from helpers.explorers.handwriting import Reader
from helpers.explorers.neighbors import Voters
from helpers.plots.confusion import plot_confusion
from helpers.plots.gallery import plot_gallery
from helpers.plots.handwriting import plot_mistakes, plot_nearest_by_recipe
from helpers.plots.k_fold import plot_folds
from helpers.plots.leakage import plot_writers
from helpers.plots.names import short_names, text_width
from helpers.plots.neighbors import plot_neighbors
from helpers.plots.picture import Picture
from helpers.plots.stratification import plot_class_cuts

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PIECES = st.sampled_from(["0", "1", "00000", "_", " ", "W", "handwritten", "手写汉字", "丁"])


@given(st.sets(st.lists(PIECES, min_size=1, max_size=8).map("".join)), st.floats(0.6, 2))
def test_short_names_fit_and_stay_distinct(names, room):
    short = short_names(names, room)
    assert len(set(short.values())) == len(names)
    assert all(text_width(each) <= room + 1e-9 for each in short.values())


@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        ("0000000000{}", ["07", "17", "70"]),
        ("handwritten_class_{}", ["110", "111", "112"]),
        ("handwritten_digit_{}", ["six", "seven", "two"]),
        ("{}_written_by_hand", ["six", "seven", "two"]),
        ("scanned_{}_from_the_form", ["cat", "cow", "dog"]),
        ("手写的汉字{}扫描图像", ["一", "丁", "七"]),
    ],
)
def test_what_sets_a_name_apart_is_kept(pattern, parts):
    short = short_names(map(pattern.format, parts), room=1.0)
    assert all(part in short[pattern.format(part)] for part in parts)


def test_the_start_of_a_name_gives_way_to_an_end_that_sets_it_apart():
    ends = [first + second for first in "三六九" for second in "三六九"]
    names = [f"手写汉字样本_{end}" for end in ends]
    short = short_names([*names, "handwritten_sample_001"], room=0.6)
    assert [short[name] for name in names] == [f"…{end}" for end in ends]


def test_a_name_that_fits_stays_whole():
    assert short_names([7, "00009", "一"], room=0.7) == {"7": "7", "00009": "00009", "一": "一"}


def test_names_that_differ_in_too_many_places_are_numbered():
    names = ["_".join(letters) for letters in itertools.product("ab", repeat=7)]
    short = short_names(names, room=0.7)
    assert len(set(short.values())) == 128
    assert short[names[-1]].endswith("#128")


@pytest.fixture(scope="module")
def data():
    """Six images of each digit. Class and writer names differ only in their middle."""
    digits = load_dataset("digits").subset(np.arange(5000) % 500 < 6)
    labels = [f"a handwritten {label} from the form" for label in digits.labels]
    writers = [f"second-year student {row % 6} of the class" for row in range(60)]
    return Dataset(digits.images, labels, writers)


def axis_names(picture, minor=False):
    picture.png()
    return picture.axes[0].get_xticklabels(minor=minor)


def test_axes_name_every_class_in_its_own_way(data):
    y = data.labels
    for names in [
        axis_names(plot_confusion(y, y)),
        plot_confusion(y, y).axes[0].get_yticklabels(),
        axis_names(plot_class_cuts(y, {"one": holdout(y), "two": holdout(y)})),
        axis_names(plot_folds(y, {"one": k_fold(y), "two": k_fold(y)}), minor=True),
    ]:
        assert [str(digit) in name.get_text() for digit, name in enumerate(names)] == [True] * 10


def test_captions_keep_what_tells_the_classes_apart(data):
    X = vectorize(data.images, "strokes")
    result = Result(np.arange(60), data.labels[::-1], data.labels, np.array([60]))
    galleries = [
        plot_gallery(data.images[::6], data.labels[::6], title="Ten"),
        plot_neighbors(data, data),
        plot_nearest_by_recipe(data, {"pixels": X, "strokes": X}),
        plot_mistakes(data, result),
        plot_writers(data),
    ]
    captions = [text for picture in galleries for text in picture.axes[0].texts[1:]]
    voters, reader = Voters(Picture("Voters").subplots(), data.labels), Reader(data, X)
    voters.show(data.images[0], data.labels[0], data.subset(range(0, 60, 4)))
    reader.read(data.images[0])
    captions += [*voters.captions, *reader.view.captions, reader.view.candidates[0]]
    for line in "\n".join(caption.get_text() for caption in captions).splitlines():
        name = line.removeprefix("new: ").split(":")[0].split("(")[0]
        assert any(map(str.isdigit, name)), line


@pytest.mark.parametrize("sizes", [[188, 6, 3, 3], [2] * 100, [20] * 10])
def test_names_under_the_folds_never_overlap_and_missing_ones_are_owned_up_to(sizes):
    y = np.repeat([f"{number:05}" for number in range(len(sizes))], sizes)
    picture = plot_folds(y, {"one": k_fold(y), "two": k_fold(y)})
    boxes = [name.get_window_extent() for name in axis_names(picture, minor=True)]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    note = f"{len(boxes)} of the {len(sizes)} are named"
    assert (note in picture.axes[0].get_xlabel()) == (len(boxes) < len(sizes))


def test_single_characters_under_the_folds_stay_upright_and_apart():
    y = np.repeat([chr(ord("一") + step) for step in range(60)], 4)
    names = axis_names(plot_folds(y, {"one": k_fold(y), "two": k_fold(y)}), minor=True)
    boxes = [name.get_window_extent() for name in names]
    assert {name.get_rotation() for name in names} == {0}
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_rows_are_called_sorted_by_class_only_if_they_are():
    y = np.repeat(list("aba"), [90, 2, 90])
    assert plot_folds(y, {"one": k_fold(y)}).axes[0].get_xlabel() == "row"
