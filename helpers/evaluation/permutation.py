"""Is a score better than chance? Shuffle the labels, and see what luck alone can score."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_count
from helpers.evaluation.comparison import describe_p
from helpers.evaluation.shuffle_table import ShuffleTable
from helpers.language import say
from helpers.models.knn import DEFAULT_K
from helpers.splits.checked import Splits


@dataclass(frozen=True, eq=False, repr=False)
class PermutationTest:
    """A score, beside the scores that shuffled labels gave."""

    score: float  # the pooled accuracy with the real labels
    scores: NDArray  # (n_permutations,): the same for each shuffle
    p_value: float  # the share of all these that reach `score`, which itself is one of them

    def __repr__(self) -> str:
        return say(
            "The score is {score:.3f}. With shuffled labels it is {mean:.3f} "
            "on average and {best:.3f} at best, {p}.",
            score=self.score,
            mean=self.scores.mean(),
            best=self.scores.max(),
            p=describe_p(self.p_value),
        )


def permutation_test(
    X: ArrayLike,
    y: ArrayLike,
    splits: Splits,
    k: int = DEFAULT_K,
    *,
    n_permutations: int = 999,
    seed: int = 0,
) -> PermutationTest:
    """Cross-validate KNN on shuffled labels. The rows must be independent, not in groups."""
    check_count("n_permutations", n_permutations)
    table, rng = ShuffleTable(X, y, splits, k), np.random.default_rng(seed)
    shuffles = (rng.permutation(len(table.y)) for _ in range(n_permutations))
    scores = table.score_each(shuffles)  # an image joins the fold of the label that it gets
    count = int(np.sum(scores >= table.score))
    return PermutationTest(table.score, scores, (1 + count) / (1 + n_permutations))
