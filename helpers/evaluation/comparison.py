"""Is one model better than another? Tests for two that have answered the same questions."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_pairs, check_count
from helpers.evaluation.intervals import Interval, t_multiplier
from helpers.evaluation.result import Result
from helpers.language import say

LEVEL = 0.05  # by convention, a p-value up to this is called significant


@dataclass(frozen=True, repr=False)
class Comparison:
    """How far model A is ahead of model B, and how sure that is."""

    difference: float  # A's fold score minus B's, averaged over the folds
    interval: Interval  # the 95% interval for that difference
    p_value: float  # how often equal models would be this far apart, in either direction

    @property
    def significant(self) -> bool:
        """Whether p is 0.05 or less, which is when the interval leaves out 0."""
        return self.p_value <= LEVEL

    def __repr__(self) -> str:
        low, high = self.interval
        return say(
            "The difference is {difference:+z.3f} (95% interval {low:+z.3f} to {high:+z.3f}), {p}.",
            difference=self.difference,
            low=low,
            high=high,
            p=describe_p(self.p_value),
        )


def compare(result_a: Result, result_b: Result, n_folds: int) -> Comparison:
    """Nadeau and Bengio's corrected t-test, for two results on the same K-fold splits."""
    check_paired(result_a, result_b)
    check_runs(result_a, n_folds)
    differences = result_a.fold_scores - result_b.fold_scores  # (J,): one for each fold
    variance = variance_of(differences, result_a.fold_sizes)  # s², but never 0
    test_per_train = 1 / (n_folds - 1)
    error = math.sqrt(variance * (1 / len(differences) + test_per_train))
    return t_test(differences, error)


def naive_compare(result_a: Result, result_b: Result) -> Comparison:
    """The textbook paired t-test. It takes the folds to be independent, and they are not."""
    check_paired(result_a, result_b)
    differences = result_a.fold_scores - result_b.fold_scores
    error = math.sqrt(variance_of(differences, result_a.fold_sizes) / len(differences))
    return t_test(differences, error)


def t_test(differences: NDArray, error: float) -> Comparison:
    """Hold the mean difference against its standard error."""
    mean, degrees = float(differences.mean()), len(differences) - 1
    margin = t_multiplier(degrees, 0.95) * error
    interval = Interval(max(-1.0, mean - margin), min(1.0, mean + margin))
    return Comparison(mean, interval, p_value=both_tails(mean / error, degrees))


def mcnemar(actual: ArrayLike, predicted_a: ArrayLike, predicted_b: ArrayLike) -> float:
    """McNemar's exact two-sided p-value, for two fitted models on one test set.

    >>> round(mcnemar(list("aaaaaaa"), list("aaaaaab"), list("abbbbbb")), 4)
    0.0625
    """
    right_a, right_b = is_right(actual, predicted_a), is_right(actual, predicted_b)
    only_a, only_b = np.sum(right_a & ~right_b), np.sum(right_b & ~right_a)
    one_side = chance_of_at_most(min(only_a, only_b), n_tosses=only_a + only_b)
    return min(1.0, 2 * one_side)


def is_right(actual: ArrayLike, predicted: ArrayLike) -> NDArray:
    """True for each prediction that equals its label."""
    labels, predictions = as_pairs(actual, predicted)
    return labels == predictions


def chance_of_at_most(n_heads: int, n_tosses: int) -> float:
    """The probability that a fair coin shows no more than `n_heads` heads.

    >>> round(chance_of_at_most(1, n_tosses=3), 3)
    0.5
    """
    from scipy.special import bdtr  # the binomial distribution, without the slow scipy.stats

    return float(bdtr(n_heads, n_tosses, 0.5))


def both_tails(t: float, degrees: int) -> float:
    """The probability that Student's t lies at least this far from 0, on either side.

    >>> round(both_tails(2.262, 9), 3)
    0.05
    """
    from scipy.special import stdtr

    return float(2 * stdtr(degrees, -abs(t)))


def variance_of(differences: NDArray, fold_sizes: NDArray) -> float:
    """s², but no less than a single changed answer would make it.

    A few folds can all give the same difference by luck, and s = 0 would claim certainty.
    """
    one_answer = 1 / fold_sizes.max()
    return float(max(differences.var(ddof=1), one_answer**2 / len(differences)))


def describe_p(p_value: float) -> str:
    """A p-value as a report would give it.

    >>> describe_p(0.0312), describe_p(0.00002)
    ('p = 0.031', 'p < 0.001')
    """
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def check_paired(result_a: Result, result_b: Result) -> None:
    """Refuse results that can't be subtracted fold by fold."""
    if not (isinstance(result_a, Result) and isinstance(result_b, Result)):
        raise ValueError(say("compare takes two results of cross_validate, not their scores."))
    (rows_a, labels_a), (rows_b, labels_b) = in_order(result_a), in_order(result_b)
    same_sizes = np.array_equal(result_a.fold_sizes, result_b.fold_sizes)
    if not (same_sizes and np.array_equal(rows_a, rows_b)):
        raise ValueError(
            say(
                "The two results come from different splits, so their folds can't be paired. "
                "Make the splits once, and cross-validate both models on them."
            )
        )
    if not np.array_equal(labels_a, labels_b):
        raise ValueError(
            say(
                "The two results were scored against different labels. "
                "Cross-validate both models with the same y."
            )
        )


def in_order(result: Result) -> tuple[NDArray, NDArray]:
    """The tested rows and their labels, split after split, and by row number inside a split."""
    split_of = np.repeat(np.arange(len(result.fold_sizes)), result.fold_sizes)
    order = np.lexsort((result.tested, split_of))
    return result.tested[order], result.actual[order]


def check_runs(result: Result, n_folds: int) -> None:
    """Refuse a wrong `n_folds`, which would change the correction without a sign."""
    check_count("n_folds", n_folds, smallest=2)
    n_splits, rows = len(result.fold_sizes), np.unique(result.tested)
    runs = np.split(result.tested, np.cumsum(result.fold_sizes)[n_folds - 1 : -1 : n_folds])
    if n_splits % n_folds or not all(np.array_equal(np.sort(run), rows) for run in runs):
        raise ValueError(
            say(
                "These results don't come from runs of {n_folds} folds that test each row once. "
                "n_folds counts the folds of one run of K-fold, however often it is repeated. "
                "For a single test set, use mcnemar.",
                n_folds=n_folds,
            )
        )
