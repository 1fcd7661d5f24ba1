import shutil

import pytest

from helpers.loading.load import load_dataset


@pytest.fixture(autouse=True)
def two_classes(build):
    build.images("a/1.png", "b/1.png")


@pytest.mark.filterwarnings("error")
def test_clutter_and_notes_are_ignored(build):
    build.images("__MACOSX/a/1.png", "a/.ipynb_checkpoints/1-checkpoint.png", ".git/x/1.png")
    for name in [".DS_Store", "a/._1.png", "a/Thumbs.db", "b/desktop.ini", "b/notes.txt", "png"]:
        build.file(name, b"\0\5\x16\7 not an image")
    build.file("LICENSE")
    assert build.numbers(load_dataset(build.root)) == [0, 1]


@pytest.mark.parametrize("name", ["a/2.svg", "a/2.DNG", "a/scan.pdf", "c/1.psd", "a/.2.png.icloud"])
def test_an_image_that_cannot_be_read_is_not_dropped(build, name):
    assert str(build.file(name, b"something")) in build.refusal()


@pytest.mark.parametrize("name", ["a/photo", "a/1.png.bak", "a/2.txt"])
def test_an_image_under_another_name_is_not_dropped(build, name):
    build.images(name)
    assert f"{build.root / name} seems to be an image" in build.refusal()


@pytest.mark.parametrize("name", ["w4.docx", "paper.pdf", "a/more.lnk", "c.zip.crdownload"])
def test_a_file_that_may_hold_handwriting_is_named(build, name):
    build.file(name, b"something")
    with pytest.warns(UserWarning, match=f"Not loaded .*'{name}'"):
        assert len(load_dataset(build.root)) == 2


def test_a_linked_class_folder_is_followed(build, tmp_path):
    shutil.copytree(build.root / "a", tmp_path / "elsewhere")
    build.link("c", tmp_path / "elsewhere")
    assert load_dataset(build.root).labels.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize(("target", "cause"), [("", "same folder"), ("gone", "broken link")])
def test_a_circular_or_broken_link_is_refused(build, target, cause):
    build.link("a/link", build.root / target)
    assert cause in build.refusal()
