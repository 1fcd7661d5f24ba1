import contextlib
import os

import numpy as np
import pytest
from PIL import Image

from helpers.loading.load import load_dataset


@pytest.mark.parametrize("wrapper", ["", "wrapper/", "set/train/"])
def test_class_folders(build, wrapper):
    names = ["b/2.png", "七/x.PNG", "a b/1.jpg", "b/10.png"]
    data = load_dataset(build.images(*(wrapper + name for name in names)))
    assert data.labels.tolist() == ["a b", "b", "b", "七"]
    assert build.numbers(data) == [2, 3, 0, 1]
    assert data.writers is None


@pytest.mark.parametrize("wrapper", ["", "wrapper/"])
def test_writer_folders(build, wrapper):
    names = ["w2/a/1.png", "w2/b/1.png", "w1/b/1.png", "w3/a/1.png"]
    build.images(*(wrapper + name for name in names))
    (build.root / wrapper / "w1" / "a").mkdir()  # a writer may skip a class
    data = load_dataset(build.root)
    assert data.labels.tolist() == ["a", "a", "b", "b"]
    assert data.writers.tolist() == ["w2", "w3", "w1", "w2"]
    assert build.numbers(data) == [0, 3, 2, 1]


def test_a_single_class_is_not_taken_for_a_wrapper(build):
    assert load_dataset(build.images("a/1.png")).labels.tolist() == ["a"]


def test_order_does_not_depend_on_the_file_system(build, monkeypatch):
    build.images("B/1.png", "a/1.png", "a/2.png", "a/3.png", "c/1.png")
    scandir = os.scandir
    for backwards in (False, True):

        def listed(path, backwards=backwards):
            items = sorted(scandir(path), key=lambda item: item.name, reverse=backwards)
            return contextlib.nullcontext(items)

        with monkeypatch.context() as patch:
            patch.setattr(os, "scandir", listed)
            assert build.numbers(load_dataset(build.root)) == [0, 1, 2, 3, 4]


def test_a_macs_spelling_of_an_accent_gives_the_same_label(build):
    assert load_dataset(build.images("e\u0301/1.png")).labels.tolist() == ["\u00e9"]


def test_classes_that_are_not_picked_are_not_read(build):
    build.images("1/1.png", "2/1.png")
    build.file("3/damaged.png", b"oops")
    assert build.numbers(load_dataset(build.root, classes=[2])) == [1]


def test_a_damaged_image_is_named(build):
    build.images("a/1.png", "b/2.png")
    path = build.root / "b" / "2.png"
    path.write_bytes(path.read_bytes()[:50])
    assert str(path) in build.refusal()


@pytest.mark.parametrize(
    ("names", "culprit", "cause"),
    [
        (["1.png", "2.png"], "", "no class folders"),
        (["a/1.png", "b/1.png", "x.png"], "x.png", "lies loose"),
        (["a/1.png", "x.png", "y.png"], "x.png", "lies loose"),
        (["a/1.png", "b/1.png", "b/more/1.png"], "b/more/1.png", "nested deeper"),
        (["v/a/1.png", "w/a/1.png", "w/x.png"], "w/x.png", "lies loose"),
        (["p/v/a/1.png", "p/w/a/1.png", "q/x/a/1.png", "q/y/a/1.png"], "p/v/a/1.png", "too deep"),
        (["a/images/1.png", "b/images/1.png"], "", "not as writers"),
        (["a/monday/1.png", "b/friday/1.png"], "", "not as writers"),
    ],
)
def test_an_unclear_layout_is_refused(build, names, culprit, cause):
    build.images(*names)
    message = build.refusal()
    assert str(build.root / culprit) in message and cause in message


@pytest.mark.parametrize(
    ("names", "empty"),
    [(["a/1.png"], "c"), (["x/a/1.png"], "x/c"), (["v/a/1.png", "v/b/1.png", "w/a/1.png"], "w/c")],
)
def test_an_empty_class_folder_is_refused(build, names, empty):
    build.images(*names)
    build.file(f"{empty}/Thumbs.db")
    assert f"{build.root / empty} is empty" in build.refusal()


def test_a_garbled_class_name_is_refused(build):
    build.images("a/1.png", "\ufffd\ufffd/1.png")
    assert "garbled" in build.refusal()


def test_phone_photos_are_not_held_at_full_size(build):
    photo = np.full((3000, 4000), 230, np.uint8)
    photo[500:2500, 1900:2100] = 20
    Image.fromarray(photo).save(build.file("1/photo.jpg"))
    assert load_dataset(build.root).images[0].size < photo.size / 10
