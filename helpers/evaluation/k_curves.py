"""Experiments about k: the truth for every k, wrong labels, and the winner's score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.selection import TunedKNN, validation_curve
from helpers.evaluation.truth import Sample, draw_sample
from helpers.metrics import accuracy
from helpers.models.knn import vote
from helpers.models.search import nearest
from helpers.splits.k_fold import stratified_k_fold


def predict_by_k(X_train: NDArray, y_train: NDArray, X_test: NDArray, ks: Sequence[int]) -> NDArray:
    """`knn_predict` for each k, from one search: a (len(ks), len(X_test)) array of labels."""
    classes, codes = np.unique(y_train, return_inverse=True)  # numbers are quick to count
    voters = codes[nearest(X_train, X_test, max(ks))]
    return np.array([classes[vote(voters[:, :k])] for k in ks])


def truth_by_k(sample: Sample, ks: Sequence[int]) -> NDArray | None:
    """`sample.truth(k)` for each k. None if the truth is unknown."""
    if not sample.has_truth:
        return None
    answers = predict_by_k(sample.X, sample.y, sample.X_aside, ks)
    return np.array([accuracy(sample.y_aside, predicted) for predicted in answers])


def with_label_noise(sample: Sample, noise: float, seed: int = 0) -> Sample:
    """Give a share `noise` of the rows the label of another class, here and in the rows aside.

    Under one seed, more noise keeps the wrong labels of less noise, and adds to them.
    """
    classes, codes = np.unique(np.concatenate([sample.y, sample.y_aside]), return_inverse=True)
    rng, n = np.random.default_rng(seed), len(sample.y)
    others = (codes + rng.integers(1, max(2, len(classes)), len(codes))) % len(classes)
    wrong = [rng.permutation(size) < round(noise * size) for size in (n, len(sample.y_aside))]
    labels = classes[np.where(np.concatenate(wrong), others, codes)]
    return Sample(sample.X, labels[:n], sample.X_aside, labels[n:])


def tuning_scores(
    X: NDArray, y: NDArray, ks: Sequence[int], n: int, n_draws: int
) -> tuple[NDArray, NDArray, NDArray | None]:
    """For each of many samples of n rows: the winner's score, nested CV, and the winner's truth.

    A sample takes at most four fifths of the rows, so that the samples differ on little data too.
    """
    n = min(n, 4 * len(y) // 5)
    winners, nested, truths = [], [], []
    for seed in range(n_draws):
        sample = draw_sample(X, y, n, seed=seed)
        curve = validation_curve(sample.X, sample.y, ks)
        folds = stratified_k_fold(sample.y, 10, seed=seed)
        winners.append(curve.max())
        nested.append(cross_validate(TunedKNN(ks), sample.X, sample.y, folds).accuracy)
        truths.append(sample.truth(ks[int(curve.argmax())]))
    return np.array(winners), np.array(nested), None if None in truths else np.array(truths)
