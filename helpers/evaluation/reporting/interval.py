"""A report's 95% interval. Each part of it can only fall when a right answer turns wrong."""

import math

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.intervals import Interval, around, t_multiplier, z_multiplier
from helpers.labels import numbered

CV_FACTOR = 1 + 10 / 9  # Nadeau and Bengio: overlapping training sets multiply the variance by this
Z = z_multiplier(0.95)
N_DRAWS, MOST_GROUPS = 4000, 200  # more groups are joined, which costs little and saves time


def score_interval(
    correct: NDArray,
    weights: NDArray,
    factor: float,
    groups: NDArray | None = None,
    classes: NDArray | None = None,
) -> Interval:
    """For the weighted share of `correct`, whose variance is taken `factor` times as large.

    Without groups, it is Wilson's with each side widened. With groups, it is the widest of that,
    a bootstrap over the groups, and what one test of each class in each group would allow.

    >>> print(score_interval(np.arange(100) < 80, np.ones(100), factor=1))
    0.711 to 0.867
    """
    score, n = float(np.average(correct, weights=weights)), _worth(weights)
    if groups is None or np.ptp(groups := numbered(groups)) == 0:
        return _wilson(score, n, factor)
    # Few groups show their scatter poorly, which Student's t allows for.
    doubt = (t_multiplier(groups.max(), 0.95) / Z) ** 2
    by_row = _wilson(score, n / doubt, factor)
    by_group = _bootstrap(correct, weights, groups % MOST_GROUPS, factor * doubt)
    # Without mistakes there is no scatter to see, though the next patient may be wholly wrong.
    cells = np.arange(len(groups)) if classes is None else numbered(classes) * len(groups) + groups
    limit = 0.025 ** (1 / _worth(np.bincount(numbered(cells), weights)))
    return Interval(
        min(by_row.low, by_group.low, limit), max(by_row.high, by_group.high, 1 - limit)
    )


def _worth(weights: NDArray) -> float:
    """How many equal weights would give as steady a mean (Kish's effective number)."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def _wilson(score: float, n: float, factor: float) -> Interval:
    center = (score * n + Z**2 / 2) / (n + Z**2)
    margin = Z * math.sqrt(score * (1 - score) * n + Z**2 / 4) / (n + Z**2)
    wider = math.sqrt(factor)
    return around(score + wider * (center - score), wider * margin)


def _bootstrap(correct: NDArray, weights: NDArray, groups: NDArray, factor: float) -> Interval:
    """Each draw gives the groups random shares, uneven enough to multiply the variance."""
    right, sizes = np.bincount(groups, correct * weights), np.bincount(groups, weights)
    evenness = max((len(sizes) - 1) / factor - 1, 0.05) / len(sizes)
    shares = np.random.default_rng(0).dirichlet([evenness] * len(sizes), N_DRAWS)
    return Interval(*np.quantile(shares @ right / (shares @ sizes), [0.025, 0.975]).tolist())
