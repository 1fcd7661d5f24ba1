import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from helpers import KNNClassifier, cross_validate, draw_sample, k_fold, stratified_k_fold
from helpers.evaluation.k_curves import truth_by_k, tuning_scores, with_label_noise
from helpers.evaluation.selection import TunedKNN, best_k, validation_curve

ODD_KS = [1, 3, 5, 9, 15]  # with two classes no vote ties, so scikit-learn must agree


def blobs(n, seed=0):
    y = np.arange(n) % 2
    return np.random.default_rng(seed).normal(size=(n, 3)) + y[:, None] / 2, y


def test_the_curve_is_the_refit_loop_for_each_k():
    X, y = blobs(63)
    loop = [cross_validate(KNNClassifier(k), X, y, stratified_k_fold(y)).accuracy for k in ODD_KS]
    assert validation_curve(X, y, ODD_KS).tolist() == loop


@pytest.mark.parametrize("seed", range(2))
def test_nested_cv_agrees_with_a_grid_search_in_each_split(seed):
    X, y = blobs(60, seed)
    folds, expected = k_fold(y, 3), []
    for train, test in folds:
        inner = list(stratified_k_fold(y[train]))  # equal folds, so the mean is the pooled score
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ODD_KS}, cv=inner)
        expected += search.fit(X[train], y[train]).predict(X[test]).tolist()
    assert cross_validate(TunedKNN(ODD_KS), X, y, folds).predictions.tolist() == expected


def test_of_equal_scores_the_first_k_wins():
    X, y = blobs(40)
    X = X + 100 * y[:, None]
    assert (best_k(X, y, [3, 5]), best_k(X, y, [5, 3])) == (3, 5)


@pytest.mark.parametrize(
    ("n", "ks", "says"), [(20, [], "one k or more"), (20, [19], "k=19"), (8, [1], "n_folds=10")]
)
def test_an_impossible_choice_is_refused(n, ks, says):
    with pytest.raises(ValueError, match=says):
        TunedKNN(ks).fit(*blobs(n))


def test_truth_by_k_is_the_truth_for_each_k():
    X, y = blobs(700)
    y[-20:] = 7
    sample = draw_sample(X, y, 30)
    assert truth_by_k(sample, range(1, 9)).tolist() == [sample.truth(k) for k in range(1, 9)]
    assert truth_by_k(draw_sample(X, y, 600), [1]) is None


def test_label_noise_changes_exactly_its_share_and_only_adds(digits):
    sample = draw_sample(*digits, 200)
    some, more = with_label_noise(sample, 0.1), with_label_noise(sample, 0.3)
    assert [np.sum(each.y != sample.y) for each in (some, more)] == [20, 60]
    assert np.mean(more.y_aside != sample.y_aside) == pytest.approx(0.3)
    assert np.array_equal(more.y[some.y != sample.y], some.y[some.y != sample.y])
    assert np.array_equal(with_label_noise(sample, 0).y, sample.y)


def test_tuning_scores_have_no_truth_on_little_data():
    X, y = blobs(40)
    winners, nested, truths = tuning_scores(X, y, ODD_KS, n=100, n_draws=2)
    for seed in range(2):  # four fifths each, or all the samples would be the same
        sample = draw_sample(X, y, 32, seed=seed)
        folds = stratified_k_fold(sample.y, seed=seed)
        assert winners[seed] == validation_curve(sample.X, sample.y, ODD_KS).max()
        assert nested[seed] == cross_validate(TunedKNN(ODD_KS), sample.X, sample.y, folds).accuracy
    assert truths is None
