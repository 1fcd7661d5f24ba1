import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import progress
from helpers.loading.load import load_dataset


def test_missing_and_empty_folders(build):
    assert f"no folder or file at {build.root / 'nope'}" in build.refusal(build.root / "nope")
    assert '"digits" or "characters"' in build.refusal("digts")
    assert f"{build.root} is empty" in build.refusal()


@pytest.mark.parametrize(("name", "cause"), [("a.zip", "Unpack"), ("a.png", "single file")])
def test_a_file_that_is_no_data_set(build, name, cause):
    assert cause in build.refusal(build.file(name))


@pytest.mark.parametrize("source", ["", None, 3])
def test_a_source_that_is_no_path(source):
    with pytest.raises(ValueError, match="Expected a path"):
        load_dataset(source)


def test_home_and_pasted_quotes(build, monkeypatch):
    build.images("mine/a/1.png")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(build.root))
    assert len(load_dataset("~/mine")) == len(load_dataset(f'"{build.root / "mine"}"')) == 1


@pytest.mark.parametrize("typed", ["C:\\data\train", "D:\new", "data\00000"])
def test_a_backslash_that_python_swallowed(build, typed):
    message = build.refusal(typed)
    assert "backslash" in message and repr(typed) in message


def test_a_folder_that_may_not_be_opened(build, monkeypatch):
    def denied(path):
        raise PermissionError(13, "Permission denied", path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", denied)
        assert f"{build.root} can't be read (Permission denied)" in build.refusal()


@pytest.mark.parametrize(
    ("train", "test"),
    [("train", "test"), ("x/Training", "x/val"), ("trainingSet", "testSet"), ("训练集", "测试集")],
)
def test_train_and_test_are_not_writers_and_each_path_offered_loads(build, train, test):
    build.images(f"{train}/a/1.png", f"{test}/a/1.png")
    assert [build.numbers(load_dataset(path)) for path in build.offered()] == [[0], [1]]


@pytest.mark.parametrize("above", ["", "a/"])
def test_train_and_test_without_classes_inside_are_told_how_to_file(build, above):
    build.images(f"{above}train/1.png", f"{above}test/1.png")
    assert "File the images as train/class/image.png" in build.refusal()


@pytest.mark.parametrize("start", ["", "data", "notebooks", "notebooks/zh"])
@pytest.mark.parametrize("typed", ["mine", "data/mine", "../data/mine", "../../data/mine/<class>"])
def test_a_path_from_the_wrong_folder_is_given_the_right_one(build, monkeypatch, start, typed):
    build.images("data/mine/a/1.png")
    (build.root / "notebooks" / "zh").mkdir(parents=True)
    monkeypatch.chdir(build.root / start)
    path = typed if Path(typed.removesuffix("<class>")).exists() else build.offered(typed)[0]
    assert len(load_dataset(path)) == 1


def test_a_folder_that_is_still_a_zip(build):
    assert f"Unpack (unzip) {build.file('mine.zip')}" in build.refusal(build.root / "mine")


@pytest.mark.parametrize("parts", [("Gnt1.1TrainPart1", "Gnt1.1Test"), ("1trn_gnt", "1tst_gnt")])
def test_casias_parts_are_not_mixed(build, parts):
    for number, part in enumerate(parts):
        build.gnt(f"{part}/{number}.gnt", "一")
    assert "one part" in build.refusal()


def test_a_class_may_be_called_train(build):
    assert len(load_dataset(build.images("train/1.png", "valley/1.png", "contest/1.png"))) == 3


def test_formats_are_not_mixed(build):
    build.images("a/1.png")
    assert str(build.gnt("1.gnt", "一")) in build.refusal()


def test_an_unknown_class_is_named_with_those_there_are(build):
    build.gnt("1.gnt", "一丁")
    message = build.refusal(classes=["一", "七"])
    assert "no class '七'. Choose from its 2 classes: '一', '丁'" in message


@pytest.mark.parametrize("classes", ["10", [], 7])
def test_classes_must_be_a_list(classes):
    with pytest.raises(ValueError, match="classes must be a list"):
        load_dataset("digits", classes=classes)


def test_only_a_long_load_shows_a_bar(build, capsys, monkeypatch):
    build.images("folders/a/1.png")
    sources = [build.root / "folders", build.gnt("1.gnt", "一"), build.idx("x", [1])[0]]
    for source in sources:
        for patience, shown in [(60, False), (0, True)]:
            monkeypatch.setattr(progress, "PATIENCE", patience)
            load_dataset(source)
            assert bool("".join(capsys.readouterr())) == shown


def test_a_locale_that_is_not_utf8(build):
    build.images("00000/1.png", "丁/1.png")
    build.file("names.txt", "00000 一\n".encode())
    code = (
        "import sys; from helpers.loading.load import load_dataset as load;"
        "from helpers.data.drawings import save_drawing;"
        "save_drawing(load(sys.argv[1]).images[0], '\\u4e03', sys.argv[1]);"
        "print(ascii(''.join(load(sys.argv[1]).labels)))"
    )
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", code, build.root], env=ascii_only)
    assert printed.decode().strip() == ascii("一丁七")


def test_the_examples_in_the_readme(build, monkeypatch):
    build.images("data/mine/一/1.png", "data/mine/丁/1.png")
    build.images("data/chinese-mnist/data/data/input_1_1_1.jpg")
    build.gnt("data/Gnt1.1Test/1241-c.gnt", "啊一丁七万丈三上下不与阿")
    build.idx("data/mnist/train", [5, 0, 4], ".gz")
    readme = (Path(__file__).parents[3] / "data" / "README.md").read_text(encoding="utf-8")
    monkeypatch.chdir(build.root)
    made = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", readme, re.DOTALL)), made)
    sizes = {name: len(made[name]) for name in ("fresh", "mine", "casia", "numerals", "mnist")}
    assert sizes == {"fresh": 100, "mine": 2, "casia": 10, "numerals": 1, "mnist": 3}
