"""Splits that would give a wrong score are refused, by the loop and the table alike."""

import copy
import pickle

import numpy as np
import pytest

import helpers as h

X = np.random.default_rng(0).normal(size=(40, 3))
Y = np.arange(40) % 2
ROWS = np.arange(40)
EVALUATIONS = {
    "loop": lambda splits: h.cross_validate(h.KNNClassifier(1), X, Y, splits),
    "table": lambda splits: h.NeighborTable(X, Y).cross_validate(splits, 1),
    "by k": lambda splits: h.NeighborTable(X, Y).accuracy_by_k(splits, [1]),
    "press": lambda splits: h.press_curve(X, Y, "pls", 1, splits),
}


@pytest.mark.parametrize("evaluate", EVALUATIONS.values(), ids=EVALUATIONS)
@pytest.mark.parametrize(
    ("splits", "says"),
    [
        (h.Split(ROWS, ROWS), r"Row 0 is on both sides of split 1 \(40 in all\)"),
        ([(ROWS[:20], ROWS[20:]), (ROWS[:21], ROWS[20:])], "Row 20 is on both sides of split 2"),
        (h.holdout(Y)._replace(train=ROWS), "both sides"),
        (h.Split(1 * (ROWS < 30), 1 * (ROWS >= 30)), "mask"),
        (h.Split(1 * (ROWS < 30), ROWS[30:]), "mask"),
        (h.Split(ROWS[10:], np.uint8(ROWS < 10)), "mask"),
        (h.Split(ROWS < 30, ROWS >= 30), "row numbers"),
        (h.holdout(Y[:30]), "made for 30"),
        (h.stratified_holdout(Y[:30]), "made for 30"),
        (h.bootstrap(Y[:30], 3), "made for 30"),
        (list(h.k_fold(Y[:30])), "made for 30"),
        (h.repeated_k_fold(Y[:30], 2, 2)[1:], "made for 30"),
        (pickle.loads(pickle.dumps(h.holdout(Y[:30]))), "made for 30"),
        (copy.deepcopy(h.holdout(Y[:30])), "made for 30"),
        (h.holdout(range(41)), "made for 41"),
        ([1, 2], "single split"),
    ],
)
def test_a_bad_split_is_refused(evaluate, splits, says):
    with pytest.raises(ValueError, match=says):
        evaluate(splits)


def test_a_split_made_by_hand_may_leave_rows_out():
    result = EVALUATIONS["loop"](h.Split(ROWS[:2], ROWS[2:10]))
    assert result.tested.tolist() == list(range(2, 10))


def test_a_bootstrap_round_that_draws_only_rows_0_and_1_is_no_mask():
    rounds = h.bootstrap(Y[:3], 20)
    assert any(train.max() <= 1 for train, _ in rounds)
    assert len(h.cross_validate(h.KNNClassifier(1), X[:3], Y[:3], rounds).fold_sizes) == 20
