import tempfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.data.drawings import save_drawing, save_with_receipt
from helpers.errors import DataError
from helpers.loading.load import load_dataset


@pytest.mark.parametrize("label", ["7", "七", "a b", "~", "1.5", "$x$", "a.icloud", "console", "é"])
def test_a_drawing_loads_back(build, label):
    folder = build.root / "new" / "mine"
    assert save_drawing(build.image(), label, folder) == folder / label / "0001.png"
    data = load_dataset(folder)
    assert data.labels.tolist() == [label]
    np.testing.assert_array_equal(data.images[0], build.image())


def test_nothing_is_overwritten_even_in_a_race(build):
    build.images("a/0002.png")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: save_drawing(build.image(n), "a", build.root), range(1, 21)))
    assert sorted(build.numbers(load_dataset(build.root))) == list(range(21))


@pytest.mark.parametrize(
    "label",
    ["", " ", ".", "..", "../x", "..\\x", "/x", "a/b", "C:", "C:x", "a?", "a.", "a ", " a", ".a"]
    + ["CON", "nul.txt", "Com1", "LPT²", "aux .x", "__MACOSX", "a\n", "a\0", "\u202ea", "\ud800"]
    + ["e\u0301", "七" * 100],
    ids=ascii,
)
def test_an_unsafe_label_is_refused_and_nothing_is_made(build, label):
    with pytest.raises(DataError, match="label"):
        save_drawing(build.image(), label, build.root / "mine")
    assert list(build.root.parent.rglob("*")) == [build.root]


@given(st.lists(st.text("aA./\\ 七~%\t\u0301\u3000\uf900", max_size=3), min_size=1, max_size=4))
def test_whatever_is_saved_loads_under_its_label(shared_build, labels):
    with tempfile.TemporaryDirectory() as folder:
        saved = []
        for label in ["first", *labels]:
            try:
                path = save_drawing(shared_build.image(), label, folder)
            except DataError:
                continue
            assert path.parent.parent == Path(folder)
            saved.append(label)
        assert sorted(load_dataset(folder).labels) == sorted(saved)


@pytest.mark.parametrize(("old", "new", "why"), [("A", "a", "Windows"), ("train", "test", "parts")])
def test_a_label_that_clashes_with_another_is_refused(build, old, new, why):
    save_drawing(build.image(), old, build.root)
    with pytest.raises(DataError, match=why):
        save_drawing(build.image(), new, build.root)
    assert load_dataset(build.root).labels.tolist() == [old]


def test_names_txt_is_respected(build):
    build.images("00000/1.png")
    build.file("names.txt", "00000 一\n".encode())
    assert save_drawing(build.image(), "一", build.root).parent.name == "00000"
    with pytest.raises(DataError, match="calls 00000 '一'"):
        save_drawing(build.image(), "00000", build.root)


def test_a_link_does_not_lead_outside(build, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    build.link("a", outside)
    with pytest.raises(DataError, match="leads outside"):
        save_drawing(build.image(), "a", build.root)
    assert not list(outside.iterdir())


@pytest.mark.parametrize("present", ["w1/a/1.png", "loose.png", "data/input_1_1_1.jpg"])
def test_a_folder_laid_out_otherwise_is_left_alone(build, present):
    with pytest.raises(DataError, match="not a plain folder"):
        save_drawing(build.image(), "b", build.images(present))
    assert not (build.root / "b").exists()


def test_a_file_in_the_way_is_named(build):
    build.file("a")
    with pytest.raises(DataError, match="Can't save in"):
        save_drawing(build.image(), "a", build.root)


@pytest.mark.parametrize("image", [np.full((5, 5), 255, np.uint8), np.eye(5), None])
def test_a_blank_or_a_non_image_is_refused(build, image):
    with pytest.raises(ValueError, match="blank|uint8"):
        save_drawing(image, "a", build.root)


@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("folder", ["", "new/writer"])
@pytest.mark.parametrize("when", ["opening", "writing"])
def test_a_failed_save_leaves_nothing_behind(build, monkeypatch, failure, folder, when):
    build.images("a/1.png")
    before, real_open = set(build.root.rglob("*")), Path.open

    class Failing(BytesIO):
        def write(self, content):
            raise failure

    def failing_open(path, mode):
        if when == "opening":
            raise failure
        real_open(path, mode).close()
        return Failing()

    with monkeypatch.context() as patch, pytest.raises((DataError, KeyboardInterrupt)):
        patch.setattr(Path, "open", failing_open)
        save_drawing(build.image(), "b", build.root / folder)
    assert set(build.root.rglob("*")) == before


def test_a_full_width_label_joins_its_class(build):
    build.images("7/1.png")
    assert save_drawing(build.image(), "７", build.root).parent.name == "7"


def test_a_path_that_names_levels_is_no_place_to_save(build):
    with pytest.raises(DataError, match="names levels"):
        save_drawing(build.image(), "7", build.root / "<class>" / "<writer>")
    assert list(build.root.iterdir()) == []


def test_taking_back_removes_the_file_and_only_the_folders_made_for_it(build):
    (build.root / "team").mkdir(parents=True)
    saved = save_with_receipt(build.image(), "7", build.root / "team" / "writer-1")
    saved.take_back()
    assert list(build.root.rglob("*")) == [build.root / "team"]


def test_taking_back_leaves_every_other_drawing(build):
    first, second, third = (save_with_receipt(build.image(n), "7", build.root) for n in range(3))
    first.take_back()
    third.take_back()
    assert list(build.root.rglob("*.png")) == [second.path]


def test_another_file_under_the_same_name_is_not_taken_back(build):
    saved = save_with_receipt(build.image(1), "7", build.root)
    saved.path.unlink()
    assert save_drawing(build.image(2), "7", build.root) == saved.path
    with pytest.raises(DataError, match="has changed since it was saved"):
        saved.take_back()
    assert saved.path.exists()


def test_a_file_that_was_removed_by_hand_leaves_no_empty_class(build):
    saved = save_with_receipt(build.image(), "7", build.root)
    saved.path.unlink()
    saved.take_back()
    assert not saved.path.parent.exists()
