import numpy as np
import pytest
from sklearn.model_selection import TimeSeriesSplit

from helpers.splits.time_order import forward_splits


def test_even_blocks_match_scikit_learn():
    y = np.zeros(60)
    for ours, theirs in zip(forward_splits(y, 5), TimeSeriesSplit(5).split(y), strict=True):
        assert [side.tolist() for side in ours] == [side.tolist() for side in theirs]


@pytest.mark.parametrize(("n", "n_splits"), [(2, 1), (7, 3), (11, 10), (100, 6)])
def test_each_block_trains_on_all_of_its_past_and_none_of_its_future(n, n_splits):
    splits = forward_splits(np.zeros(n), n_splits)
    assert len(splits) == n_splits
    for train, test in splits:
        assert train.tolist() == list(range(test.min()))
    assert np.concatenate([splits[0].train, *(test for _, test in splits)]).tolist() == [*range(n)]


@pytest.mark.parametrize(("n_splits", "says"), [(0, "at least 1"), (4, "needs at least 5 rows")])
def test_an_impossible_number_of_splits_is_explained(n_splits, says):
    with pytest.raises(ValueError, match=says):
        forward_splits(list("abab"), n_splits)
