"""Splits that test a row more than once: repeated K-fold and the bootstrap."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import check_count
from helpers.labels import as_labels
from helpers.language import say
from helpers.splits.folds import RepeatedFolds, Split
from helpers.splits.k_fold import k_fold, stratified_k_fold


def repeated_k_fold(
    y: ArrayLike, n_folds: int, n_repeats: int, *, stratified: bool = False, seed: int = 0
) -> RepeatedFolds:
    """K-fold, `n_repeats` times over, with a new shuffle each time.

    >>> len(repeated_k_fold(list("aabbaabb"), n_folds=4, n_repeats=3))
    12
    """
    check_count("n_repeats", n_repeats)
    splitter = stratified_k_fold if stratified else k_fold
    seeds = np.random.default_rng(seed).integers(2**63, size=n_repeats)
    return RepeatedFolds(splitter(y, n_folds, seed=each) for each in seeds)


def bootstrap(y: ArrayLike, n_rounds: int, *, seed: int = 0) -> list[Split]:
    """Each round trains on n rows drawn with replacement, and tests on the rows never drawn.

    >>> bootstrap(list("abcde"), n_rounds=1)
    [Split(train=array([1, 1, 2, 3, 4]), test=array([0]))]
    """
    n = len(as_labels(y))
    check_count("n_rounds", n_rounds)
    check_n_samples(n)
    rng = np.random.default_rng(seed)
    rounds: list[Split] = []
    while len(rounds) < n_rounds:
        drawn = rng.integers(n, size=n)
        out_of_bag = np.flatnonzero(np.bincount(drawn, minlength=n) == 0)
        if len(out_of_bag) > 0:  # a round with nothing to test on is drawn again
            rounds.append(Split(train=np.sort(drawn), test=out_of_bag).made_for(n))
    return rounds


def check_n_samples(n: int) -> None:
    check_count(say("The number of samples"), n, smallest=2)
