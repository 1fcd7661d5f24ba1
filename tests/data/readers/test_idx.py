import gzip
import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.data.readers import idx
from helpers.errors import DataError
from helpers.loading.load import load_dataset


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_the_folder_or_either_file_gives_the_pair(build, suffix):
    for source in [*build.idx("train", [7, 10, 2], suffix), build.root]:
        data = load_dataset(source)
        assert data.labels.tolist() == ["7", "10", "2"]
        np.testing.assert_array_equal(data.images, [build.image(n) for n in range(3)])


def test_names_as_unpacking_leaves_them(build):
    images, labels = build.idx("t10k", [1, 2])
    images.rename(build.root / "t10k-images.idx3-ubyte")
    labels.rename(build.root / "t10k-labels-idx1-ubyte.gz")  # though not gzipped
    assert load_dataset(build.root).labels.tolist() == ["1", "2"]


def test_a_set_that_is_there_both_gzipped_and_not_is_loaded_once(build):
    build.idx("train", [1, 2])
    build.idx("train", [1, 2], ".gz")
    assert len(load_dataset(build.root)) == 2


def test_names_and_picking_across_blocks(build, monkeypatch):
    monkeypatch.setattr(idx, "BLOCK", 2 * 9 * 24)
    build.idx("train", [0, 1, 1, 0, 1])
    build.file("names.txt", "0 お\n1 き\n".encode())
    data = load_dataset(build.root, classes=["き"])
    assert (data.labels.tolist(), build.numbers(data)) == (["き"] * 3, [1, 2, 4])


def test_two_sets_are_not_mixed(build):
    train, _ = build.idx("train", [1, 2])
    test, _ = build.idx("t10k", [3])
    message = build.refusal()
    assert str(train) in message and str(test) in message
    assert load_dataset(test).labels.tolist() == ["3"]


def test_emnist_is_turned_upright(build):
    build.idx("emnist-digits-test", [1])
    np.testing.assert_array_equal(load_dataset(build.root).images[0], build.image().T)


def test_half_a_pair(build):
    images, labels = build.idx("train", [1, 2])
    labels.unlink()
    assert f"{images} is half of a pair. Put its labels file" in build.refusal()


def test_counts_that_differ(build):
    images, labels = build.idx("train", [1, 2])
    labels.write_bytes(struct.pack(">2I", 2049, 3) + bytes(3))
    assert f"{images} has 2 images, but {labels} has 3 labels" in build.refusal()


@pytest.mark.parametrize(
    ("shape", "n_bytes", "cause"),
    [
        ((2**32 - 1, 28, 28), 0, "limits"),
        ((1000, 2**31, 2**31), 0, "limits"),
        ((1000, 0, 28), 0, "empty shape"),
        ((1000, 1000, 1000), 10, "cut short"),
        ((1000, 2, 2), 40_000_000, "longer than its header says"),
    ],
)
def test_huge_claims_and_gzip_bombs_take_little_memory(build, shape, n_bytes, cause):
    build.file("x-labels-idx1-ubyte", struct.pack(">2I", 2049, 1000) + bytes(1000))
    content = gzip.compress(struct.pack(">4I", 2051, *shape) + bytes(n_bytes), compresslevel=1)
    path = build.file("x-images-idx3-ubyte.gz", content)
    tracemalloc.start()
    message = build.refusal()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert str(path) in message and cause in message
    assert peak < 15_000_000


@given(st.sampled_from(["", ".gz"]), st.integers(0, 1), st.integers(0, 700))
def test_a_cut_file_is_refused(shared_build, suffix, which, length):
    path = shared_build.idx("cut" + suffix, [1, 2, 3], suffix)[which]
    content = path.read_bytes()
    path.write_bytes(content[: length % len(content)])
    assert str(path) in shared_build.refusal(path)


@given(st.integers(0, 1), st.integers(0, 15), st.integers(1, 255))
def test_an_altered_header_is_refused(shared_build, which, position, change):
    path = shared_build.idx("header", [1, 2, 3])[which]
    content = bytearray(path.read_bytes())
    content[position % (16, 8)[which]] ^= change
    path.write_bytes(content)
    assert str(path) in shared_build.refusal(path)


@given(st.integers(0, 1), st.integers(0, 100), st.integers(1, 255))
def test_an_altered_gzip_is_refused_or_unharmed(shared_build, which, position, change):
    path = shared_build.idx("altered", [1, 2, 3], ".gz")[which]
    content = bytearray(path.read_bytes())
    content[position % len(content)] ^= change
    path.write_bytes(content)
    try:
        data = load_dataset(path)
    except DataError as error:
        assert str(path) in str(error)
    else:
        assert data.labels.tolist() == ["1", "2", "3"]
        np.testing.assert_array_equal(data.images, [shared_build.image(n) for n in range(3)])


def test_the_real_test_digits(shared_data):
    data = load_dataset(shared_data / "t10k-images-idx3-ubyte.gz")
    assert len(data) == 10_000
    assert "".join(data.labels[:10]) == "7210414959"
    assert data.images[0].shape == (28, 28) and data.images[0][0, 0] == 255
