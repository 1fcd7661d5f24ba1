import tracemalloc

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, permutation_test_score
from sklearn.neighbors import KNeighborsClassifier

from helpers import (
    Folds,
    KNNClassifier,
    bootstrap,
    cross_validate,
    holdout,
    k_fold,
    leave_one_out,
    repeated_k_fold,
    stratified_k_fold,
)
from helpers.evaluation import shuffle_table, table
from helpers.evaluation.permutation import permutation_test
from helpers.splits.checked import each_split

SPLITTERS = {
    "stratified": lambda y: stratified_k_fold(y, 5),
    "repeated": lambda y: repeated_k_fold(y, 2, 3, stratified=True),
    "leave-one-out": leave_one_out,
    "holdout": holdout,
    "bootstrap": lambda y: bootstrap(y, 3),
    "generator": lambda y: StratifiedKFold(3).split(y, y),
    "one huge fold": lambda y: Folds(np.arange(len(y)) < 8),
}


def tied_rows(n, n_classes=3, n_values=3):
    """The fewer values a column has, the more distances tie."""
    rng = np.random.default_rng(n)
    return rng.integers(n_values, size=(n, 3)), rng.integers(n_classes, size=n).astype(str)


def by_refitting(X, y, splits, k, n_permutations, seed=0):
    rng, splits, scores = np.random.default_rng(seed), list(each_split(splits, y)), []
    for _ in range(n_permutations):
        shuffled = X[np.argsort(rng.permutation(len(y)))]
        scores.append(cross_validate(KNNClassifier(k), shuffled, y, splits).accuracy)
    return scores


@pytest.mark.parametrize(("k", "n_values"), [(1, 3), (4, 2), (4, 10), (7, 3), (2, 1000)])
@pytest.mark.parametrize("splitter", SPLITTERS.values(), ids=SPLITTERS)
def test_every_score_is_that_of_refitting(splitter, k, n_values, monkeypatch):
    monkeypatch.setattr(shuffle_table, "NEIGHBORS_AT_ONCE", 2000)  # several batches
    X, y = tied_rows(30, n_values=n_values)
    found = permutation_test(X, y, splitter(y), k, n_permutations=5, seed=k)
    assert found.score == cross_validate(KNNClassifier(k), X, y, splitter(y)).accuracy
    assert found.scores.tolist() == by_refitting(X, y, splitter(y), k, 5, seed=k)


@pytest.mark.parametrize(
    ("name", "k", "n_classes"),
    [("stratified", 4, 300), ("stratified", 260, 3), ("holdout", 4, 3), ("one huge fold", 4, 3)],
)
@pytest.mark.parametrize("n_values", [1, 3, 20])
def test_a_large_table_gives_the_same(name, k, n_classes, n_values):
    X, y = tied_rows(700, n_classes, n_values)
    found = permutation_test(X, y, SPLITTERS[name](y), k, n_permutations=2)
    assert found.scores.tolist() == by_refitting(X, y, SPLITTERS[name](y), k, 2)


@pytest.mark.parametrize("name", ["stratified", "repeated", "bootstrap"])
def test_lists_that_run_out_change_nothing(name, monkeypatch):
    monkeypatch.setattr(shuffle_table, "depth_needed", lambda k, *_: k)
    X, y = tied_rows(60, n_values=12)
    found = permutation_test(X, y, SPLITTERS[name](y), n_permutations=10)
    assert found.scores.tolist() == by_refitting(X, y, SPLITTERS[name](y), 4, 10)


def test_with_one_neighbor_and_leave_one_out_it_is_scikit_learns_test(monkeypatch):
    X, y = np.random.default_rng(0).normal(size=(12, 2)), np.arange(12) % 2
    splits = leave_one_out(y)
    theirs = permutation_test_score(KNeighborsClassifier(1), X, y, cv=splits, n_permutations=9)
    monkeypatch.setattr(np.random, "default_rng", np.random.RandomState)  # their shuffles
    ours = permutation_test(X, y, splits, k=1, n_permutations=9)
    assert [ours.score, *ours.scores, ours.p_value] == pytest.approx(np.hstack(theirs))


def test_a_tie_counts_against_the_score_and_p_is_never_0():
    X, y = np.arange(40)[:, None], np.arange(40) // 20
    assert permutation_test(X, y, k_fold(y)).p_value == 1 / 1000
    assert repr(permutation_test(X, ["a"] * 40, k_fold(y))) == (
        "The score is 1.000. With shuffled labels it is 1.000 on average and 1.000 at best, "
        "p = 1.000."
    )


def test_stratified_folds_raise_no_more_false_alarms_than_promised():
    # If the folds stayed behind, about 11% of these tables of noise would pass.
    y, p_values = np.arange(30) % 10, []
    for seed in range(600):
        X = np.random.default_rng([1, seed]).normal(size=(30, 3))
        test = permutation_test(X, y, stratified_k_fold(y, 3), n_permutations=39, seed=seed)
        p_values.append(test.p_value)
    assert 0.01 < np.mean(np.array(p_values) <= 0.05) < 0.07


def test_ties_in_a_table_sorted_by_class_raise_no_more_either():
    # If the ties went by the old row numbers, more than half of these would pass.
    y, p_values = np.arange(200) >= 140, []
    for seed in range(60):
        X = np.random.default_rng([1, seed]).integers(2, size=(200, 6))
        test = permutation_test(X, y, stratified_k_fold(y), n_permutations=19, seed=seed)
        p_values.append(test.p_value)
    assert np.mean(np.array(p_values) <= 0.05) < 0.15


def test_the_neighbors_are_found_once_and_the_shuffles_are_not_kept(monkeypatch):
    searches, nearest = [], table.nearest
    monkeypatch.setattr(table, "nearest", lambda *task: searches.append(1) or nearest(*task))
    X, y = tied_rows(2000, n_values=1000)
    tracemalloc.start()
    permutation_test(X, y, k_fold(y), n_permutations=3000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(searches) == 1
    assert peak < 30e6  # the shuffles alone come to 48 MB


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n_permutations": 0}, "n_permutations must be"),
        ({"k": 28}, "more than the 27 training"),
        ({"k": 2.5}, "k must be"),
        ({"splits": k_fold(range(20))}, "lengths must match"),
        ({"splits": 10}, "splits must be"),
        ({"splits": iter([])}, "no splits"),
    ],
)
def test_bad_arguments_are_named(change, message):
    X, y = tied_rows(30)
    with pytest.raises(ValueError, match=message):
        permutation_test(X, y, **{"splits": k_fold(y)} | change)
