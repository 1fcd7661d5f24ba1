import numpy as np
import pytest

from helpers import (
    DataError,
    Dataset,
    KNNClassifier,
    cross_validate,
    stratified_group_k_fold,
)
from helpers.evaluation.report import make_report
from helpers.labels import numbered


def clusters(sizes, spread=0.1):
    """Rows in one cluster a class, and their labels."""
    y = np.repeat(np.arange(len(sizes)), sizes)
    return y[:, None] + np.random.default_rng(0).normal(0, spread, (len(y), 2)), y


def report_on(X, y, writers=None):
    return make_report(Dataset([np.zeros((1, 1), np.uint8)] * len(y), y, writers), X)


@pytest.mark.parametrize(
    ("sizes", "method"),
    [
        ([2, 2], "k=1, scored by stratified 4-fold"),
        ([2] * 150, "k=1, scored by stratified 10-fold"),
        ([5, 5, 5], "k=4, scored by stratified 10-fold"),
        ([2400] * 10, "k=4, scored by stratified 10-fold"),
    ],
)
def test_the_method_suits_the_size_so_that_separate_classes_score_1(sizes, method):
    report = report_on(*clusters(sizes))
    assert method in report.lines["Method"]
    assert report.result.accuracy == 1
    assert sorted(report.result.tested) == list(range(sum(sizes)))
    assert str(report.interval) in repr(report) and report.interval.high == 1


def test_several_writers_are_tested_as_strangers():
    (X, y), writers = clusters([60, 60], spread=0.7), np.arange(120) % 12
    report = report_on(X, y, writers)
    folds = stratified_group_k_fold(y, numbered(writers), 10)
    expected = cross_validate(KNNClassifier(), X, y, folds)
    assert sorted(report.result.mistakes) == sorted(expected.mistakes)
    scores = [expected.correct[writers[expected.tested] == each].mean() for each in range(12)]
    assert f"12, who score from {min(scores):.3f} to {max(scores):.3f}" in report.lines["Writers"]
    for writer, score in enumerate(scores):
        assert f"{writer}\N{NO-BREAK SPACE}{score:.3f}" in report.lines["Writers"]
    assert np.ptp(report.interval) > np.ptp(report_on(X, y).interval)


def test_a_writer_with_two_images_can_be_the_whole_training_set():
    X, y = clusters([30, 30])
    report = report_on(X, y, ["guest"] + ["me"] * 58 + ["guest"])
    assert "k=1, scored by 2 folds by writer" in report.lines["Method"]


@pytest.mark.parametrize(("writers", "says"), [(None, "not recorded"), (["me"] * 12, "only one")])
def test_without_several_writers_nothing_is_promised_for_others(writers, says):
    words = report_on(*clusters([6, 6]), writers).lines["Writers"]
    assert says in words and "others may do worse" in words


def test_a_class_of_one_counts_as_a_mistake_and_is_named():
    report = report_on(*clusters([8, 8, 1]))
    assert report.result.mistakes.tolist() == [16]
    assert report.lines["Too few"].startswith("2. ") and "1 of the mistakes" in repr(report.lines)


def test_a_class_by_one_writer_is_named_too():
    report = report_on(*clusters([8, 8, 3]), ["a", "b"] * 8 + ["a"] * 3)
    assert "3 of the mistakes" in report.lines["Too few"]
    assert report.lines["Too few"].startswith("2 (only by a). ")
    assert report.lines["Classes"] == "0, 1, 2"


def test_copies_and_blanks_change_nothing_and_rows_keep_their_numbers():
    X, y = clusters([20, 20], spread=1)
    clean = report_on(X, y)
    dirty = report_on(np.vstack([[0, 0], X, X, X]), np.concatenate([[1], y, y, y]))
    assert dirty.lines["Accuracy"] == clean.lines["Accuracy"]
    assert dirty.result.mistakes.tolist() == (clean.result.mistakes + 1).tolist() != []
    assert dirty.lines["Left out"].startswith("81 more") and "Left out" not in clean.lines


def test_a_copy_under_another_label_shows_as_a_mistake():
    X, y = clusters([8, 8])
    report = report_on(np.vstack([X, X[0]]), np.append(y, 1))
    assert report.result.mistakes.tolist() == [16] and "Left out" not in report.lines


@pytest.mark.parametrize(("X", "y"), [clusters([9]), (np.zeros((4, 2)), [0, 0, 1, 1])])
def test_fewer_than_two_classes_are_refused(X, y):
    with pytest.raises(DataError, match="at least two classes"):
        report_on(X, y)
