"""Images that the recipes are not for, and images that are one another's copies."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_sample_image

from helpers import DataError, Dataset, KNNClassifier, Table, load_dataset, make_report
from helpers.evaluation.experiment import Experiment

BLANK = np.full((28, 28), 255, np.uint8)


@pytest.fixture(scope="module")
def sample():
    return load_dataset("digits").sample(80, seed=3)[0]


def turned(*angles):
    return lambda image: [
        np.asarray(Image.fromarray(image).rotate(a, Image.BILINEAR, fillcolor=255)) for a in angles
    ]


def saved_again(image):
    Image.fromarray(image).save(file := BytesIO(), "JPEG", quality=60)
    return [image, np.asarray(Image.open(file))]


def with_copies(images, labels, copies_of):
    copies = [copies_of(image) for image in images]
    return Dataset(sum(copies, []), np.repeat(labels, len(copies[0])))


@pytest.mark.parametrize(
    "copies_of", [saved_again, turned(0, 12), turned(0, -18, 18), turned(*range(-7, 8))]
)
def test_near_copies_with_shuffled_labels_score_about_chance(sample, copies_of):
    labels = np.random.default_rng(0).permutation(sample.labels)
    report = make_report(with_copies(sample.images, labels, copies_of), model=KNNClassifier(1))
    assert report.result.accuracy < 0.3 and "nearly the same" in report.lines["Copies"]


def test_with_their_real_labels_they_score_as_their_originals_do(sample):
    data = with_copies(sample.images, sample.labels, turned(0, -6, 6))
    by_original = Dataset(data.images, data.labels, np.arange(len(data)) // 3)
    found, known = (make_report(each).result.accuracy for each in (data, by_original))
    assert found == pytest.approx(known, abs=0.04) and "Copies" not in make_report(sample).lines


def test_near_copies_under_other_writers_stop_the_run(sample):
    data = with_copies(sample.images, sample.labels, turned(0, -12, 12))
    with pytest.raises(DataError, match="near copy under another writer"):
        make_report(Dataset(data.images, data.labels, np.arange(len(data)) % 3))


def test_near_copies_of_test_images_are_not_learned_from(sample):
    labels = np.random.default_rng(0).permutation(sample.labels)
    test = with_copies(sample.images[:30], labels[:30], turned(7))
    report = make_report(Dataset(sample.images, labels), model=KNNClassifier(1), test=test)
    assert report.test_result.accuracy < 0.3 and "copies" in report.lines["Overlap"]


@pytest.mark.parametrize("recipe", ["strokes", "binary"])
def test_photographs_are_refused_with_a_way_on(recipe, sample):
    photo = np.asarray(Image.fromarray(load_sample_image("china.jpg")).convert("L"))
    pieces = [photo[y : y + 40, x : x + 40] for y in range(200, 400, 50) for x in range(0, 600, 60)]
    photos = Dataset(pieces, ["3", "7"] * 20)
    for data, test in [(photos, None), (sample, photos)]:
        with pytest.raises(DataError, match=r"(?s)one character.*drop color.*Table\(features"):
            Experiment(data, test=test, recipe=recipe)
    features = np.array([[piece.mean(), piece.std()] for piece in pieces])
    assert len(make_report(Table(features, photos.labels)).result.tested) == 40


def test_a_few_blank_images_are_left_out_and_more_stop_the_run(sample):
    def with_blanks(n):
        return Dataset([*sample.images, *[BLANK] * n], [*sample.labels, *sample.labels[:n]])

    assert make_report(with_blanks(3)).lines["Left out"].startswith("3 more")
    with pytest.raises(DataError, match="84 images, 4 show no ink"):
        make_report(with_blanks(4))


def test_the_same_writers_may_be_tested_with_a_caution():
    data = load_dataset("characters", classes=["丁", "七"])
    report = make_report(data.subset(slice(0, None, 2)), test=data.subset(slice(1, None, 2)))
    assert "not for a new writer" in report.lines["Overlap"]
