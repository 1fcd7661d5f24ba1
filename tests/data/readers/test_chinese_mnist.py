import zipfile
from collections import Counter

import numpy as np
import pytest

from helpers.loading.load import load_dataset


@pytest.mark.parametrize("pattern", ["input_{}_{}_{}.jpg", "Locate{{{},{},{}}}.jpg"])
@pytest.mark.parametrize("given", ["", "data", "data/data"])
def test_both_namings_at_any_level(build, pattern, given):
    samples = [(10, 1, 2), (2, 10, 2), (2, 2, 2), (1, 1, 15), (3, 1, 1)]
    build.images(*("data/data/" + pattern.format(*sample) for sample in samples), inverted=True)
    build.file("chinese_mnist.csv", b"suite_id,sample_id,code,value,character\n")
    data = load_dataset(build.root / given)
    assert data.labels.tolist() == list("零一一一亿")
    assert data.writers.tolist() == ["3", "2", "2", "10", "1"]
    assert build.numbers(data) == [4, 2, 1, 0, 3]


@pytest.mark.parametrize("stray", ["input_1_1_16.jpg", "input_1_1_1 (1).jpg", "x/input_1_1_1.jpg"])
def test_a_stray_or_a_copy_is_named(build, stray):
    build.images("input_1_1_1.jpg", "input_1_1_2.jpg", stray)
    assert str(build.root / stray) in build.refusal()


def test_files_sorted_into_class_folders_take_the_folders_names(build):
    build.images("zero/input_1_1_1.jpg", "one/input_1_1_2.jpg")
    assert load_dataset(build.root).labels.tolist() == ["one", "zero"]


def test_the_real_files(shared_data, tmp_path):
    with zipfile.ZipFile(shared_data / "chinese-mnist-writers-1-50.zip") as packed:
        packed.extractall(tmp_path, [name for name in packed.namelist() if "input_7_" in name])
    data = load_dataset(tmp_path, classes=["一", "十"])
    assert Counter(data.labels) == {"一": 10, "十": 10}
    assert set(data.writers) == {"7"}
    heights = np.array([(image < 200).any(axis=1).sum() for image in data.images])
    assert heights[:10].max() < heights[10:].min()
