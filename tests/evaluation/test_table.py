import numpy as np
import pytest

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.table import SMALL_TABLE, USUAL_DEPTH, NeighborTable
from helpers.models.knn import KNNClassifier
from helpers.models.search import nearest
from helpers.splits.folds import Folds, Split
from helpers.splits.holdout import holdout
from helpers.splits.k_fold import group_k_fold, k_fold, leave_one_out, stratified_k_fold
from helpers.splits.resampling import bootstrap, repeated_k_fold


def samples(n, kind="ties"):
    """Rows in five far-apart groups, with labels that are mostly noise so that votes often tie."""
    rng = np.random.default_rng(n)
    groups = rng.integers(5, size=n)
    noise = rng.integers(2, size=(n, 6)) if kind == "ties" else rng.normal(size=(n, 6))
    return noise + 20 * groups[:, None], rng.choice(list("一丁七"), size=n), groups


def assert_same(fast, slow):
    for field in ("tested", "predictions", "actual", "fold_sizes"):
        np.testing.assert_array_equal(getattr(fast, field), getattr(slow, field), strict=True)


SPLITTERS = {
    "k_fold": lambda y, groups: k_fold(y, 10),
    "two folds": lambda y, groups: stratified_k_fold(y, 2),
    "leave_one_out": lambda y, groups: leave_one_out(y),
    "repeated": lambda y, groups: repeated_k_fold(y, 3, 2),
    "groups": lambda y, groups: group_k_fold(groups, 5),
    "list of groups": lambda y, groups: list(group_k_fold(groups, 3)),
    "holdout": lambda y, groups: holdout(y),
    "tiny training set": lambda y, groups: holdout(y, 7 / len(y)),
    "generator": lambda y, groups: (holdout(y, 0.3, seed=seed) for seed in range(3)),
    "bootstrap": lambda y, groups: bootstrap(y, 4),
    "unsorted, with repeats": lambda y, groups: [([9, 3, 3, 3, 30, 1, 9, 3], [8, 4, 8, 0])],
    "one row many times": lambda y, groups: Split(np.full(9, 5), np.delete(np.arange(len(y)), 5)),
}


@pytest.mark.parametrize("splitter", SPLITTERS)
@pytest.mark.parametrize("kind", ["ties", "floats"])
@pytest.mark.parametrize("n", [40, SMALL_TABLE + 1])
def test_the_table_equals_the_refit_loop(n, kind, splitter):
    X, y, groups = samples(n, kind)
    table, make = NeighborTable(X, y), SPLITTERS[splitter]
    for k in (1, 7, 4):
        slow = cross_validate(KNNClassifier(k), X, y, make(y, groups))
        assert_same(table.cross_validate(make(y, groups), k), slow)


@pytest.mark.parametrize("splitter", ["k_fold", "groups", "generator", "bootstrap"])
@pytest.mark.parametrize("n", [150, SMALL_TABLE + 1])
def test_accuracy_by_k_equals_one_loop_for_each_k(n, splitter):
    X, y, groups = samples(n)
    ks, make = [5, 1, 40, 2, 5], SPLITTERS[splitter]
    slow = [cross_validate(KNNClassifier(k), X, y, make(y, groups)).accuracy for k in ks]
    assert NeighborTable(X, y).accuracy_by_k(make(y, groups), iter(ks)).tolist() == slow


