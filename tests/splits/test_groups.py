import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import StratifiedGroupKFold

from helpers import stratified_group_k_fold
from helpers.splits.groups import group_holdout, ten_folds


def people(seed, n_people=40, is_pure=True):
    rng = np.random.default_rng(seed)
    groups = np.repeat(np.arange(n_people), rng.integers(1, 12, n_people))
    y = rng.choice(3, n_people if is_pure else len(groups), p=[0.6, 0.3, 0.1])
    return y[groups] if is_pure else y, groups


def unevenness(y, tests):
    return np.std([np.bincount(y[test], minlength=3) / np.bincount(y) for test in tests], 0).mean()


@given(st.integers(0, 999), st.integers(2, 40), st.booleans())
def test_groups_stay_whole_and_no_fold_is_empty(seed, n_folds, is_pure):
    y, groups = people(seed, is_pure=is_pure)
    folds = stratified_group_k_fold(y, groups, n_folds, seed=seed)
    assert len(folds) == n_folds
    for train, test in [*folds, group_holdout(groups, 0.7, seed=seed)]:
        assert set(groups[train]).isdisjoint(groups[test]) and len(train) + len(test) == len(y)


@given(st.integers(0, 999))
def test_a_class_reaches_as_many_folds_as_it_has_groups(seed):
    y, groups = people(seed)
    fold_of = stratified_group_k_fold(y, groups, seed=seed).fold_of
    for label in set(y):
        assert len(set(fold_of[y == label])) == min(10, len(set(groups[y == label])))


@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize("is_pure", [True, False])
def test_the_classes_are_about_as_even_as_in_scikit_learn(is_pure):
    ours = theirs = 0
    for seed in range(20):
        y, groups = people(seed, 60, is_pure)
        ours += unevenness(y, [test for _, test in stratified_group_k_fold(y, groups, 5)])
        theirs += unevenness(y, [test for _, test in StratifiedGroupKFold(5).split(y, y, groups)])
    assert ours <= 1.05 * theirs


def test_the_seed_decides_among_equal_groups():
    y, groups = np.arange(90) // 3 % 2, np.arange(90) // 3
    first, again, other = (stratified_group_k_fold(y, groups, seed=s).fold_of for s in (0, 0, 1))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize(("n_rare", "n_folds"), [(2, 10), (3, 3), (5, 5), (8, 8), (12, 10)])
def test_ten_folds_are_fewer_if_each_can_then_test_every_class(n_rare, n_folds):
    groups = np.arange(90) // 3
    assert len(ten_folds(groups < n_rare, groups)) == n_folds


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="more than the 2 groups"):
        stratified_group_k_fold([0, 1, 0], [1, 1, 2])
    with pytest.raises(ValueError, match="lengths must match"):
        stratified_group_k_fold([0, 1, 0], [1, 2], 2)
