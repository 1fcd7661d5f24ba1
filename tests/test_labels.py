"""Every function that takes labels treats gaps, mixtures and measurements alike."""

import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier

import helpers as h

X = np.arange(8).reshape(4, 2)
IMAGES = [np.zeros((2, 2), np.uint8)] * 4
TAKERS = {
    "accuracy": lambda y: h.accuracy(y, y),
    "f1": lambda y: h.f1(y, y),
    "knn_predict": lambda y: h.knn_predict(X, y, X, k=1),
    "table": lambda y: h.NeighborTable(X, y),
    "loop": lambda y: h.cross_validate(DummyClassifier(), X, y, h.Folds([0, 1, 0, 1])),
    "stratified": lambda y: h.stratified_k_fold(y, 2),
    "groups": lambda y: h.group_k_fold(y, 2),
    "labels": lambda y: h.Dataset(IMAGES, y),
    "writers": lambda y: h.Dataset(IMAGES, list("aabb"), y),
}
takers = pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)


def with_gaps():
    for gap in (None, np.nan, np.float32("nan"), pd.NA, pd.NaT, Decimal("nan")):
        for values in (["a", "b", gap, "a"], [1, 2, gap, 1]):
            yield from (values, np.array(values, dtype=object), pd.Series(values, dtype=object))
    for dtype in ("string", "category"):
        yield pd.Series(["a", "b", None, "a"], dtype=dtype)
    for dtype in ("Int64", "Float64", "boolean", "category", "datetime64[ns]"):
        yield pd.Series([1, 0, None, 1], dtype=dtype)
    yield ["a", "b", "", "a"]
    yield np.array(["a", "b", None, "a"], dtype=np.dtypes.StringDType(na_object=None))
    yield np.ma.masked_equal([1, 2, -1, 1], -1)


@takers
def test_a_gap_is_never_a_class(take):
    for y in with_gaps():
        with pytest.raises(ValueError, match="first in row 2"):
            take(y)


@takers
@pytest.mark.parametrize("wrap", [list, tuple, pd.Series])
@pytest.mark.parametrize("y", [[1, 2, "1", 2], ["a", "b", True, "a"], ["a", "b", b"a", "a"]])
def test_a_mixture_is_refused_by_row(take, wrap, y):
    with pytest.raises(ValueError, match="mixes .* row 2 is"):
        take(wrap(y))


@pytest.mark.parametrize(
    "actual",
    [
        [1, 0, 0, 1],
        [1.0, 0, False, True],
        pd.Series([1, 0, 0, 1], dtype="Int64", index=[3, 2, 1, 0]),
        pd.Series([1, 0.0, 0, np.int8(1)], dtype=object),
        pd.Series([1, 0, 0, 1], dtype="category"),
        pd.DataFrame({"label": [1, 0, 0, 1]}),
    ],
)
def test_numbers_in_any_container_score_alike(actual):
    assert h.accuracy(actual, [1, 0, 1, 1]) == 0.75
    assert h.confusion_matrix(actual, np.array([[1], [0], [1], [1]])).tolist() == [[1, 1], [0, 2]]


def test_one_number_written_two_ways_is_one_class_of_a_data_set():
    assert len(set(h.Dataset(IMAGES, [1, 1.0, 2, 2.0]).labels)) == 2


def test_a_few_grades_are_classes():
    grades = [0.5, 1.5, 1.5, 2]
    assert h.knn_predict(X, grades, X, k=1).tolist() == grades
    assert h.f1(grades, grades, "macro") == 1


@pytest.mark.parametrize("metric", [h.f1, h.recall, h.confusion_matrix, h.chance_accuracy])
@pytest.mark.parametrize(
    ("y", "says"),
    [
        (np.linspace(0, 1, 40_000), "continuous"),
        (np.arange(40_000), "limit is 10,000"),
        (np.arange(40_000).astype("U5"), "limit is 10,000"),
    ],
)
def test_measurements_and_ids_are_refused_before_a_matrix_is_made(metric, y, says):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=says):
            metric(y, y)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_knn_and_accuracy_refuse_measurements():
    y = np.linspace(0, 1, 50)
    for job in (h.KNNClassifier().fit, h.NeighborTable, h.accuracy):
        with pytest.raises(ValueError, match="continuous"):
            job(y[:, None], y)


def test_probabilities_are_not_predicted_labels():
    with pytest.raises(ValueError, match="probabilities"):
        h.accuracy([0, 1, 1], [0, 0.75, 1])
