"""The ROC curve and its summaries, against scikit-learn and against their definitions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from helpers.evaluation.roc import auc, average_precision, precision_and_recall, roc_curve

score = st.sampled_from([0, 0.25, 0.5, 1]) | st.floats(-1e6, 1e6)  # the first kind makes ties
scored_rows = st.tuples(
    st.lists(score, min_size=1, max_size=20), st.lists(score, min_size=1, max_size=20)
).flatmap(
    lambda sides: st.permutations([(True, s) for s in sides[0]] + [(False, s) for s in sides[1]])
)


def columns(rows):
    return [np.array(column) for column in zip(*rows, strict=True)]


@given(scored_rows.map(columns))
def test_the_curves_and_their_summaries_match_scikit_learn(pair):
    theirs = metrics.roc_curve(*pair, drop_intermediate=False)
    for ours, expected in zip(roc_curve(*pair), theirs, strict=True):
        assert ours.tolist() == expected.tolist()
    theirs = metrics.precision_recall_curve(*pair)[:2]
    for ours, expected in zip(precision_and_recall(*pair), theirs, strict=True):
        assert ours == pytest.approx(expected[-2::-1])
    assert auc(*pair) == pytest.approx(metrics.roc_auc_score(*pair))
    assert average_precision(*pair) == pytest.approx(metrics.average_precision_score(*pair))


@given(scored_rows.map(columns))
def test_auc_is_the_share_of_pairs_that_the_positive_row_wins(pair):
    actual, scores = pair
    lead = np.sign(scores[actual][:, None] - scores[~actual])
    assert auc(actual, scores) == pytest.approx(np.mean((lead + 1) / 2))


def test_one_score_for_all_gives_a_half_and_the_prevalence():
    actual = np.arange(50) < 2
    assert auc(actual, np.zeros(50)) == 0.5
    assert average_precision(actual, np.zeros(50)) == 0.04


def test_many_distinct_scores_need_no_table_of_pairs():
    rng = np.random.default_rng(0)
    actual = rng.random(200_000) < 0.3
    scores = rng.normal(actual)
    assert auc(actual, scores) == pytest.approx(metrics.roc_auc_score(actual, scores))


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda values: np.array(values, dtype=np.uint8),
        lambda values: np.array(values, dtype=float)[:, None],
        lambda values: pd.Series(values, index=[3, 2, 1, 0], dtype="Int64"),
    ],
)
def test_ones_and_zeros_may_come_in_any_form(form):
    assert auc(form([1, 0, 1, 0]), form([3, 0, 2, 2])) == 0.875


@pytest.mark.parametrize("function", [roc_curve, auc, average_precision])
@pytest.mark.parametrize(
    ("actual", "scores", "says"),
    [
        ([True, True], [0.1, 0.2], "True in every row"),
        ([0, 0], [0.1, 0.2], "False in every row"),
        (["ill", "well"], [0.1, 0.2], "as in y == 'well'"),
        (["0", "1"], [0.1, 0.2], "as in y == '1'"),
        ([1, 2], [0.1, 0.2], "as in y == 2"),
        ([0.1, 0.2], [0, 1], "must be True or False"),
        ([0, np.nan], [0.1, 0.2], "actual holds NaN"),
        ([0, 1], [0.1, np.nan], "scores holds NaN, None or infinity, first in row 1"),
        ([0, 1], [0.1, np.inf], "scores holds NaN, None or infinity"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], r"predict_proba\(X\)\[:, 1\]"),
        ([0, 1], ["well", "ill"], "scores must be numbers"),
        ([0, 1], [0.1, 0.2, 0.3], "lengths must match"),
        ([], [], "one value per sample"),
    ],
)
def test_bad_input_is_explained(function, actual, scores, says):
    with pytest.raises(ValueError, match=says):
        function(actual, scores)
