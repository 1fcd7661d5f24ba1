"""Confidence intervals for an accuracy: from one test set, or from the scores of many folds."""

import math
from numbers import Real
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_count
from helpers.language import say


class Interval(NamedTuple):
    """A range of accuracies. It prints as a report would give it.

    >>> print(Interval(0.7, 0.925))
    0.700 to 0.925
    """

    low: float
    high: float

    def __str__(self) -> str:
        return say("{low:.3f} to {high:.3f}", low=self.low, high=self.high)


def wilson_interval(n_right: int, n_tested: int, confidence: float = 0.95) -> Interval:
    """The accuracies that could plausibly give `n_right` right answers in `n_tested` tests.

    Each test must be of a different row. Never add up the counts of repeated splits.

    >>> print(wilson_interval(20, 20))
    0.839 to 1.000
    """
    check_tally(n_right, n_tested)
    z = z_multiplier(confidence)  # 1.96 for 95%
    n_wrong = n_tested - n_right
    center = (n_right + z**2 / 2) / (n_tested + z**2)
    margin = z * math.sqrt(n_right / n_tested * n_wrong + z**2 / 4) / (n_tested + z**2)
    return around(center, margin)


def naive_interval(fold_scores: ArrayLike, confidence: float = 0.95) -> Interval:
    """The textbook interval for a mean. It takes the scores to be independent, and they are not.

    >>> print(naive_interval([0.7, 0.8, 0.8, 0.8, 0.9]))
    0.712 to 0.888
    """
    scores = as_scores(fold_scores)
    error = math.sqrt(scores.var(ddof=1) / len(scores))
    return around(scores.mean(), t_multiplier(len(scores) - 1, confidence) * error)


def corrected_interval(fold_scores: ArrayLike, n_folds: int, confidence: float = 0.95) -> Interval:
    """Nadeau and Bengio's interval, for the scores of K-fold, run once or repeated.

    >>> print(corrected_interval([0.7, 0.8, 0.8, 0.8, 0.9], n_folds=5))
    0.668 to 0.932
    """
    scores = as_scores(fold_scores)
    check_whole_repeats(len(scores), n_folds)
    test_per_train = 1 / (n_folds - 1)  # one fold tests, and the others train
    error = math.sqrt(scores.var(ddof=1) * (1 / len(scores) + test_per_train))
    return around(scores.mean(), t_multiplier(len(scores) - 1, confidence) * error)


def around(center: float, margin: float) -> Interval:
    """center ± margin, cut off at 0 and 1. Rounded, so that a perfect score ends at 1 exactly."""
    low, high = (round(float(end), 14) for end in (center - margin, center + margin))
    return Interval(max(0.0, low), min(1.0, high))


def z_multiplier(confidence: float) -> float:
    """How many standard errors an interval reaches to each side of its center."""
    check_confidence(confidence)
    return NormalDist().inv_cdf((1 + confidence) / 2)


def t_multiplier(degrees: int, confidence: float) -> float:
    """The same from Student's t, which allows for a spread measured on `degrees` + 1 scores.

    >>> round(t_multiplier(9, 0.95), 3)
    2.262
    """
    from scipy.special import stdtrit  # the quantiles of t, without the slow scipy.stats

    check_confidence(confidence)
    return float(stdtrit(degrees, (1 + confidence) / 2))


def check_tally(n_right: int, n_tested: int) -> None:
    check_count("n_right", n_right, smallest=0)
    check_count("n_tested", n_tested)
    if n_right > n_tested:
        raise ValueError(
            say(
                "n_right={n_right} is more than n_tested={n_tested}. Are they swapped?",
                n_right=n_right,
                n_tested=n_tested,
            )
        )


def check_confidence(confidence: float) -> None:
    if not isinstance(confidence, Real) or not 0 < confidence < 1:
        raise ValueError(
            say(
                "confidence must be between 0 and 1, such as 0.95, not {value!r}.", value=confidence
            )
        )


def check_whole_repeats(n_scores: int, n_folds: int) -> None:
    check_count("n_folds", n_folds, smallest=2)
    if n_scores % n_folds:
        raise ValueError(
            say(
                "{n} scores can't come from runs of {n_folds} folds. Pass every fold's score.",
                n=n_scores,
                n_folds=n_folds,
            )
        )


def as_scores(fold_scores: ArrayLike) -> NDArray:
    scores = np.asarray(fold_scores)
    if scores.ndim != 1 or len(scores) < 2 or scores.dtype.kind not in "buif":
        raise ValueError(
            say("fold_scores must be a flat list of 2 numbers or more, one for each fold.")
        )
    if not np.all((scores >= 0) & (scores <= 1)):
        raise ValueError(say("fold_scores must be accuracies from 0 to 1, with no NaN."))
    return scores.astype(float)