@pytest.mark.parametrize("n", [30, SMALL_TABLE + 1])
def test_k_can_be_the_whole_training_set(n):
    X, y, _ = samples(n)
    for splits, k in [(k_fold(y, 2), n // 2), (holdout(y, 20 / n), np.uint8(20))]:
        slow = cross_validate(KNNClassifier(k), X, y, splits)
        assert_same(NeighborTable(X, y).cross_validate(splits, k), slow)


@pytest.mark.parametrize(
    "y",
    [
        np.arange(300) % 2 == 0,
        np.arange(300) % 7 / 2,
        np.arange(300) - 5,
        (np.arange(300) % 4).astype(str).astype(object),
    ],
    ids=["bool", "floats", "300 classes", "objects"],
)
def test_any_labels_come_back_as_they_were(y):
    X, folds = samples(300)[0], k_fold(y, 3)
    slow = cross_validate(KNNClassifier(), X, y, folds)
    assert_same(NeighborTable(X, y).cross_validate(folds), slow)


@pytest.mark.parametrize(
    ("splits", "k"),
    [
        (k_fold(range(10), 2), 6),
        (Folds([0, 1, 1, 1, 2, 2, 2, 2, 2, 2]), 8),
        (repeated_k_fold(range(10), 3, 2), 7),
        (k_fold(range(10), 2), 0),
        (k_fold(range(10), 2), "4"),
        (holdout(range(10)), 2.0),
        (k_fold(range(11), 2), 0),
        ([holdout(range(10), 0.7), holdout(range(10), 0.3)], 4),
        ([], 1),
        (10, 1),
        (Split([0, 1], []), 1),
        (Split([0, 10], [2]), 1),
        (Split([0, 1], [-1]), 1),
        (Split([True, False], [2]), 1),
    ],
)
def test_errors_are_those_of_the_refit_loop(splits, k):
    X, y, _ = samples(10)
    with pytest.raises(ValueError) as slow:
        cross_validate(KNNClassifier(k), X, y, splits)
    with pytest.raises(ValueError) as fast:
        NeighborTable(X, y).cross_validate(splits, k)
    assert str(fast.value) == str(slow.value)


@pytest.mark.parametrize(
    ("ks", "message"),
    [
        ([], "one k or more"),
        (4, "one k or more"),
        ([3, 0], "whole number"),
        ([1, 6], "k=6 is more"),
    ],
)
def test_bad_ks_are_named(ks, message):
    X, y, _ = samples(10)
    with pytest.raises(ValueError, match=message):
        NeighborTable(X, y).accuracy_by_k(k_fold(y, 2), ks)


@pytest.mark.parametrize(("n", "depth"), [(40, 40), (SMALL_TABLE + 1, USUAL_DEPTH)])
def test_the_lists_can_be_read_but_not_changed(n, depth):
    X, y, _ = samples(n)
    neighbors = NeighborTable(X, y).neighbors
    distances = ((X[:, None] - X) ** 2).sum(axis=2)
    np.testing.assert_array_equal(neighbors, distances.argsort(kind="stable")[:, :depth])
    with pytest.raises(ValueError, match="read-only"):
        neighbors[0, 0] = 1


def test_changing_the_data_afterward_leaves_the_table_as_it_was():
    X, y, _ = samples(40)
    table, expected = NeighborTable(X, y), cross_validate(KNNClassifier(), X, y, k_fold(y))
    X[:], y[:] = 0, "一"
    assert_same(table.cross_validate(k_fold(y)), expected)


@pytest.mark.parametrize("n", [100, SMALL_TABLE + 1])
def test_one_search_serves_many_questions(monkeypatch, n):
    X, y, _ = samples(n, "floats")
    searches = []
    monkeypatch.setattr(
        "helpers.evaluation.table.nearest", lambda *task: searches.append(task) or nearest(*task)
    )
    table = NeighborTable(X, y)
    table.accuracy_by_k(k_fold(y, 5), range(1, 26))
    for splits in (leave_one_out(y), bootstrap(y, 5), repeated_k_fold(y, 10, 3), holdout(y)):
        table.cross_validate(splits)
    assert len(searches) == 1


def test_a_large_table_is_made_only_once_holdouts_would_cost_more(monkeypatch):
    X, y, _ = samples(SMALL_TABLE + 1, "floats")
    queries = []
    monkeypatch.setattr(
        "helpers.evaluation.table.nearest",
        lambda *task: queries.append(len(task[1])) or nearest(*task),
    )
    NeighborTable(X, y).cross_validate(holdout(y, 0.7, seed=seed) for seed in range(9))
    assert queries == [180, len(y)]
