"""What lesson 14 says, over many samples."""

import numpy as np
import pytest

from helpers import (
    NeighborTable,
    compare,
    corrected_interval,
    draw_sample,
    holdout,
    load_dataset,
    mcnemar,
    permutation_test,
    repeated_k_fold,
    stratified_k_fold,
    vectorize,
)
from helpers.evaluation.comparison import naive_compare, t_test
from helpers.evaluation.rivals import simulate_clients, with_gap
from helpers.explorers.is_it_better import explore_gap, judge


@pytest.fixture(scope="module")
def by_size(digits):
    counts = {50: 100, 100: 300, 200: 60, 400: 40}
    return {n: simulate_clients(*digits, n, count) for n, count in counts.items()}


@pytest.fixture(scope="module")
def coin_p_values(digits):
    """100 teams, each with its own 30 images and 20 tries."""
    teams = []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        X = rng.choice(digits[0], 30, replace=False)
        tries = [(coins, stratified_k_fold(coins)) for coins in rng.integers(2, size=(20, 30))]
        teams.append([permutation_test(X, *each, n_permutations=399).p_value for each in tries])
    return np.array(teams)


@pytest.fixture(scope="module")
def recipes(digits):
    """For each of 40 samples of 200 images, the tables for "strokes" and for "pixels"."""
    pixels, y = digits
    strokes = vectorize(load_dataset("digits").images, "strokes")
    samples = [np.random.default_rng(seed).permutation(len(y))[:200] for seed in range(40)]
    return [[NeighborTable(X[rows], y[rows]) for X in (strokes, pixels)] for rows in samples]


def power(clients, gap):
    return judge(with_gap(clients, gap)).n_corrected / len(clients)


def test_thirty_digits_beat_their_shuffles_of_which_the_luckiest_score_far_more(digits):
    samples = [draw_sample(*digits, 30, seed=seed) for seed in range(40)]
    tests = [permutation_test(each.X, each.y, stratified_k_fold(each.y)) for each in samples]
    assert np.mean([test.scores for test in tests]) == pytest.approx(0.1, abs=0.025)
    assert all(test.scores.max() > 2 * test.scores.mean() for test in tests)
    assert np.mean([test.score > test.scores.max() for test in tests]) > 0.6


def test_coin_tosses_raise_false_alarms_about_as_often_as_promised(coin_p_values):
    assert 0.025 < np.mean(coin_p_values <= 0.05) < 0.06


def test_many_shuffles_tie_with_the_real_score_which_makes_the_test_cautious(digits):
    with_ties, without = [], []
    for rng in map(np.random.default_rng, range(300)):
        X, coins = rng.choice(digits[0], 30, replace=False), rng.integers(2, size=30)
        test = permutation_test(X, coins, stratified_k_fold(coins), n_permutations=399)
        with_ties.append(test.p_value)
        without.append((1 + np.sum(test.scores > test.score)) / 400)
    assert np.mean(with_ties) - np.mean(without) > 0.05
    assert np.mean(np.array(with_ties) <= 0.05) < np.mean(np.array(without) <= 0.05)


def test_many_teams_get_a_false_alarm_and_bonferroni_restores_the_promise(coin_p_values):
    best = coin_p_values.min(axis=1)
    assert 0.4 < np.mean(best <= 0.05) < 0.75
    assert np.mean(best <= 0.05 / 20) < 0.1


def test_the_rivals_are_equal(by_size):
    gaps = [client.truth_a - client.truth_b for client in by_size[100]]
    assert abs(np.mean(gaps)) < 0.003 < np.std(gaps)


def test_the_naive_test_crowns_either_rival_about_half_the_time_and_to_no_purpose(by_size):
    verdicts = [(naive_compare(client.a, client.b), client) for client in by_size[100]]
    crowned = [(np.sign(each.difference), client) for each, client in verdicts if each.significant]
    assert 0.4 < len(crowned) / len(verdicts) < 0.6
    assert 0.35 < np.mean([sign > 0 for sign, _ in crowned]) < 0.65
    again = [sign * (client.truth_a - client.truth_b) > 0 for sign, client in crowned]
    assert 0.35 < np.mean(again) < 0.65


def test_more_images_do_not_cure_the_naive_test_and_the_corrected_one_is_cautious(by_size):
    verdicts = {n: judge(clients) for n, clients in by_size.items()}
    assert all(0.3 < each.n_naive / len(each.corrected) < 0.7 for each in verdicts.values())
    assert verdicts[100].n_corrected / len(by_size[100]) < 0.035


@pytest.mark.parametrize("gap", [0.04, 0.1])
def test_jamming_opens_the_gap_that_was_asked_for_and_the_intervals_hold_it(by_size, gap):
    found = judge(with_gap(by_size[100], gap)).corrected
    assert np.mean([each.difference for each in found]) == pytest.approx(gap, abs=0.006)
    assert np.mean([each.interval.low <= gap <= each.interval.high for each in found]) > 0.92


def test_a_hundred_images_find_only_large_gaps(by_size):
    assert power(by_size[100], 0.04) < 0.25
    assert power(by_size[100], 0.06) < 0.4 < 0.5 < power(by_size[100], 0.1)


def test_a_gap_of_four_hundredths_takes_about_400_images(by_size):
    assert power(by_size[200], 0.04) < 0.5 < power(by_size[400], 0.04)
    few, many = (judge(with_gap(by_size[n], 0.04)).corrected for n in (100, 400))
    widths = [np.mean([np.ptp(each.interval) for each in found]) for found in (few, many)]
    assert widths[1] < widths[0] / 2


def test_the_explorer_offers_no_gap_that_is_more_than_b_has_to_lose():
    X, y = np.random.default_rng(0).random((600, 3)), np.arange(600) % 20  # the truth is 0.05
    explorer = explore_gap([simulate_clients(X, y, 50, n_clients=10)])
    assert explorer.controls["true_gap"].options == (0, 0.02, 0.04)


def test_the_intervals_overlap_and_yet_pairing_finds_the_gap(recipes):
    overlap, found, canceled = [], [], []
    for seed, tables in enumerate(recipes):
        splits = repeated_k_fold(tables[0].y, 10, 10, seed=seed)
        a, b = (table.cross_validate(splits) for table in tables)
        own_a, own_b = (corrected_interval(each.fold_scores, 10) for each in (a, b))
        paired = compare(a, b, 10)
        overlap.append(own_a.low < own_b.high)
        found.append(paired.significant and paired.difference > 0)
        canceled.append(np.ptp(paired.interval) < np.hypot(np.ptp(own_a), np.ptp(own_b)))
    assert np.mean(overlap) > 0.75
    assert np.mean(found) > 0.65
    assert np.mean(canceled) > 0.9


def test_sixty_test_images_mostly_miss_that_gap(recipes):
    p_values = []
    for tables in recipes:
        for seed in range(5):
            a, b = (table.cross_validate(holdout(table.y, 0.7, seed=seed)) for table in tables)
            p_values.append(mcnemar(a.actual, a.predictions, b.predictions))
    assert 0.05 < np.mean(np.array(p_values) <= 0.05) < 0.4


def test_the_numbers_worked_by_hand():
    differences = np.full(100, 0.03)
    assert t_test(differences, 0.09 * np.sqrt(1 / 100)).significant
    assert t_test(differences, 0.09 * np.sqrt(1 / 100 + 1 / 9)).p_value > 0.3
    for counts, p in [([80, 7, 1, 12], 0.07), ([172, 6, 2, 20], 0.289)]:
        a, b = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
        assert round(mcnemar(np.ones_like(a), a, b), 3) == p
