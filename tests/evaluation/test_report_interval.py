import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import KNNClassifier, Table, make_report, wilson_interval
from helpers.evaluation.reporting.interval import CV_FACTOR, score_interval

DESIGNS = {
    "rows": [1] * 100,
    "five groups": [20] * 5,
    "thirty groups": [4] * 30,
    "uneven groups": [50, 25, 12, 6, 6, 4, 3, 2, 1, 1],
}


@pytest.mark.parametrize("design", DESIGNS)
def test_on_noise_the_interval_holds_the_truth_and_the_verdict_is_seldom_better(design):
    who, reports = np.repeat(np.arange(len(DESIGNS[design])), DESIGNS[design]), []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(who.max() + 1, 5))[who] + rng.normal(0, 0.3, (len(who), 5))
        if np.ptp(y := rng.integers(2, size=who.max() + 1)[who]):
            table = Table(pd.DataFrame(X), y, None if design == "rows" else who, keep=range(5))
            reports.append(make_report(table, model=KNNClassifier(3)))
    assert np.mean([each.interval.low <= 0.5 <= each.interval.high for each in reports]) >= 0.92
    assert np.mean(["no better" not in each.lines["Baseline"] for each in reports]) <= 0.05


@given(st.integers(1, 500), st.floats(0, 1))
def test_on_rows_it_is_wilsons_and_under_cv_at_most_half_as_wide_again(n, share):
    correct, weights = np.arange(n) < share * n, np.ones(n)
    wilson = wilson_interval(int(correct.sum()), n)
    assert score_interval(correct, weights, 1) == pytest.approx(wilson)
    assert 1 <= np.ptp(score_interval(correct, weights, CV_FACTOR)) / np.ptp(wilson) <= 1.5


@pytest.mark.parametrize("sizes", [*DESIGNS.values(), [300, 30], [9] * 3])
@pytest.mark.parametrize("by_group", [False, True])
def test_one_more_mistake_raises_neither_end(sizes, by_group):
    groups, rng = np.repeat(np.arange(len(sizes)), sizes), np.random.default_rng(0)
    turn = np.arange(len(groups)) if by_group else rng.permutation(len(groups))
    ends = [
        score_interval(turn >= n_wrong, np.ones(len(groups)), CV_FACTOR, groups, groups % 2)
        for n_wrong in [*range(12), *range(12, len(groups) + 1, 7)]
    ]
    assert np.diff(ends, axis=0).max() <= 1e-12 and ends[0].low > ends[-1].low


@pytest.mark.parametrize("n_groups", [6, 30])
def test_on_a_test_set_it_holds_the_truth_where_wilsons_does_not(n_groups):
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(n_groups), 20)
    draws = [rng.random(len(groups)) < rng.beta(1.5, 0.5, n_groups)[groups] for _ in range(500)]
    ones = np.ones(len(groups))
    by_group = np.array([score_interval(each, ones, 1, groups, groups % 2) for each in draws])
    by_row = np.array([wilson_interval(int(correct.sum()), len(groups)) for correct in draws])
    covered = [np.mean((low <= 0.75) & (0.75 <= high)) for low, high in (by_group.T, by_row.T)]
    assert 0.92 <= covered[0] <= 0.995 and covered[1] < 0.6
