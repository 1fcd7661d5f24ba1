"""The mistakes that a student makes are explained in Chinese, with the cause and the remedy."""

import errno
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from helpers import KNNClassifier, accuracy, holdout, k_fold, load_dataset, vectorize
from helpers.data.drawings import save_drawing
from helpers.errors import reason_of
from helpers.language import speaking
from helpers.loading.lesson import load_for_lesson
from tests.lessons.chinese import is_english

STROKE = np.pad(np.zeros((20, 3), np.uint8), 8, constant_values=255)


@pytest.fixture(autouse=True)
def in_chinese_among_some_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for label in "一七":
        save_drawing(STROKE, label, "few")
    shutil.make_archive("packed", "zip", "few")
    shutil.copytree("few", "broken")
    Path("broken/七/0002.png").write_bytes(b"")
    Path("empty").mkdir()
    with speaking("zh"):
        yield


def load_with_swapped_levels():
    digits = load_dataset("digits", classes=["0", "1", "7"])
    for row in range(0, len(digits), 25):
        folder = Path("swapped", digits.labels[row], "甲乙丙"[row % 3])
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(digits.images[row]).save(folder / f"{row}.png")
    load_dataset("swapped")


MISTAKES = {
    "wrong path": (lambda: load_dataset("nowhere"), "找不到.*nowhere。请检查路径"),
    "backslashes": (lambda: load_dataset("C:\train"), "反斜杠.*加 r"),
    "zip": (lambda: load_dataset("packed.zip"), "压缩包。请先解压"),
    "empty folder": (lambda: load_dataset("empty"), "是空的.*建一个子文件夹"),
    "broken image": (lambda: load_dataset("broken"), "0002.png 不是图像.*重新保存"),
    "swapped levels": (load_with_swapped_levels, "更像类别。请把路径改成.*\n.*<class>/<writer>"),
    "unknown class": (lambda: load_dataset("few", classes=["万"]), "没有类别 '万'.*'一'、'七'"),
    "too few images": (lambda: load_for_lesson("few"), "30 张图像.*1、1。请添加图像"),
    "bad label": (lambda: save_drawing(STROKE, "1/2", "few"), "文件夹名.*请换一个标签"),
    "large k": (lambda: KNNClassifier(3).fit([[0]], [7]), "只有 1 行.*请减小 k"),
    "lengths": (lambda: accuracy([1, 2], [1]), "actual 有 2 项、predicted 有 1 项"),
    "kinds": (lambda: accuracy(["7"], [7]), "一边是文本，另一边是数值"),
    "percent": (lambda: holdout([1, 2], 70), "0 和 1 之间.*不能是 70"),
    "many folds": (lambda: k_fold([1, 2], 3), "只有 2 行.*请减少折数"),
    "paths for images": (lambda: vectorize(["1.png"]), "图像 0 必须是.*read_image"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_explained_in_chinese(name):
    mistake, says = MISTAKES[name]
    with pytest.raises(ValueError, match=says) as raised:
        mistake()
    assert not any(map(is_english, str(raised.value).splitlines()))


def test_the_system_is_quoted_only_for_a_rare_cause():
    assert reason_of(OSError(errno.ENOSPC, "No space left on device")) == "磁盘已满"
    assert reason_of(OSError(errno.EXDEV, "Cross-device link")) == "Cross-device link"
    assert reason_of(OSError("It has no number")) == "It has no number"


def test_a_data_set_describes_itself_in_chinese():
    assert repr(load_dataset("few")) == "Dataset(2 张图像，2 个类别：一、七)"
