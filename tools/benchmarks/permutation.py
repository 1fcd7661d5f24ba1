"""The permutation_test rows: stratified 10-fold on shuffled labels, against scikit-learn."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import permutation_test_score
from sklearn.neighbors import KNeighborsClassifier

from helpers import (
    Dataset,
    Folds,
    KNNClassifier,
    cross_validate,
    permutation_test,
    stratified_k_fold,
    vectorize,
)
from tools.benchmarks.timing import Row, at_its_best, race, timed

K = 4
N_PERMUTATIONS = 999
N_CHECKED = 3  # this many of the shuffles are also scored by refitting


def permutation_rows(data: Dataset, recipe: str, n: int = 1000) -> Iterator[Row]:
    """Both sides cross-validate on as many shuffles, which takes scikit-learn about a minute."""
    sample = data.sample(min(len(data), n))[0]
    X, y = vectorize(sample.images, recipe), np.unique(sample.labels, return_inverse=True)[1]
    folds = stratified_k_fold(y)
    ours = timed(lambda: permutation_test(X, y, folds, K, n_permutations=N_PERMUTATIONS))
    theirs = at_its_best(
        lambda jobs: permutation_test_score(
            KNeighborsClassifier(K), X, y, cv=folds, n_permutations=N_PERMUTATIONS, n_jobs=jobs
        )
    )
    same = [ours.result.score, *ours.result.scores[:N_CHECKED]] == by_refitting(X, y, folds)
    job = f"permutation_test, {N_PERMUTATIONS} shuffles"
    yield race(job, len(y), "scikit-learn", ours.seconds, theirs, target=200, same=same)


def by_refitting(X: NDArray, y: NDArray, folds: Folds) -> list[float]:
    """The real score, and those of the first shuffles."""
    rng = np.random.default_rng(0)
    orders = [np.arange(len(y)), *(rng.permutation(len(y)).argsort() for _ in range(N_CHECKED))]
    return [cross_validate(KNNClassifier(K), X[order], y, folds).accuracy for order in orders]
