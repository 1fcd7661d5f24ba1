import numpy as np
import pytest

from helpers.data.dataset import Dataset


@pytest.fixture
def data():
    images = [np.full((2, 3), n, np.uint8) for n in range(50)]
    return Dataset(images, np.arange(50), np.arange(50) % 4)


def test_a_sample_and_the_rest_share_out_the_rows_in_order(data):
    sample, rest = data.sample(20, seed=3)
    assert (len(sample), len(rest)) == (20, 30)
    assert sorted([*sample.labels, *rest.labels]) == sorted(data.labels)
    for part in (sample, rest):
        rows = [int(image[0, 0]) for image in part.images]
        assert rows == sorted(rows)
        assert part.labels.tolist() == [str(row) for row in rows]
        assert part.writers.tolist() == [str(row % 4) for row in rows]


def test_the_seed_decides_the_sample(data):
    first, again, other = (data.sample(20, seed)[0].labels.tolist() for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("n", [51, -1, 0.5, True])
def test_an_impossible_sample_is_refused(data, n):
    with pytest.raises(ValueError, match=str(n)):
        data.sample(n)


@pytest.mark.parametrize("rows", [[1, 2], slice(1, 3), np.isin(np.arange(50), [1, 2])])
def test_subset_takes_numbers_a_slice_or_a_mask(data, rows):
    assert data.subset(rows).labels.tolist() == ["1", "2"]


def test_the_repr_is_short_and_names_the_classes(data):
    names = "0, 1, 10, 11, 12, 13, 14, 15, 16, 17 and 40 more"
    assert repr(data) == f"Dataset(50 images, 4 writers, 50 classes: {names})"
    assert repr(data.sample(0)[0]) == "Dataset(0 images, 0 writers, 0 classes)"


def test_lengths_must_match(data):
    with pytest.raises(ValueError, match="50 images need 50 writers"):
        Dataset(data.images, data.labels, data.writers[:3])
