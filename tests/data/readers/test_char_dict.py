import pickle
import shutil
from pathlib import Path

import pytest

from helpers import load_dataset, save_drawing

CHARACTERS = {"丁": 1, "一": 0, "七": 2, "龟": 3754, "啊": 256}


@pytest.fixture(autouse=True)
def numbered(build):
    build.images("train/00000/1.png", "train/00001/1.png", "train/03754/1.png")
    build.file("char_dict", pickle.dumps(CHARACTERS))


@pytest.mark.parametrize("protocol", range(6))
@pytest.mark.parametrize("source", ["", "train"])
def test_it_names_the_folders_from_beside_or_above_them(build, protocol, source):
    build.file("char_dict", pickle.dumps(CHARACTERS, protocol))
    assert load_dataset(build.root / source).labels.tolist() == list("一丁龟")


def test_it_is_found_from_inside_the_folder(build, monkeypatch):
    monkeypatch.chdir(build.root / "train")
    assert load_dataset(".").labels.tolist() == list("一丁龟")


def test_classes_are_picked_by_character_or_by_folder(build):
    assert load_dataset(build.root, classes=["00000", "龟"]).labels.tolist() == list("一龟")


def test_names_txt_comes_first_and_a_label_before_a_folders_name(build):
    build.file("train/names.txt", b"00000 00001\n00001 other\n")
    assert load_dataset(build.root).labels.tolist() == ["00001", "other", "龟"]
    assert build.numbers(load_dataset(build.root, classes=["00001"])) == [0]


def test_other_folders_beside_it_keep_their_names(build):
    build.images("mine/0/1.png", "mine/1/1.png")
    assert load_dataset(build.root / "mine").labels.tolist() == ["0", "1"]


def test_a_drawing_joins_its_numbered_folder(build):
    assert save_drawing(build.image(), "丁", build.root / "train").parent.name == "00001"


class LeavesATrace:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_pickled_code_never_runs(build):
    trace = build.root / "trace"
    path = build.file("char_dict", pickle.dumps({"一": 0, "丁": LeavesATrace(trace)}))
    assert f"{path} is not CASIA's list" in build.refusal()
    assert not trace.exists()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        pickle.dumps(CHARACTERS)[:-5],
        pickle.dumps(["一", 0]),
        pickle.dumps({0: "一"}),
        pickle.dumps({"一": 0, "丁": 0}),
        pickle.dumps({"一" * 400_000: 0}),
        b"\x80\x04\x8d" + b"\xff" * 7 + b"\x7f",
    ],
    ids=["empty", "cut", "list", "backward", "twice", "large", "huge claim"],
)
def test_anything_else_is_refused(build, content):
    assert f"{build.file('char_dict', content)} is not CASIA's list" in build.refusal()


def test_casias_own(shared_data, build):
    shutil.copyfile(shared_data / "char_dict", build.root / "char_dict")
    assert load_dataset(build.root, classes=["一", "00001"]).labels.tolist() == list("一丁")
