import zipfile
import zlib

import numpy as np
import pytest

from helpers.data.characters import simulate_characters
from helpers.evaluation.table import NeighborTable
from helpers.loading.load import load_dataset
from helpers.models.knn import knn_predict
from helpers.splits.k_fold import group_k_fold, k_fold
from helpers.vectors.recipes import vectorize

CLASSES = "一丁七万丈三上下不与"


@pytest.fixture(scope="module")
def data():
    return load_dataset("characters")


@pytest.fixture(scope="module")
def X(data):
    return vectorize(data.images, "pixels")


def checksum(images):
    return zlib.crc32(b"".join(image.tobytes() for image in images))


def test_thirty_writers_write_each_class_nine_times(data):
    assert data.labels.tolist() == [label for label in CLASSES for _ in range(270)]
    _, counts = np.unique(np.char.add(data.labels, data.writers), return_counts=True)
    assert counts.tolist() == [9] * 300


def test_the_images_are_gray_scans_of_many_sizes(data):
    assert len({image.shape for image in data.images}) > 500
    for image in data.images:
        assert image.dtype == np.uint8
        assert image.max() == 255 and image.min() < 170
        assert len(np.unique(image)) > 30


def test_the_pixels_are_those_that_the_lessons_were_saved_with(data):
    assert checksum(data.images) == 3_615_029_776


def test_the_seed_decides_the_writers():
    first, again, other = (checksum(simulate_characters(2, 2, seed).images) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("arguments", [(0, 1, 0), (1, 0, 0), (1.5, 1, 0), (1, 1, None)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match="whole number"):
        simulate_characters(*arguments)


def test_the_task_is_neither_easy_nor_hopeless(data, X):
    y, scores = data.labels, []
    for seed in range(5):
        train, test = np.split(np.random.default_rng(seed).permutation(len(y)), [200])
        scores.append(np.mean(knn_predict(X[train], y[train], X[test]) == y[test]))
    assert 0.75 < np.mean(scores) < 0.88
    assert 0.9 < NeighborTable(X, y).cross_validate(k_fold(y)).accuracy < 0.97


def test_random_folds_flatter_most_when_writers_are_few(data, X):
    def flattery(writers):
        rows = np.isin(data.writers, writers)
        table = NeighborTable(X[rows], data.labels[rows])
        at_random = table.cross_validate(k_fold(data.labels[rows], 5))
        by_writer = table.cross_validate(group_k_fold(data.writers[rows], 5))
        return at_random.accuracy - by_writer.accuracy

    everyone = np.unique(data.writers)
    with_few = np.mean([flattery(five) for five in everyone.reshape(-1, 5)])
    assert with_few > 2 * flattery(everyone) > 0.04


def test_simulated_writers_teach_real_handwriting(data, shared_data, tmp_path):
    with zipfile.ZipFile(shared_data / "hwdb10-train.zip") as packed:
        packed.extractall(tmp_path)
    real = load_dataset(tmp_path)
    actual = np.array(list(CLASSES))[real.labels.astype(int)]
    X_train, X_test = vectorize(data.images, "strokes"), vectorize(real.images, "strokes")
    assert len(real) == 2390
    assert np.mean(knn_predict(X_train, data.labels, X_test) == actual) >= 0.93
