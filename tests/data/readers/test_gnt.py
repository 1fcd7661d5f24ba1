import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.errors import DataError
from helpers.loading.load import load_dataset

RECORD = 10 + 9 * 24  # bytes in each record that the builder writes


def test_a_record_written_out_by_hand(build):
    path = build.file("1001-c.GNT", bytes.fromhex("10000000 d2bb 0300 0200 ff00ff fefdfc"))
    data = load_dataset(path)
    assert (data.labels.tolist(), data.writers.tolist()) == (["一"], ["1001-c"])
    np.testing.assert_array_equal(data.images[0], [[255, 0, 255], [254, 253, 252]])


def test_a_folder_has_one_writer_a_file(build):
    build.gnt("part2/2.gnt", "丁A")
    build.gnt("part1/1.gnt", "七镕一")
    data = load_dataset(build.root)
    assert data.labels.tolist() == list("七镕一丁A")
    assert data.writers.tolist() == list("11122")
    assert build.numbers(load_dataset(build.root, classes=["一", "丁"])) == [2, 0]


def test_classes_that_are_not_picked_are_not_held(build):
    path = build.gnt("1.gnt", "一")
    big = struct.pack("<I2sHH", 10 + 10**6, "丁".encode("gbk"), 1000, 1000) + bytes(10**6)
    path.write_bytes(5 * big + path.read_bytes())
    tracemalloc.start()
    data = load_dataset(path, classes=["一"])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(data) == 1 and peak < 10**6


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (struct.pack("<I2sHH", 10 + 65535**2, b"A\0", 65535, 65535), "cut short"),
        (struct.pack("<I2sHH", 10, b"A\0", 0, 0), "no pixels"),
        (struct.pack("<I2sHHB", 11, b"\xff\xff", 1, 1, 0), "ffff"),
        (struct.pack("<I2sHHB", 11, b"AB", 1, 1, 0), "no character"),
        (b"<html>404 Not Found</html>", "not a .gnt file"),
    ],
)
def test_a_bad_header_is_refused(build, content, cause):
    path = build.file("1.gnt", content)
    message = build.refusal()
    assert str(path) in message and cause in message


def test_two_copies_of_a_writer_are_refused(build):
    build.gnt("1.gnt", "一")
    build.gnt("copy/1.gnt", "一")
    assert "copies" in build.refusal()


@given(st.integers(0, 3 * RECORD).filter(lambda length: length % RECORD))
def test_a_cut_record_is_refused(shared_build, length):
    path = shared_build.gnt("1.gnt", "一丁七")
    path.write_bytes(path.read_bytes()[:length])
    assert str(path) in shared_build.refusal(path)


@given(st.integers(0, 2), st.integers(0, 11), st.integers(1, 255))
def test_an_altered_byte_is_refused_or_stays_in_its_record(shared_build, record, offset, change):
    path = shared_build.gnt("1.gnt", "一丁七")
    content = bytearray(path.read_bytes())
    content[record * RECORD + offset] ^= change
    path.write_bytes(content)
    try:
        data = load_dataset(path)
    except DataError as error:
        assert str(path) in str(error) and offset < 10
    else:
        assert offset in (4, 5, 10, 11)  # the format can't tell a changed character or pixel
        assert shared_build.numbers(data) == [0, 1, 2]
        assert np.delete(data.labels, record).tolist() == np.delete(list("一丁七"), record).tolist()


@pytest.mark.parametrize("code", ["丁".encode("gbk"), b"\xff\xff"])
def test_a_bad_record_matters_only_if_its_class_is_loaded(build, code):
    path = build.gnt("1.gnt", "一")
    path.write_bytes((10).to_bytes(4, "little") + code + bytes(4) + path.read_bytes())
    assert "leave this one out" in build.refusal()
    assert load_dataset(path, classes=["一"]).labels.tolist() == ["一"]
