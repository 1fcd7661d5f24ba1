import numpy as np
import pytest
from scipy import stats

from helpers import (
    KNNClassifier,
    NeighborTable,
    Result,
    bootstrap,
    cross_validate,
    holdout,
    k_fold,
    repeated_k_fold,
)
from helpers.evaluation.comparison import compare, mcnemar, naive_compare


def noisy_table(seed, n=63):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=n)
    return NeighborTable(rng.normal(size=(n, 2)) + y[:, None], y)


def with_scores(n_right, size=10):
    """One run of K-fold, with this many right answers in each fold."""
    right = np.concatenate([np.arange(size) < count for count in n_right])
    sizes = np.full(len(n_right), size)
    return Result(np.arange(len(right)), right.astype(int), np.ones(len(right), int), sizes)


@pytest.mark.parametrize(("n_folds", "n_repeats"), [(10, 10), (5, 1), (2, 5), (63, 1)])
@pytest.mark.parametrize("seed", range(3))
def test_compare_is_the_paired_t_test_with_a_larger_error(n_folds, n_repeats, seed):
    table = noisy_table(seed)
    splits = repeated_k_fold(table.y, n_folds, n_repeats, seed=seed)
    a, b = table.cross_validate(splits, k=1), table.cross_validate(splits, k=9)
    naive = stats.ttest_rel(a.fold_scores, b.fold_scores)
    widening = np.sqrt(1 + len(splits) / (n_folds - 1))
    ends = np.array(naive.confidence_interval())
    assert naive_compare(a, b).p_value == pytest.approx(naive.pvalue)
    assert naive_compare(a, b).interval == pytest.approx(ends)
    found = compare(a, b, n_folds)
    assert found.significant == (not found.interval.low < 0 < found.interval.high)
    assert found.difference == pytest.approx(ends.mean())
    assert found.interval == pytest.approx(ends.mean() + widening * (ends - ends.mean()))
    assert found.p_value == pytest.approx(2 * stats.t.sf(abs(naive.statistic) / widening, naive.df))


def test_a_model_that_is_behind_gets_a_negative_interval():
    behind = compare(with_scores([5, 6, 4, 5, 5]), with_scores([9, 9, 9, 8, 10]), 5)
    assert repr(behind) == "The difference is -0.400 (95% interval -0.586 to -0.214), p = 0.004."


def test_the_interval_stays_among_possible_differences():
    assert compare(with_scores([10, 0]), with_scores([1, 9]), 2).interval == (-1, 1)


def test_identical_results_show_no_difference():
    found = compare(with_scores([7, 8, 9]), with_scores([7, 8, 9]), 3)
    assert (found.difference, found.p_value) == (0, 1)
    assert -found.interval.low == found.interval.high > 0


def test_the_same_difference_in_every_fold_is_not_certainty():
    assert compare(with_scores([8, 9]), with_scores([7, 8]), 2).p_value > 0.05
    assert 0 < compare(with_scores([10] * 10), with_scores([5] * 10), 10).p_value < 0.001


def test_the_same_splits_may_come_in_another_form():
    table = noisy_table(0)
    folds = k_fold(table.y, 5)
    backward = [(train, test[::-1]) for train, test in folds]
    a, b = table.cross_validate(folds, k=1), table.cross_validate(folds, k=9)
    refitted = cross_validate(KNNClassifier(9), table.X, table.y, backward)
    assert compare(a, refitted, 5) == compare(a, b, 5)


@pytest.mark.parametrize("other", [{"n_folds": 5, "seed": 1}, {"n_folds": 10}])
def test_other_splits_are_refused(other):
    table = noisy_table(0)
    a, b = (table.cross_validate(k_fold(table.y, **way)) for way in ({"n_folds": 5}, other))
    with pytest.raises(ValueError, match="different splits"):
        compare(a, b, 5)


def test_other_labels_and_bare_scores_are_refused():
    a, b = (noisy_table(seed).cross_validate(k_fold(range(63), 5)) for seed in (0, 1))
    with pytest.raises(ValueError, match="different labels"):
        compare(a, b, 5)
    with pytest.raises(ValueError, match="not their scores"):
        compare(a.fold_scores, b.fold_scores, 5)


@pytest.mark.parametrize(
    ("splits", "n_folds"),
    [
        (repeated_k_fold(range(63), 10, 10), 100),
        (repeated_k_fold(range(63), 5, 4), 4),
        (k_fold(range(63), 10), 5),
        (k_fold(range(63), 5), 10),
        (bootstrap(range(63), 10), 10),
        (holdout(range(63)), 2),
    ],
)
def test_a_wrong_number_of_folds_is_refused(splits, n_folds):
    result = noisy_table(0).cross_validate(splits)
    with pytest.raises(ValueError, match=f"runs of {n_folds} folds"):
        compare(result, result, n_folds)


@pytest.mark.parametrize(
    ("only_a", "only_b"), [(1, 0), (0, 6), (3, 3), (4, 5), (9, 2), (40, 70), (50_300, 49_700)]
)
def test_mcnemar_is_the_binomial_test_of_the_rows_that_one_model_gets_right(only_a, only_b):
    counts = [only_a, only_b, 20, 7]  # then both right, and both wrong in different ways
    a, b = np.repeat(list("xyxy"), counts), np.repeat(list("yxxz"), counts)
    expected = stats.binomtest(only_a, only_a + only_b).pvalue
    assert mcnemar(["x"] * len(a), a, b) == pytest.approx(expected)


def test_mcnemar_finds_nothing_between_models_that_agree():
    assert mcnemar([1, 2, 3], [1, 2, 2], [1, 2, 2]) == 1


def test_mcnemar_refuses_predictions_that_do_not_fit_the_labels():
    with pytest.raises(ValueError, match="lengths must match"):
        mcnemar([1, 2], [1, 2], [1])
    with pytest.raises(ValueError, match="never equal"):
        mcnemar([1, 2], ["1", "2"], [1, 2])
