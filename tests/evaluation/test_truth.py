import numpy as np
import pytest

from helpers import Sample, draw_sample
from helpers.evaluation.imbalance import describe_balance, draw_imbalanced, smallest_class


def numbered(n):
    """Each row holds its own number, and the last quarter is the class "b"."""
    return np.arange(n)[:, None], np.where(np.arange(n) < 0.75 * n, "a", "b")


@pytest.mark.parametrize("stratified", [False, True])
def test_no_row_is_both_in_the_sample_and_aside(stratified):
    sample = draw_sample(*numbered(1000), 200, stratified=stratified)
    assert len(sample.y) == 200
    assert sorted([*sample.X[:, 0], *sample.X_aside[:, 0]]) == list(range(1000))
    assert np.array_equal(sample.y_aside == "b", sample.X_aside[:, 0] >= 750)


def test_the_truth_needs_500_rows_aside():
    assert draw_sample(*numbered(700), 200).truth() > 0.95
    assert draw_sample(*numbered(699), 200).truth() is None
    assert draw_sample(*numbered(50), 200).true_recall("a") is None


def test_a_large_rest_is_thinned_across_all_classes():
    sample = draw_sample(*numbered(20_000), 200)
    assert len(sample.y_aside) == 5000
    assert np.mean(sample.y_aside == "b") == pytest.approx(0.25, abs=0.03)


def test_an_imbalanced_sample_has_just_the_rare_rows_asked_for():
    sample = draw_imbalanced(*numbered(1000), 200, rare="b", n_rare=3)
    assert list(sample.y) == ["a"] * 197 + ["b"] * 3
    assert set(sample.X[:, 0]).isdisjoint(sample.X_aside[:, 0])
    assert sample.true_recall("b") < sample.true_recall("a") == 1
    with pytest.raises(ValueError, match="rare must be"):
        draw_imbalanced(*numbered(1000), 200, rare="c", n_rare=3)


@pytest.mark.parametrize(("n_aside", "recall"), [(1, None), (99, None), (100, 1)])
def test_a_true_recall_needs_100_rows_of_its_class(n_aside, recall):
    y, y_aside = np.repeat([0, 1], 4), np.repeat([0, 1], [1000, n_aside])
    assert Sample(y[:, None], y, y_aside[:, None], y_aside).true_recall(1) == recall


def test_the_rare_class_is_the_smallest_that_has_enough_rows_whatever_its_name():
    y = np.repeat(list("abcde"), [4, 3, 239, 8, 1])
    assert smallest_class(y, at_least=3) == "b"
    assert smallest_class(np.repeat(list("abc"), 5), at_least=3) == "c"
    with pytest.raises(ValueError, match="No class has 300 rows"):
        smallest_class(y, at_least=300)


@pytest.mark.parametrize(
    ("sizes", "balanced"), [([20, 19, 21], True), ([239, 8, 4, 3], False), ([200], False)]
)
def test_only_classes_of_about_one_size_are_called_balanced(sizes, balanced):
    assert ("balanced" in describe_balance(np.repeat(range(len(sizes)), sizes))) == balanced
