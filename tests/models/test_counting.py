import numpy as np
import pytest

from helpers.models.knn import count_in_row

KINDS = {
    "small codes": lambda codes: codes.astype(np.uint8),
    "codes": lambda codes: codes,
    "negative": lambda codes: codes - 1,
    "far apart": lambda codes: (codes - 2) * 10**15,
    "floats": lambda codes: codes / 7,
    "bool": lambda codes: codes % 2 == 0,
    "one character": lambda codes: np.array([chr(0x4E00 + i) for i in range(999)])[codes],
    "words": lambda codes: np.char.add("class ", codes.astype(str)),
    "long texts": lambda codes: np.array(
        [f"{i % 2}{chr(0x20000 * (i % 3) + 65) * 9}{i // 6}" for i in range(999)]
    )[codes],
    "objects": lambda codes: codes.astype(str).astype(object),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_values", [1, 4, 999])
@pytest.mark.parametrize("k", [1, 4, 21, 300])
def test_counts_equal_those_of_a_list(k, n_values, kind):
    values = KINDS[kind](
        np.random.default_rng(k).integers(n_values, size=(70 if k < 300 else 7, k))
    )
    expected = [[row.count(value) for value in row] for row in values.tolist()]
    assert count_in_row(values).tolist() == expected


@pytest.mark.parametrize("k", [1, 300])
def test_no_rows(k):
    assert count_in_row(np.empty((0, k), dtype=str)).shape == (0, k)
