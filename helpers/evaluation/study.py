"""Draw many samples, try every method of the course on each, and hold them against the truth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples, check_count
from helpers.evaluation.intervals import (
    Interval,
    corrected_interval,
    naive_interval,
    wilson_interval,
)
from helpers.evaluation.point632 import chance_accuracy, point632, point632_plus
from helpers.evaluation.result import Result
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import FEWEST_ASIDE, MOST_ASIDE, draw_sample
from helpers.language import say, to_say
from helpers.models.knn import knn_predict
from helpers.splits.holdout import holdout
from helpers.splits.k_fold import k_fold, leave_one_out
from helpers.splits.resampling import bootstrap, repeated_k_fold

FEWEST_ROWS = 400 + FEWEST_ASIDE  # what it takes to study samples of up to 400 rows
N_ROUNDS = 30  # of the bootstrap


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """What KNN gave on many samples of n rows. Each array has one row per sample."""

    n: int
    truths: NDArray  # (samples,): the accuracy of the model trained on that sample
    estimates: dict[str, NDArray]  # by method, (samples,)
    intervals: dict[str, NDArray]  # by kind, (samples, 2): the low end and the high end
    repeat_scores: NDArray  # (samples, 10): each of the ten runs of 10-fold CV

    @property
    def average_truth(self) -> float:
        """How good KNN is with n rows in general, whichever rows they are."""
        return float(self.truths.mean())

    def errors(self, method: str) -> NDArray:
        """Each estimate minus the average truth. Their mean is the method's bias."""
        return self.estimates[method] - self.average_truth

    def typical_miss(self, method: str) -> float:
        """Bias and spread in one number: the square root of bias² + standard deviation²."""
        return float(np.sqrt(np.mean(self.errors(method) ** 2)))

    def covers(self, kind: str, truth: float | NDArray) -> NDArray:
        """True for each interval that holds the truth: one number, or one for each sample."""
        low, high = self.intervals[kind].T
        return (low <= truth) & (truth <= high)

    def correlation(self, method: str) -> float:
        """How closely the estimates follow their own truths; 0 if either never varies."""
        pair = np.array([self.estimates[method], self.truths])
        return float(np.corrcoef(pair)[0, 1]) if np.ptp(pair, axis=1).all() else 0.0

    def __repr__(self) -> str:
        return say("<Study of {count} samples of {n} rows>", count=len(self.truths), n=self.n)


def run_study(
    X: ArrayLike, y: ArrayLike, n: int, n_samples: int, *, n_aside: int = MOST_ASIDE
) -> Study:
    """Draw samples of n rows with the seeds 0, 1, 2, …, and measure everything on each.

    Each truth is measured on at most `n_aside` rows. Fewer are quicker, and enough for the average.
    """
    X, y = as_samples(X, y)
    check_study(len(y), n, n_samples, n_aside)
    truths, estimates, intervals, repeat_scores = [], [], [], []
    for seed in range(n_samples):
        sample = draw_sample(X, y, n, seed=seed)
        right = (
            knn_predict(sample.X, sample.y, sample.X_aside[:n_aside]) == sample.y_aside[:n_aside]
        )
        results = try_every_split(sample.X, sample.y, seed)
        truths.append(right.mean())
        estimates.append(all_estimates(results))
        intervals.append(all_intervals(results["10-fold"], results["10×10"], right[:n]))
        repeat_scores.append(results["10×10"].correct.reshape(10, n).mean(axis=1))
    return Study(n, np.array(truths), stack(estimates), stack(intervals), np.array(repeat_scores))


def try_every_split(X: NDArray, y: NDArray, seed: int) -> dict[str, Result]:
    table, every_row = NeighborTable(X, y), np.arange(len(y))
    return {
        to_say("training"): Result(every_row, knn_predict(X, y, X), y, np.array([len(y)])),
        to_say("holdout"): table.cross_validate(holdout(y, 0.7, seed=seed)),
        to_say("2-fold"): table.cross_validate(k_fold(y, 2, seed=seed)),
        to_say("5-fold"): table.cross_validate(k_fold(y, 5, seed=seed)),
        to_say("10-fold"): table.cross_validate(k_fold(y, 10, seed=seed)),
        "10×10": table.cross_validate(repeated_k_fold(y, 10, 10, seed=seed)),
        to_say("LOO"): table.cross_validate(leave_one_out(y)),
        to_say("out-of-bag"): table.cross_validate(bootstrap(y, N_ROUNDS, seed=seed)),
    }


def all_estimates(results: dict[str, Result]) -> dict[str, float]:
    scores = {method: result.accuracy for method, result in results.items()}
    chance = chance_accuracy(results["training"].actual, results["training"].predictions)
    return scores | {
        ".632": point632(scores["training"], scores["out-of-bag"]),
        ".632+": point632_plus(scores["training"], scores["out-of-bag"], chance),
    }


def all_intervals(once: Result, repeated: Result, right_on_new_rows: NDArray) -> dict[str, tuple]:
    return {
        to_say("naive, 10×10"): naive_interval(repeated.fold_scores),
        to_say("naive, 10-fold"): naive_interval(once.fold_scores),
        to_say("corrected, 10×10"): corrected_interval(repeated.fold_scores, n_folds=10),
        to_say("Wilson, 10×10"): wilson_of(repeated.correct),  # a misuse
        to_say("Wilson, 10-fold"): wilson_of(once.correct),
        to_say("Wilson, new test set"): wilson_of(right_on_new_rows),
    }


def wilson_of(correct: NDArray) -> Interval:
    return wilson_interval(correct.sum(), len(correct))


def stack(records: list[dict]) -> dict[str, NDArray]:
    """From one dictionary per sample to one array per name."""
    return {name: np.array([record[name] for record in records]) for name in records[0]}


def check_study(n_rows: int, n: int, n_samples: int, n_aside: int) -> None:
    check_count("n", n, smallest=10)
    check_count("n_samples", n_samples, smallest=2)
    check_count("n_aside", n_aside, smallest=FEWEST_ASIDE)
    if n_rows < n + FEWEST_ASIDE:
        raise ValueError(
            say(
                "A study of n={n} takes {needed} rows, so that {aside} are left to "
                "measure the truth, but there are {n_rows}.",
                n=n,
                needed=n + FEWEST_ASIDE,
                aside=FEWEST_ASIDE,
                n_rows=n_rows,
            )
        )
