"""An archive in a data folder never costs an image without a word."""

import shutil
import warnings
import zipfile

import pytest

from helpers import load_dataset

pytestmark = pytest.mark.filterwarnings("error")
formats = pytest.mark.parametrize("format", ["zip", "gztar", "tar"])


@pytest.fixture(autouse=True)
def two_writers(build):
    for writer in ("v", "w"):  # the same files, so that one writer's can't stand in for another's
        build.images(f"{writer}/a/1.png", f"{writer}/a/2.png", f"{writer}/七/1.png")


def pack(build, format="zip", with_its_folder=False):
    inside = (build.root, "w") if with_its_folder else (build.root / "w", ".")
    return shutil.make_archive(build.root / "w", format, *inside)


@formats
@pytest.mark.parametrize("with_its_folder", [False, True])
def test_it_may_stay_beside_all_that_came_out_of_it(build, format, with_its_folder):
    build.file("w/notes.txt", b"edited since")
    pack(build, format, with_its_folder)
    build.file("w/notes.txt")
    build.images("w/a/added later.png")
    assert len(load_dataset(build.root)) == 7


def test_it_may_have_been_unpacked_into_a_wrapper(build):
    shutil.unpack_archive(pack(build, with_its_folder=True), build.root / "new")
    shutil.rmtree(build.root / "w")
    (build.root / "new").rename(build.root / "w")
    assert len(load_dataset(build.root)) == 6


def test_a_zip_of_the_whole_folder_may_stay_inside_it(build, tmp_path):
    shutil.move(shutil.make_archive(tmp_path / "all", "zip", build.root), build.root)
    assert len(load_dataset(build.root)) == 6


def test_a_zip_from_chinese_windows_is_matched_whatever_its_names_look_like(build):
    with zipfile.ZipFile(build.root / "w.zip", "w") as packed:
        packed.write(build.root / "w/七/1.png", "七".encode("gbk").decode("cp437") + "\\1.png")
    assert len(load_dataset(build.root)) == 6


CHANGES = {
    "no folder": lambda w: shutil.rmtree(w),
    "an empty folder": lambda w: (shutil.rmtree(w), w.mkdir()),
    "a file short": lambda w: (w / "a/2.png").unlink(),
    "an older image": lambda w: shutil.copy(w / "a/1.png", w / "a/2.png"),
    "in another class": lambda w: (w / "a/2.png").rename(w / "七/2.png"),
}


@formats
@pytest.mark.parametrize("with_its_folder", [False, True])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_is_only_in_the_archive_is_not_dropped(build, format, with_its_folder, change):
    archive = pack(build, format, with_its_folder)
    change(build.root / "w")
    assert f"{archive} is an archive, and its " in build.refusal()
    # Python 3.12 and 3.13 warn about a tar's filter, which early 3.11s don't take.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        shutil.unpack_archive(archive, build.root / ("" if with_its_folder else "w"))
    assert len(load_dataset(build.root)) >= 6


@pytest.mark.parametrize("name", ["c.zip", "w.zip", "w.tar.gz", "v/more.7z", "c.RAR", "empty.rar"])
def test_one_that_is_damaged_or_was_not_unpacked_is_refused(build, name):
    build.file("empty/Thumbs.db")
    assert f"{build.file(name, b'packed')} is an archive" in build.refusal()


def test_one_that_python_cannot_open_is_named_beside_its_folder(build):
    build.file("w.rar", b"packed")
    with pytest.warns(UserWarning, match=r"w\.rar can't be opened"):
        assert len(load_dataset(build.root)) == 6
