import numpy as np
import pytest

from helpers import KNNClassifier, cross_validate, draw_sample, holdout
from helpers.exercises.holdout import check_luck, check_my_holdout, check_one_mistake


def shuffled(n, seed):
    return np.random.default_rng(seed).permutation(n)


def cut(order, count):
    return order[:count], order[count:]


@pytest.mark.parametrize(
    ("answer", "says"),
    [(0.04, "Correct"), (1 / 250, "all 250"), (4, "percent"), ("a bit", "numbers"), (0.5, "Count")],
)
def test_one_mistake(answer, says):
    assert says in repr(check_one_mistake(answer))


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (lambda n, size, seed: holdout(range(n), size, seed=seed), "Correct"),
        (lambda n, size, seed: cut(list(shuffled(n, seed)), round(n * size)), "Correct"),
        (lambda n, size, seed: cut(shuffled(n, seed), int(n * size)), "round()"),
        (lambda n, size, seed: cut(np.arange(n), round(n * size)), "not shuffled"),
        (lambda n, size, seed: cut(shuffled(n, 0), round(n * size)), "Pass `seed`"),
        (lambda n, size, seed: cut(shuffled(n, None), round(n * size)), "same seed"),
        (lambda n, size, seed: cut(shuffled(n, seed), round(n * size))[::-1], "swapped"),
        (lambda n, size, seed: (range(7), range(6, n)), "both sides"),
        (lambda n, size, seed: (range(7), range(8, n)), "exactly once"),
        (lambda n, size, seed: shuffled(n, seed), "two things"),
    ],
)
def test_my_holdout(answer, says):
    assert says in repr(check_my_holdout(answer))


def test_luck_where_every_seed_scores_the_same():
    y = np.arange(50) % 2
    assert "no luck to pick from" in repr(check_luck(0, y[:, None], y))


def test_luck(digits):
    sample = draw_sample(*digits, 200)
    splits = [holdout(sample.y, 0.8, seed=seed) for seed in range(20)]
    scores = cross_validate(KNNClassifier(), sample.X, sample.y, splits).fold_scores
    for answer, says in [
        (round(scores.max() - scores.mean(), 3), "Correct"),
        (scores.max(), "best score itself"),
        (np.ptp(scores), "minus the worst"),
        (0, "own seed"),
    ]:
        assert says in repr(check_luck(answer, sample.X, sample.y))
