import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from helpers import accuracy, confusion_matrix, f1, precision, recall
from helpers.metrics import balanced_accuracy

label = st.sampled_from(["a", "bb", "一", "10"])
answers = st.lists(st.tuples(label, label), min_size=1, max_size=40).map(lambda p: np.array(p).T)


@pytest.mark.filterwarnings("ignore:A single label")
@given(answers)
def test_accuracy_and_matrix_match_scikit_learn(pair):
    assert accuracy(*pair) == metrics.accuracy_score(*pair)
    assert np.array_equal(confusion_matrix(*pair), metrics.confusion_matrix(*pair))


@pytest.mark.parametrize("average", [None, "macro", "weighted"])
@given(answers)
def test_precision_recall_and_f1_match_scikit_learn(average, pair):
    theirs = metrics.precision_recall_fscore_support(*pair, average=average, zero_division=0)
    for metric, expected in zip((precision, recall, f1), theirs[:3], strict=True):
        assert metric(*pair, average) == pytest.approx(expected)


@pytest.mark.parametrize("metric", [accuracy, confusion_matrix, f1])
@pytest.mark.parametrize(
    ("actual", "predicted", "says"),
    [
        ([1, 2], [1], "actual has 2, predicted has 1"),
        ([1, 2], ["1", "2"], "text and the other numbers"),
        ([1, np.nan], [1, 2], "NaN"),
        ([], [], "flat list"),
    ],
)
def test_bad_answers_are_named(metric, actual, predicted, says):
    with pytest.raises(ValueError, match=says):
        metric(actual, predicted)


def test_an_unknown_average_is_named():
    with pytest.raises(ValueError, match="macro"):
        f1([1], [1], "mean")


@pytest.mark.filterwarnings("ignore:A single label", "ignore:y_pred contains classes not in")
@given(answers)
def test_balanced_accuracy_matches_scikit_learn(pair):
    assert balanced_accuracy(*pair) == pytest.approx(metrics.balanced_accuracy_score(*pair))


def test_a_class_that_is_only_predicted_does_not_count_in_balanced_accuracy():
    assert balanced_accuracy(list("aabb"), list("acbb")) == 0.75
